package api

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/liteboss/liteboss/parity"
)

// used returns the places that occur in a step which pg-boss accepted, and the events that it emitted.
func used(t *testing.T) map[string]bool {
	places := map[string]bool{}
	paths, _ := filepath.Glob("../scenarios/*.txt")
	for _, path := range paths {
		scenarios, err := parity.ParseScenarios(readFile(t, path))
		if err != nil {
			t.Fatal(err)
		}
		answers, err := parity.ReadRecording("../recordings/" + strings.TrimSuffix(filepath.Base(path), ".txt") + ".jsonl")
		if err != nil {
			t.Fatal(err)
		}
		for _, scenario := range scenarios {
			if len(answers[scenario.Name]) != len(scenario.Steps) {
				t.Fatalf("the recording of %q is stale", scenario.Name)
			}
			for i, step := range scenario.Steps {
				addStep(places, step, answers[scenario.Name][i])
			}
		}
	}
	return places
}

func addStep(places map[string]bool, step parity.Step, answer parity.Observation) {
	for _, event := range answer.Events {
		places[fmt.Sprint("on/", event.(map[string]any)["event"])] = true
	}
	if reply, _ := answer.Reply.(map[string]any); reply["ok"] == false || len(step.Differences) > 0 {
		return
	}
	places[step.Method] = true
	for i, arg := range step.Args {
		addOptions(places, fmt.Sprint(step.Method, "/", i), arg)
	}
}

func addOptions(places map[string]bool, place string, value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			addOptions(places, place, item)
		}
	case map[string]any:
		for option, inner := range value {
			places[place+"/"+option] = true
			addOptions(places, place+"/"+option, inner)
		}
	}
}

// beyondScenarios lists the Go names that take code or a connection, which a step cannot spell. The tests of their own
// packages cover them.
var beyondScenarios = []string{
	"postgres.", "sqlite.", "queuetest.", "queue.Config.Clock", "queue.Config.OpenTelemetry", "queue.OpenTelemetryOptions.",
}

func TestEveryPortedMethodAndOptionHasAScenario(t *testing.T) {
	names, covered, count := declared(t), used(t), 0
	wanted := map[name]bool{{"PgBoss", "new"}: true, {"PgBoss", "on"}: true}
	for _, m := range mappings(t) {
		wanted[m.name] = len(m.goNames) > 0 &&
			!slices.ContainsFunc(beyondScenarios, func(prefix string) bool { return strings.HasPrefix(m.goNames[0], prefix) })
	}
	for option, places := range names {
		for _, place := range places {
			if method, _, _ := strings.Cut(place, "/"); !wanted[option] || !wanted[name{"PgBoss", method}] {
				continue
			}
			if count++; !covered[place] {
				t.Errorf("no scenario has %s in a step that pg-boss accepts", place)
			}
		}
	}
	t.Logf("%d names, of which the ported ones have %d places", len(names), count)
}
