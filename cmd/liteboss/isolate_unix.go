//go:build unix

package main

import (
	"os/exec"
	"syscall"
)

// isolate gives a command its own process group. A terminal's Ctrl-C then passes it by, and the end of its context
// reaches all that it started. killRest kills what is left of the group.
func isolate(command *exec.Cmd) (killRest func()) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGTERM) }
	return func() {
		if command.Process != nil {
			_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) // Most often nothing is left.
		}
	}
}
