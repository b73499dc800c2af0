package cli

import (
	"github.com/spf13/cobra"

	"owg/contract"
	"owg/server"
)

func newStop(e *env) *cobra.Command {
	return &cobra.Command{
		Use:     "stop",
		Short:   "Stop the project's server",
		Long:    `Stop the project's server. Questions and answers stay, and open tabs carry on after the next start.`,
		Example: `  owg stop`,
		Args:    cobra.NoArgs,
		RunE: e.inSession(func(command *cobra.Command, session *contract.Session, _ []string) error {
			running, err := server.Find(command.Context(), session.Folder())
			if err != nil {
				return err
			}
			if running == nil {
				e.notice("no server is running for %s", session.Folder().Project())
				return nil
			}
			return running.Stop(command.Context())
		}),
	}
}
