package crontab

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/pgcompat/recurrence/jstext"
	"github.com/liteboss/liteboss/internal/pgcompat/recurrence/timeline"
)

// A field is the grammar of one position in an expression.
type field struct {
	name      string
	low, high int
	names     []string // of the values from low up
	takesL    bool
	wraps     bool // high is another name for low
}

var (
	secondField  = field{name: "second", high: 59}
	minuteField  = field{name: "minute", high: 59}
	hourField    = field{name: "hour", high: 23}
	dayField     = field{name: "day of month", low: 1, high: 31, takesL: true}
	monthField   = field{name: "month", low: 1, high: 12, names: strings.Fields("jan feb mar apr may jun jul aug sep oct nov dec")}
	weekdayField = field{name: "day of week", high: 7, names: strings.Fields("sun mon tue wed thu fri sat"), takesL: true, wraps: true}
)

const maxValues = 256

var threeLetters = regexp.MustCompile(`[a-zA-Z]{3}`)

func (f field) refuse(format string, args ...any) error {
	return fmt.Errorf("the %s field %s", f.name, fmt.Sprintf(format, args...))
}

// set reads a field that has no L.
func (f field) set(text string, draw float64) (timeline.Set, error) {
	values, _, err := f.list(text, draw)
	if err != nil {
		return 0, err
	}
	return f.distinct(values)
}

func (f field) distinct(values []int) (timeline.Set, error) {
	var set timeline.Set
	for _, value := range values {
		if set.Has(value) {
			return 0, f.refuse("names %d twice", value)
		}
		set |= timeline.SetOf(value)
	}
	return set, nil
}

// list returns a field's values, repeats included, and its items that have an L.
func (f field) list(text string, draw float64) (values []int, lasts []string, err error) {
	if text, err = f.replaceNames(text); err != nil {
		return nil, nil, err
	}
	if text, err = f.replaceHashes(text, draw); err != nil {
		return nil, nil, err
	}
	for item := range strings.SplitSeq(text, ",") {
		if len(values)+len(lasts) > maxValues {
			return nil, nil, f.refuse("has more than %d values", maxValues)
		}
		if f.takesL && strings.Contains(item, "L") && strings.Trim(item, "0123456789L") == "" {
			lasts = append(lasts, item)
			continue
		}
		more, err := f.item(item)
		if err != nil {
			return nil, nil, err
		}
		values = append(values, more...)
	}
	return values, lasts, nil
}

func (f field) replaceNames(text string) (string, error) {
	if f.names == nil {
		return text, nil
	}
	var refusal error
	text = threeLetters.ReplaceAllStringFunc(text, func(name string) string {
		index := slices.Index(f.names, strings.ToLower(name))
		if index < 0 {
			refusal = cmp.Or(refusal, f.refuse("has the unknown name %q; the names are %s", text, strings.Join(f.names, ", ")))
		}
		return strconv.Itoa(f.low + index)
	})
	return text, refusal
}

// item reads a number, a range or a wildcard, with an optional step.
func (f field) item(text string) ([]int, error) {
	span, stepText, stepped := strings.Cut(text, "/")
	if isWildcard(span) {
		span = strconv.Itoa(f.low) + "-" + strconv.Itoa(f.high)
	}
	from, to, ranged := strings.Cut(span, "-")
	switch {
	case !stepped:
		stepText = "1"
		if !ranged {
			to = from
		}
	case !ranged:
		to = strconv.Itoa(f.high)
	}
	first, last, step := number(from), number(to), number(stepText)
	switch {
	case min(first, last, step) < 0:
		return nil, f.refuse("cannot read %q", text)
	case min(first, last) < f.low || max(first, last) > f.high:
		got := fmt.Sprintf("range %d-%d", first, last)
		if !stepped && !ranged {
			got = fmt.Sprintf("value %d", first)
		}
		return nil, errs.New(errs.ErrInvalid, "", "Constraint error, got %s expected range %d-%d", got, f.low, f.high)
	case first > last:
		return nil, f.refuse("has the backward range %q", text)
	case step == 0:
		return nil, f.refuse("has a step of 0 in %q", text)
	}
	var values []int
	for value := first; value <= last; value += min(step, f.high+1) {
		if !f.wraps || value != f.high {
			values = append(values, value)
		} else if first != f.low {
			values = append(values, f.low)
		}
	}
	return values, nil
}

// number reads digits, and returns -1 for anything else.
func number(text string) int {
	if value, ok := jstext.Integer(text); ok && text[0] >= '0' {
		return value
	}
	return -1
}
