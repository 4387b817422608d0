package worker

// pg-boss (file): manager.js #settlePerJob, #processJobs

import (
	"context"
	"errors"
	"slices"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

var errNoDisposition = errors.New("no disposition returned by handler")

// decide returns a result for every job: the handler's where it gave one, and otherwise a failure with err.
func (b *batch) decide(results []Result, err error) []Result {
	if b.failure = err; results == nil {
		results = make([]Result, len(b.jobs))
	}
	var failure []byte
	for i := range results {
		if results[i].Verdict != Undecided {
			continue
		}
		if failure == nil {
			failure = failureOutput(err)
		}
		results[i] = Result{Fail, failure}
	}
	return results
}

func failureOutput(err error) []byte {
	switch {
	case err == nil:
		return core.Failure(errNoDisposition)
	case errors.Is(err, errShutDown):
		return []byte(`{"value":"` + errShutDown.Error() + `"}`)
	}
	return core.Failure(err)
}

// settle stores the batch's results, and returns how many of them are failures.
//
// pg-boss: manager.js #settlePerJob
func (b *batch) settle(results []Result, handlerErr error) (failed int, err error) {
	results = b.decide(results, handlerErr)
	landed, err := b.record(b.core.DB, results, b.persist)
	if err != nil && !errs.Transient(err) && !errors.Is(err, errGivenUp) && !slices.ContainsFunc(results, func(r Result) bool { return r.Verdict != Complete }) {
		// The jobs could not be completed, so they fail with the reason.
		results = b.decide(nil, err)
		landed, err = b.record(b.core.DB, results, b.persist)
	}
	b.sawSettled(results, landed)
	return countFailures(results), err
}

func countFailures(results []Result) (failed int) {
	for _, result := range results {
		if result.Verdict != Complete {
			failed++
		}
	}
	return failed
}

// record makes one call, through run, for each verdict. It returns the ids of the jobs that were still this worker's.
func (b *batch) record(s store.Store, results []Result, run func(func(context.Context) error) error) (landed []string, err error) {
	for _, verdict := range []Verdict{Complete, Fail, DeadLetter} {
		var targets []store.Target
		for i, job := range b.jobs {
			if results[i].Verdict == verdict {
				targets = append(targets, job.Claim(results[i].Output))
			}
		}
		if targets == nil {
			continue
		}
		_, operation := b.core.Telemetry.Settle(b.ctx, spanOf[verdict], b.queue, len(targets), targets[0].ID)
		err := b.withNextClaim(targets, func() error {
			return run(func(ctx context.Context) error {
				ids, err := b.store(ctx, s, verdict, targets)
				landed = append(landed, ids...)
				return err
			})
		})
		if operation.Settled(err); err != nil {
			return landed, err
		}
	}
	return landed, nil
}

var spanOf = [...]string{Complete: "complete", Fail: "fail", DeadLetter: "fail"}

// pg-boss: manager.js #completeWithOutputs, #failWithOutputs
func (b *batch) store(ctx context.Context, s store.Store, verdict Verdict, targets []store.Target) ([]string, error) {
	if _, err := b.core.Queues.Get(ctx, s, b.queue); err != nil {
		return nil, err
	}
	if verdict == Complete {
		return s.CompleteJobs(ctx, b.queue, targets, false)
	}
	return s.FailJobs(ctx, b.queue, targets, verdict == DeadLetter)
}
