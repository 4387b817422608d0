package queue_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
)

type reply struct {
	job *rawJob
	err error
}

// await waits in the background, and gives the wait a moment to begin.
func (r *rig) await(ctx context.Context, id queue.ID) <-chan reply {
	replies := make(chan reply, 1)
	go func() {
		job, err := r.Await(ctx, "q", id)
		replies <- reply{job, err}
	}()
	time.Sleep(10 * time.Millisecond)
	return replies
}

func TestRequestReturnsTheLastAttemptsOutcomeFromAnyProcess(t *testing.T) {
	t.Parallel()
	eachEncrypted(t, func(t *testing.T, r *rig) {
		r.work(queue.HandleOutput(func(_ context.Context, job *queue.Job[int]) (int, error) {
			if job.Data < 0 || job.RetryCount == 0 {
				return 0, fmt.Errorf("attempt %d went wrong", job.RetryCount)
			}
			return 2 * job.Data, nil
		}), neverPolls(1))
		retry := &queue.SendOptions{RetryLimit: new(1)}
		for _, caller := range []*rig{r, r.another(withKeys(oldKey))} {
			job := must(caller.Request(r.ctx, "q", 21, retry))(t)
			equal(t, "output", string(job.Output), `{"value":42}`)
			equal(t, "awaited again", must(caller.Await(r.ctx, "q", job.ID))(t).Output, job.Output)

			job, err := caller.Request(r.ctx, "q", -1, retry)
			wantError(t, err, queue.ErrJobFailed)
			equal(t, "failure", []string{err.Error(), string(job.State)}, []string{"Job " + string(job.ID) + " failed: attempt 1 went wrong", "failed"})
			wantError(t, errorOf(r.another(queue.Config{}).Await(r.ctx, "q", job.ID)), queue.ErrEncryption)
		}
	})
}

func TestAwaitSaysHowAJobWentAway(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		other := r.another(queue.Config{})
		for _, test := range []struct {
			end  func(queue.ID) error
			want error
		}{
			{func(id queue.ID) error { return errorOf(other.Cancel(r.ctx, "q", id)) }, queue.ErrJobCancelled},
			{func(id queue.ID) error { return errorOf(other.DeleteJob(r.ctx, "q", id)) }, queue.ErrNotFound},
			{func(queue.ID) error { return errorOf(r.DeleteAllJobs(r.ctx, "q")) }, queue.ErrNotFound},
			{func(queue.ID) error {
				r.fetchAll()
				r.at(time.Hour)
				return other.Supervise(r.ctx, "q")
			}, queue.ErrJobFailed},
			{func(queue.ID) error { return other.DeleteQueue(r.ctx, "q") }, queue.ErrNotFound},
		} {
			id := r.send(nil, &queue.SendOptions{RetryLimit: new(0)})
			replies := r.await(r.ctx, id)
			check(t, test.end(id))
			wantError(t, receive(t, replies).err, test.want)
		}
	})
}

func TestAWaitEndsWithItsContextAndWithStopAndTheJobGoesOn(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		id, other := r.send(nil, nil), r.another(queue.Config{})
		ctx, cancel := context.WithCancel(r.ctx)
		impatient, patient := other.await(ctx, id), other.await(r.ctx, id)
		cancel()
		wantError(t, receive(t, impatient).err, context.Canceled)
		check(t, other.Stop(r.ctx, nil))
		wantError(t, receive(t, patient).err, queue.ErrStopped)
		r.wantFetched("the job", id)
	})
}

func TestWhatCannotBeAwaitedIsRefusedAtOnce(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		const unknown = "00000000-0000-4000-8000-000000000000"
		wantError(t, errorOf(r.Await(r.ctx, "q", unknown)), queue.ErrNotFound)
		wantError(t, errorOf(r.Await(r.ctx, "q", "not an id")), queue.ErrInvalid)
		wantError(t, errorOf(r.Await(r.ctx, "nowhere", unknown)), queue.ErrQueueNotFound)
		id := r.send(nil, nil)
		wantError(t, errorOf(r.Request(r.ctx, "q", nil, &queue.SendOptions{ID: id})), queue.ErrConflict)

		tx := must(r.BeginTx(r.ctx))(t)
		wantError(t, errorOf(r.WithTx(tx).Request(r.ctx, "q", nil, nil)), queue.ErrInvalid)
		wantError(t, errorOf(r.WithTx(tx).Await(r.ctx, "q", id)), queue.ErrInvalid)
		check(t, tx.Commit())
		equal(t, "jobs", len(r.jobs("q")), 1)
	})
}

func TestAThousandWaitersEachGetTheirOwnReply(t *testing.T) {
	t.Parallel()
	const waiters = 1000
	each(t, func(t *testing.T, r *rig) {
		jobs := make([]queue.JobInsert, waiters)
		for i := range jobs {
			jobs[i].Data = i
		}
		failures := make(chan error, waiters)
		for i, id := range must(r.Insert(r.ctx, "q", jobs, &queue.InsertOptions{ReturnID: true}))(t) {
			go func() {
				job, err := r.Await(r.ctx, "q", id)
				if want := fmt.Sprintf(`{"value":%d}`, i); err == nil && string(job.Output) != want {
					err = errors.New(string(job.Output) + " is not " + want)
				}
				failures <- err
			}()
		}
		r.another(queue.Config{}).work(queue.HandleEach(func(_ context.Context, jobs []*rawJob) (results []queue.JobResult, _ error) {
			for _, job := range jobs {
				results = append(results, queue.JobResult{ID: job.ID, Status: queue.StatusCompleted, Output: job.Data})
			}
			return results, nil
		}), &queue.WorkOptions{Continuous: true, BatchSize: 100})
		for range waiters {
			check(t, receive(t, failures))
		}
	})
}
