package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/queue"
)

// option is a flag that sets one of pg-boss's options, so that the wire checks it in pg-boss's words.
type option struct {
	flag, name string
	kind       kind
	usage      string
}

// kind reads a flag's text as an option's value. So far is what earlier flags have made of that option.
type kind struct {
	name  string
	parse func(text string, soFar any) (any, error)
}

// none, as a flag's value, removes a setting.
const none = "none"

func simple[T any](name string, parse func(string) (T, error)) kind {
	return kind{name, func(text string, _ any) (any, error) { return parse(text) }}
}

func (k kind) orNone() kind {
	return kind{k.name, func(text string, soFar any) (any, error) {
		if text == none {
			return nil, nil
		}
		return k.parse(text, soFar)
	}}
}

// member makes a kind one member of an option that is an object.
func member(name string) kind {
	return kind{"string", func(text string, soFar any) (any, error) { return with(soFar, name, text), nil }}
}

func with(soFar any, name, value string) object {
	members, _ := soFar.(object)
	if members == nil {
		members = object{}
	}
	members[name] = value
	return members
}

var (
	text    = simple("string", func(text string) (string, error) { return text, nil })
	boolean = simple("bool", strconv.ParseBool)
	span    = simple("duration", parseSeconds)
	integer = simple("int", func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		if err != nil {
			return 0, errors.New("it must be a whole number")
		}
		return n, nil
	})
	jsonValue = simple("JSON", func(text string) (value json.RawMessage, _ error) { return value, json.Unmarshal([]byte(text), &value) })
	// A start that is no span is left for the queue to read: an instant, or an interval such as "1 month".
	start = simple("time", func(text string) (any, error) {
		if seconds, err := parseSeconds(text); err == nil {
			return seconds, nil
		}
		return text, nil
	})
	rate = simple("count/duration", func(text string) (object, error) {
		count, per, _ := strings.Cut(text, "/")
		n, countErr := strconv.Atoi(count)
		seconds, perErr := parseSeconds(per)
		if countErr != nil || perErr != nil {
			return nil, errors.New("it must be a count and a span, such as 100/1m")
		}
		return object{"count": n, "perSeconds": seconds}, nil
	})
	pair = kind{"key=value", func(text string, soFar any) (any, error) {
		key, value, found := strings.Cut(text, "=")
		if !found {
			return nil, errors.New("it must be key=value")
		}
		return with(soFar, key, value), nil
	}}
	repeated = kind{"string", func(text string, soFar any) (any, error) {
		items, _ := soFar.([]string)
		return append(items, text), nil
	}}
)

// parseSeconds reads seconds, days as in 7d, or a span as in 1h30m.
func parseSeconds(text string) (float64, error) {
	var n float64
	if days, isDays := strings.CutSuffix(text, "d"); json.Unmarshal([]byte(days), &n) == nil && days != "null" {
		if isDays {
			n *= 24 * time.Hour.Seconds()
		}
		return n, nil
	}
	d, err := time.ParseDuration(text)
	if err != nil {
		return 0, errors.New("it must be seconds, or a span such as 90s, 1h30m or 7d")
	}
	return d.Seconds(), nil
}

// spanValue implements pflag.Value for a duration that is written as an option's is.
type spanValue time.Duration

func newSpan(into *time.Duration, initial time.Duration) *spanValue {
	*into = initial
	return (*spanValue)(into)
}

func (v *spanValue) String() string { return time.Duration(*v).String() }
func (*spanValue) Type() string     { return span.name }

func (v *spanValue) Set(text string) error {
	seconds, err := parseSeconds(text)
	*v = spanValue(attorney.Number{Value: seconds}.Duration())
	return err
}

// given holds the options whose flags were set.
type given object

// optionValue implements pflag.Value.
type optionValue struct {
	option
	into given
}

func (optionValue) String() string { return "" }
func (v optionValue) Type() string { return v.kind.name }

func (v optionValue) Set(text string) (err error) {
	v.into[v.name], err = v.kind.parse(text, v.into[v.name])
	return err
}

// bind gives a command the flags of some options.
func (g given) bind(command *cobra.Command, options ...option) *cobra.Command {
	for _, o := range options {
		if flag := command.Flags().VarPF(optionValue{o, g}, o.flag, "", o.usage); o.kind.name == boolean.name {
			flag.NoOptDefVal, flag.DefValue = "true", "false"
		}
	}
	return command
}

// callWire makes one of the wire's calls, with its arguments by name.
func callWire(ctx context.Context, boss *queue.Boss, name string, arguments object) (any, error) {
	method, _ := wire.Lookup(name)
	args, err := wire.Args{}, error(nil)
	for param, value := range arguments {
		text, valueErr := wire.Marshal(value)
		args[param], err = text, cmp.Or(err, valueErr)
	}
	if err != nil {
		return nil, invalid("%v", err)
	}
	reply := method.Call(ctx, boss, args)
	return reply.Result, reply.Err
}

// settings are the options that a queue gives its jobs, and that a job may set for itself.
var settings = []option{
	{"retry-limit", "retryLimit", integer, "attempts after the first"},
	{"retry-delay", "retryDelay", span, "the wait before a retry"},
	{"retry-backoff", "retryBackoff", boolean, "double that wait with each retry"},
	{"retry-delay-max", "retryDelayMax", span.orNone(), "the longest wait under backoff"},
	{"expire-in", "expireInSeconds", span, "how long an attempt may take"},
	{"heartbeat", "heartbeatSeconds", span.orNone(), "how long a worker may be silent"},
	{"retention", "retentionSeconds", span, "how long a job may stay queued"},
	{"delete-after", "deleteAfterSeconds", span, "how long a finished job is kept"},
	{"dead-letter", "deadLetter", text.orNone(), "the queue for jobs that run out of retries"},
}

var jobOptions = append([]option{
	{"priority", "priority", integer, "higher goes first"},
	{"start-after", "startAfter", start, "a span such as 10m, or an instant"},
	{"singleton-key", "singletonKey", text, "the key that the queue's policy applies to"},
	{"singleton-slot", "singletonSeconds", span, "allow one job of the key in each span of this length"},
	{"group", "group", member("id"), "the group, for group concurrency"},
	{"group-tier", "group", member("tier"), "the group's tier"},
	{"label", "labels", pair, "a label; repeat it for more"},
}, settings...)
