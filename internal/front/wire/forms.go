package wire

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/liteboss/liteboss/queue"
)

// This file lets the command line and the dashboard use the wire's forms in calls of their own.

// Queue returns a queue as getQueue does.
func Queue(q *queue.Queue) any { return queueOf(q) }

// Job returns a job as getJobById does.
func Job(j *RawJob) any { return jobWithMetadataOf(j) }

// Command returns a response as cancel and its like do.
func Command(r queue.CommandResponse) any { return commandResult(r) }

// Instant returns a time as the wire prints it.
func Instant(t time.Time) any { return instant(t) }

// SendOptions checks and converts the options of a send.
func SendOptions(name string, options json.RawMessage) (*queue.SendOptions, error) {
	a := &arguments{method: "send", raw: Args{"name": Text(name), "options": options}}
	_, converted := a.sendArguments()
	return converted, a.err
}

// Text returns a string as an argument.
func Text(value string) json.RawMessage {
	text, _ := Marshal(value)
	return text
}

// Policies are a queue's policies.
var Policies = []queue.Policy{
	queue.PolicyStandard, queue.PolicyShort, queue.PolicySingleton, queue.PolicyStately, queue.PolicyExclusive, queue.PolicyKeyStrictFIFO,
}

// Call makes one of the wire's calls, with Go values for its arguments.
func Call(ctx context.Context, boss *queue.Boss, name string, arguments map[string]any) (any, error) {
	method, _ := Lookup(name)
	args, err := Args{}, error(nil)
	for param, value := range arguments {
		text, valueErr := Marshal(value)
		args[param], err = text, cmp.Or(err, valueErr)
	}
	if err != nil {
		return nil, invalid("%v", err)
	}
	reply := method.Call(ctx, boss, args)
	return reply.Result, reply.Err
}
