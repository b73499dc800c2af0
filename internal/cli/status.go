package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"owg/contract"
	"owg/internal/terminal"
	"owg/server"
)

type statusReport struct {
	Folder   string             `json:"data_dir"`
	Running  bool               `json:"running"`
	URL      string             `json:"url,omitempty"`
	Port     int                `json:"port,omitempty"`
	PID      int                `json:"pid,omitempty"`
	App      string             `json:"app,omitempty"`
	Pages    int                `json:"pages"`
	Sessions []contract.Summary `json:"sessions"`
}

func newStatus(e *env) *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "status",
		Short: "Show the server and the open sessions",
		Long:  `Show whether the server runs, who has the page open, and each open session. It never shows the token.`,
		Example: `  owg status
  owg status --json | jq .running`,
		Args: cobra.NoArgs,
		RunE: e.inSession(func(command *cobra.Command, session *contract.Session, _ []string) error {
			folder := session.Folder()
			report := statusReport{Folder: folder.Path()}
			running, err := server.Find(command.Context(), folder)
			if err != nil {
				return err
			}
			if running != nil {
				report.Running, report.URL, report.Port = true, running.Origin(), running.Port
				report.PID, report.App, report.Pages = running.PID, running.App, running.Pages
			}
			if report.Sessions, err = folder.OpenSessions(command.Context()); err != nil {
				return err
			}
			if asJSON {
				return e.printJSON(report)
			}
			return e.printText(report.text())
		}),
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}

func (r statusReport) text() string {
	served := "not running; owg start starts it"
	if r.Running {
		served = fmt.Sprintf("running at %s (process %d, app %s), open in %s", r.URL, r.PID, r.App, terminal.Count(r.Pages, "tab"))
	}
	return fmt.Sprintf("Folder  %s\nServer  %s\n\n%s", r.Folder, served, terminal.Sessions(r.Sessions))
}
