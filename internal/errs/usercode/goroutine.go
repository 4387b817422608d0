package usercode

import (
	"bytes"
	"runtime"
)

// Goroutine is a goroutine's id, as a stack trace shows it. It identifies a caller that has not passed on the context
// that it was given.
type Goroutine string

// CurrentGoroutine returns the caller's.
func CurrentGoroutine() Goroutine {
	var trace [32]byte // "goroutine 18 [running]: ..."
	return Goroutine(bytes.Fields(trace[:runtime.Stack(trace[:], false)])[1])
}
