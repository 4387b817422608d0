package parity

import "encoding/json"

// A Side is pg-boss or liteboss on an empty database, with its clock at [Start].
type Side interface {
	// Do makes a call, fires the timers that are due, and returns once the side is at rest.
	// A refusal is a reply; an error means that the side itself is broken.
	Do(Call) (Outcome, error)
}

// Call is a wire call, or one of the harness's own: new, release, db.postpone, db.crash and db.run.
type Call struct {
	// Instance names one of the queue instances on the database. The first is "".
	Instance string `json:"instance"`
	Method   string `json:"method"`
	Args     []any  `json:"args"`
	// Background leaves the call running. Its reply comes later, as the event "returned".
	Background bool `json:"background"`
	// NoRows spares the side from reading its rows.
	NoRows bool `json:"noRows"`
}

// Outcome is what a side shows after a call, as decoded JSON.
type Outcome struct {
	Reply  any   `json:"reply"`
	Events []any `json:"events"`
	// Rows holds every row of each compared table, as Postgres's to_jsonb gives pg-boss's.
	Rows map[string][]Row `json:"rows"`
}

// Row maps pg-boss's column names to values.
type Row = map[string]any

// recode copies one value into another through JSON.
func recode(from, to any) error {
	text, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, to)
}

// canonical prints decoded JSON, with its keys in order.
func canonical(value any) string {
	text, _ := json.Marshal(value) // Decoded JSON always encodes.
	return string(text)
}
