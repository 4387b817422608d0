package queuetest_test

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

var start = time.Date(2026, 1, 14, 9, 0, 0, 0, time.UTC)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// ended is a context in which a spy can only report what it has already seen.
func ended(t *testing.T) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	return ctx
}

func TestASpySeesAJobThroughItsRetryOnTheClock(t *testing.T) {
	clock := queuetest.NewClock(start)
	boss := queuetest.New(t, &queue.Config{Clock: clock}, "mail")
	spy := queuetest.GetSpy(boss, "mail")
	_, err := boss.Work(t.Context(), "mail", queue.HandleOutput(func(_ context.Context, job *queue.Job[string]) (string, error) {
		if job.RetryCount == 0 {
			return "", errors.New("not yet")
		}
		return "sent to " + job.Data, nil
	}), nil)
	check(t, err)
	id, err := boss.Send(t.Context(), "mail", "ada", &queue.SendOptions{RetryDelay: new(time.Hour)})
	check(t, err)
	_, err = boss.Drain(t.Context(), "mail", nil)
	check(t, err)

	for state, want := range map[queue.State]bool{
		queue.StateCreated: true, queue.StateActive: true, queue.StateFailed: false, queue.StateCompleted: false,
	} {
		if _, err := spy.WaitForJobWithID(ended(t), id, state); (err == nil) != want {
			t.Errorf("seen %s before its retry: %v", state, err)
		}
	}

	clock.SetTime(start.Add(time.Hour))
	clock.Tick(time.Second)
	job, err := spy.WaitForJob(t.Context(), func(data json.RawMessage) bool { return string(data) == `"ada"` }, queue.StateCompleted)
	check(t, err)
	if job.ID != id || string(job.Output) != `{"value":"sent to ada"}` || !clock.Now().Equal(start.Add(time.Hour+time.Second)) {
		t.Fatalf("at %v: %+v", clock.Now(), job)
	}
}

func TestASpySeesFinalFailuresAndPerJobResults(t *testing.T) {
	boss := queuetest.New(t, nil, "whole", "each")
	for name, handler := range map[string]queue.Handler{
		"whole": queue.Handle(func(context.Context, *queue.Job[any]) error { return errors.New("no") }),
		"each":  queue.HandleEach(func(context.Context, []*queue.Job[any]) ([]queue.JobResult, error) { return nil, nil }),
	} {
		spy := queuetest.GetSpy(boss, name)
		_, err := boss.Insert(t.Context(), name, []queue.JobInsert{{RetryLimit: new(0)}}, nil)
		check(t, err)
		_, err = boss.Work(t.Context(), name, handler, nil)
		check(t, err)
		job, err := spy.WaitForJob(t.Context(), nil, queue.StateFailed)
		check(t, err)
		if job.Name != name || string(job.Data) != "{}" || job.Output == nil {
			t.Errorf("%s: %+v", name, job)
		}
	}
}

func TestClearingForgetsWhatASpySaw(t *testing.T) {
	boss := queuetest.New(t, nil, "q")
	for _, forget := range []func(){queuetest.GetSpy(boss, "q").Clear, func() { queuetest.ClearSpies(boss) }} {
		_, err := boss.Send(t.Context(), "q", nil, nil)
		check(t, err)
		_, err = queuetest.GetSpy(boss, "q").WaitForJob(ended(t), nil, queue.StateCreated)
		check(t, err)
		forget()
		if _, err = queuetest.GetSpy(boss, "q").WaitForJob(ended(t), nil, queue.StateCreated); !errors.Is(err, context.Canceled) {
			t.Fatalf("after clearing: %v", err)
		}
	}
}

func TestAWaitThatCannotEndSaysWhy(t *testing.T) {
	boss := queuetest.New(t, nil, "q")
	spy := queuetest.GetSpy(boss, "q")
	id, _ := boss.Send(t.Context(), "q", nil, nil)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for state, want := range map[queue.State]string{queue.StateRetry: `none that is "retry"`, queue.StateCompleted: string(id) + " was last created"} {
		if _, err := spy.WaitForJobWithID(ended, id, state); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestASpySeesAFlowsJobs(t *testing.T) {
	boss := queuetest.New(t, nil, "first", "second")
	spies := map[string]*queuetest.Spy{"first": queuetest.GetSpy(boss, "first"), "second": queuetest.GetSpy(boss, "second")}
	ids, err := boss.Flow(t.Context(), []queue.FlowJob{{Ref: "first", Name: "first"}, {Ref: "second", Name: "second", DependsOn: []string{"first"}}})
	check(t, err)
	for name, spy := range spies {
		_, err := spy.WaitForJobWithID(ended(t), ids[name], queue.StateCreated)
		check(t, err)
	}
}

func TestASpySeesOnlyTheSendsThatCommit(t *testing.T) {
	ctx, boss := t.Context(), queuetest.New(t, nil, "mail")
	spy := queuetest.GetSpy(boss, "mail")
	const id = "019bbc01-e340-7b1c-8a55-3f0c6d2e91a7"
	send := func(data string) *sql.Tx {
		tx, err := boss.BeginTx(ctx)
		check(t, err)
		_, err = boss.WithTx(tx).Send(ctx, "mail", data, &queue.SendOptions{ID: id})
		check(t, err)
		return tx
	}
	check(t, send("undone").Rollback())
	if job, err := spy.WaitForJob(ended(t), nil, queue.StateCreated); err == nil {
		t.Fatalf("saw %+v", job)
	}
	tx := send("kept")
	time.AfterFunc(20*time.Millisecond, func() { _ = tx.Commit() })
	if job, err := spy.WaitForJob(ctx, nil, queue.StateCreated); err != nil || string(job.Data) != `"kept"` {
		t.Fatalf("saw %+v: %v", job, err)
	}
}
