package main

import (
	"context"
	"os/exec"
	"strconv"
	"syscall"
)

// isolate keeps a console's Ctrl-C from a command, and has the end of its context kill all that it started.
func isolate(command *exec.Cmd) (killRest func()) {
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
	command.Cancel = func() error {
		ctx, cancel := context.WithTimeout(context.Background(), 5*killDelay)
		defer cancel()
		return exec.CommandContext(ctx, "taskkill", "/T", "/F", "/PID", strconv.Itoa(command.Process.Pid)).Run()
	}
	return func() {}
}
