// Package option reads pg-boss's options as people type them, in a flag or in a form. The wire then checks them in pg-boss's words.
package option

// addition (package): Command, HTTP

import (
	"slices"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/queue"
)

// Option is a flag, or a field of a form, that sets one of pg-boss's options.
type Option struct {
	// Flag is its name for people, and Name its name on the wire.
	Flag, Name string
	Kind       Kind
	Usage      string
}

// Values are options by their names on the wire.
type Values map[string]any

// Set reads an option's text.
func (v Values) Set(o Option, text string) (err error) {
	v[o.Name], err = o.Kind.parse(text, v[o.Name])
	return err
}

// settings are the options that a queue gives its jobs, and that a job may set for itself.
var settings = []Option{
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

var ofJobs = slices.Concat([]Option{
	{"priority", "priority", integer, "higher goes first"},
	{"start-after", "startAfter", start, "a span such as 10m, or an instant"},
	{"singleton-key", "singletonKey", text, "the key that the queue's policy applies to"},
	{"singleton-slot", "singletonSeconds", span, "allow one job of the key in each span of this length"},
	{"group", "group", member("id"), "the group, for group concurrency"},
	{"group-tier", "group", member("tier"), "the group's tier"},
	{"label", "labels", pair, "a label; repeat it for more"},
}, settings)

// Send are the options of a job that is sent.
var Send = slices.Concat(ofJobs, []Option{{"id", "id", text, "the job's UUID, so that a repeat stores nothing"}})

// KeyUsage describes a schedule's key.
const KeyUsage = "tells apart the schedules of one queue"

// Schedule are the options of a schedule.
var Schedule = slices.Concat([]Option{
	{"tz", "tz", text, "the expression's time zone (default UTC)"},
	{"key", "key", text, KeyUsage},
	{"missed", "missed", oneOf("skip", "once"), "what an outage's occurrences come to: skip or once"},
	{"precision", "precision", oneOf("minute", "second"), "minute or second"},
}, ofJobs)

// UpdateQueue are the options of a queue that can change.
var UpdateQueue = slices.Concat(settings, []Option{
	{"warning-queue-size", "warningQueueSize", integer.orZero(), "warn above this many queued jobs"},
	{"notify", "notify", boolean, "wake listening workers on each send"},
	{"max-size", "maxSize", integer.orNone(), "the most queued jobs"},
	{"delay", "delaySeconds", span.orNone(), "the start delay of jobs that name none"},
	{"window", "windowSeconds", span.orNone(), "hold a key's jobs until it has been quiet for this long"},
	{"max-wait", "maxWaitSeconds", span.orNone(), "fail a job that has been due for this long"},
	{"rate-limit", "rateLimit", rate.orNone(), "the most job starts in a span, such as 100/1m"},
	{"group-rate-limit", "groupRateLimit", rate.orNone(), "the same, for each group by itself"},
	{"max-active", "maxActive", integer.orNone(), "the most jobs that may run at once"},
	{"history", "history", integer.orNone(), "how many of each job's runs to keep"},
	{"namespace", "namespace", text.orNone(), "a path, such as shop/mail"},
	{"priority", "priority", integer.orZero(), "the queue's priority in its namespace"},
})

// CreateQueue are all the options of a queue.
var CreateQueue = slices.Concat([]Option{
	{
		"policy", "policy", oneOf(column.Mapped(wire.Policies, func(p queue.Policy) string { return string(p) })...),
		"standard, short, singleton, stately, exclusive or key_strict_fifo",
	},
}, UpdateQueue, []Option{
	{"partition", "partition", boolean, "give the queue its own table on Postgres"},
	{"encrypt", "encrypt", boolean, "encrypt payloads and outputs"},
})

// Redrive are the options of a redrive.
var Redrive = []Option{
	{"to", "destination", text, "the queue to move them to (default the one that each came from)"},
	{"source", "sourceName", text, "only jobs that came from this queue"},
	{"data", "data", jsonValue, "only jobs whose payload contains this object"},
	{"created-before", "createdBefore", instant, "only jobs from before this instant"},
	{"id", "ids", repeated, "only this job; repeat it for more"},
	{"limit", "limit", integer, "the most jobs (default 1000)"},
}
