//go:build unix

package pgtest

import (
	"os"
	osexec "os/exec"
	"syscall"
)

// nobody is the conventional id of the user and the group with no rights.
const nobody = 65534

// giveAway hands a folder to a user that Postgres will run as, which root is not, and returns how to run as that user.
func giveAway(folder string) (func(*osexec.Cmd), error) {
	if os.Geteuid() != 0 {
		return func(*osexec.Cmd) {}, nil
	}
	return func(command *osexec.Cmd) {
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}, os.Chown(folder, nobody, nobody)
}
