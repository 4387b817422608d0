package main

import (
	"os/exec"
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"
)

// tether has a command killed, with all that it started, when this process ends.
func tether(*exec.Cmd, *children) (cut func()) {
	joinJobObject()
	return func() {}
}

// joinJobObject puts this process, and so all that it starts, in a job object that dies with its last handle. If the system
// refuses, it does nothing.
var joinJobObject = sync.OnceFunc(func() {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if _, err := windows.SetInformationJobObject(
		job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)),
	); err == nil {
		_ = windows.AssignProcessToJobObject(job, windows.CurrentProcess())
	}
})
