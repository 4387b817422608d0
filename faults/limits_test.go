//go:build unix

package faults

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
)

func TestLimitsHoldAtTheirEdgesUnderAMemoryCap(t *testing.T) {
	t.Parallel()
	for name, s := range map[string]script{"payload": testPayloadLimit, "nesting": testNestingLimit, "search": testSearchLimit} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			spawn(t, s, enginetest.TempFile(t)).finish()
		})
	}
}

// capMemory has the system refuse the process more than 768 MiB of writable memory, SQLite's included.
func capMemory(c *child) {
	const limit = 768 << 20
	debug.SetMemoryLimit(limit / 4)
	if !countsMemory() {
		return
	}
	check(c, syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: limit, Max: limit}))
	_, err := syscall.Mmap(-1, 0, limit, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	equal(c, "the cap binds", errors.Is(err, syscall.ENOMEM), true)
}

// holdToLimit requires that under goes through the queue unchanged, and that every way in refuses over.
func holdToLimit(c *child, path string, under, over json.RawMessage, words string) {
	r := start(c, file(path), quiet())
	check(c, r.CreateQueue(r.ctx, "q", &queue.QueueOptions{RetryLimit: new(0)}))
	check(c, r.Subscribe(r.ctx, "event", "q"))
	id := r.send(under, nil)
	for _, err := range []error{
		errorOf(r.Send(r.ctx, "q", over, nil)),
		errorOf(r.Insert(r.ctx, "q", []queue.JobInsert{{}, {Data: over}}, nil)),
		errorOf(r.Update(r.ctx, "q", over, &queue.UpdateOptions{ID: id})),
		errorOf(r.Upsert(r.ctx, "q", over, &queue.UpdateOptions{SingletonKey: "key"})),
		errorOf(r.Flow(r.ctx, []queue.FlowJob{{Ref: "a", Name: "q"}, {Ref: "b", Name: "q", Data: over, DependsOn: []string{"a"}}})),
		errorOf(r.Complete(r.ctx, "q", id, over, &queue.CompleteOptions{IncludeQueued: true})),
		errorOf(r.Fail(r.ctx, "q", id, over)),
		r.Schedule(r.ctx, "q", "* * * * *", over, nil),
		errors.Unwrap(r.Publish(r.ctx, "event", over, nil)),
	} {
		wantError(c, err, errs.CodeLimitExceeded, words)
	}
	equal(c, "jobs", r.states(), map[queue.ID]queue.State{id: queue.StateCreated})

	tooMuch := r.send(nil, nil)
	must(r.Work(r.ctx, "q", queue.HandleOutput(func(_ context.Context, job *rawJob) (json.RawMessage, error) {
		if job.ID == tooMuch {
			return over, nil
		}
		return job.Data, nil
	}), nil))(c)
	must(r.Drain(r.ctx, "q", nil))(c)
	equal(c, "the payload came back as the output", bytes.Equal(r.job(id).Output, under), true)
	failed := r.job(tooMuch)
	equal(c, "a job whose output is over", []any{failed.State, bytes.Contains(failed.Output, []byte(words))}, []any{queue.StateFailed, true})
}

func testPayloadLimit(c *child, path string) {
	capMemory(c)
	ofSize := func(size int) json.RawMessage {
		return json.RawMessage(`{"a":"` + strings.Repeat("x", size-len(`{"a":""}`)) + `"}`)
	}
	holdToLimit(c, path, ofSize(16<<20), ofSize(16<<20+1), "limit of 16777216 bytes (Config.MaxPayloadBytes)")

	config := quiet()
	config.MaxPayloadBytes = 100
	r := start(c, file(path), config)
	r.send(strings.Repeat("x", 98), nil)
	wantError(c, errorOf(r.Send(r.ctx, "q", strings.Repeat("x", 99), nil)), errs.CodeLimitExceeded, "limit of 100 bytes")
}

func testNestingLimit(c *child, path string) {
	capMemory(c)
	nested := func(depth int) json.RawMessage {
		return json.RawMessage(strings.Repeat(`{"a":`, depth) + "1" + strings.Repeat("}", depth))
	}
	holdToLimit(c, path, nested(10_000), nested(10_001), "10000")

	r := start(c, file(path), quiet())
	equal(c, "jobs that the deepest filter finds", len(must(r.FindJobs(r.ctx, "q", &queue.FindJobsOptions{Data: nested(10_000)}))(c)), 1)
	wantError(c, errorOf(r.FindJobs(r.ctx, "q", &queue.FindJobsOptions{Data: nested(10_001)})), errs.CodeLimitExceeded, "10000")
	// Far over: the deepest text that the payload limit lets in, and a Go value with no end.
	wantError(c, errorOf(r.Send(r.ctx, "q", json.RawMessage(strings.Repeat("[", 16<<20)), nil)), errs.CodeLimitExceeded, "10000")
	cycle := map[string]any{}
	cycle["a"] = cycle
	wantError(c, errorOf(r.Send(r.ctx, "q", cycle, nil)), errs.CodeLimitExceeded, "10000")
}

func testSearchLimit(c *child, path string) {
	capMemory(c)
	r := startFile(c, path, nil)
	// A rule with a COUNT is walked from its start, so each minute since then adds to the search.
	const rule = "DTSTART:19000101T000000Z\nRRULE:FREQ=MINUTELY;BYSECOND=0;COUNT=999999999"
	after := func(minutes int) time.Time { return time.Date(1900, 1, 1, 0, minutes, 0, 0, time.UTC) }
	preview := func(minutes int) ([]time.Time, error) {
		return r.PreviewSchedule(rule, &queue.PreviewScheduleOptions{From: after(minutes), Count: 1})
	}
	under, over := 0, 1<<26
	for over-under > 1 {
		if middle := (under + over) / 2; errorOf(preview(middle)) == nil {
			under = middle
		} else {
			over = middle
		}
	}
	equal(c, "the next time, just under the limit", must(preview(under))(c), []time.Time{after(under + 1)})
	wantError(c, errorOf(preview(over)), "", "search limit")
	for _, endless := range []string{rule, "FREQ=HOURLY;INTERVAL=2;BYHOUR=3"} {
		wantError(c, r.Schedule(r.ctx, "q", endless, nil, nil), "", "search limit of 100000 steps")
	}
	equal(c, "schedules", len(must(r.GetSchedules(r.ctx, "", nil))(c)), 0)
}
