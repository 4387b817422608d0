package queuetest

// addition (file): TestQueue

import (
	"cmp"
	"errors"
	"testing"

	"github.com/liteboss/liteboss/internal/errs/usercode"
	"github.com/liteboss/liteboss/internal/run/worker"
	"github.com/liteboss/liteboss/queue"
)

// RunOnce runs one attempt of a queue's next job as a worker would, with the middleware of the Boss and of options, and
// with steps. It returns how the attempt ended, and the job as it then is. The test fails if no job is due.
//
// To continue a job that awaits a retry, or is snoozed or suspended, move a [Clock] or send its signal, and call
// RunOnce again. options may be nil, and must not set BatchSize or LocalConcurrency above 1.
func RunOnce(t testing.TB, boss *queue.Boss, name string, handler queue.Handler, options *queue.WorkOptions) queue.Settlement {
	t.Helper()
	if given := cmp.Or(options, &queue.WorkOptions{}); given.BatchSize > 1 || given.LocalConcurrency > 1 {
		t.Fatal("RunOnce runs one job: for a BatchSize or a LocalConcurrency, use Work and Drain")
	}
	ctx, trial := worker.WithTrial(t.Context())
	if _, err := boss.Work(ctx, name, handler, options); err != nil {
		t.Fatalf("working queue %s: %v", name, err)
	}
	switch <-trial.Done; {
	case trial.Err != nil:
		t.Fatalf("working queue %s: %v", name, trial.Err)
	case trial.Fetched == 0:
		t.Fatalf("queue %s has no job that may start now: %s", name, describeJobs(t, boss, name))
	case len(trial.Settled) == 0:
		t.Fatalf("something other than its handler ended the attempt: %s", describeJobs(t, boss, name))
	}
	ended := trial.Settled[0]
	job, err := boss.GetJobByID(t.Context(), name, queue.ID(ended.Job.ID))
	if errors.Is(err, queue.ErrNotFound) {
		job = &rawJob{ID: queue.ID(ended.Job.ID), Name: name, Data: ended.Job.Data}
	} else if err != nil {
		t.Fatalf("reading job %s: %v", ended.Job.ID, err)
	}
	if ended.Err != nil {
		ended.Err = usercode.Read(ended.Err).Original
	}
	return queue.Settlement{Job: job, Outcome: queue.Outcome(ended.Outcome), Err: ended.Err, Took: ended.Took}
}
