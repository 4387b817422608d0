// Package display formats values for people, on terminals and pages.
package display

// addition (package): Command, HTTP

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"github.com/liteboss/liteboss/internal/front/wire"
)

// Count formats n with thousands separators.
func Count(n int) string { return humanize.Comma(int64(n)) }

// Rate formats n with one decimal, or with none from 100 up.
func Rate(n float64) string {
	if n >= 100 || n <= -100 {
		return Count(int(n))
	}
	return strings.Replace(strconv.FormatFloat(n, 'f', 1, 64), "-0.0", "0.0", 1)
}

// Span gives a duration's two largest units.
func Span(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d <= 0:
		return "0s"
	case d < time.Second:
		return fmt.Sprintf("%dms", d.Milliseconds())
	case d < time.Minute:
		return fmt.Sprintf("%ds", d/time.Second)
	case d < time.Hour:
		return fmt.Sprintf("%dm %ds", d/time.Minute, d%time.Minute/time.Second)
	case d < day:
		return fmt.Sprintf("%dh %dm", d/time.Hour, d%time.Hour/time.Minute)
	}
	return fmt.Sprintf("%dd %dh", d/day, d%day/time.Hour)
}

// Time formats t to the second, in UTC. The zero time is "".
func Time(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format("2006-01-02 15:04:05Z")
}

// Cut shortens text to about limit bytes.
func Cut(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit] + "…"
}

// Plain escapes, as JSON would, each character that could control a terminal or reorder a line.
func Plain(text string) string {
	var plain strings.Builder
	for _, r := range text {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			fmt.Fprintf(&plain, `\u%04x`, r)
		} else {
			plain.WriteRune(r)
		}
	}
	return plain.String()
}

// Field is a member of an object, as text.
type Field struct{ Name, Value string }

// Fields lists in order the members of a value's JSON that are not null. A string loses its quotes, except in a payload.
func Fields(value any) (fields []Field, _ error) {
	text, err := wire.Marshal(value)
	members := json.NewDecoder(bytes.NewReader(text))
	if err == nil {
		_, err = members.Token()
	}
	for err == nil && members.More() {
		var member json.RawMessage
		name, _ := members.Token()
		if err = members.Decode(&member); err == nil && string(member) != "null" {
			field := Field{fmt.Sprint(name), string(member)}
			if field.Name != "data" {
				_ = json.Unmarshal(member, &field.Value)
			}
			fields = append(fields, field)
		}
	}
	return fields, err
}

// counted matches the fields of a queue that are as of the last monitoring pass.
var counted = regexp.MustCompile(`(Count|Delta|Bins)$|^(delta|readyOldest|singletonsActive)`)

// Settings returns a queue's fields without its cached counts, which would contradict a live sample beside them.
func Settings(fields []Field) []Field {
	return slices.DeleteFunc(fields, func(field Field) bool { return counted.MatchString(field.Name) })
}

// Jobs formats a number of jobs.
func Jobs(n int) string {
	if n == 1 {
		return "1 job"
	}
	return Count(n) + " jobs"
}

// Percent formats a fraction from 0 to 1, and shows 0% or 100% only if that is exact.
func Percent(share float64) string {
	percent := math.Round(100 * share)
	if share > 0 && share < 1 {
		percent = min(max(percent, 1), 99)
	}
	return fmt.Sprintf("%.0f%%", percent)
}
