package queue_test

import (
	"cmp"
	"context"
	"database/sql"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
)

// untilInterrupted is a handler that tells of its job, and returns when its context ends.
func untilInterrupted(started chan<- *rawJob) queue.Handler {
	return queue.Handle(func(ctx context.Context, job *rawJob) error {
		started <- job
		<-ctx.Done()
		return nil
	})
}

func TestDeploysThatReleaseSpendNoAttempt(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.recreate(queue.QueueOptions{RetryLimit: new(0), History: 9})
		id, started, settled := r.send(nil, nil), make(chan *rawJob, 1), make(chan queue.Settlement, 1)
		inTx := queue.HandleTx(func(ctx context.Context, tx *sql.Tx, jobs []*rawJob) (any, error) {
			started <- jobs[0]
			for {
				if _, err := tx.ExecContext(context.WithoutCancel(ctx), "SELECT 1"); err != nil {
					return nil, err
				}
			}
		})
		for _, handler := range []queue.Handler{untilInterrupted(started), inTx, untilInterrupted(started)} {
			deploy := r.another(queue.Config{Events: queue.Events{Settled: func(s queue.Settlement) { settled <- s }}})
			deploy.work(handler, nil)
			equal(t, "the retry count", receive(t, started).RetryCount, 0)
			check(t, deploy.Stop(r.ctx, &queue.StopOptions{NoGraceful: true, Release: true}))
			s := receive(t, settled)
			equal(t, "the outcome", s.Outcome, queue.OutcomeReleased)
			wantError(t, s.Err, queue.ErrStopped)
			equal(t, "the state", r.job(id).State, queue.StateRetry)
		}
		equal(t, "the history", r.outcomes(id), "0 released, 0 released, 0 released")
	})
}

func TestAnInterruptedHandlerMayCleanUp(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.update(queue.UpdateQueueOptions{RetryLimit: new(0)})
		err := r.Stop(r.ctx, &queue.StopOptions{Cleanup: -1})
		wantError(t, err, queue.ErrInvalid)
		wantMatch(t, err.Error(), "cleanup")

		for result, want := range map[error]queue.State{nil: queue.StateFailed, queue.Snooze(time.Hour): queue.StateRetry} {
			deploy, started, touched := r.another(queue.Config{}), make(chan *rawJob, 1), make(chan int, 1)
			id := r.send(nil, nil)
			deploy.work(queue.Handle(func(ctx context.Context, job *rawJob) error {
				started <- job
				<-ctx.Done()
				response, _ := deploy.Touch(context.WithoutCancel(ctx), "q", job)
				touched <- response.Affected
				return result
			}), nil)
			receive(t, started)
			check(t, deploy.Stop(r.ctx, &queue.StopOptions{NoGraceful: true, Cleanup: time.Hour}))
			equal(t, "the claims that it still had", receive(t, touched), 1)
			equal(t, "the state", r.job(id).State, want)
		}

		started, stuck := make(chan *rawJob, 1), make(chan struct{})
		defer close(stuck)
		r.send(nil, nil)
		r.work(queue.Handle(func(_ context.Context, job *rawJob) error { started <- job; <-stuck; return nil }), nil)
		id := receive(t, started).ID
		check(t, r.Stop(r.ctx, &queue.StopOptions{NoGraceful: true, NoClose: true, Release: true, Cleanup: time.Millisecond}))
		equal(t, "the job of a handler that never returns", r.job(id).State, queue.StateRetry)
	})
}

func TestAnInterruptedHandlerOfAnyKindMayCleanUp(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.create("notes", queue.QueueOptions{})
		for i := range 2 {
			deploy, started := r.another(queue.Config{}), make(chan struct{}, 1)
			cleanUp := func(ctx context.Context) error {
				started <- struct{}{}
				<-ctx.Done()
				_, err := deploy.Send(context.WithoutCancel(ctx), "notes", nil, nil)
				return cmp.Or(err, queue.Snooze(time.Hour))
			}
			id := r.send(nil, &queue.SendOptions{RetryLimit: new(0)})
			deploy.work([]queue.Handler{
				queue.HandleTx(func(ctx context.Context, _ *sql.Tx, _ []*rawJob) (any, error) { return nil, cleanUp(ctx) }),
				queue.HandleEach(func(ctx context.Context, _ []*rawJob) ([]queue.JobResult, error) {
					return []queue.JobResult{{ID: id, Output: cleanUp(ctx)}}, nil
				}),
			}[i], nil)
			receive(t, started)
			check(t, deploy.Stop(r.ctx, &queue.StopOptions{NoGraceful: true, Cleanup: time.Hour}))
			r.wantStanding(id, standing{queue.StateRetry, 0, time.Hour})
		}
		equal(t, "the notes", len(r.jobs("notes")), 2)
	})
}
