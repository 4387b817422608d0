// Package usercode reads the values that the application's code returns or panics with. Their methods may panic, and
// they may refer to themselves, so the rest of the library only ever holds a copy that is made here.
package usercode

// engine (package): what the application's Go returns may panic or never end when it is read.

import (
	"cmp"
	"errors"
	"reflect"
	"runtime/debug"

	"github.com/liteboss/liteboss/internal/errs"
)

// Failure is all that the library needs of an application's error or panic. It calls no code of the application's.
type Failure struct {
	Message string
	// Type is the error's type, or nil for a panic, which has a Stack instead.
	Type  reflect.Type
	Stack string
	// Directive is the outermost in the chain, without its Err.
	Directive errs.Directive
	// Original is the error itself, which is only for handing back to the application.
	Original error
	// ours is the first of the library's own errors in the chain, or nil.
	ours *errs.Error
}

func (f *Failure) Error() string { return f.Message }

// Unwrap returns the library's own error that the application passed on, without its causes.
func (f *Failure) Unwrap() error {
	if f.ours == nil {
		return nil
	}
	return f.ours
}

// Call runs fn, and returns its error or its panic as a *Failure.
func Call(fn func() error) error {
	return Recover(func() error {
		if err := fn(); err != nil {
			return Read(err)
		}
		return nil
	})
}

// Recover runs fn, and returns its error as it is, or its panic as a *Failure.
func Recover(fn func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			failure := &Failure{Message: "panic: " + Describe(value), Stack: string(debug.Stack())}
			failure.Original, err = failure, failure
		}
	}()
	return fn()
}

// Read copies an error that is not nil.
//
//nolint:errorlint // errors.As would call the application's methods
func Read(err error) *Failure {
	if failure, ok := err.(*Failure); ok {
		return failure
	}
	failure := &Failure{Message: Describe(err), Type: reflect.TypeOf(err), Original: err}
	if directive, ok := err.(*errs.Directive); ok && directive.Err != nil {
		failure.Message, failure.Type = Describe(directive.Err), reflect.TypeOf(directive.Err)
	}
	walk(err, func(link error) {
		switch link := link.(type) {
		case *errs.Error:
			if link != nil && failure.ours == nil {
				failure.ours = errs.New(nil, link.Code, "%s", link.Message)
				failure.ours.Hint = link.Hint
			}
		case *errs.Directive:
			if failure.Directive.Kind == errs.NoDirective {
				failure.Directive = errs.Directive{Kind: link.Kind, Delay: link.Delay}
			}
		case *Failure: // a panic that middleware has passed on
			failure.Stack = cmp.Or(failure.Stack, link.Stack)
		}
	})
	return failure
}

// longestChain bounds the errors that one error may wrap. A longer chain is taken for a circle.
const longestChain = 10_000

// walk visits err and all that it wraps, depth first, and reports whether it came to their end.
func walk(err error, visit func(error)) (whole bool) {
	defer func() { _ = recover() }()
	left := longestChain
	var descend func(error) bool
	descend = func(link error) bool {
		if left--; left < 0 {
			return false
		}
		visit(link)
		switch link := link.(type) { //nolint:errorlint // one link, not its chain
		case interface{ Unwrap() error }:
			return descend(link.Unwrap())
		case interface{ Unwrap() []error }:
			for _, cause := range link.Unwrap() {
				if !descend(cause) {
					return false
				}
			}
		}
		return true
	}
	return descend(err)
}

// Cause returns err in a form that one of the library's errors can wrap: errors.Is and errors.As still find what is
// in it, but neither panic nor loop.
func Cause(err error) error {
	shield := &cause{message: Describe(err)}
	if walk(err, func(error) {}) {
		shield.err = err
	}
	return shield
}

type cause struct {
	message string
	err     error
}

func (c *cause) Error() string { return c.message }

func (c *cause) Is(target error) bool {
	defer func() { _ = recover() }()
	return errors.Is(c.err, target)
}

func (c *cause) As(target any) bool {
	defer func() { _ = recover() }()
	return errors.As(c.err, target)
}
