package main

import (
	"os/exec"
	"strconv"
	"syscall"
)

// isolate keeps a console's Ctrl-C from a command, and has the end of its context kill all that it started.
func isolate(command *exec.Cmd) (killRest func()) {
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
	command.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(command.Process.Pid)).Run()
	}
	return func() {}
}
