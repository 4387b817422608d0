package interop_test

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/liteboss/liteboss/internal/pgcompat/jsonb"
	"github.com/liteboss/liteboss/internal/testkit/pgtest"
)

var brisk = object{"pollingIntervalSeconds": 0.5}

// job is what the tests read of getJobById.
type job struct {
	State, SourceID      string
	RetryCount           int
	Blocked              bool
	Output, SourceOutput struct{ By, Message string }
}

func awaitState(t *testing.T, s *side, name, id, state string) (found job) {
	t.Helper()
	await(t, fmt.Sprintf("%s of %s to be %s", id, name, state), func() bool {
		found = ask[job](t, s, "getJobById", name, id)
		return found.State == state
	})
	return found
}

func TestEachServesTheOther(t *testing.T) {
	onEachInstallation(t, nil, func(t *testing.T, _ string, x, y *side) {
		bothWays(t, "jobs", x, y, worksJobs(object{}))
		bothWays(t, "partition", x, y, worksJobs(object{"partition": true, "policy": "stately"}))
		bothWays(t, "policy", x, y, keepsPolicies)
		bothWays(t, "flow", x, y, worksFlows)
		bothWays(t, "dead-letter", x, y, worksDeadLetters)
		bothWays(t, "wake", x, y, isWoken)
	})
}

func worksJobs(options object) func(*testing.T, string, *side, *side) {
	return func(t *testing.T, name string, a, b *side) {
		a.do(t, "createQueue", name, options)
		a.do(t, "subscribe", name, name)
		data := json.RawMessage(`{"text":"it's \"é\" 😀","list":[1.5,null,{}]}`)
		id := ask[string](t, a, "send", name, data, object{"priority": 3, "singletonKey": "k", "group": object{"id": "g"}})
		b.work(t, name, brisk)
		if done := awaitState(t, a, name, id, "completed"); done.Output.By != b.name {
			t.Errorf("the job ended as %+v", done)
		}
		if claims := b.claims(t, name); len(claims) != 1 || !jsonb.Equal(claims[0].Data, data) {
			t.Errorf("%s was handed %+v", b.name, claims)
		}
		if diff := cmp.Diff(ask[object](t, a, "getJobById", name, id), ask[object](t, b, "getJobById", name, id)); diff != "" {
			t.Errorf("the sides read the job differently:\n%s", diff)
		}
		b.do(t, "publish", name, data)
		await(t, "the published job", func() bool { return len(b.claims(t, name)) == 2 })

		b.do(t, "offWork", name)
		b.do(t, "deleteQueue", name)
		if left := ask[[]object](t, a, "getQueues", []string{name}); len(left) > 0 {
			t.Errorf("the queue outlived its deletion: %v", left)
		}
	}
}

func keepsPolicies(t *testing.T, name string, a, b *side) {
	a.do(t, "createQueue", name, object{"policy": "exclusive", "partition": true})
	keyed, throttled := object{"singletonKey": "k"}, object{"singletonSeconds": 1_000_000_000}
	for _, options := range []object{keyed, throttled} {
		id := ask[string](t, a, "send", name, nil, options)
		if options["singletonKey"] == nil { // leave only the slot in the way
			a.do(t, "fetch", name, object{"batchSize": 2})
			b.do(t, "complete", name, id)
			awaitState(t, a, name, id, "completed")
		}
		if second := ask[*string](t, b, "send", name, nil, options); id == "" || second != nil {
			t.Errorf("with %v, the sends gave %q and %v", options, id, second)
		}
	}
}

func worksFlows(t *testing.T, name string, a, b *side) {
	other := name + "-back"
	a.do(t, "createQueue", name)
	a.do(t, "createQueue", other)
	ids := ask[map[string]string](t, a, "flow", []object{
		{"ref": "first", "name": name},
		{"ref": "second", "name": other, "dependsOn": []string{"first"}},
		{"ref": "last", "name": name, "dependsOn": []string{"first", "second"}},
	})
	b.work(t, name, brisk)
	awaitState(t, a, name, ids["first"], "completed")
	await(t, "the second job to be freed", func() bool { return !ask[job](t, b, "getJobById", other, ids["second"]).Blocked })
	if last := ask[job](t, b, "getJobById", name, ids["last"]); !last.Blocked || last.State != "created" {
		t.Errorf("with one parent to go, the last job is %+v", last)
	}
	a.work(t, other, brisk)
	if last := awaitState(t, a, name, ids["last"], "completed"); last.Output.By != b.name {
		t.Errorf("the last job ended as %+v", last)
	}
}

func TestEachResolvesTheOthersFlows(t *testing.T) {
	onEachInstallation(t, object{"supervise": false}, func(t *testing.T, _ string, x, y *side) {
		bothWays(t, "flow", x, y, func(t *testing.T, name string, a, b *side) {
			a.do(t, "createQueue", name)
			ids := ask[map[string]string](t, a, "flow", []object{
				{"ref": "parent", "name": name}, {"ref": "child", "name": name, "dependsOn": []string{"parent"}},
			})
			for _, ref := range []string{"parent", "child"} {
				if got := ask[[]claim](t, a, "fetch", name, object{"batchSize": 2}); len(got) != 1 || got[0].ID != ids[ref] {
					t.Fatalf("fetched %+v, want the %s alone", got, ref)
				}
				a.do(t, "complete", name, ids[ref])
				b.do(t, "resolveFlow")
			}
		})
	})
}

func worksDeadLetters(t *testing.T, name string, a, b *side) {
	dead := name + "-dead"
	a.do(t, "createQueue", dead)
	a.do(t, "createQueue", name, object{"deadLetter": dead, "retryLimit": 1})
	id := ask[string](t, a, "send", name, object{"refuse": true})
	a.do(t, "fetch", name)
	a.do(t, "fail", name, id)
	b.work(t, name, brisk)
	if failed := awaitState(t, a, name, id, "failed"); failed.RetryCount != 1 || failed.Output.Message != "refused by "+b.name {
		t.Errorf("the job ended as %+v", failed)
	}
	if moved := ask[int](t, a, "redrive", dead); moved != 1 {
		t.Fatalf("%s redrove %d jobs", a.name, moved)
	}

	// The redriven job fails twice more, and so comes back.
	await(t, "the second dead letter", func() bool { return len(ask[[]job](t, a, "findJobs", dead)) == 1 })
	letter, claims := ask[[]claim](t, a, "fetch", dead)[0], b.claims(t, name)
	found := ask[job](t, a, "getJobById", dead, letter.ID)
	if len(claims) != 3 || found.SourceID != claims[2].ID || found.SourceOutput.Message != "refused by "+b.name ||
		!jsonb.Equal(letter.Data, claims[0].Data) {
		t.Errorf("the dead letter is %+v with %s, after %+v", found, letter.Data, claims)
	}
}

// isWoken has a worker that would poll next in an hour. Its first fetch can account for only one of the jobs.
func isWoken(t *testing.T, name string, a, b *side) {
	b.do(t, "createQueue", name, object{"notify": true})
	wakes(t, name, a, b, object{"pollingIntervalSeconds": 3600.0, "notifyPollingIntervalSeconds": 3600.0})
	if b.name == liteboss {
		name += "-continuous"
		b.do(t, "createQueue", name)
		wakes(t, name, a, b, object{"pollingIntervalSeconds": 3600.0, "continuous": true})
	}
}

func wakes(t *testing.T, name string, a, b *side, options object) {
	b.work(t, name, options)
	for range 3 {
		awaitState(t, a, name, ask[string](t, a, "send", name), "completed")
	}
	a.do(t, "insert", name, []object{{}})
	await(t, "the inserted job", func() bool { return len(b.claims(t, name)) == 4 })
}

func TestNoJobIsClaimedTwice(t *testing.T) {
	const batch, share = 200, 1000
	onEachInstallation(t, nil, func(t *testing.T, schema string, x, y *side) {
		sides := []*side{x, y}
		x.do(t, "createQueue", "q", object{"notify": true})
		for _, s := range sides {
			s.work(t, "q", object{
				"pollingIntervalSeconds": 0.5, "notifyPollingIntervalSeconds": 0.5, "burstWhenBatchFull": true, "batchSize": 5.0, "localConcurrency": 4.0,
			})
		}
		jobs, sent := make([]struct{}, batch), 0
		await(t, "each side to take its share", func() bool {
			for _, s := range sides {
				if sent < len(x.claims(t, "q"))+len(y.claims(t, "q"))+2*batch {
					s.do(t, "insert", "q", jobs)
					sent += batch
				}
			}
			return min(len(x.claims(t, "q")), len(y.claims(t, "q"))) >= share
		})
		pool := pgtest.Open(t, os.Getenv(pgtest.Variable))
		await(t, "every job to be completed", func() bool {
			var completed int
			check(t, pool.QueryRow("SELECT count(*) FROM "+schema+".job WHERE name = 'q' AND state = 'completed'").Scan(&completed))
			return completed == sent
		})
		claimedBy := map[string]string{}
		for _, s := range sides {
			for _, c := range s.claims(t, "q") {
				if first, twice := claimedBy[c.ID]; twice {
					t.Errorf("%s was claimed by %s and by %s", c.ID, first, s.name)
				}
				claimedBy[c.ID] = s.name
			}
		}
		if len(claimedBy) != sent {
			t.Errorf("%d jobs of %d reached a handler", len(claimedBy), sent)
		}
	})
}
