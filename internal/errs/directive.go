package errs

// addition (file): Snooze

import (
	"fmt"
	"time"
)

// Directive is a handler's error that says how to settle its jobs: by a snooze, a delayed retry or a permanent failure.
type Directive struct {
	Kind  DirectiveKind
	Delay time.Duration
	// Err is the failure, if it names one.
	Err error
}

// DirectiveKind is what a Directive asks for.
type DirectiveKind int

// The kinds.
const (
	NoDirective DirectiveKind = iota
	Snooze
	RetryAfter
	Permanent
)

func (d *Directive) Error() string {
	switch {
	case d.Err != nil:
		return d.Err.Error()
	case d.Kind == Snooze:
		return fmt.Sprintf("snoozed for %v", d.Delay)
	case d.Kind == RetryAfter:
		return fmt.Sprintf("failed, to be retried after %v", d.Delay)
	}
	return "failed permanently"
}

func (d *Directive) Unwrap() error { return d.Err }
