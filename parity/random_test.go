package parity_test

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/liteboss/liteboss/parity"
	"github.com/liteboss/liteboss/parity/random"
)

var (
	firstSeed = flag.Uint64("random.seed", 1, "the seed of the first random sequence")
	sequences = flag.Uint64("random.sequences", 12, "how many random sequences to run")
	length    = flag.Int("random.calls", 300, "how many calls a random sequence has")
	subjectOf = flag.String("random.on", "", "the one database for random sequences; by default they take turns")
	shrink    = flag.Bool("random.shrink", true, "shrink a random sequence that diverges")
)

// A stage calls play with a new pair.
type stage func(t *testing.T, play func(*parity.Pair))

// againstPgBoss pairs liteboss with pg-boss. Hold oracleTurn meanwhile.
func againstPgBoss(open opener) stage {
	return func(t *testing.T, play func(*parity.Pair)) {
		pgBoss, err := oracle.Begin()
		if err != nil {
			t.Fatal(err)
		}
		withLiteboss(t, open, func(_ *testing.T, liteboss parity.Side) { play(parity.NewPair(pgBoss, liteboss)) })
	}
}

// againstItself has liteboss stand in for pg-boss, and pairs it with a liteboss that alter may spoil.
func againstItself(open opener, alter func(parity.Side) parity.Side) stage {
	return func(t *testing.T, play func(*parity.Pair)) {
		withLiteboss(t, open, func(t *testing.T, liteboss parity.Side) {
			play(parity.NewPair(newSubject(t, inMemory), alter(liteboss)))
		})
	}
}

// diverge runs a seed's sequence. If that diverges, it returns the steps, shrunk if asked, and their divergence.
func diverge(t *testing.T, on stage, seed uint64, calls int, mix *random.Mix) (steps []parity.Step, err error) {
	on(t, func(pair *parity.Pair) { steps, err = random.Run(pair, seed, calls, mix) })
	if !errors.Is(err, parity.ErrDiverged) || !*shrink {
		return steps, err
	}
	steps = random.Shrink(steps, func(candidate []parity.Step) (diverging []parity.Step) {
		on(t, func(pair *parity.Pair) {
			if played, failure := random.Replay(pair, candidate); errors.Is(failure, parity.ErrDiverged) {
				diverging, err = played, failure
			}
		})
		return diverging
	})
	return steps, err
}

func asScenario(seed uint64, steps []parity.Step) string {
	lines := []string{fmt.Sprint("== seed ", seed)}
	for _, step := range steps {
		lines = append(lines, step.Text)
	}
	return strings.Join(lines, "\n")
}

// TestRandomCalls holds liteboss to pg-boss under -live. Otherwise it holds a few sequences on each database to
// the same in memory.
func TestRandomCalls(t *testing.T) {
	names, count := slices.Sorted(maps.Keys(databases)), *sequences
	if *subjectOf != "" {
		names = []string{*subjectOf}
	}
	on, calls := againstPgBoss, *length
	if testing.Short() {
		calls = min(calls, 80)
	}
	if oracle == nil {
		count = uint64(len(names))
		on = func(open opener) stage {
			return againstItself(open, func(side parity.Side) parity.Side { return side })
		}
	}
	oracleTurn.Lock()
	defer oracleTurn.Unlock()
	var mix random.Mix
	for i := range count {
		// The offset keeps a database from meeting the same policies in every round.
		seed, name := *firstSeed+i, names[(i+i/6)%uint64(len(names))]
		if databases[name] == nil {
			t.Fatalf("no database is named %q", name)
		}
		t.Run(fmt.Sprint(seed, "/", name), func(t *testing.T) {
			if steps, err := diverge(t, on(databases[name]), seed, calls, &mix); err != nil {
				t.Errorf("%v\n\n%s", err, asScenario(seed, steps))
			}
		})
	}
	t.Logf("the mix:\n%s", &mix)
	if oracle != nil && count >= 12 && !t.Failed() {
		checkDepth(t, &mix)
	}
}

func checkDepth(t *testing.T, mix *random.Mix) {
	states := []string{"dead letter", "redriven", "unblocked", "timed out", "third try or later"}
	for policy := range strings.FieldsSeq("standard short singleton stately exclusive key_strict_fifo") {
		for state := range strings.FieldsSeq("created retry active completed cancelled failed") {
			states = append(states, policy+": "+state)
		}
	}
	for _, state := range states {
		if mix.Reached[state] == 0 {
			t.Errorf("no job reached %q", state)
		}
	}
	for method := range strings.FieldsSeq("send fetch complete fail cancel deleteJob") {
		if 2*mix.Changed[method] < mix.Calls[method] {
			t.Errorf("only %d of %d calls of %s changed a job", mix.Changed[method], mix.Calls[method], method)
		}
	}
}

func TestADivergenceShrinksToAShortScenario(t *testing.T) {
	if testing.Short() {
		t.Skip("shrinking replays a long sequence many times")
	}
	// The planted fault shows only when a call fails a job.
	on := againstItself(inMemory, func(side parity.Side) parity.Side {
		return faulty{side, "fail", func(o *parity.Outcome) {
			if result, ok := o.Reply.(map[string]any)["result"].(map[string]any); ok && result["affected"] != 0.0 {
				result["affected"] = 9.0
			}
		}}
	})
	const seed = 4
	var mix random.Mix
	steps, err := diverge(t, on, seed, 300, &mix)
	wantError(t, err, "reply/result/affected")
	text := asScenario(seed, steps)
	t.Logf("%s\n%s", text, &mix)
	// new, start, at most three queues, a call that stores a job, and fail.
	if len(steps) > 7 || len(mix.Calls) < 10 || steps[len(steps)-1].Method != "fail" {
		t.Fatalf("a sequence of %d methods shrank to:\n%s", len(mix.Calls), text)
	}
	scenarios, err := parity.ParseScenarios(text)
	if err != nil {
		t.Fatal(err)
	}
	on(t, func(pair *parity.Pair) {
		if _, err := random.Replay(pair, scenarios[0].Steps); !errors.Is(err, parity.ErrDiverged) {
			t.Errorf("the printed scenario gives %v", err)
		}
	})
}
