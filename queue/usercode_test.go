package queue_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"runtime"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

// unruly is an error each of whose methods runs what it is given.
type unruly struct{ onError, onIs, onAs, onUnwrap func() }

func call(fn func()) {
	if fn != nil {
		fn()
	}
}

func (u *unruly) Error() string { call(u.onError); return "unruly" }
func (u *unruly) Is(error) bool { call(u.onIs); return false }
func (u *unruly) As(any) bool   { call(u.onAs); return false }
func (u *unruly) Unwrap() error { call(u.onUnwrap); return nil }

type ownCause struct{}

func (e ownCause) Error() string { return "circular" }
func (e ownCause) Unwrap() error { return e }

type ownCauses struct{}

func (e ownCauses) Error() string   { return "circular" }
func (e ownCauses) Unwrap() []error { return []error{e, e} }

func selfReferring() map[string]any {
	m := map[string]any{}
	m["a"], m["b"] = m, m
	return m
}

func explode() { panic("boom") }

// unrulyErrors has each error with the message that is stored for it.
func unrulyErrors() map[string]struct {
	err     error
	message string
} {
	return map[string]struct {
		err     error
		message string
	}{
		"nil pointer":       {(*fs.PathError)(nil), `a nil \*fs.PathError`},
		"nil of ours":       {(*queue.Error)(nil), `a nil \*\w+.Error`},
		"wrapped nil":       {fmt.Errorf("reading: %w", error((*fs.PathError)(nil))), `reading: <nil>`},
		"joined nil":        {errors.Join(errors.New("one"), (*fs.PathError)(nil)), `Error method panicked`},
		"Error panics":      {&unruly{onError: explode}, `Error method panicked: boom`},
		"Error panics more": {&unruly{onError: func() { panic(selfReferring()) }}, `Error method panicked`},
		"the rest panic":    {&unruly{onIs: explode, onAs: explode, onUnwrap: explode}, `unruly`},
		"own cause":         {ownCause{}, `circular`},
		"own causes":        {ownCauses{}, `circular`},
	}
}

// failsToEncode and failsToDecode return an error from their methods.
type failsToEncode struct{ err error }

func (f failsToEncode) MarshalJSON() ([]byte, error) { return nil, f.err }

type failsToDecode struct{}

func (*failsToDecode) UnmarshalJSON(text []byte) error {
	if name := string(text[1 : len(text)-1]); name == "panic" {
		panic(selfReferring())
	} else if kind, ok := unrulyErrors()[name]; ok {
		return kind.err
	}
	return nil
}

func TestWhateverAHandlerReturnsOrPanicsWithFailsOnlyItsJob(t *testing.T) {
	eachTraced(t, queue.OpenTelemetryOptions{}, func(t *testing.T, r traced) {
		endings, messages := map[string]func() error{}, map[queue.ID]string{}
		add := func(name, message string, ending func() error) {
			endings[name], messages[r.send(name, noRetry)] = ending, message
		}
		for name, kind := range unrulyErrors() {
			add("return "+name, kind.message, func() error { return kind.err })
			add("panic "+name, "^panic: .*"+kind.message, func() error { panic(kind.err) })
		}
		add("a map that holds itself", `^panic: a map`, func() error { panic(selfReferring()) })
		add("a struct", `^panic: \{7 \[x\]\}$`, func() error {
			panic(struct {
				n    int
				list []string
			}{7, []string{"x"}})
		})
		add("Error exits", `ended its goroutine`, func() error { return &unruly{onError: runtime.Goexit} })
		add("a panic's Error exits", `ended its goroutine`, func() error { panic(&unruly{onError: runtime.Goexit}) })
		endings["last"] = func() error { return nil }
		last := r.send("last", nil)

		r.work(queue.Handle(func(_ context.Context, job *queue.Job[string]) error { return endings[job.Data]() }), nil)
		r.drain()
		for id, message := range messages {
			equal(t, "state of "+string(r.job(id).Data), r.job(id).State, queue.StateFailed)
			wantMatch(t, r.failure(id).Message, message)
		}
		equal(t, "the last job", r.job(last).State, queue.StateCompleted)
	})
}

func TestAnErrorThatNeverAnswersExpiresItsJobAndLetsStopReturn(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		asked, release := make(chan struct{}, 10), make(chan struct{})
		defer close(release)
		block := func() { asked <- struct{}{}; <-release }
		id := r.send(nil, &queue.SendOptions{RetryLimit: new(0), ExpireIn: time.Second})
		r.work(queue.Handle(func(context.Context, *rawJob) error { return &unruly{block, block, block, block} }), nil)
		receive(t, asked)
		r.clock.Tick(time.Second)
		equal(t, "state", r.job(id).State, queue.StateFailed)
		check(t, r.Stop(r.ctx, nil))
	})
}

func TestAnUnrulyResultOrPayloadFailsOneJobOfABatch(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		results := map[queue.ID]queue.JobResult{}
		failed := []queue.ID{r.send("panic", noRetry)}
		for name, kind := range unrulyErrors() {
			asOutput, unencodable := r.send("", noRetry), r.send("", noRetry)
			results[asOutput] = queue.JobResult{ID: asOutput, Status: queue.StatusFailed, Output: kind.err}
			results[unencodable] = queue.JobResult{ID: unencodable, Status: queue.StatusCompleted, Output: failsToEncode{kind.err}}
			failed = append(failed, asOutput, unencodable, r.send(name, noRetry))
		}
		sound := r.send("", nil)
		results[sound] = queue.JobResult{ID: sound, Status: queue.StatusCompleted}

		r.work(queue.HandleEach(func(_ context.Context, jobs []*queue.Job[failsToDecode]) (all []queue.JobResult, _ error) {
			for _, job := range jobs {
				all = append(all, results[job.ID])
			}
			return all, nil
		}), &queue.WorkOptions{BatchSize: 100})
		r.drain()
		for _, id := range failed {
			equal(t, "state", r.job(id).State, queue.StateFailed)
		}
		equal(t, "the sound job", r.job(sound).State, queue.StateCompleted)
	})
}

func TestACallGivenAnUnrulyValueReturnsAnErrorThatIsSafeToInspect(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		for _, kind := range unrulyErrors() {
			_, err := r.Send(r.ctx, "q", failsToEncode{kind.err}, nil)
			wantError(t, err, queue.ErrInvalid)
			_, isTimeout := errors.AsType[interface {
				error
				Temporary() bool
			}](err)
			equal(t, "it is something else", errors.Is(err, fs.ErrExist) || isTimeout, false)

			id := r.send(nil, noRetry)
			must(r.Fail(r.ctx, "q", id, kind.err))(t)
			wantMatch(t, r.failure(id).Message, kind.message)
		}
		_, err := r.Send(r.ctx, "q", failsToEncode{&fs.PathError{Err: fs.ErrExist}}, nil)
		_, isPathError := errors.AsType[*fs.PathError](err)
		equal(t, "a sound cause can be found", errors.Is(err, fs.ErrExist) && isPathError, true)
	})
}

// unrulyLog runs a function for each record.
type unrulyLog struct {
	slog.Handler
	onRecord func()
}

func (l unrulyLog) Enabled(context.Context, slog.Level) bool  { return true }
func (l unrulyLog) Handle(context.Context, slog.Record) error { l.onRecord(); return nil }

func TestAnUnrulyListenerOrLoggerStopsNothing(t *testing.T) {
	for name, misbehave := range map[string]func(){
		"panics": func() { panic(selfReferring()) }, "panics with an error": func() { panic(&unruly{onError: explode}) }, "exits": runtime.Goexit,
	} {
		t.Run(name, func(t *testing.T) {
			enginetest.Among(t, enginetest.Factories()[:1], func(t *testing.T, db enginetest.Database) {
				clock, heard := queuetest.NewClock(epoch), make(chan struct{}, 100)
				boss := must(queue.New(db.Engine(), &queue.Config{
					Clock: clock, Logger: slog.New(unrulyLog{onRecord: misbehave}), WarningQueueSize: 1,
					Events: queue.Events{Error: func(error) { heard <- struct{}{}; misbehave() }, Stopped: misbehave},
				}))(t)
				ctx := t.Context()
				check(t, boss.Start(ctx, nil))
				defer func() { check(t, boss.Stop(ctx, nil)) }()
				must(boss.Work(ctx, "q", queue.Handle(func(context.Context, *rawJob) error { return nil }), nil))(t)
				receive(t, heard) // of the missing queue
				check(t, boss.CreateQueue(ctx, "q", nil))
				must(boss.Insert(ctx, "q", make([]queue.JobInsert, 3), nil))(t)
				check(t, boss.Supervise(ctx, "")) // which logs a backlog
				equal(t, "jobs", must(boss.Drain(ctx, "q", nil))(t).Processed, 3)
			})
		})
	}
}

func TestANilTestClockIsNoClock(t *testing.T) {
	var clock *queuetest.Clock
	boss := must(queue.New(enginetest.OnSQLite()[1].New(t).Engine(), &queue.Config{Clock: clock}))(t)
	equal(t, "it tells the time", core.Of(boss).Clock.Now().After(epoch), true)
}
