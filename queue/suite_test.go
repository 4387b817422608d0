package queue_test

import (
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

// These tests cover what is Go's own: contexts, handlers, transactions and concurrency. What pg-boss also does is
// compared with pg-boss in parity/.
//
// A test that calls Tick, or depends on real time, is not parallel: a tick waits only a moment for a handler or a lock.

var epoch = time.Date(2026, 1, 14, 10, 17, 23, 0, time.UTC)

// patience is how long a test waits for something that should happen at once.
const patience = 30 * time.Second

type rawJob = queue.Job[json.RawMessage]

// rig is a started Boss with a queue "q". A background error that the test does not take from errors fails it.
type rig struct {
	*queue.Boss
	t        *testing.T
	ctx      context.Context
	db       enginetest.Database
	clock    *queuetest.Clock
	errors   chan error
	warnings chan queue.Warning
}

// each runs a test on every engine, on a test clock.
func each(t *testing.T, test func(*testing.T, *rig)) {
	t.Helper()
	eachWith(t, queue.Config{}, test)
}

// eachWith is each with a configuration. It sets the clock and the error and warning events.
func eachWith(t *testing.T, config queue.Config, test func(*testing.T, *rig)) {
	t.Helper()
	enginetest.Each(t, func(t *testing.T, db enginetest.Database) {
		r := startRig(t, db, queuetest.NewClock(epoch), config)
		r.clock.Tick(0) // lets the passes that Start began end before the test does anything
		test(t, r)
	})
}

// eachInRealTime is each on the system's clock.
func eachInRealTime(t *testing.T, test func(*testing.T, *rig)) {
	t.Helper()
	enginetest.Each(t, func(t *testing.T, db enginetest.Database) { test(t, startRig(t, db, nil, queue.Config{})) })
}

func startRig(t *testing.T, db enginetest.Database, clock *queuetest.Clock, config queue.Config) *rig {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 10*patience) // for the whole test, on a loaded machine
	r := &rig{t: t, ctx: ctx, db: db, clock: clock, errors: make(chan error, 1000), warnings: make(chan queue.Warning, 1000)}
	if clock != nil {
		config.Clock = clock
	}
	if config.Logger == nil {
		config.Logger = shownOnFailure(t)
	}
	config.Events.Error = func(err error) { r.errors <- err }
	config.Events.Warning = func(warning queue.Warning) { r.warnings <- warning }
	r.Boss = must(queue.New(db.Engine(), &config))(t)
	t.Cleanup(func() {
		defer cancel()
		check(t, r.Stop(ctx, &queue.StopOptions{NoGraceful: true}))
		for len(r.errors) > 0 {
			t.Errorf("background error: %v", <-r.errors)
		}
	})
	check(t, r.Start(ctx, nil))
	check(t, r.CreateQueue(ctx, "q", nil))
	return r
}

// another starts a second Boss on the rig's database and clock, as another process would.
func (r *rig) another(config queue.Config) *rig {
	r.t.Helper()
	return startRig(r.t, r.db, r.clock, config)
}

func (r *rig) send(data any, options *queue.SendOptions) queue.ID {
	r.t.Helper()
	return must(r.Send(r.ctx, "q", data, options))(r.t)
}

func (r *rig) work(handler queue.Handler, options *queue.WorkOptions) {
	r.t.Helper()
	must(r.Work(r.ctx, "q", handler, options))(r.t)
}

func (r *rig) drain() {
	r.t.Helper()
	must(r.Drain(r.ctx, "q", nil))(r.t)
}

func (r *rig) job(id queue.ID) *rawJob {
	r.t.Helper()
	return must(r.GetJobByID(r.ctx, "q", id))(r.t)
}

func (r *rig) jobs(name string) []*rawJob {
	r.t.Helper()
	return must(r.FindJobs(r.ctx, name, &queue.FindJobsOptions{Limit: 100_000}))(r.t)
}

// failure is a job's output read as a stored error.
type failure struct{ Name, Message, Stack, Value string }

func (r *rig) failure(id queue.ID) (f failure) {
	r.t.Helper()
	check(r.t, json.Unmarshal(r.job(id).Output, &f))
	return f
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// must takes a call's results, and returns its value unless there is an error: must(call())(t).
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		check(t, err)
		return value
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func wantError(t testing.TB, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got error %v, want %v", err, want)
	}
}

func receive[T any](t testing.TB, from <-chan T) T {
	t.Helper()
	select {
	case value := <-from:
		return value
	case <-time.After(patience):
		t.Fatal("nothing arrived")
		panic("unreachable")
	}
}

func wantMatch(t testing.TB, text, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(text) {
		t.Fatalf("%q does not match %q", text, pattern)
	}
}
