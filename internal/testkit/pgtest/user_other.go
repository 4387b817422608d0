//go:build !unix

package pgtest

import osexec "os/exec"

// giveAway has nothing to do where pg_ctl drops its own rights.
func giveAway(string) (func(*osexec.Cmd), error) { return func(*osexec.Cmd) {}, nil }
