package main

import (
	"context"
	"os"
	"os/exec"
	"os/signal"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// children runs programs, and reaps the orphans that they leave to this process.
type children struct {
	// starting is read-locked from a program's start until it is in awaited.
	starting sync.RWMutex
	// awaited has the ids of the processes whose exit status belongs to os/exec.
	awaited sync.Map
}

func (c *children) run(command *exec.Cmd, started func()) error {
	c.starting.RLock()
	err := command.Start()
	if err == nil {
		c.awaited.Store(command.Process.Pid, command)
		defer c.awaited.CompareAndDelete(command.Process.Pid, command)
	}
	c.starting.RUnlock()
	if err != nil {
		return err
	}
	started()
	return command.Wait()
}

// adoptsOrphans reports whether this is a container's first process, or was made a subreaper.
func adoptsOrphans() bool {
	var subreaper int32
	_, _, _ = unix.Syscall(unix.SYS_PRCTL, unix.PR_GET_CHILD_SUBREAPER, uintptr(unsafe.Pointer(&subreaper)), 0) // A failure leaves 0.
	return os.Getpid() == 1 || subreaper != 0
}

// reap waits for each orphan that ends, until ctx does.
func (c *children) reap(ctx context.Context) {
	if !adoptsOrphans() {
		return
	}
	ended := make(chan os.Signal, 1)
	signal.Notify(ended, unix.SIGCHLD)
	defer signal.Stop(ended)
	for {
		var soon <-chan time.Time
		if !c.reapAll() {
			soon = time.After(10 * time.Millisecond)
		}
		select {
		case <-ended:
		case <-soon:
		case <-ctx.Done():
			return
		}
	}
}

// reapAll reports false if it came to a child that os/exec is about to wait for, which hides those behind it.
func (c *children) reapAll() bool {
	for pid := firstZombie(); pid != 0; pid = firstZombie() {
		if !c.reapOrphan(pid) {
			return false
		}
	}
	return true
}

func (c *children) reapOrphan(pid int) bool {
	c.starting.Lock()
	defer c.starting.Unlock()
	if _, awaited := c.awaited.Load(pid); awaited {
		return false
	}
	reaped, _ := unix.Wait4(pid, nil, unix.WNOHANG, nil)
	return reaped == pid
}

// firstZombie returns the id of a child that has ended, or 0, and leaves its status to be collected.
func firstZombie() int {
	var info unix.Siginfo
	if unix.Waitid(unix.P_ALL, 0, &info, unix.WEXITED|unix.WNOHANG|unix.WNOWAIT, nil) != nil {
		return 0
	}
	// Package unix leaves out siginfo_t's union, which is aligned as a pointer is and begins with the id.
	return int((*struct {
		_   [3]int32
		_   [0]uintptr
		pid int32
	})(unsafe.Pointer(&info)).pid)
}
