package queue_test

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/feature/step"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

// runOnce fetches the ready jobs of "q" until none is left, with a handler whose error is their result.
func (r *rig) runOnce(handle func(ctx context.Context) error) {
	r.t.Helper()
	r.workOff(queue.Handle(func(ctx context.Context, _ *rawJob) error { return handle(ctx) }))
}

// steps spells a job's steps, with a question mark for one that waits.
func (r *rig) steps(id queue.ID) string {
	r.t.Helper()
	var all []string
	for _, s := range must(r.GetSteps(r.ctx, "q", id, nil))(r.t) {
		all = append(all, fmt.Sprint(s.Name, ":", s.Kind, map[bool]string{true: "?"}[s.EndedOn.IsZero()], string(s.Output)))
	}
	return strings.Join(all, " ")
}

func (r *rig) marks(name string) store.Marks {
	r.t.Helper()
	return must(store.ControlsOf(r.ctx, r.atRest(), name))(r.t).Marks
}

func constant[T any](value T) func(context.Context) (T, error) {
	return func(context.Context) (T, error) { return value, nil }
}

func TestARetryGoesOnFromItsLastStep(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.create("dead", queue.QueueOptions{})
		id, large := r.send(nil, &queue.SendOptions{RetryLimit: new(1), DeadLetter: "dead"}), strings.Repeat("é", 5000)
		var ran []string
		failing := true
		handle := func(ctx context.Context) error {
			for _, name := range []string{"z", "large", "a"} {
				got, err := queue.Step(ctx, name, func(context.Context) (string, error) {
					if ran = append(ran, name); name == "a" && failing {
						return "", errRefused
					}
					return map[string]string{"large": large}[name], nil
				})
				if err != nil {
					return err
				}
				equal(t, "the result of "+name, got == large, name == "large")
			}
			return nil
		}
		r.runOnce(handle)
		equal(t, "after two attempts", ran, []string{"z", "large", "a", "a"})
		must(r.Retry(r.ctx, "q", id))(t)
		failing, ran = false, nil
		r.runOnce(handle)
		equal(t, "after Retry", ran, []string{"a"})
		equal(t, "the steps", r.steps(id), `z:run"" large:run"`+large+`" a:run""`)
		page := must(r.GetSteps(r.ctx, "q", id, &queue.ListOptions{After: "z", Limit: 1}))(t)
		equal(t, "a page", []any{len(page), page[0].Name}, []any{1, "large"})
		wantError(t, errorOf(r.GetSteps(r.ctx, "q", id, &queue.ListOptions{After: "none"})), queue.ErrInvalid)

		ran = nil
		must(r.Redrive(r.ctx, "dead", nil))(t)
		must(r.DeleteJob(r.ctx, "q", id))(t)
		wantError(t, errorOf(r.GetSteps(r.ctx, "q", id, nil)), queue.ErrNotFound)
		r.send(nil, &queue.SendOptions{ID: id})
		r.runOnce(handle)
		equal(t, "a redriven job and a new one under the id start afresh", len(ran), 6)
	})
}

func TestStepsRunInParallelAndInABatch(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		ids := must(r.Insert(r.ctx, "q", make([]queue.JobInsert, 3), &queue.InsertOptions{ReturnID: true}))(t)
		r.work(queue.HandleBatch(func(ctx context.Context, jobs []*rawJob) (any, error) {
			wantMatch(t, fmt.Sprint(queue.SetProgress(ctx, 1)), `whole batch.*job.Context`)
			var all sync.WaitGroup
			for _, job := range jobs {
				for i := range 20 {
					all.Go(func() {
						if got, err := queue.Step(job.Context(), fmt.Sprint(i), constant(job.ID)); got != job.ID {
							t.Errorf("got %q, %v", got, err)
						}
					})
				}
			}
			all.Wait()
			for _, job := range jobs {
				if job.ID == ids[1] {
					return nil, queue.Sleep(job.Context(), "nap", time.Hour)
				}
			}
			return nil, nil
		}), &queue.WorkOptions{BatchSize: 3, Middleware: []queue.Middleware{marking("m")}})
		r.drain()
		r.wantStanding(ids[0], standing{queue.StateCompleted, 0, 0})
		r.wantStanding(ids[1], standing{queue.StateRetry, 0, time.Hour})
		equal(t, "the steps", len(must(r.GetSteps(r.ctx, "q", ids[2], nil))(t)), 20)
	})
}

func TestAStepsWritesCommitWithItsResult(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.createOrders()
		id, runs := r.send(nil, &queue.SendOptions{RetryLimit: new(3)}), 0
		r.workOff(queue.Handle(func(ctx context.Context, job *rawJob) error {
			_, err := queue.StepTx(ctx, "order", func(inner context.Context, tx *sql.Tx) (int, error) {
				_, err := tx.ExecContext(inner, insertOrder)
				for _, ctx := range []context.Context{inner, job.Context()} {
					wantMatch(t, fmt.Sprint(errorOf(queue.Step(ctx, "nested", constant(1)))), "inside HandleTx or StepTx")
				}
				switch runs++; runs {
				case 1:
					return 0, errRefused
				case 2:
					explode()
				}
				return runs, err
			})
			if job.RetryCount < 3 {
				return errors.Join(err, errRefused)
			}
			return err
		}))
		equal(t, "the job, its steps and its orders", []any{r.job(id).State, r.steps(id), r.orders()}, []any{queue.StateCompleted, "order:run3", 1})
	})
}

func TestEveryWriteOfAStepIsFenced(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.createOrders()
		r.create("children", queue.QueueOptions{})
		id := r.send(nil, nil)
		r.runOnce(func(ctx context.Context) error {
			must(r.Snooze(r.ctx, "q", id, 0))(t)
			r.at(time.Second)
			r.fetchOne()
			_, inTx := queue.StepTx(ctx, "tx", func(ctx context.Context, tx *sql.Tx) (int, error) {
				return 1, errorOf(tx.ExecContext(ctx, insertOrder))
			})
			_, gathered := queue.Gather(ctx, "gather", "children", make([]queue.JobInsert, 2))
			for _, err := range []error{errorOf(queue.Step(ctx, "run", constant(1))), inTx, gathered} {
				wantError(t, err, queue.ErrClaimLost)
			}
			return errors.Join(queue.SetProgress(ctx, 1), queue.Sleep(ctx, "nap", time.Hour))
		})
		job := r.job(id)
		equal(t, "what is stored", []any{job.State, string(job.Progress), r.steps(id), r.orders(), len(r.jobs("children"))}, []any{queue.StateActive, "", "", 0, 0})
	})
}

func TestAMisusedStepSaysWhy(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		refused := func(pattern string, err error) {
			t.Helper()
			wantError(t, err, queue.ErrInvalid)
			wantMatch(t, fmt.Sprint(err), pattern)
		}
		refused("Step was called outside a handler", errorOf(queue.Step(r.ctx, "a", constant(1))))
		refused("Parents was called outside", errorOf(queue.Parents(r.ctx)))
		var kept context.Context
		id := r.send(nil, nil)
		r.workOff(queue.Handle(func(ctx context.Context, job *rawJob) error {
			if kept = context.WithoutCancel(ctx); job.RetryCount == 0 {
				return errors.Join(errorOf(queue.Step(ctx, "a", constant("text"))), queue.Sleep(ctx, "b", 0), errRefused)
			}
			refused(`stored result of step "a" as int`, errorOf(queue.Step(ctx, "a", constant(1))))
			refused(`"a" is used twice`, errorOf(queue.Step(ctx, "a", constant("text"))))
			refused(`"b" .* stored as a sleep`, errorOf(queue.Step(ctx, "b", constant(1))))
			refused("1 to 512 bytes", errorOf(queue.Step(ctx, "", constant(1))))
			refused("0x00", errorOf(queue.Step(ctx, "\x00", constant(1))))
			refused(`"c" is nil`, errorOf(queue.Step[int](ctx, "c", nil)))
			refused(`cannot store the result of step "d"`, errorOf(queue.Step(ctx, "d", constant(explode))))
			refused(`result of step "e"`, errorOf(queue.Step(ctx, "e", constant[fmt.Stringer](time.Second))))
			refused("limit of 65536 bytes", queue.SetProgress(ctx, strings.Repeat("x", 70_000)))
			return nil
		}))
		equal(t, "the steps", r.steps(id), `a:run"text" b:sleep`)
		refused("after the attempt", errorOf(queue.Step(kept, "late", constant(1))))

		r.send(nil, nil)
		r.workOff(queue.HandleTx(func(ctx context.Context, _ *sql.Tx, _ []*rawJob) (any, error) {
			refused("inside HandleTx", queue.Sleep(ctx, "nap", time.Hour))
			return nil, nil
		}))
	})
}

func TestAJobHasLimitsOnItsStepsAndSignals(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		id := r.send(nil, nil)
		count := step.Record{Key: step.Key{ID: string(id), Scope: step.OfSignalCount}, Number: step.MaxSignals - 1, StartedOn: epoch}
		must(store.TablesOf[step.Tables](r.atRest()).PutRecords(r.ctx, "q", []step.Put{{Record: count}}))(t)
		check(t, r.Signal(r.ctx, "q", id, "last", nil))
		wantMatch(t, fmt.Sprint(r.Signal(r.ctx, "q", id, "more", nil)), "limit of 100000 signals")
		r.runOnce(func(ctx context.Context) (err error) {
			for i := range step.MaxSteps {
				err = queue.Sleep(ctx, fmt.Sprint(i), time.Hour)
			}
			wantError(t, err, queue.ErrSuspended)
			err = queue.Sleep(ctx, "more", time.Hour)
			wantMatch(t, fmt.Sprint(err), "limit of 100000 steps")
			return queue.Permanent(err)
		})
		equal(t, "the state", r.job(id).State, queue.StateFailed)
	})
}

func TestMiddlewareMayRunAHandlerWithStepsAgain(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		id, runs := r.send(nil, nil), 0
		twice := func(ctx context.Context, _ []*rawJob, next func(context.Context) error) error {
			return errors.Join(next(ctx), next(ctx))
		}
		r.work(queue.Handle(func(ctx context.Context, _ *rawJob) error {
			return errorOf(queue.Step(ctx, "a", func(context.Context) (int, error) { runs++; return runs, nil }))
		}), &queue.WorkOptions{Middleware: []queue.Middleware{twice}})
		r.drain()
		equal(t, "the state and the runs", []any{r.job(id).State, runs}, []any{queue.StateCompleted, 1})
	})
}

func TestALateRunDoesNotReplaceAStepsRecord(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		id, runs := r.send(nil, nil), 0
		begun, release, late := make(chan struct{}), make(chan struct{}), make(chan error, 1)
		again := func(ctx context.Context, _ []*rawJob, next func(context.Context) error) error {
			_ = next(ctx)
			return next(ctx)
		}
		var lateErr error
		r.work(queue.Handle(func(ctx context.Context, _ *rawJob) error {
			if runs++; runs == 1 { // which gives up on its step, and leaves it running
				go func() {
					late <- errorOf(queue.Step(ctx, "a", func(context.Context) (string, error) { close(begun); <-release; return "late", nil }))
				}()
				<-begun
				return errRefused
			}
			_, err := queue.Step(ctx, "a", constant("kept"))
			close(release)
			lateErr = <-late
			return err
		}), &queue.WorkOptions{Middleware: []queue.Middleware{again}})
		r.drain()
		equal(t, "the steps", r.steps(id), `a:run"kept"`)
		wantError(t, lateErr, queue.ErrClaimLost)
	})
}

func TestProgressReachesReadersAndTheNextAttempt(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		id := r.send(nil, nil)
		var seen []string
		r.workOff(queue.Handle(func(ctx context.Context, job *rawJob) error {
			seen = append(seen, string(job.Progress))
			for i := range 10_000 {
				check(t, queue.SetProgress(ctx, i))
			}
			for job.RetryCount == 0 && string(r.job(id).Progress) != "9999" && r.ctx.Err() == nil {
				time.Sleep(10 * time.Millisecond)
			}
			return errors.Join(queue.SetProgress(ctx, []int{job.RetryCount}), errRefused)
		}))
		equal(t, "each attempt's", seen, []string{"", "[0]", "[1]"})
		equal(t, "in a search", string(r.jobs("q")[0].Progress), "[2]")

		for _, result := range []error{nil, queue.Permanent(nil)} {
			id = r.send(nil, nil)
			r.workOff(queue.HandleTx(func(ctx context.Context, _ *sql.Tx, _ []*rawJob) (any, error) {
				return nil, errors.Join(queue.SetProgress(ctx, "half"), result)
			}))
			equal(t, "a transactional handler's", string(r.job(id).Progress), `"half"`)
		}

		id = r.send(nil, nil)
		equal(t, "a queued job's", must(r.SetProgress(r.ctx, "q", id, 1))(t).Affected, 0)
		fetched := r.fetchOne()
		equal(t, "a fetched job's", must(r.SetProgress(r.ctx, "q", fetched, 2))(t).Affected, 1)
		must(r.Fail(r.ctx, "q", fetched, nil))(t)
		equal(t, "the next fetch's", string(r.fetchOne().Progress), "2")
		equal(t, "under the old claim", must(r.SetProgress(r.ctx, "q", fetched, 3))(t).Affected, 0)
	})
}

func TestAStopStoresTheProgressOfAHandlerThatItInterrupts(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.send(nil, nil)
		deploy, started := r.another(queue.Config{}), make(chan error, 1)
		deploy.work(queue.Handle(func(ctx context.Context, _ *rawJob) error {
			started <- queue.SetProgress(ctx, 7)
			<-r.ctx.Done()
			return nil
		}), nil)
		check(t, receive(t, started))
		check(t, deploy.Stop(r.ctx, &queue.StopOptions{NoGraceful: true, Release: true}))
		equal(t, "the progress", string(r.fetchOne().Progress), "7")
	})
}

func TestAnEncryptedQueuesStepsAreEncrypted(t *testing.T) {
	t.Parallel()
	eachEncrypted(t, func(t *testing.T, r *rig) {
		id := r.send(nil, nil)
		check(t, r.Signal(r.ctx, "q", id, "word", secret))
		r.runOnce(func(ctx context.Context) error {
			word, err := queue.WaitFor[string](ctx, "word", 0)
			return errors.Join(err, errorOf(queue.Step(ctx, "echo", constant(word))), queue.SetProgress(ctx, word))
		})
		equal(t, "the steps and the progress", r.steps(id)+string(r.job(id).Progress), fmt.Sprintf("word:wait%q echo:run%[1]q%[1]q", secret))
		job := string(id)
		records := must(store.TablesOf[step.Tables](r.atRest()).GetRecords(r.ctx, "q", []step.Key{
			{ID: job, Scope: step.OfProgress}, {ID: job, Scope: step.OfSignal, Step: "word"}, {ID: job, Scope: step.OfStep, Step: "word"}, {ID: job, Scope: step.OfStep, Step: "echo"},
		}))(t)
		equal(t, "the records", len(records), 4)
		for _, record := range records {
			wantMatch(t, string(record.Output), `^"liteboss:aes256gcm:`)
		}
		keyless := r.another(queue.Config{})
		wantError(t, errorOf(keyless.GetSteps(r.ctx, "q", id, nil)), queue.ErrEncryption)
		wantError(t, keyless.Signal(r.ctx, "q", r.send(nil, nil), "word", secret), queue.ErrEncryption)
	})
}

// Another process may delete a job, and send one under its id, past the seams.
func TestRecordsBelongToOneJobAndGoWithIt(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		first := r.send(nil, nil)
		r.send(nil, nil)
		storeBoth := func(ctx context.Context) error {
			return errors.Join(queue.SetProgress(ctx, 1), errorOf(queue.Step(ctx, "a", constant(r.clock.Now().Sub(epoch).Seconds()))))
		}
		r.runOnce(storeBoth)
		bare := r.atRest()
		must(bare.SweepJobs(r.ctx, "q", store.SweepAll, "", time.Time{}))(t)
		r.at(time.Second)
		r.send(nil, &queue.SendOptions{ID: first})
		equal(t, "a new job's", r.steps(first)+string(r.job(first).Progress), "")
		r.runOnce(storeBoth)
		equal(t, "its own", r.steps(first), "a:run1")

		r.superviseAt(30 * 24 * time.Hour)
		r.superviseAt(31 * 24 * time.Hour)
		equal(t, "the queue's marks, after retention", r.marks("q"), store.Marks{})

		r.send(nil, nil)
		r.runOnce(storeBoth)
		check(t, r.DeleteQueue(r.ctx, "q"))
		equal(t, "what a deleted queue leaves", must(store.TablesOf[step.Tables](bare).UsesOfSteps(r.ctx, "q"))(t), step.Uses{})
	})
}

// Maintenance writes only for the jobs that are gone, so that it holds up nobody for the records of the others.
func TestARecordedJobCountsAsGoneOnlyOnceItIsDeleted(t *testing.T) {
	t.Parallel()
	eachWith(t, unsupervised, func(t *testing.T, r *rig) {
		job, bare := store.JobRef{Name: "q", ID: string(r.send(nil, nil))}, r.atRest()
		r.runOnce(func(ctx context.Context) error { return errorOf(queue.Step(ctx, "a", constant(1))) })
		recorded := func() []step.Recorded {
			return must(store.TablesOf[step.Tables](bare).RecordedJobs(r.ctx, store.JobRef{ID: job.ID}, 10))(t)
		}
		equal(t, "while it exists", recorded(), []step.Recorded{{JobRef: job}})
		must(bare.SweepJobs(r.ctx, "q", store.SweepAll, "", time.Time{}))(t)
		equal(t, "once deleted", recorded(), []step.Recorded{{JobRef: job, Gone: true}})
		r.at(time.Second)
		r.send(nil, &queue.SendOptions{ID: queue.ID(job.ID)})
		equal(t, "once another has its id", recorded(), []step.Recorded{{JobRef: job, Gone: true}})
	})
}

func TestOutputOfUndoesTheWrapping(t *testing.T) {
	t.Parallel()
	job := func(output string) *rawJob { return &rawJob{Output: json.RawMessage(output)} }
	type valued struct{ Value int }
	equal(t, "a number", must(queue.OutputOf[int](job(`{"value": 3}`)))(t), 3)
	equal(t, "a list", must(queue.OutputOf[[]int](job(`{"value":[3]}`)))(t), []int{3})
	equal(t, "an object", must(queue.OutputOf[map[string]int](job(`{"a":3}`)))(t), map[string]int{"a": 3})
	equal(t, "an object with only a value", must(queue.OutputOf[valued](job(`{"value":3}`)))(t), valued{3})
	equal(t, "one whose value is an object", must(queue.OutputOf[map[string]valued](job(`{"value":{}}`)))(t), map[string]valued{"value": {}})
	equal(t, "none", must(queue.OutputOf[string](job("")))(t), "")
	wantError(t, errorOf(queue.OutputOf[int](job(`{"value":"3"}`))), queue.ErrInvalid)
	wantError(t, errorOf(queue.OutputOf[int]((*rawJob)(nil))), queue.ErrInvalid)
}
