package main

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// family is a command with all that it starts: here, a job object. If the system refuses one, only the command can be killed.
type family struct {
	command *exec.Cmd
	job     windows.Handle
}

// isolate keeps a console's Ctrl-C from a command, and has the end of its context kill all that it started.
func isolate(command *exec.Cmd) *family {
	job, _ := windows.CreateJobObject(nil, nil)
	f := &family{command, job}
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
	command.Cancel = func() error {
		defer f.kill()
		return command.Process.Kill()
	}
	return f
}

// started puts the command in the job object, which what it starts from then on inherits.
func (f *family) started() {
	_ = f.command.Process.WithHandle(func(process uintptr) { _ = windows.AssignProcessToJobObject(f.job, windows.Handle(process)) })
}

// kill kills what is left of the family.
func (f *family) kill() { _ = windows.TerminateJobObject(f.job, 1) }

func (f *family) close() { _ = windows.CloseHandle(f.job) }
