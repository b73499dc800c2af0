package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"owg/contract/state"
	"owg/internal/terminal"
	"owg/templates"
)

func newNew(e *env) *cobra.Command {
	var dest string
	command := &cobra.Command{
		Use:   "new NAME",
		Short: "Scaffold a custom app",
		Long: `Make a folder with a working custom app: index.html, app.js and style.css. It
needs no build step, and its page reloads when you save. The folder's path is printed.`,
		Example: `  owg new my-dashboard
  owg start --app my-dashboard`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			name := args[0]
			if state.BuiltIn(name) {
				return fmt.Errorf("%s is a built-in app; choose another name", name)
			}
			dir := filepath.Join(dest, name)
			if entries, _ := os.ReadDir(dir); len(entries) > 0 {
				return fmt.Errorf("%s already holds files; choose another name, or --dest", dir)
			}
			if err := os.CopyFS(dir, templates.App()); err != nil {
				return err
			}
			e.notice("run it with: owg start --app %s", terminal.Quote(dir))
			return e.println(dir)
		},
	}
	command.Flags().StringVar(&dest, "dest", "", "make the app's folder inside this `folder`")
	_ = command.MarkFlagDirname("dest")
	return command
}
