package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"owg/contract"
)

func newUpdate(e *env) *cobra.Command {
	var input source
	var section string
	command := &cobra.Command{
		Use:   "update [--section ID] [PATCH | --file FILE | -]",
		Short: "Change part of the state",
		Long: `Apply a JSON merge patch to the state, or to one section. Objects are merged,
null removes a key, and an array is replaced whole. It continues the same
question, so an answer survives unless what it answered has changed.`,
		Example: `  owg update '{"status":"processing","message":"Deploying…"}'
  owg update --section notes '{"content":"All checks passed."}'`,
		Args: cobra.MaximumNArgs(1),
		RunE: e.inSession(func(command *cobra.Command, session *contract.Session, args []string) error {
			patch, err := input.read(e, args)
			if err != nil {
				return err
			}
			report, err := session.Update(command.Context(), section, patch)
			if errors.Is(err, contract.ErrNoState) {
				return fmt.Errorf("%w; run %s first", err, e.hint(session, "write"))
			}
			e.tell(report, session)
			return explainInvalid(err, "the patch cannot be applied, so nothing was written")
		}),
	}
	input.addFlag(command, "patch")
	command.Flags().StringVar(&section, "section", "", "patch the section with this `id`")
	return command
}
