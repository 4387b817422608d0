package parity_test

import (
	"encoding/json"
	"testing"

	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/internal/testkit/description"
	"github.com/liteboss/liteboss/parity"
)

// described is a side whose every successful call, and its result, must fit the OpenAPI description.
type described struct {
	parity.Side
	t *testing.T
}

func (d described) Do(call parity.Call) (parity.Outcome, error) {
	outcome, err := d.Side.Do(call)
	method, known := wire.Lookup(call.Method)
	if reply, _ := outcome.Reply.(map[string]any); err != nil || !known || reply["ok"] != true {
		return outcome, err
	}
	var positional []json.RawMessage
	var arguments, reply any
	d.recode(call.Args, &positional)
	named, _ := method.Bind(positional) // The call has succeeded.
	d.recode(named, &arguments)
	d.recode(outcome.Reply, &reply)
	if err := description.Misfit(call.Method, arguments, reply); err != nil {
		d.t.Errorf("%s %v: %v", call.Method, arguments, err)
	}
	return outcome, nil
}

func (d described) recode(from, into any) {
	text, err := json.Marshal(from)
	if err == nil {
		err = json.Unmarshal(text, into)
	}
	if err != nil {
		d.t.Fatal(err)
	}
}
