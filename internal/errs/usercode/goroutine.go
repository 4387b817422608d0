package usercode

import (
	"bytes"
	"runtime"
)

// Goroutine is the number that a stack trace gives one. It tells who is calling, where the application has passed another context.
type Goroutine string

// CurrentGoroutine returns the caller's.
func CurrentGoroutine() Goroutine {
	var trace [32]byte // "goroutine 18 [running]: ..."
	return Goroutine(bytes.Fields(trace[:runtime.Stack(trace[:], false)])[1])
}
