package wire

import (
	"encoding/json"
	"time"

	"github.com/liteboss/liteboss/queue"
)

// What the command line and the dashboard need to speak as the wire does, around calls of their own.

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
