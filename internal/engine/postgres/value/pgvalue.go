// Package value holds the types that the generated Postgres queries bind and scan through database/sql.
package value

// engine (package): database/sql cannot bind or scan Postgres's arrays, or its whole range of times.

import (
	"bytes"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/liteboss/liteboss/internal/engine/column"
)

// Time is a timestamp in UTC. The zero value is NULL.
type Time struct {
	time.Time
	Valid bool
}

// At returns t, cut to Postgres's microseconds.
func At(t time.Time) Time { return Time{t.UTC().Truncate(time.Microsecond), true} }

// AtOrNull is At, but NULL for the zero time.
func AtOrNull(t time.Time) Time {
	if t.IsZero() {
		return Time{}
	}
	return At(t)
}

// Scan implements sql.Scanner.
func (t *Time) Scan(src any) error {
	switch src := src.(type) {
	case nil:
		*t = Time{}
	case time.Time:
		*t = Time{src.UTC(), true}
	default:
		return fmt.Errorf("%v is not a finite time", src)
	}
	return nil
}

// Value implements driver.Valuer.
func (t Time) Value() (driver.Value, error) {
	if !t.Valid {
		return nil, nil
	}
	return t.Time, nil
}

// Literal spells the time as Postgres reads it, in any year.
func (t Time) Literal() string {
	if year := t.Year(); year >= 1 && year <= 9999 {
		return t.Format(time.RFC3339Nano)
	}
	text, _ := pgtype.NewMap().Encode(pgtype.TimestamptzOID, pgtype.TextFormatCode, t.Time, nil) // a finite time always encodes
	return string(text)
}

// JSON is a jsonb value, without the spaces that Postgres prints. Nil is NULL.
type JSON []byte

// Scan implements sql.Scanner.
func (j *JSON) Scan(src any) error {
	text, isText := src.([]byte)
	if *j = nil; !isText {
		return unexpected(src)
	}
	compact := bytes.NewBuffer(make([]byte, 0, len(text)))
	if json.Compact(compact, text) != nil { // nested deeper than Go reads
		compact.Write(text)
	}
	*j = compact.Bytes()
	return nil
}

// Value implements driver.Valuer.
func (j JSON) Value() (driver.Value, error) {
	if j == nil {
		return nil, nil
	}
	return string(j), nil
}

func unexpected(src any) error {
	if src == nil {
		return nil
	}
	return fmt.Errorf("the driver gave a %T", src)
}

// Integers is an integer[] that stores 0 as NULL, as pg-boss's histograms do.
type Integers []int

// Scan implements sql.Scanner.
func (l *Integers) Scan(src any) (err error) {
	*l, err = scanArray[int](pgtype.Int4ArrayOID, src)
	return err
}

// Value implements driver.Valuer.
func (l Integers) Value() (driver.Value, error) {
	return "{" + strings.Join(column.Mapped(l, func(n int) string {
		if n == 0 {
			return "NULL"
		}
		return strconv.Itoa(n)
	}), ",") + "}", nil
}

// Texts is a text[], whose NULLs read as "".
type Texts []string

// Scan implements sql.Scanner.
func (l *Texts) Scan(src any) (err error) {
	*l, err = scanArray[string](pgtype.TextArrayOID, src)
	return err
}

func scanArray[T any](oid uint32, src any) ([]T, error) {
	literal, isText := src.(string)
	if !isText {
		return nil, unexpected(src)
	}
	var items []*T
	err := pgtype.NewMap().Scan(oid, pgtype.TextFormatCode, []byte(literal), &items)
	return column.Mapped(items, column.OrZero), err
}

var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// List returns the literal of an array of text or of ids.
func List(items []string) string {
	var literal strings.Builder
	literal.WriteByte('{')
	for i, item := range items {
		if i > 0 {
			literal.WriteByte(',')
		}
		literal.WriteByte('"')
		literal.WriteString(escaper.Replace(item))
		literal.WriteByte('"')
	}
	literal.WriteByte('}')
	return literal.String()
}
