package cli

import (
	"github.com/spf13/cobra"

	"owg/templates"
)

func newDemo(e *env) *cobra.Command {
	asker := &oneShot{env: e}
	command := &cobra.Command{
		Use:   "demo",
		Short: "Try a real round trip",
		Long: `Ask a sample question in the browser, and print the answer as a script would get
it. Its other pages are a gallery of every kind of section, each beside its JSON.`,
		Example: `  owg demo`,
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return asker.ask(command, templates.Demo(), e.printOutcome)
		},
	}
	asker.addFlags(command)
	return command
}
