package cli

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/spf13/cobra"

	"owg/contract"
	"owg/contract/state"
	"owg/internal/terminal"
)

func newShow(e *env) *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "show",
		Short: "Show the question in the terminal",
		Long:  `Print the current question, the answers so far, and the commands that answer it. It needs no server and collects nothing.`,
		Example: `  owg show
  owg show --json | jq .state.title`,
		Args: cobra.NoArgs,
		RunE: e.inSession(func(command *cobra.Command, session *contract.Session, _ []string) error {
			view, err := e.view(command.Context(), session)
			if err != nil {
				return err
			}
			if asJSON {
				return e.printJSON(struct {
					contract.Summary
					Seen    string            `json:"seen"`
					State   json.RawMessage   `json:"state"`
					Offer   *state.Offer      `json:"offer"`
					Actions []contract.Action `json:"actions"`
				}{view.Summary, view.Seen(), view.Offer.JSON, view.Offer, view.Public()})
			}
			if err := e.printText(terminal.Question(session, view, e.hint(session, "answer")+" --seen "+view.Seen())); err != nil {
				return err
			}
			if isTerminal(e.stdout) && view.Written {
				return session.NoteShown(command.Context(), view.Seen())
			}
			return nil
		}),
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}

// view reads a session for a person, and points to the others if it is empty.
func (e *env) view(ctx context.Context, session *contract.Session) (contract.View, error) {
	view, err := session.View(ctx)
	if err != nil {
		return view, err
	}
	if view.Offer == nil {
		return view, &contract.InvalidStateError{Path: contract.StateFile, Fault: view.Fault}
	}
	if !view.Written {
		if others, _ := session.Folder().OpenSessions(ctx); len(others) > 0 {
			e.notice("this session is empty; pick one of these with --session:\n%s", strings.TrimSpace(terminal.Sessions(others)))
		}
	}
	return view, nil
}
