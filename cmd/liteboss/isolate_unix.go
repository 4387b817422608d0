//go:build unix

package main

import (
	"cmp"
	"os/exec"
	"syscall"
)

// isolate gives a command its own process group. A terminal's Ctrl-C then passes it by, and the end of its context
// reaches all that it started. killRest kills what is left of the group.
func isolate(command *exec.Cmd) (killRest func()) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	group := func() int { return -cmp.Or(command.SysProcAttr.Pgid, command.Process.Pid) }
	command.Cancel = func() error { return syscall.Kill(group(), syscall.SIGTERM) }
	return func() {
		if command.Process != nil {
			_ = syscall.Kill(group(), syscall.SIGKILL) // Most often nothing is left.
		}
	}
}
