package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"owg/internal/detach"
	"owg/server"
)

// noBrowser is the --no-browser flag.
type noBrowser bool

func (n *noBrowser) addFlag(command *cobra.Command) {
	command.Flags().BoolVar((*bool)(n), "no-browser", false, "do not open a tab (as OWG_BROWSER=none)")
}

func (n *noBrowser) allows() bool { return !bool(*n) && os.Getenv("OWG_BROWSER") != "none" }

// readyLine is what a detached server says to its parent once it listens.
// Any other line is why it could not.
const readyLine = "ready"

// ensureServer returns the project's server, starting it detached if there is none.
func (e *env) ensureServer(ctx context.Context, config server.Config) (*server.Running, error) {
	if running, err := server.Find(ctx, config.Folder); running != nil || err != nil {
		return running, err
	}
	err := launch("start", "--detached", "--data-dir", config.Folder.Path(), "--app", config.App, "--host", config.Host,
		"--port", strconv.Itoa(config.Port), "--idle-exit", config.IdleExit.String(), "--no-browser="+strconv.FormatBool(!config.OpenTabs))
	if err != nil {
		return nil, err
	}
	running, err := server.Find(ctx, config.Folder)
	if running == nil && err == nil {
		err = fmt.Errorf("the server ended as it started; see %s", filepath.Join(config.Folder.Path(), server.LogFile))
	}
	return running, err
}

// launch runs this program again, detached, and waits for its first line.
func launch(args ...string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	report, childEnd, err := os.Pipe()
	if err != nil {
		return err
	}
	defer report.Close()
	child := exec.Command(self, args...)
	child.Stdout = childEnd
	if err := errors.Join(detach.Start(child), childEnd.Close()); err != nil {
		return err
	}
	line, _ := bufio.NewReader(report).ReadString('\n')
	switch line = strings.TrimSpace(line); line {
	case readyLine:
		return nil
	case "":
		return errors.New("the server ended as it started; run it with --foreground to see why")
	}
	return errors.New(line)
}

// openTab shows a session in the browser. Failing to is only worth a notice,
// since the URL has been printed.
func (e *env) openTab(ctx context.Context, running *server.Running, session string, force bool) {
	url, err := running.Tab(ctx, session, force)
	if url != "" {
		err = e.browse(url)
	}
	if err != nil && ctx.Err() == nil {
		e.notice("no tab was opened (%v); open %s", err, running.URL(session))
	}
}

// detachFromParent tells launch that the server is ready, and lets go of its pipe.
func (e *env) detachFromParent() {
	// If the parent has died, writing to its pipe must not end the server.
	signal.Ignore(syscall.SIGPIPE)
	_ = e.println(readyLine)
	if null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0); err == nil {
		_ = os.Stdout.Close()
		e.stdout = null
	}
}

func (e *env) reportToParent(err error) error {
	if err != nil {
		_ = e.println(strings.ReplaceAll(err.Error(), "\n", "; "))
	}
	return err
}
