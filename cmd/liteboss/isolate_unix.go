//go:build unix

package main

import (
	"cmp"
	"os/exec"
	"syscall"
)

// family is a command with all that it starts: here, a process group.
type family struct{ command *exec.Cmd }

// isolate gives a command its own process group. A terminal's Ctrl-C then passes it by, and the end of its context
// reaches all that it started.
func isolate(command *exec.Cmd) *family {
	f := &family{command}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return f.signal(syscall.SIGTERM) }
	return f
}

func (f *family) signal(signal syscall.Signal) error {
	return syscall.Kill(-cmp.Or(f.command.SysProcAttr.Pgid, f.command.Process.Pid), signal)
}

func (*family) started() {}

// kill kills what is left of the family.
func (f *family) kill() {
	if f.command.Process != nil {
		_ = f.signal(syscall.SIGKILL) // Most often nothing is left.
	}
}

func (*family) close() {}
