package queuetest_test

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

// failing is a test that only notes its failure.
type failing struct {
	testing.TB
	message string
}

func (f *failing) Fatal(args ...any) { f.Fatalf("%s", fmt.Sprint(args...)) }

func (f *failing) Fatalf(format string, args ...any) {
	f.message = fmt.Sprintf(format, args...)
	runtime.Goexit()
}

func wantFailure(t *testing.T, want string, test func(testing.TB)) {
	t.Helper()
	f, done := &failing{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		test(f)
	}()
	if <-done; !strings.Contains(f.message, want) {
		t.Errorf("failed with %q, want %q", f.message, want)
	}
}

type fields = map[string]any

func TestRequireSentAndNotSent(t *testing.T) {
	ctx, boss := t.Context(), queuetest.New(t, nil, "mail")
	queuetest.RequireNotSent(t, boss, "mail", nil)
	wantFailure(t, "no job was sent to queue mail: it is empty", func(tb testing.TB) { queuetest.RequireSent(tb, boss, "mail", nil) })

	for _, to := range []string{"ada", "bob"} {
		tx, err := boss.BeginTx(ctx)
		check(t, err)
		id, err := boss.WithTx(tx).Send(ctx, "mail", fields{"to": to, "subject": "hello"}, nil)
		check(t, err)
		if job := queuetest.RequireSent(t, boss.WithTx(tx), "mail", fields{"to": to}); job.ID != id {
			t.Errorf("found %s, want %s", job.ID, id)
		}
		check(t, map[string]func() error{"ada": tx.Commit, "bob": tx.Rollback}[to]())
	}
	queuetest.RequireSent(t, boss, "mail", fields{"to": "ada"})
	queuetest.RequireNotSent(t, boss, "mail", fields{"to": "bob"})
	wantFailure(t, `{"subject":"hello","to":"ada"}`, func(tb testing.TB) { queuetest.RequireSent(tb, boss, "mail", fields{"to": "bob"}) })
	wantFailure(t, `a job with {"to":"ada"} was sent`, func(tb testing.TB) { queuetest.RequireNotSent(tb, boss, "mail", fields{"to": "ada"}) })
	wantFailure(t, "Queue mial does not exist", func(tb testing.TB) { queuetest.RequireNotSent(tb, boss, "mial", nil) })
}

func TestRunOnceRunsOneAttemptWithMiddlewareAndSteps(t *testing.T) {
	var calls []string
	noting := func(name string) []queue.Middleware {
		return []queue.Middleware{func(ctx context.Context, _ []*queue.Job[json.RawMessage], next func(context.Context) error) error {
			calls = append(calls, name)
			return next(ctx)
		}}
	}
	clock, declined := queuetest.NewClock(start), errors.New("declined")
	boss := queuetest.New(t, &queue.Config{Clock: clock, Eager: true, Middleware: noting("outer")}, "order")
	handler := queue.HandleOutput(func(ctx context.Context, job *queue.Job[string]) (string, error) {
		if _, err := queue.Step(ctx, "reserve", func(context.Context) (bool, error) {
			calls = append(calls, "reserve")
			return true, nil
		}); err != nil || job.RetryCount == 0 {
			return "", errors.Join(err, declined)
		}
		return "shipped " + job.Data, queue.Sleep(ctx, "pack", time.Hour)
	})
	run := func(tb testing.TB) queue.Settlement {
		return queuetest.RunOnce(tb, boss, "order", handler, &queue.WorkOptions{Middleware: noting("inner")})
	}
	_, err := boss.Send(t.Context(), "order", "book", nil)
	check(t, err)

	if ended := run(t); ended.Outcome != queue.OutcomeRetry || !errors.Is(ended.Err, declined) || ended.Job.State != queue.StateRetry {
		t.Errorf("first: %+v", ended)
	}
	if ended := run(t); ended.Outcome != queue.OutcomeSuspended {
		t.Errorf("second: %+v", ended)
	}
	wantFailure(t, "no job that may start now", func(tb testing.TB) { run(tb) })
	clock.SetTime(start.Add(time.Hour))
	if ended := run(t); ended.Outcome != queue.OutcomeCompleted || ended.Err != nil || string(ended.Job.Output) != `{"value":"shipped book"}` {
		t.Errorf("third: %+v", ended)
	}
	if want := []string{"outer", "inner", "reserve", "outer", "inner", "outer", "inner"}; !slices.Equal(calls, want) || len(boss.GetWIPData()) > 0 {
		t.Errorf("calls %q, and %d workers are left", calls, len(boss.GetWIPData()))
	}
}

func TestRunOnceTakesEveryKindOfHandlerAndOneJob(t *testing.T) {
	ctx, boss := t.Context(), queuetest.New(t, &queue.Config{Events: queue.Events{Settled: func(queue.Settlement) {}}}, "q")
	for want, handler := range map[queue.Outcome]queue.Handler{
		queue.OutcomeCompleted: queue.HandleTx(func(context.Context, *sql.Tx, []*queue.Job[int]) (any, error) { return nil, nil }),
		queue.OutcomeFailed:    queue.Handle(func(context.Context, *queue.Job[int]) error { panic("no") }),
		queue.OutcomeSnoozed:   queue.Handle(func(context.Context, *queue.Job[int]) error { return queue.Snooze(time.Hour) }),
		queue.OutcomeCancelled: queue.Handle(func(ctx context.Context, job *queue.Job[int]) error {
			_, err := boss.DeleteJob(ctx, "q", job.ID)
			return err
		}),
	} {
		_, err := queue.Of[int](boss, "q").Insert(ctx, []int{1, 2}, &queue.SendOptions{RetryLimit: new(0)})
		check(t, err)
		if ended := queuetest.RunOnce(t, boss, "q", handler, nil); ended.Outcome != want || ended.Job == nil {
			t.Errorf("got %+v, want %s", ended, want)
		}
		wantFailure(t, "runs one job", func(tb testing.TB) { queuetest.RunOnce(tb, boss, "q", handler, &queue.WorkOptions{BatchSize: 2}) })
		wantFailure(t, "Queue missing does not exist", func(tb testing.TB) { queuetest.RunOnce(tb, boss, "missing", handler, nil) })
	}
	if left, err := boss.FindJobs(ctx, "q", &queue.FindJobsOptions{States: []queue.State{queue.StateCreated}}); err != nil || len(left) != 4 {
		t.Errorf("%d jobs are left: %v", len(left), err)
	}
}
