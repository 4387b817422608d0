package enginetest

import (
	"context"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/internal/testkit/pgtest"
	"github.com/liteboss/liteboss/queue"
)

// sign tells that a strategy was taken: under it, and not otherwise, a probe runs a function. If avoids is set, the reverse.
type sign struct {
	strategy store.Strategy
	probe    func(*testing.T, queue.Engine)
	function string
	avoids   bool
}

var signsOnSQLite = []sign{
	{strategy: store.Solo, probe: completeTwoAtOnce, function: "Queries).CompleteJobs", avoids: true},
	{strategy: store.Merged, probe: oneJob(queue.PolicyStandard), function: "Queries).CompleteJobs"},
	{strategy: store.Bulk, probe: oneJob(queue.PolicyStandard), function: ".ClaimedJobs"},
	{strategy: store.Crowded, probe: oneJob(queue.PolicyKeyStrictFIFO), function: ".BusyKeys"},
	{strategy: store.Heads, probe: oneJob(queue.PolicyKeyStrictFIFO), function: ".NextJobsAmongHeads"},
}

var signsOnPostgres = []sign{
	{strategy: store.Solo, probe: oneJob(queue.PolicyStandard), function: ".lead", avoids: true},
	{strategy: store.Merged, probe: oneJob(queue.PolicyStandard), function: ".together"},
}

var signsOfSeams = []sign{
	{strategy: ThroughSeams, probe: oneJob(queue.PolicyStandard), function: ".CountWaiting"},
	{strategy: ThroughSeams, probe: oneJob(queue.PolicyStandard), function: ".AddStarts"},
}

func TestEachForcedStrategyIsTaken(t *testing.T) {
	if testing.Short() {
		t.Skip("profiles every allocation, which is too slow for -short")
	}
	signs := signsOnSQLite
	if pgtest.Available() {
		signs = signsOnPostgres
	}
	for _, sign := range slices.Concat(signs, signsOfSeams) {
		t.Run(string(sign.strategy), func(t *testing.T) {
			for strategy, want := range map[store.Strategy]bool{sign.strategy: !sign.avoids, store.AnyStrategy: sign.avoids} {
				t.Setenv(StrategyVariable, string(strategy))
				engine := Factories()[0].New(t).Engine()
				if got := runs(sign.function, func() { sign.probe(t, engine) }); got != want {
					t.Errorf("with the strategy %q, %s ran: %t", strategy, sign.function, got)
				}
			}
		})
	}
}

// runs reports whether fn, on any goroutine, runs a function that allocates. The memory profile knows, so engines need no hook.
func runs(function string, fn func()) bool {
	before := allocationsUnder(function)
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 1
	fn()
	return allocationsUnder(function) > before
}

func allocationsUnder(function string) (count int64) {
	runtime.GC() // which publishes the profile
	var records []runtime.MemProfileRecord
	n, whole := runtime.MemProfile(nil, true)
	for !whole {
		records = make([]runtime.MemProfileRecord, n+1000)
		n, whole = runtime.MemProfile(records, true)
	}
	for _, record := range records[:n] {
		frames := runtime.CallersFrames(record.Stack())
		for more := true; more; {
			var frame runtime.Frame
			if frame, more = frames.Next(); strings.HasSuffix(frame.Function, function) {
				count += record.AllocObjects
			}
		}
	}
	return count
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// withActiveJobs calls fn with some jobs of a queue "q", which have been sent and fetched one by one.
func withActiveJobs(t *testing.T, engine queue.Engine, policy queue.Policy, count int, fn func(*queue.Boss, []queue.ID)) {
	boss, err := queue.New(engine, &queue.Config{NoSupervise: true, NoSchedule: true, NoRegisterInstance: true})
	check(t, err)
	check(t, boss.Start(t.Context(), nil))
	defer func() { check(t, boss.Stop(context.Background(), nil)) }()
	check(t, boss.CreateQueue(t.Context(), "q", &queue.QueueOptions{Policy: policy}))
	ids := make([]queue.ID, count)
	for i := range ids {
		ids[i], err = boss.Send(t.Context(), "q", i, &queue.SendOptions{SingletonKey: "k"})
		check(t, err)
		if jobs, err := boss.Fetch(t.Context(), "q", nil); len(jobs) != 1 {
			t.Fatalf("fetched %d jobs: %v", len(jobs), err)
		}
	}
	fn(boss, ids)
}

func complete(t *testing.T, boss *queue.Boss, id queue.ID) {
	if response, err := boss.Complete(t.Context(), "q", id, nil, nil); response.Affected != 1 {
		t.Errorf("completed %d jobs: %v", response.Affected, err)
	}
}

func oneJob(policy queue.Policy) func(*testing.T, queue.Engine) {
	return func(t *testing.T, engine queue.Engine) {
		withActiveJobs(t, engine, policy, 1, func(boss *queue.Boss, ids []queue.ID) { complete(t, boss, ids[0]) })
	}
}

// completeTwoAtOnce has two completions wait for the same transaction to end.
func completeTwoAtOnce(t *testing.T, engine queue.Engine) {
	synctest.Test(t, func(t *testing.T) {
		withActiveJobs(t, engine, queue.PolicyStandard, 2, func(boss *queue.Boss, ids []queue.ID) {
			tx, err := boss.BeginTx(t.Context())
			check(t, err)
			var calls sync.WaitGroup
			for _, id := range ids {
				calls.Go(func() { complete(t, boss, id) })
			}
			synctest.Wait()
			check(t, tx.Commit())
			calls.Wait()
		})
	})
}
