package faults

import "golang.org/x/sys/windows"

var platformScripts []script

func (p *process) freeze() { p.control("NtSuspendProcess") }

func (p *process) thaw() { p.control("NtResumeProcess") }

// control calls a function of ntdll on the child.
func (p *process) control(function string) {
	p.t.Helper()
	handle := must(windows.OpenProcess(windows.PROCESS_SUSPEND_RESUME, false, uint32(p.command.Process.Pid)))(p.t)
	status, _, _ := windows.NewLazySystemDLL("ntdll.dll").NewProc(function).Call(uintptr(handle))
	check(p.t, windows.CloseHandle(handle))
	equal(p.t, "the status of "+function, status, 0)
}
