package cli

import (
	"strconv"

	"github.com/spf13/cobra"

	"owg/contract"
)

func newRead(e *env) *cobra.Command {
	var clear, count bool
	command := &cobra.Command{
		Use:   "read",
		Short: "Print the answers so far, without waiting",
		Long:  `Print the answers to the current state, as actions.json holds them, and mark them delivered.`,
		Example: `  owg read --clear | jq -c '.actions[]'
  owg read --count`,
		Args: cobra.NoArgs,
		RunE: e.inSession(func(command *cobra.Command, session *contract.Session, _ []string) error {
			if !count {
				return session.Read(command.Context(), clear, func(actions contract.Actions) error { return e.printJSON(actions) })
			}
			actions, err := session.Peek(command.Context())
			if err != nil {
				return err
			}
			return e.println(strconv.Itoa(len(actions.Actions)))
		}),
	}
	command.Flags().BoolVar(&clear, "clear", false, "remove the answers once they are printed")
	command.Flags().BoolVar(&count, "count", false, "print only how many there are, and collect none")
	command.MarkFlagsMutuallyExclusive("clear", "count")
	return command
}
