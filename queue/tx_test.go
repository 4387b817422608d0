package queue_test

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
)

// inTx runs statements of the application's in a transaction of their own.
func (r *rig) inTx(fn func(*sql.Tx)) {
	r.t.Helper()
	tx := must(r.BeginTx(r.ctx))(r.t)
	fn(tx)
	check(r.t, tx.Commit())
}

func (r *rig) createOrders() {
	r.inTx(func(tx *sql.Tx) { must(tx.Exec("CREATE TABLE orders (item TEXT)"))(r.t) })
}

func (r *rig) orders() (count int) {
	r.inTx(func(tx *sql.Tx) { check(r.t, tx.QueryRow("SELECT count(*) FROM orders").Scan(&count)) })
	return count
}

const insertOrder = "INSERT INTO orders VALUES ('book')"

func TestAJobCommitsOrRollsBackWithTheCallersRow(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.createOrders()
		for want, end := range []func(*sql.Tx) error{(*sql.Tx).Rollback, (*sql.Tx).Commit} {
			tx := must(r.BeginTx(r.ctx))(t)
			must(tx.Exec(insertOrder))(t)
			id := must(r.WithTx(tx).Send(r.ctx, "q", nil, nil))(t)
			equal(t, "state inside", must(r.WithTx(tx).GetJobByID(r.ctx, "q", id))(t).State, queue.StateCreated)
			check(t, end(tx))
			equal(t, "jobs and orders", []int{len(r.jobs("q")), r.orders()}, []int{want, want})

			_, err := r.WithTx(tx).Send(r.ctx, "q", nil, nil)
			wantError(t, err, sql.ErrTxDone)
		}
		_, err := r.WithTx(nil).Send(r.ctx, "q", nil, nil)
		wantError(t, err, queue.ErrInvalid)
	})
}

func TestAFailedCallLeavesTheTransactionUsable(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.inTx(func(tx *sql.Tx) {
			joined := r.WithTx(tx)
			must(joined.Send(r.ctx, "q", "before", nil))(t)
			_, err := joined.Insert(r.ctx, "q", []queue.JobInsert{{}, {DeadLetter: "missing"}}, nil)
			wantError(t, err, queue.ErrQueueNotFound)
			must(joined.Send(r.ctx, "q", "after", nil))(t)
		})
		equal(t, "jobs", len(r.jobs("q")), 2)
	})
}

func TestAQueueThatWasRolledBackIsNotRemembered(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		tx := must(r.BeginTx(r.ctx))(t)
		check(t, r.WithTx(tx).CreateQueue(r.ctx, "brief", nil))
		must(r.WithTx(tx).Send(r.ctx, "brief", nil, nil))(t)
		check(t, tx.Rollback())
		_, err := r.Fetch(r.ctx, "brief", nil)
		wantError(t, err, queue.ErrQueueNotFound)
	})
}

func TestGoroutinesMayShareATransaction(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.inTx(func(tx *sql.Tx) {
			var calls sync.WaitGroup
			for i := range 20 {
				calls.Go(func() {
					deadLetter := []string{"", "missing"}[i%2]
					if _, err := r.WithTx(tx).Send(r.ctx, "q", i, &queue.SendOptions{DeadLetter: deadLetter}); (err != nil) != (i%2 == 1) {
						t.Errorf("send %d: %v", i, err)
					}
				})
			}
			calls.Wait()
		})
		equal(t, "jobs", len(r.jobs("q")), 10)
	})
}

func TestATransactionalHandlersWritesGoWithItsJob(t *testing.T) {
	t.Parallel()
	type outcome struct {
		State            queue.State
		Orders, FollowUp int
	}
	rolledBack := outcome{State: queue.StateFailed}
	cases := map[string]struct {
		end     func(context.Context, *queue.Boss, *sql.Tx, *rawJob) error
		want    outcome
		message string
	}{
		"returns": {func(context.Context, *queue.Boss, *sql.Tx, *rawJob) error { return nil }, outcome{queue.StateCompleted, 1, 1}, ""},
		"fails":   {func(context.Context, *queue.Boss, *sql.Tx, *rawJob) error { return errors.New("no") }, rolledBack, "no"},
		"panics":  {func(context.Context, *queue.Boss, *sql.Tx, *rawJob) error { panic("no") }, rolledBack, "panic"},
		"rolls back": {
			func(_ context.Context, _ *queue.Boss, tx *sql.Tx, _ *rawJob) error { return tx.Rollback() },
			rolledBack, "only the worker",
		},
		"settles its job": {func(ctx context.Context, boss *queue.Boss, tx *sql.Tx, job *rawJob) error {
			_, err := boss.WithTx(tx).Cancel(ctx, "q", job.ID)
			return err
		}, outcome{queue.StateCancelled, 1, 1}, ""},
		"deletes every job": {func(ctx context.Context, boss *queue.Boss, tx *sql.Tx, _ *rawJob) error {
			_, err := boss.WithTx(tx).DeleteAllJobs(ctx, "q")
			return err
		}, rolledBack, "1 of 1 job(s) were no longer claimed"},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			each(t, func(t *testing.T, r *rig) {
				r.createOrders()
				check(t, r.CreateQueue(r.ctx, "next", nil))
				id := r.send(nil, noRetry)
				r.work(queue.HandleTx(func(ctx context.Context, tx *sql.Tx, jobs []*rawJob) (any, error) {
					_, orderErr := tx.Exec(insertOrder)
					_, sendErr := r.WithTx(tx).Send(ctx, "next", nil, nil)
					_, readErr := r.GetQueue(ctx, "q")
					return nil, errors.Join(orderErr, sendErr, readErr, c.end(ctx, r.Boss, tx, jobs[0]))
				}), nil)
				r.drain()
				equal(t, "outcome", outcome{r.job(id).State, r.orders(), len(r.jobs("next"))}, c.want)
				if c.message != "" && !strings.Contains(r.failure(id).Message, c.message) {
					t.Errorf("failed with %q, want %q", r.failure(id).Message, c.message)
				}
			})
		})
	}
}

func TestAWriteBesideAHandlersTransactionNeverHangs(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		check(t, r.CreateQueue(r.ctx, "next", nil))
		r.send(nil, nil)
		sent := make(chan error, 1)
		r.work(queue.HandleTx(func(ctx context.Context, _ *sql.Tx, _ []*rawJob) (any, error) {
			_, err := r.Send(ctx, "next", nil, nil)
			sent <- err
			return nil, nil
		}), nil)
		err := receive(t, sent)
		if !r.db.OneWriter {
			check(t, err)
			return
		}
		wantError(t, err, queue.ErrBusy)
		equal(t, "names WithTx", strings.Contains(err.Error(), "WithTx"), true)
	})
}

// stuckInTx starts a transactional handler that writes, then waits for its context.
func (r *rig) stuckInTx(options *queue.SendOptions) queue.ID {
	r.createOrders()
	id, started := r.send(nil, options), make(chan bool)
	r.work(queue.HandleTx(func(ctx context.Context, tx *sql.Tx, _ []*rawJob) (any, error) {
		_, err := tx.Exec(insertOrder)
		close(started)
		<-ctx.Done()
		return nil, err
	}), nil)
	receive(r.t, started)
	return id
}

func TestExpiryRollsATransactionalHandlerBack(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		id := r.stuckInTx(&queue.SendOptions{ExpireIn: 7 * time.Second, RetryLimit: new(0)})
		r.clock.Tick(8 * time.Second)
		r.drain()
		equal(t, "message", r.failure(id).Message, "handler execution exceeded 7s")
		equal(t, "orders", r.orders(), 0)
	})
}

func TestStopRollsATransactionalHandlerBack(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		id := r.stuckInTx(nil)
		check(t, r.Stop(r.ctx, &queue.StopOptions{NoGraceful: true}))
		check(t, r.Start(r.ctx, nil))
		equal(t, "state", r.job(id).State, queue.StateRetry)
		equal(t, "orders", r.orders(), 0)
	})
}

func TestTransactionalWorkersTakeTurns(t *testing.T) {
	eachInRealTime(t, func(t *testing.T, r *rig) {
		r.createOrders()
		must(r.Insert(r.ctx, "q", make([]queue.JobInsert, 40), nil))(t)
		r.work(queue.HandleTx(func(_ context.Context, tx *sql.Tx, _ []*rawJob) (any, error) {
			_, err := tx.Exec(insertOrder)
			return nil, err
		}), neverPolls(4))
		r.drain()
		equal(t, "orders", r.orders(), 40)
	})
}

func TestATypedQueueInsertsWithOptionsInATransactionAndIsWorked(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		numbers, tx := queue.Of[int](r.Boss, "q"), must(r.BeginTx(r.ctx))(t)
		wantError(t, errorOf(numbers.WithTx(tx).Insert(r.ctx, []int{1}, &queue.SendOptions{SingletonNextSlot: true})), queue.ErrInvalid)
		must(numbers.WithTx(tx).Insert(r.ctx, []int{2, 3}, &queue.SendOptions{Priority: 10}))(t)
		check(t, tx.Commit())
		sum := 0
		must(numbers.Work(r.ctx, func(_ context.Context, job *queue.Job[int]) error {
			sum += job.Data * job.Priority
			return nil
		}, nil))(t)
		r.drain()
		equal(t, "sum", sum, 50)
	})
}
