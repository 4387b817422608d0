package parity_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/liteboss/liteboss/parity"
)

// These tests show where pg-boss's schedules contradict their own preview. They check pg-boss's side under -live.

// lists plays steps, and returns the result of each that gives a list.
func lists(t *testing.T, side parity.Side, steps string) (results [][]any) {
	scenarios, err := parity.ParseScenarios("== " + t.Name() + "\n" + steps)
	if err != nil {
		t.Fatal(err)
	}
	observations, err := parity.Play(side, scenarios[0])
	if err != nil {
		t.Fatal(err)
	}
	for _, observation := range observations {
		var reply struct{ Result []any }
		if text, _ := json.Marshal(observation.Reply); json.Unmarshal(text, &reply) == nil && reply.Result != nil {
			results = append(results, reply.Result)
		}
	}
	return results
}

func TestDaylightSavingDelivery(t *testing.T) {
	for _, c := range []struct {
		name, cron string
		// jump leads to 37 seconds before the half hour in question.
		jump, previewed  string
		pgBoss, liteboss int
	}{
		{"a skipped time", "30 2 * * *", "1269h12m", "2026-03-08T07:30:00.000Z", 0, 1},
		{"a repeated time", "0,30 0-3 * * *", "6980h12m", "2026-11-01T07:00:00.000Z", 1, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			eachSide(t, func(t *testing.T, side parity.Side, isPgBoss bool) {
				got := lists(t, side, fmt.Sprintf(`new {schedule: true}
jump %s
start
createQueue q
schedule q, %[2]q, null, {tz: America/New_York}
previewSchedule %[2]q, {tz: America/New_York, from: $now-59m, count: 2}
tick 1m
findJobs q`, c.jump, c.cron))
				want := map[bool]int{true: c.pgBoss, false: c.liteboss}[isPgBoss]
				if !slices.Contains(got[0], any(c.previewed)) || len(got[1]) != want {
					t.Errorf("pg-boss: %t, previewed %v and sent %d, want %s and %d", isPgBoss, got[0], len(got[1]), c.previewed, want)
				}
			})
		})
	}
}

func TestHashedFields(t *testing.T) {
	eachSide(t, func(t *testing.T, side parity.Side, isPgBoss bool) {
		const preview = "previewSchedule \"H H H * * *\", {count: 1}\n"
		got := lists(t, side, preview+preview+preview)
		if fixed := got[0][0] == got[1][0] && got[1][0] == got[2][0]; fixed == isPgBoss {
			t.Errorf("pg-boss: %t, three previews: %v", isPgBoss, got)
		}
	})
}
