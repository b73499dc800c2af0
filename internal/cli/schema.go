package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"owg/contract/state"
)

func newSchema(e *env) *cobra.Command {
	return &cobra.Command{
		Use:   "schema [TYPE]",
		Short: "Print the JSON Schema of the state",
		Long:  `Print the JSON Schema that states are checked against: all of it, or only that of one section type, or of field, item or action.`,
		Example: `  owg schema > state.schema.json
  owg schema form`,
		Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return state.SchemaNames(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(_ *cobra.Command, args []string) error {
			schema, err := state.Schema(strings.Join(args, ""))
			if err == nil {
				_, err = e.stdout.Write(schema)
			}
			return err
		},
	}
}
