//go:build unix

package detach

import (
	"os/exec"
	"syscall"
)

func prepare(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	// A shell's spare descriptors would keep its pipes and locks held for ever.
	for descriptor := 3; descriptor < 256; descriptor++ {
		syscall.CloseOnExec(descriptor)
	}
}
