//go:build !linux

package main

import (
	"context"
	"os/exec"
)

// children runs programs. Only on Linux can their orphans fall to this process.
type children struct{}

func (*children) run(command *exec.Cmd, started func()) error {
	if err := command.Start(); err != nil {
		return err
	}
	started()
	return command.Wait()
}

func (*children) reap(context.Context) {}
