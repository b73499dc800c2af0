// Package detach starts processes that outlive their parent and its terminal.
package detach

import "os/exec"

// Start runs command in a session of its own, and reaps it when it ends.
func Start(command *exec.Cmd) error {
	prepare(command)
	if err := command.Start(); err != nil {
		return err
	}
	go func() { _, _ = command.Process.Wait() }()
	return nil
}
