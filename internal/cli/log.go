package cli

import (
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"owg/contract"
	"owg/internal/jsonx"
)

func newLog(e *env) *cobra.Command {
	shower := &oneShot{env: e}
	var title string
	command := &cobra.Command{
		Use:   "log",
		Short: "Stream standard input to a page",
		Long: `Show standard input on a page as it arrives, with its colours and a search box.
It ends with its input, and the page stays readable.`,
		Example: `  make 2>&1 | owg log --title "Release build"`,
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if isTerminal(e.stdin) {
				return errors.New("pipe something in, as in: make 2>&1 | owg log")
			}
			session, err := shower.ownSession(command)
			if err != nil {
				return err
			}
			return shower.stream(command.Context(), session, title)
		},
	}
	command.Flags().StringVar(&title, "title", "Log", "the page's `title`")
	shower.noBrowser.addFlag(command)
	return command
}

func (o *oneShot) stream(ctx context.Context, session *contract.Session, title string) error {
	file, err := session.Create("output.log")
	if err != nil {
		return err
	}
	defer file.Close()
	report, err := session.Write(ctx, jsonx.Indented(map[string]any{
		"status": "processing", "title": title,
		"data": map[string]any{"sections": []any{map[string]any{"type": "log", "file": session.InProject("output.log")}}},
	}))
	if err != nil {
		return err
	}
	o.tell(report, session)
	copied := make(chan error, 1)
	go func() {
		_, err := io.Copy(file, o.stdin)
		copied <- err
	}()
	o.present(ctx, session)

	interrupted, stop := untilInterrupted(ctx)
	defer stop()
	ending := map[string]string{"status": "completed"}
	select {
	case err = <-copied:
	case <-interrupted.Done():
		err = errors.New("interrupted before the input ended")
	}
	if err != nil {
		ending["message"] = "The log is incomplete: " + err.Error()
	}
	_, updateErr := session.Update(ctx, "", jsonx.Encode(ending))
	return errors.Join(err, updateErr)
}
