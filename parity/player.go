package parity

import (
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"
	"time"
)

// Start is the time at which every scenario begins.
var Start = time.Date(2026, time.January, 14, 10, 17, 23, 456e6, time.UTC)

// instantLayout is how JavaScript prints a Date.
const instantLayout = "2006-01-02T15:04:05.000Z"

// defaultConfig leaves off whatever runs by itself, until a scenario asks for it.
var defaultConfig = map[string]any{"supervise": false, "schedule": false, "registerInstance": false}

// Observation is what one step returned, stored and emitted, masked.
type Observation struct {
	Step  string `json:"step"`
	Reply any    `json:"reply,omitempty"`
	// Rows holds the changes, by table and then by primary key: the columns that changed, or
	// nil for a row that was deleted.
	Rows   map[string]map[string]Row `json:"rows,omitempty"`
	Events []any                     `json:"events,omitempty"`
}

// Player makes steps on one side.
type Player struct {
	side      Side
	now       time.Time
	labels    *labels
	tables    tables
	variables map[string]any
	// storedJob says that the last step stored a new job.
	storedJob bool
}

// NewPlayer returns a player for a side that has had no call yet.
func NewPlayer(side Side) *Player {
	return &Player{side: side, now: Start, labels: newLabels(), tables: tables{}, variables: map[string]any{}}
}

// Play makes every step of a scenario on a side.
func Play(side Side, scenario Scenario) ([]Observation, error) {
	player := NewPlayer(side)
	observations := make([]Observation, len(scenario.Steps))
	for i, step := range scenario.Steps {
		var err error
		if observations[i], err = player.Step(step); err != nil {
			return nil, fmt.Errorf("%s: %w", step.Text, err)
		}
	}
	return observations, nil
}

// Step makes one step.
func (p *Player) Step(step Step) (Observation, error) {
	began := p.now
	earlier, err := p.leaveInstant()
	if err != nil {
		return Observation{}, err
	}
	call, err := p.resolve(step.Call)
	if err != nil {
		return Observation{}, err
	}
	outcome, err := p.side.Do(call)
	if err != nil {
		return Observation{}, err
	}
	outcome.Events = append(outcome.Events, earlier...)
	if err := p.pinBackoffs(call.Method, began, &outcome); err != nil {
		return Observation{}, err
	}
	observation := p.observe(call.Method, outcome)
	observation.Step = step.Text
	if step.Variable != "" {
		p.variables[step.Variable], _ = lookup(observation.Reply, "result")
	}
	return observation, nil
}

// leaveInstant moves the clock a millisecond past a new job, because pg-boss leaves the order of
// jobs created at one instant to chance. It returns what was emitted meanwhile.
func (p *Player) leaveInstant() ([]any, error) {
	if !p.storedJob {
		return nil, nil
	}
	p.now = p.now.Add(time.Millisecond)
	outcome, err := p.side.Do(Call{Method: "clock.tick", Args: []any{1}, NoRows: true})
	return outcome.Events, err
}

// resolve turns a step's call into the side's.
func (p *Player) resolve(call Call) (Call, error) {
	p.labels.keep(canonical(call.Args))
	var errs []error
	call.Args = mapStrings(call.Args, func(text string) any {
		value, err := p.substitute(text)
		errs = append(errs, err)
		return value
	}).([]any)
	if err := errors.Join(errs...); err != nil {
		return call, err
	}
	switch call.Method {
	case "tick", "jump":
		return p.moveClock(call)
	case "new":
		config := maps.Clone(defaultConfig)
		if given, ok := lookup(call.Args, "0"); ok {
			fields, _ := given.(map[string]any)
			maps.Copy(config, fields)
		}
		call.Args = []any{config}
	}
	return call, nil
}

// substitute reads $1 as an id, $now or $now+5s as an instant, $name.0.id as part of a result, and $id1 as the
// random id with that label.
func (p *Player) substitute(text string) (any, error) {
	reference, ok := strings.CutPrefix(text, "$")
	if !ok {
		return text, nil
	}
	if n, err := strconv.Atoi(reference); err == nil {
		return p.labels.given(n), nil
	}
	if odd, ok := oddText(reference); ok {
		return odd, nil
	}
	if offset, ok := strings.CutPrefix(reference, "now"); ok {
		span, err := parseSpan(offset)
		return p.now.Add(span).Format(instantLayout), err
	}
	value, ok := lookup(p.variables, strings.Split(reference, ".")...)
	if id, labelled := p.labels.byLabel[reference]; !ok && labelled {
		return id, nil
	} else if !ok {
		return nil, fmt.Errorf("no earlier result has %s", text)
	}
	return p.labels.unmask(value), nil
}

func (p *Player) moveClock(call Call) (Call, error) {
	if len(call.Args) != 1 {
		return call, fmt.Errorf("%s takes one duration", call.Method)
	}
	span, err := parseSpan(fmt.Sprint(call.Args[0]))
	p.now = p.now.Add(span)
	if call.Method == "tick" {
		return Call{Method: "clock.tick", Args: []any{span.Milliseconds()}}, err
	}
	return Call{Method: "clock.setTime", Args: []any{p.now.Format(instantLayout)}}, err
}

// parseSpan reads a Go duration, a whole number of days as in "14d", or nothing.
func parseSpan(text string) (time.Duration, error) {
	if text == "" {
		return 0, nil
	}
	if days, ok := strings.CutSuffix(text, "d"); ok {
		n, err := strconv.Atoi(days)
		return time.Duration(n) * 24 * time.Hour, err
	}
	return time.ParseDuration(text)
}
