package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"owg/internal/jsonx"
)

func newChoose(e *env) *cobra.Command {
	asker := &oneShot{env: e}
	var multi bool
	var title string
	command := &cobra.Command{
		Use:   "choose [--multi] [CHOICE...]",
		Short: "Ask for one of several choices",
		Long: `Offer the arguments, or the lines of standard input, and print the one chosen.
With --multi, print each chosen one on a line. Cancel prints nothing and exits 1.`,
		Example: `  owg choose --title "Which environment?" staging production
  git branch --format='%(refname:short)' | owg choose --multi`,
		RunE: func(command *cobra.Command, args []string) error {
			choices, err := e.choices(args)
			if err != nil {
				return err
			}
			if multi {
				return asker.askField(command, cmp.Or(title, "Choose any"), map[string]any{"type": "multiselect", "label": "Choices", "options": choices})
			}
			return asker.askField(command, cmp.Or(title, "Choose one"), map[string]any{"type": "radio", "label": "Choices", "options": choices, "required": true})
		},
	}
	command.Flags().BoolVar(&multi, "multi", false, "allow any number of choices")
	command.Flags().StringVar(&title, "title", "", "the `question`")
	asker.addFlags(command)
	return command
}

// choices returns the distinct choices that are not blank, in order.
func (e *env) choices(args []string) (choices []string, err error) {
	if len(args) == 0 && !isTerminal(e.stdin) {
		content, err := e.readFile("-")
		if err == nil {
			content, err = jsonx.Text(content)
		}
		if err != nil {
			return nil, err
		}
		args = strings.FieldsFunc(string(content), func(r rune) bool { return r == '\n' || r == '\r' })
	}
	seen := map[string]bool{}
	for _, choice := range args {
		if !utf8.ValidString(choice) {
			return nil, fmt.Errorf("the choice %q is not UTF-8, so it could not come back unchanged", choice)
		}
		if strings.TrimSpace(choice) != "" && !seen[choice] {
			seen[choice], choices = true, append(choices, choice)
		}
	}
	if len(choices) == 0 {
		return nil, errors.New("there is nothing to choose from; give choices as arguments or as lines of standard input")
	}
	return choices, nil
}
