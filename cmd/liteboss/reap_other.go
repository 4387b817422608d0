//go:build !linux

package main

import (
	"context"
	"os/exec"
)

// children runs programs. Only on Linux can their orphans fall to this process.
type children struct{}

func (*children) run(command *exec.Cmd) error { return command.Run() }

func (*children) reap(context.Context) {}
