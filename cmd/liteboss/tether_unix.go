//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// watcher reads a process group's id. It kills that group if its input then ends with no further line, as when the writer dies.
const watcher = `read -r group && { read -r done || kill -s KILL -- "-$group"; }`

// tether has a command that isolate has prepared killed, with all that it started, if this process dies between started and cut.
// That takes a shell, since only another process can act on the death. Where there is none, it does nothing.
func tether(command *exec.Cmd, c *children) (started, cut func()) {
	from, to, err := os.Pipe()
	if err != nil {
		return func() {}, func() {}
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
	case <-ended:
	}
	_ = from.Close()
	attached := false
	return func() { _, err := fmt.Fprintln(to, command.Process.Pid); attached = err == nil }, func() {
		if attached {
			_, _ = fmt.Fprintln(to)
		}
		_ = to.Close()
		<-ended
	}
}
