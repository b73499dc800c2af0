package cli

import "github.com/spf13/cobra"

func newInput(e *env) *cobra.Command {
	asker := &oneShot{env: e}
	var value, placeholder string
	var multiline, required bool
	command := &cobra.Command{
		Use:   "input LABEL",
		Short: "Ask for some text",
		Long:  `Ask for text and print it. Cancel prints nothing and exits 1.`,
		Example: `  tag=$(owg input "Release tag" --value v1.4.2 --required)
  owg input "Release notes" --multiline > notes.md`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			field := map[string]any{"type": "text", "label": args[0], "value": value, "placeholder": placeholder, "required": required}
			if multiline {
				field["type"], field["rows"] = "textarea", 8
			}
			return asker.askField(command, args[0], field)
		},
	}
	flags := command.Flags()
	flags.StringVar(&value, "value", "", "initial `text`")
	flags.StringVar(&placeholder, "placeholder", "", "`hint` in the empty field")
	flags.BoolVar(&multiline, "multiline", false, "take several lines")
	flags.BoolVar(&required, "required", false, "refuse an empty answer")
	asker.addFlags(command)
	return command
}
