package starttime

import (
	"errors"
	"fmt"

	"github.com/liteboss/liteboss/internal/errs"
)

const (
	codeBadFormat        = "22007"
	codeFieldOverflow    = "22008"
	codeOffsetOverflow   = "22009"
	codeIntervalOverflow = "22015"
	codeBadParameter     = "22023"
)

// Why a parser stopped. The public error depends on the type being read, and quotes the whole text.
var (
	errSyntax      = errors.New("invalid syntax")
	errFieldRange  = errors.New("field out of range")
	errOffsetRange = errors.New("zone offset out of range")
	errResultRange = errors.New("result out of range")
)

// An unknownZoneError holds the zone's name.
type unknownZoneError string

func (name unknownZoneError) Error() string { return `time zone "` + string(name) + `" not recognized` }

// An unsupportedError says why a text that Postgres takes is refused.
type unsupportedError string

func (reason unsupportedError) Error() string { return string(reason) }

var errTooLate = unsupportedError(fmt.Sprintf("a start time cannot be after the year %d", lastYear))

func intervalError(err error, text string) error {
	switch {
	case errors.Is(err, errSyntax):
		return quoting(text, codeBadFormat, "invalid input syntax for type interval")
	case errors.Is(err, errFieldRange):
		return quoting(text, codeIntervalOverflow, "interval field value out of range")
	case errors.Is(err, errResultRange):
		return errs.SQLState(codeFieldOverflow, "interval out of range")
	}
	return sharedError(err, text)
}

func timestampError(err error, text string) error {
	switch {
	case errors.Is(err, errSyntax):
		return quoting(text, codeBadFormat, "invalid input syntax for type timestamp with time zone")
	case errors.Is(err, errFieldRange):
		return quoting(text, codeFieldOverflow, "date/time field value out of range")
	case errors.Is(err, errOffsetRange):
		return quoting(text, codeOffsetOverflow, "time zone displacement out of range")
	case errors.Is(err, errResultRange):
		return quoting(text, codeFieldOverflow, "timestamp out of range")
	}
	return sharedError(err, text)
}

func sharedError(err error, text string) error {
	if zone, ok := errors.AsType[unknownZoneError](err); ok {
		return errs.SQLState(codeBadParameter, "%s", zone)
	}
	if reason, ok := errors.AsType[unsupportedError](err); ok {
		return errs.New(errs.ErrUnsupportedStartAfter, "", "unsupported startAfter %q: %s", text, reason)
	}
	return err
}

// quoting ends a message with the text as Postgres does, in quotes and unescaped.
func quoting(text, code, message string) error {
	return errs.SQLState(code, `%s: "%s"`, message, text)
}
