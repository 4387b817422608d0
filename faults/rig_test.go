package faults

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// patience is how long a test waits for what should happen at once. It is long, for a machine that is overloaded.
const patience = 2 * time.Minute

type rawJob = queue.Job[json.RawMessage]

// tester is the part of testing.TB that a child process has too.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
	Cleanup(func())
}

// wallClock is real time whose reading can jump while its timers run on, as when a machine sleeps or its clock is set.
type wallClock struct {
	clock.System
	offset atomic.Int64
}

func (c *wallClock) Now() time.Time { return time.Now().Round(0).Add(time.Duration(c.offset.Load())) }

func (c *wallClock) jump(d time.Duration) { c.offset.Add(int64(d)) }

// rig is a started Boss. A background error that the test does not take from errors fails it.
type rig struct {
	*queue.Boss
	t      tester
	ctx    context.Context
	clock  *wallClock
	errors chan error
}

// quiet is the configuration with no background writes. Supervise, when called, always has something to do a second later.
func quiet() queue.Config {
	return queue.Config{NoSupervise: true, NoSchedule: true, MonitorInterval: time.Second, MaintenanceInterval: time.Second}
}

// file is the engine for a test that does not time out on a lock.
func file(path string) queue.Engine {
	return sqlite.File(path, &sqlite.Options{Synchronous: sqlite.Normal, BusyTimeout: patience})
}

func start(t tester, engine queue.Engine, config queue.Config) *rig {
	t.Helper()
	r := &rig{t: t, ctx: context.Background(), clock: &wallClock{}, errors: make(chan error, 10_000)}
	if config.Clock == nil {
		config.Clock = clock.Wrap(r.clock)
	}
	if config.Events.Error == nil {
		config.Events.Error = func(err error) { r.errors <- err }
	}
	if config.Events.Warning == nil {
		config.Events.Warning = func(queue.Warning) {}
	}
	r.Boss = must(queue.New(engine, &config))(t)
	check(t, r.Start(r.ctx, nil))
	t.Cleanup(func() {
		check(t, r.Stop(r.ctx, &queue.StopOptions{NoGraceful: true}))
		if len(r.errors) > 0 {
			t.Fatalf("%d background errors, the first: %v", len(r.errors), <-r.errors)
		}
	})
	return r
}

// startFile returns a quiet rig on a file that has the queue "q".
func startFile(t tester, path string, options *queue.QueueOptions) *rig {
	t.Helper()
	r := start(t, file(path), quiet())
	check(t, r.CreateQueue(r.ctx, "q", options))
	return r
}

func (r *rig) send(data any, options *queue.SendOptions) queue.ID {
	r.t.Helper()
	return must(r.Send(r.ctx, "q", data, options))(r.t)
}

// fill stores count jobs of a size, in bytes.
func (r *rig) fill(count, size int) {
	r.t.Helper()
	jobs := make([]queue.JobInsert, count)
	for i := range jobs {
		jobs[i].Data = strings.Repeat("x", size)
	}
	must(r.Insert(r.ctx, "q", jobs, nil))(r.t)
}

func (r *rig) fetch(count int) []*rawJob {
	r.t.Helper()
	return must(r.Fetch(r.ctx, "q", &queue.FetchOptions{BatchSize: count}))(r.t)
}

func (r *rig) work(handle func(context.Context, *rawJob) error, options queue.WorkOptions) {
	r.t.Helper()
	options.Continuous = true
	must(r.Work(r.ctx, "q", queue.Handle(handle), &options))(r.t)
}

func (r *rig) job(id queue.ID) *rawJob {
	r.t.Helper()
	return must(r.GetJobByID(r.ctx, "q", id))(r.t)
}

// states returns the state of every job of "q".
func (r *rig) states() map[queue.ID]queue.State {
	r.t.Helper()
	states := map[queue.ID]queue.State{}
	for page := (queue.FindJobsOptions{Limit: 10_000}); ; {
		jobs := must(r.FindJobs(r.ctx, "q", &page))(r.t)
		for _, job := range jobs {
			states[job.ID], page.After = job.State, job.ID
		}
		if len(jobs) < page.Limit {
			return states
		}
	}
}

func (r *rig) countStates() map[queue.State]int {
	r.t.Helper()
	counts := map[queue.State]int{}
	for _, state := range r.states() {
		counts[state]++
	}
	return counts
}

func (r *rig) awaitState(id queue.ID, state queue.State) *rawJob {
	r.t.Helper()
	until(r.t, "the job is "+string(state), func() bool { return r.job(id).State == state })
	return r.job(id)
}

// superviseAfter runs an upkeep pass once this process's clock has jumped.
func (r *rig) superviseAfter(d time.Duration) {
	r.t.Helper()
	r.clock.jump(d)
	check(r.t, r.Supervise(r.ctx, ""))
}

// until polls for something that only the database or the file system can tell.
func until(t tester, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Since(began) > patience {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func receive[T any](t tester, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(patience):
		t.Fatalf("nothing arrived")
	}
	return value
}

func check(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// must takes a call's results, and returns its value unless there is an error: must(call())(t).
func must[T any](value T, err error) func(tester) T {
	return func(t tester) T {
		t.Helper()
		check(t, err)
		return value
	}
}

// errorOf drops a call's value.
func errorOf[T any](_ T, err error) error { return err }

func equal[T any](t tester, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

// wantError requires an error with a code and some words.
func wantError(t tester, err error, code, words string) {
	t.Helper()
	if found, ok := errors.AsType[*queue.Error](err); !ok || found.Code != code || !strings.Contains(err.Error(), words) {
		t.Fatalf("got error %v, want code %q and %q", err, code, words)
	}
}

func underRace() bool {
	build, ok := debug.ReadBuildInfo()
	return ok && strings.Contains(build.String(), "-race=true")
}

// scaled returns the size of a load, cut down under the race detector, which slows SQLite twentyfold.
func scaled(size int) int {
	if underRace() {
		return size / 3
	}
	return size
}

// countsMemory reports whether the system's count of this process's memory is usable. The race detector maps terabytes.
func countsMemory() bool { return runtime.GOOS == "linux" && !underRace() }

func sizeOf(t testing.TB, path string) int64 {
	t.Helper()
	return must(os.Stat(path))(t).Size()
}
