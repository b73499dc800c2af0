package cli

import (
	"github.com/spf13/cobra"

	"owg/contract"
)

func newClose(e *env) *cobra.Command {
	var ending contract.Ending
	var delay int
	command := &cobra.Command{
		Use:   "close",
		Short: "End a session",
		Long: `End a session: the page says so and takes no more answers, and any wait exits 3.
An answer that nobody collected is superseded. A write reopens the session.
The server keeps running; owg stop ends that.`,
		Example: `  owg close --message "Deployed. You can close this tab."`,
		Args:    cobra.NoArgs,
		RunE: e.inSession(func(command *cobra.Command, session *contract.Session, _ []string) error {
			if command.Flags().Changed("delay-ms") {
				ending.CloseTabAfterMS = &delay
			}
			report, err := session.Close(command.Context(), ending)
			e.tell(report, session)
			return err
		}),
	}
	command.Flags().StringVar(&ending.Message, "message", "", "last `words` to show on the page")
	command.Flags().IntVar(&delay, "delay-ms", 0, "also close the tab after this many `milliseconds`, if the browser lets it")
	return command
}
