package option

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Kind is how an option's value is written as text.
type Kind struct {
	// Type names it in a command's help.
	Type string
	// Choices are its values, if they are few. Repeats is set if it may be given several times.
	Choices []string
	Repeats bool
	// Off is the text that takes a setting away, or "" if it must have a value.
	Off string
	// parse gets the value that earlier texts of the same option have made.
	parse func(text string, earlier any) (any, error)
}

// None is the text of an option that removes its setting.
const None = "none"

func simple[T any](name string, parse func(string) (T, error)) Kind {
	return Kind{Type: name, parse: func(text string, _ any) (any, error) { return parse(text) }}
}

func (k Kind) orNone() Kind {
	parse := k.parse
	k.Off = None
	k.parse = func(text string, earlier any) (any, error) {
		if text == None {
			return nil, nil
		}
		return parse(text, earlier)
	}
	return k
}

func (k Kind) orZero() Kind {
	k.Off = "0"
	return k
}

// member is one member of an option that is an object.
func member(name string) Kind {
	return Kind{Type: "string", parse: func(text string, earlier any) (any, error) { return with(earlier, name, text), nil }}
}

func with(earlier any, name, value string) map[string]string {
	members, _ := earlier.(map[string]string)
	if members == nil {
		members = map[string]string{}
	}
	members[name] = value
	return members
}

// oneOf takes its choices in any case, and leaves other text for the wire to refuse.
func oneOf(choices ...string) Kind {
	kind := simple("string", func(text string) (string, error) {
		if word := Word(text); slices.Contains(choices, word) {
			return word, nil
		}
		return text, nil
	})
	kind.Choices = choices
	return kind
}

// Word returns a name such as a state's or a policy's as pg-boss spells it.
func Word(text string) string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimSpace(text)), "-", "_")
}

// The Types of a switch, of a span of time and of a rate.
const (
	BoolType = "bool"
	SpanType = "duration"
	rateType = "count/duration"
)

var (
	text    = simple("string", func(text string) (string, error) { return text, nil })
	span    = simple(SpanType, ParseSeconds)
	boolean = Kind{Type: BoolType, Choices: []string{"true", "false"}, parse: func(text string, _ any) (any, error) { return strconv.ParseBool(text) }}
	integer = simple("int", func(text string) (int, error) {
		n, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil {
			return 0, errors.New("it must be a whole number")
		}
		return n, nil
	})
	jsonValue = simple("JSON", func(text string) (value json.RawMessage, _ error) { return value, json.Unmarshal([]byte(text), &value) })
	// Any other start is left for the queue to read: an instant, or an interval such as "1 month".
	start = simple("time", func(text string) (any, error) {
		if seconds, ok := plainSeconds(text); ok {
			return seconds, nil
		}
		return text, nil
	})
	instant = simple("string", func(text string) (string, error) {
		if t, err := ParseInstant(text, time.UTC); err == nil {
			return t.Format(time.RFC3339Nano), nil
		}
		return text, nil
	})
	rate = simple(rateType, func(text string) (map[string]any, error) {
		count, per, _ := strings.Cut(text, "/")
		n, countErr := strconv.Atoi(strings.TrimSpace(count))
		seconds, perErr := ParseSeconds(per)
		if per = strings.TrimSpace(per); units[strings.ToLower(per)] != 0 {
			seconds, perErr = ParseSeconds("1" + per)
		}
		if countErr != nil || perErr != nil {
			return nil, errors.New("it must be a count and a span, such as 100/1m")
		}
		return map[string]any{"count": n, "perSeconds": seconds}, nil
	})
	pair = Kind{Type: "key=value", Repeats: true, parse: func(text string, earlier any) (any, error) {
		key, value, found := strings.Cut(text, "=")
		if !found {
			return nil, errors.New("it must be key=value")
		}
		return with(earlier, key, value), nil
	}}
	repeated = Kind{Type: "string", Repeats: true, parse: func(text string, earlier any) (any, error) {
		items, _ := earlier.([]string)
		return append(items, text), nil
	}}
)

// Format returns the text that sets a queue's option to a value given as the wire's JSON.
func (k Kind) Format(value json.RawMessage) (text string) {
	var seconds float64
	var limit struct{ Count, PerSeconds float64 }
	switch {
	case value == nil || string(value) == "null":
		return ""
	case k.Type == SpanType && json.Unmarshal(value, &seconds) == nil:
		return formatSeconds(seconds)
	case k.Type == rateType && json.Unmarshal(value, &limit) == nil:
		return fmt.Sprintf("%.0f/%s", limit.Count, formatSeconds(limit.PerSeconds))
	case json.Unmarshal(value, &text) == nil:
		return text
	}
	return string(value)
}
