package worker

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/internal/telemetry"
)

// rig is a manager in a bubble, and the database that it runs on: one queue, "q", which notes each call made of it.
type rig struct {
	store.Database
	t       *testing.T
	manager *Manager
	began   time.Time

	mu      sync.Mutex
	ready   []*store.Job
	nextDue time.Time
	// lost has the jobs whose claims are gone.
	lost map[string]bool
	// refusals has the errors of the next calls of each kind.
	refusals map[string][]error
	// notes has what happened of each kind, and when: "a+b@2s".
	notes map[string][]string
}

func withRig(t *testing.T, test func(*testing.T, *rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{t: t, began: time.Now(), lost: map[string]bool{}, refusals: map[string][]error{}, notes: map[string][]string{}}
		c := &core.Core{
			Clock: clock.System{}, DB: r, Logger: slog.New(slog.DiscardHandler),
			OnError:   func(err error) { r.note("error", strings.Split(err.Error(), " (Queue")[0]) },
			OnWarning: func(warning store.Warning) { r.note("warning", warning.Type) },
		}
		c.Telemetry = telemetry.New(telemetry.Options{}, c.Queues.All)
		c.Queues.Put(&store.Queue{Name: "q", ReadyCount: 10})
		r.manager = NewManager(c, nil, nil)
		r.manager.Start()
		defer r.stop(0)
		test(t, r)
	})
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func (r *rig) stop(grace time.Duration) {
	ctx, cancel := context.WithTimeout(context.Background(), grace)
	defer cancel()
	r.manager.Stop()
	r.manager.Shutdown(ctx, Interruption{})
}

// send makes a job ready for each id. Jobs expire after a minute.
func (r *rig) send(like store.Job, ids ...string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, id := range ids {
		job := like
		job.ID, job.Name, job.ExpireIn = id, "q", time.Minute
		r.ready = append(r.ready, &job)
	}
}

func (r *rig) lose(id string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lost[id] = true
}

func (r *rig) work(options attorney.WorkOptions, handler Handler) {
	if _, err := r.manager.Work(r.t.Context(), Spec{Name: "q", Options: options, Handler: handler}); err != nil {
		r.t.Fatal(err)
	}
	synctest.Wait()
}

// taking is a handler that completes its jobs after d, unless its context ends.
func taking(d time.Duration) Handler {
	return func(ctx context.Context, call *Call) error {
		select {
		case <-time.After(d):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
		for i := range call.Results {
			call.Results[i].Verdict = Complete
		}
		return nil
	}
}

// until lets time pass until so long after the start.
func (r *rig) until(d time.Duration) {
	time.Sleep(d - time.Since(r.began))
	synctest.Wait()
}

func (r *rig) note(kind string, words ...string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.notes[kind] = append(r.notes[kind], fmt.Sprint(strings.Join(words, "+"), "@", time.Since(r.began)))
}

func (r *rig) want(kind, notes string) {
	r.t.Helper()
	synctest.Wait()
	r.mu.Lock()
	defer r.mu.Unlock()
	equal(r.t, kind, strings.Join(r.notes[kind], " "), notes)
}

// answer notes a call, and returns the ids of the jobs that are still claimed.
func (r *rig) answer(kind string, targets []store.Target) (held []string, err error) {
	var ids []string
	for _, target := range targets {
		ids = append(ids, target.ID)
		if target.Output != nil {
			r.note("output", string(target.Output))
		}
	}
	r.note(kind, ids...)
	r.mu.Lock()
	defer r.mu.Unlock()
	if next := r.refusals[kind]; len(next) > 0 {
		r.refusals[kind] = next[1:]
		return nil, next[0]
	}
	for _, id := range ids {
		if !r.lost[id] {
			held = append(held, id)
		}
	}
	return held, nil
}

func (r *rig) ClaimJobs(_ context.Context, request *store.FetchRequest) (store.Fetched, error) {
	r.mu.Lock()
	count := min(request.Limit, len(r.ready))
	fetched := store.Fetched{Jobs: r.ready[:count:count]}
	if r.ready = r.ready[count:]; r.nextDue.After(time.Now()) {
		fetched.NextDue = r.nextDue
	}
	r.mu.Unlock()
	var claims []store.Target
	for _, job := range fetched.Jobs {
		claims = append(claims, job.Claim(nil))
	}
	_, err := r.answer("fetch", claims)
	return fetched, err
}

func (r *rig) RestoreJobs(_ context.Context, _ string, claims []store.Target) error {
	_, err := r.answer("restore", claims)
	return err
}

func (r *rig) CompleteJobs(_ context.Context, _ string, targets []store.Target, _ bool) ([]string, error) {
	return r.answer("complete", targets)
}

func (r *rig) FailJobs(_ context.Context, _ string, targets []store.Target, terminal bool) ([]string, error) {
	if terminal {
		return r.answer("dead letter", targets)
	}
	return r.answer("fail", targets)
}

func (r *rig) TouchJobs(_ context.Context, _ string, targets []store.Target) ([]string, error) {
	return r.answer("touch", targets)
}

func (*rig) Watch(context.Context, string, bool) func() { return func() {} }
