// Package column converts between what generated queries bind and scan, on any engine, and the store's values.
package column

// engine (package): sqlc's types are not the store's.

import (
	"database/sql"
	"errors"
	"time"
)

// Mapped converts each item of a list.
func Mapped[From, To any](from []From, convert func(From) To) []To {
	to := make([]To, len(from))
	for i, item := range from {
		to[i] = convert(item)
	}
	return to
}

// Found turns the error of a one-row query into whether there was a row.
func Found(err error) (bool, error) {
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	return err == nil, err
}

// OrZero reads NULL as the zero value.
func OrZero[T any](nullable *T) (value T) {
	if nullable != nil {
		value = *nullable
	}
	return value
}

// OrNull binds "" as NULL.
func OrNull(text string) *string {
	if text == "" {
		return nil
	}
	return new(text)
}

// TextOf binds JSON as text, and none as NULL.
func TextOf(json []byte) *string { return OrNull(string(json)) }

// Seconds reads a number of seconds.
func Seconds(n int64) time.Duration { return time.Duration(n) * time.Second }

// SecondsAt is Seconds for a column that may be NULL.
func SecondsAt(n *int64) *time.Duration {
	if n == nil {
		return nil
	}
	return new(Seconds(*n))
}

// WholeSeconds is the reverse of SecondsAt.
func WholeSeconds(d *time.Duration) *int64 {
	if d == nil {
		return nil
	}
	return new(int64(*d / time.Second))
}
