package cli

import (
	"github.com/spf13/cobra"

	"owg/contract"
	"owg/contract/state"
)

func newAsk(e *env) *cobra.Command {
	asker := &oneShot{env: e}
	var input source
	var schemaFile string
	command := &cobra.Command{
		Use:   "ask [JSON | --file FILE | --schema FILE | -]",
		Short: "Show a state and wait for its answer",
		Long: `Show a state in a session of its own, starting the server if need be, and print
the answer as JSON. A list of items ends at a page-level button or, if there is
none, when every item is decided. It exits 1 for a reject or danger button.`,
		Example: `  owg ask --file deploy.json | jq .value
  owg ask --schema config.schema.json | jq .value > config.json
  owg ask '{"title":"Ship it?","actions_requested":[{"id":"approve"},{"id":"reject"}]}'`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			content, err := readQuestion(e, input, schemaFile, args)
			if err != nil {
				return err
			}
			return asker.ask(command, content, e.printOutcome)
		},
	}
	input.addFlag(command, "state")
	command.Flags().StringVar(&schemaFile, "schema", "", "build a form from the JSON Schema in `file`; the value will validate against it")
	command.MarkFlagsMutuallyExclusive("file", "schema")
	asker.addFlags(command)
	return command
}

func readQuestion(e *env, input source, schemaFile string, args []string) ([]byte, error) {
	if schemaFile == "" {
		return input.read(e, args)
	}
	schema, err := (&source{file: schemaFile}).read(e, args)
	if err != nil {
		return nil, err
	}
	content, err := state.FromSchema(schema)
	return content, explainInvalid(err, "the schema is invalid")
}

func (e *env) printOutcome(result contract.Result) error { return e.printJSON(result.Outcome) }
