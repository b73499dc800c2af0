// Package browser opens a URL for the person without holding up the caller or
// touching its streams. pkg/browser would do both, and ignores $BROWSER.
package browser

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"owg/internal/detach"
)

// Command returns the command line that would open url.
func Command(url string) ([]string, error) {
	for _, opener := range openers() {
		words := []string{opener}
		if _, err := exec.LookPath(opener); err != nil {
			words = strings.Fields(opener)
		}
		if len(words) == 0 {
			continue
		}
		if _, err := exec.LookPath(words[0]); err != nil {
			continue
		}
		if !strings.Contains(opener, "%s") {
			return append(words, url), nil
		}
		for i, word := range words {
			words[i] = strings.ReplaceAll(word, "%s", url)
		}
		return words, nil
	}
	if chosen := os.Getenv("BROWSER"); chosen != "" {
		return nil, fmt.Errorf("BROWSER is %q, which is not a program", chosen)
	}
	return nil, errors.New("there is no display or no browser here")
}

func openers() []string {
	const windowsOpener = "rundll32.exe url.dll,FileProtocolHandler"
	switch chosen := os.Getenv("BROWSER"); {
	case chosen != "":
		return filepath.SplitList(chosen)
	case runtime.GOOS == "darwin":
		return []string{"open"}
	case runtime.GOOS == "windows":
		return []string{windowsOpener}
	case os.Getenv("WSL_DISTRO_NAME") != "":
		return []string{"wslview", windowsOpener, "xdg-open"}
	case os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != "":
		return []string{"xdg-open", "x-www-browser"}
	}
	// With no display, xdg-open would start a text browser that nobody sees.
	return nil
}

// Open starts the browser and returns at once.
func Open(url string) error {
	words, err := Command(url)
	if err != nil {
		return err
	}
	return detach.Start(exec.Command(words[0], words[1:]...))
}
