//go:build unix

package faults

import "syscall"

// platformScripts need resource limits and file modes.
var platformScripts = []script{
	fillTheDisk, deleteAtTheSizeLimit, meetAReadOnlyFile, readABackupInAReadOnlyFolder, testPayloadLimit, testNestingLimit, testSearchLimit,
}

// freeze returns when the child stands still.
func (p *process) freeze() {
	p.t.Helper()
	check(p.t, p.command.Process.Signal(syscall.SIGSTOP))
	until(p.t, "the child has stopped", func() bool {
		var status syscall.WaitStatus
		stopped, _ := syscall.Wait4(p.command.Process.Pid, &status, syscall.WUNTRACED|syscall.WNOHANG, nil)
		return stopped > 0
	})
}

func (p *process) thaw() {
	p.t.Helper()
	check(p.t, p.command.Process.Signal(syscall.SIGCONT))
}
