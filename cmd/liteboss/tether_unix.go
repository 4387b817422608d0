//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// watcher kills its own process group if its input ends with no line, as when the writer dies.
const watcher = `trap '' TERM; read -r done || kill -s KILL 0`

// tether has a command that isolate has prepared killed, with all that it started, if this process dies before cut. The command
// joins the group of a shell, since only another process can act on the death. Where there is no shell, it does nothing.
func tether(command *exec.Cmd, c *children) (cut func()) {
	from, to, err := os.Pipe()
	if err != nil {
		return func() {}
	}
	watch := exec.Command("/bin/sh", "-c", watcher) //nolint:noctx // It ends with its input.
	watch.Stdin, watch.SysProcAttr = from, &syscall.SysProcAttr{Setpgid: true}
	ready, ended := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(ended)
		_ = c.run(watch, func() { close(ready) })
	}()
	select {
	case <-ready:
		command.SysProcAttr.Pgid = watch.Process.Pid
	case <-ended:
	}
	_ = from.Close()
	return func() {
		_, _ = fmt.Fprintln(to)
		_ = to.Close()
		<-ended
	}
}
