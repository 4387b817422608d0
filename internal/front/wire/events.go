package wire

import (
	"encoding/json"

	"github.com/liteboss/liteboss/queue"
)

// Events returns listeners that pass each event to emit, under pg-boss's name and in its shape.
func Events(emit func(event string, data any)) queue.Events {
	return queue.Events{
		Error:   func(err error) { emit("error", ErrorOf(err)) },
		Warning: func(w queue.Warning) { emit("warning", warningEvent{w.Message, w.Data}) },
		WIP:     func(workers []queue.WIPData) { emit("wip", list(workers, wipOf)) },
		Flow:    func(e queue.FlowEvent) { emit("flow", flowEvent(e)) },
		Stopped: func() { emit("stopped", nil) },
	}
}

type warningEvent struct {
	Message string          `json:"message"`
	Data    json.RawMessage `json:"data"`
}

type flowEvent struct {
	Table    string `json:"table"`
	Resolved int    `json:"resolved"`
}
