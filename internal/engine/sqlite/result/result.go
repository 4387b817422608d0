// Package result reads SQLite's result code out of any driver's error, and imports no driver.
package result

// engine (package): each driver has an error type of its own.

import (
	"cmp"
	"errors"
	"reflect"

	"github.com/liteboss/liteboss/internal/engine/column"
)

// Code is one of SQLite's extended result codes: https://sqlite.org/rescode.html.
type Code int

// The primary codes that the engine tells apart.
const (
	Error      Code = 1
	Busy       Code = 5
	Locked     Code = 6
	NoMemory   Code = 7
	ReadOnly   Code = 8
	IOError    Code = 10
	Corrupt    Code = 11
	Full       Code = 13
	CannotOpen Code = 14
	Protocol   Code = 15
	TooBig     Code = 18
	Constraint Code = 19
	Mismatch   Code = 20
	NotADB     Code = 26
)

// The extended ones.
const (
	BusySnapshot       = Busy | 2<<8
	IOErrorWrite       = IOError | 3<<8
	ConstraintCheck    = Constraint | 1<<8
	ConstraintUnique   = Constraint | 8<<8
	ConstraintDataType = Constraint | 12<<8
)

// Primary returns the code without its extension.
func (c Code) Primary() Code { return c & 0xff }

// codedError is the error of modernc.org/sqlite and of glebarez/go-sqlite.
type codedError interface {
	error
	Code() int
}

// Of returns the code of the driver's error in err, or 0.
func Of(err error) Code {
	if coded, ok := errors.AsType[codedError](err); ok {
		return Code(coded.Code())
	}
	for ; err != nil; err = errors.Unwrap(err) {
		if code := extendedCode(reflect.ValueOf(err)); code.CanInt() {
			return Code(code.Int())
		} else if code.CanUint() {
			return Code(code.Uint())
		}
		if joined, ok := err.(interface{ Unwrap() []error }); ok {
			return cmp.Or(column.Mapped(joined.Unwrap(), Of)...)
		}
	}
	return 0
}

// extendedCode goes by names, since the other drivers' codes have types of their own.
func extendedCode(err reflect.Value) reflect.Value {
	switch method := err.MethodByName("ExtendedCode"); {
	case method.IsValid() && method.Type().NumIn() == 0 && method.Type().NumOut() == 1: // ncruces/go-sqlite3
		return method.Call(nil)[0]
	case err.CanUint() && err.MethodByName("Code").IsValid(): // the same, with no message
		return err
	case err.Kind() == reflect.Struct: // mattn/go-sqlite3
		return err.FieldByName("ExtendedCode")
	}
	return reflect.Value{}
}
