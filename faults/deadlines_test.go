package faults

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
)

func sendInTx(ctx context.Context, boss *queue.Boss, options *queue.SendOptions) error {
	tx, err := boss.BeginTx(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if _, err := boss.WithTx(tx).Send(ctx, "q", nil, options); err != nil {
		return err
	}
	return tx.Commit()
}

func TestTightDeadlinesLeaveNoDoubtAndNoOpenTransaction(t *testing.T) {
	t.Parallel()
	const seed, callers, callsEach = 20260114, 16, 1250
	t.Log("seed", seed)
	path := enginetest.TempFile(t)
	r := startFile(t, path, nil)
	var sent, fetched sync.Map
	call := func(ctx context.Context, kind int) error {
		options := &queue.SendOptions{ID: queue.ID(store.NewID())}
		var err error
		switch kind {
		case 0:
			return errorOf(r.FindJobs(ctx, "q", &queue.FindJobsOptions{Limit: 3}))
		case 1:
			jobs, err := r.Fetch(ctx, "q", nil)
			for _, job := range jobs {
				fetched.Store(job.ID, true)
			}
			return err
		case 2:
			err = sendInTx(ctx, r.Boss, options)
		default:
			_, err = r.Send(ctx, "q", nil, options)
		}
		if err == nil {
			sent.Store(options.ID, true)
		}
		return err
	}
	var calls sync.WaitGroup
	for caller := range uint64(callers) {
		calls.Go(func() {
			random := rand.New(rand.NewPCG(seed, caller))
			for range scaled(callsEach) {
				ctx, cancel := context.WithTimeout(r.ctx, time.Duration(random.IntN(2000))*time.Microsecond)
				kind := random.IntN(5)
				// database/sql has words of its own for a transaction that its context ended.
				if err := call(ctx, kind); err != nil && !errors.Is(err, context.DeadlineExceeded) && (kind != 2 || ctx.Err() == nil) {
					t.Error(err)
				}
				cancel()
			}
		})
	}
	calls.Wait()

	want := map[queue.ID]queue.State{r.send(nil, nil): queue.StateCreated}
	for id := range sent.Range {
		want[id.(queue.ID)] = queue.StateCreated
	}
	for id := range fetched.Range {
		want[id.(queue.ID)] = queue.StateActive
	}
	t.Log(len(want), "jobs were stored")
	equal(t, "jobs", r.states(), want)
	must(enginetest.Open(t, path, "busy_timeout(60000)").Exec("PRAGMA wal_checkpoint(TRUNCATE)"))(t)
	equal(t, "size of the log", sizeOf(t, path+"-wal"), 0)
}
