package parity_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/parity"
)

// faulty is a side that spoils the outcomes of one method.
type faulty struct {
	parity.Side
	method string
	spoil  func(*parity.Outcome)
}

func (f faulty) Do(call parity.Call) (parity.Outcome, error) {
	outcome, err := f.Side.Do(call)
	if call.Method == f.method {
		f.spoil(&outcome)
	}
	return outcome, err
}

func recorded(t *testing.T, subject, name string) (parity.Scenario, []parity.Observation) {
	t.Helper()
	scenarios := readScenarios(t, subject)
	i := slices.IndexFunc(scenarios, func(s parity.Scenario) bool { return s.Name == name })
	recording, err := parity.ReadRecording("recordings/" + subject + ".jsonl")
	if i < 0 || err != nil {
		t.Fatalf("%q is not recorded: %v", name, err)
	}
	return scenarios[i], recording[name]
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func shiftStart(by time.Duration) func(*parity.Outcome) {
	return func(o *parity.Outcome) {
		job := o.Rows["job"][0]
		start, _ := time.Parse(time.RFC3339, job["start_after"].(string))
		job["start_after"] = start.Add(by).Format(time.RFC3339Nano)
	}
}

func TestTheHarnessFails(t *testing.T) {
	const otherID = "11111111-2222-4333-8444-555555555555"
	for _, test := range []struct {
		name, subject, scenario, method string
		spoil                           func(*parity.Outcome)
		want                            string
	}{
		{"a wrong result", "settle", "complete", "complete", func(o *parity.Outcome) {
			o.Reply.(map[string]any)["result"].(map[string]any)["affected"] = 7.0
		}, "reply/result/affected: want 0, got 7"},
		{"a wrong id", "settle", "complete", "fetch", func(o *parity.Outcome) {
			o.Reply.(map[string]any)["result"].([]any)[0].(map[string]any)["id"] = otherID
		}, `reply/result/0/id: want "id1", got "id2"`},
		{"a wrong row", "settle", "complete", "fetch", func(o *parity.Outcome) {
			o.Rows["job"][0]["state"] = "retry"
		}, `rows/job/q id1/state: want "active", got "retry"`},
		{"a lost row", "settle", "complete", "clock.tick", func(o *parity.Outcome) {
			if o.Rows != nil {
				o.Rows["job"] = nil
			}
		}, `rows: want "absent", got {"job":{"q id1":null}}`},
		{"a lost column", "settle", "complete", "fetch", func(o *parity.Outcome) {
			delete(o.Rows["job"][0], "policy")
		}, `rows/job/q id1/policy: want "absent", got null`},
		{"a time that is a microsecond out", "settle", "complete", "send", shiftStart(time.Microsecond), `want "0s", got "1µs"`},
		{"too short a backoff", "retries", "backoff doubles", "fail", shiftStart(-10 * time.Second), "rows/job/q id1/start_after"},
		{"too long a backoff", "retries", "backoff doubles", "fail", shiftStart(10*time.Second + time.Microsecond), "rows/job/q id1/start_after"},
		{"a missing event", "lifecycle", "start and stop twice", "stop", func(o *parity.Outcome) {
			o.Events = nil
		}, `"event":"stopped"}], got "absent"`},
		{"an event too many", "lifecycle", "start and stop twice", "stop", func(o *parity.Outcome) {
			o.Events = append(o.Events, o.Events...)
		}, `events/1: want "absent"`},
		{"a difference that is gone", "differences", "an empty key", "send", func(o *parity.Outcome) {
			o.Rows["job"][0]["singleton_key"] = ""
		}, "a difference is stated, but there is none"},
		{"another difference than the one stated", "differences", "an empty key", "send", func(o *parity.Outcome) {
			o.Rows["job"][0]["singleton_key"] = "k"
		}, `singleton_key: want "absent", got "k"`},
	} {
		t.Run(test.name, func(t *testing.T) {
			scenario, want := recorded(t, test.subject, test.scenario)
			withLiteboss(t, inMemory, func(t *testing.T, liteboss parity.Side) {
				wantError(t, parity.Verify(faulty{liteboss, test.method, test.spoil}, scenario, want), test.want)
			})
		})
	}
}

func TestAChangedScenarioNeedsANewRecording(t *testing.T) {
	scenario, want := recorded(t, "settle", "complete")
	scenario.Steps[3].Text += ", {}"
	wantError(t, parity.Verify(nil, scenario, want), "is stale")
}

func TestAMistakeInAScenarioNamesItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"send q":                   "line 1: a step comes before",
		"== a\n== a":               "line 2: another scenario has this name",
		"== a\n\nsend q, {n: 1":    "line 3: yaml",
		"== a\n!send":              `line 2: "!send" is not a step`,
		"== a\ndiffers a, b, c":    "must follow a step",
		"== a\nsend q\ndiffers a,": "must follow a step",
	} {
		_, err := parity.ParseScenarios(text)
		wantError(t, err, want)
	}
}
