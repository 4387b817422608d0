package parity_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/liteboss/liteboss/parity"
)

// These tests show the differences that the scenarios mask. They check pg-boss's side under -live.

// tap keeps the last outcome's first job and its reply, as they were before masking.
type tap struct {
	parity.Side
	job, reply []byte
}

func (t *tap) Do(call parity.Call) (parity.Outcome, error) {
	outcome, err := t.Side.Do(call)
	if jobs := outcome.Rows["job"]; err == nil && len(jobs) > 0 {
		t.job, err = json.Marshal(jobs[0])
	}
	if err == nil {
		t.reply, err = json.Marshal(outcome.Reply)
	}
	return outcome, err
}

// onBothSides plays steps, and gives check the row of the job that they stored.
func onBothSides(t *testing.T, steps string, check func(t *testing.T, job parity.Row, isPgBoss bool)) {
	scenarios, err := parity.ParseScenarios("== " + t.Name() + "\n" + steps)
	if err != nil {
		t.Fatal(err)
	}
	eachSide(t, func(t *testing.T, side parity.Side, isPgBoss bool) {
		tapped := &tap{Side: side}
		if _, err := parity.Play(tapped, scenarios[0]); err != nil {
			t.Fatal(err)
		}
		var job parity.Row
		if err := json.Unmarshal(tapped.job, &job); err != nil {
			t.Fatal(err)
		}
		check(t, job, isPgBoss)
	})
}

// eachSide runs play on liteboss and, under -live, on pg-boss.
func eachSide(t *testing.T, play func(t *testing.T, side parity.Side, isPgBoss bool)) {
	withLiteboss(t, inMemory, func(t *testing.T, liteboss parity.Side) { play(t, liteboss, false) })
	if oracle != nil {
		oracleTurn.Lock()
		defer oracleTurn.Unlock()
		pgBoss, err := oracle.Begin()
		if err != nil {
			t.Fatal(err)
		}
		play(t, pgBoss, true)
	}
}

func TestGeneratedIDs(t *testing.T) {
	onBothSides(t, "createQueue q\nsend q", func(t *testing.T, job parity.Row, isPgBoss bool) {
		want := map[bool]string{true: "4", false: "7"}[isPgBoss]
		if id := job["id"].(string); !strings.HasPrefix(strings.Split(id, "-")[2], want) {
			t.Errorf("%s is not a UUID of version %s", id, want)
		}
	})
}

func TestStoredStacks(t *testing.T) {
	onBothSides(t, "createQueue q\nsend q\nwork q, {}, {throws: broken}", func(t *testing.T, job parity.Row, isPgBoss bool) {
		output := job["output"].(map[string]any)
		if _, hasStack := output["stack"]; hasStack != isPgBoss {
			t.Errorf("pg-boss: %t, output: %v", isPgBoss, output)
		}
	})
}

func TestAnInstanceDescribesItsRuntime(t *testing.T) {
	eachSide(t, func(t *testing.T, side parity.Side, isPgBoss bool) {
		tapped := &tap{Side: side}
		lists(t, tapped, "new {registerInstance: true}\nstart\ngetInstances")
		var reply struct {
			Result [1]struct {
				NodeVersion     string
				Metrics, Config map[string]any
			}
		}
		if err := json.Unmarshal(tapped.reply, &reply); err != nil {
			t.Fatal(err)
		}
		instance := reply.Result[0]
		if !strings.HasPrefix(instance.NodeVersion, map[bool]string{true: "v", false: "go"}[isPgBoss]) ||
			(instance.Metrics["rss"] != nil) != isPgBoss || (instance.Config["adapter"] == "liteboss") == isPgBoss {
			t.Errorf("pg-boss: %t, instance: %+v", isPgBoss, instance)
		}
	})
}
