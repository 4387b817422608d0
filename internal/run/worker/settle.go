package worker

// pg-boss (file): manager.js #settlePerJob, #processJobs

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

var errNoDisposition = errors.New("no disposition returned by handler")

// decide returns a result for every job: the handler's where it gave one, and otherwise what err makes of it.
func (b *batch) decide(results []Result, err error) []Result {
	if b.failure = err; results == nil {
		results = make([]Result, len(b.jobs))
	}
	var rest Result
	for i := range results {
		if results[i].Verdict != Undecided {
			continue
		}
		if rest.Verdict == Undecided {
			if rest = b.resultOf(err); !rest.Verdict.fails() {
				b.failure = nil
			}
		}
		results[i] = rest
	}
	return results
}

func (b *batch) resultOf(err error) Result {
	stopped := errors.Is(err, errShutDown) || errors.Is(err, errShutDownEarly)
	if stopped && b.interruption().Release {
		return Result{Verdict: Release, Err: errs.ErrStopped}
	}
	result := ResultOf(cmp.Or(err, errNoDisposition))
	if errors.Is(err, errShutDown) {
		result.Output = []byte(`{"value":"` + errShutDown.Error() + `"}`)
	}
	switch {
	case stopped:
		result.Err = errs.Wrap(errs.ErrStopped, nil, "", "%v", err)
	case b.abandonedFor != nil && !hasDirective(err):
		result.Err = errs.Wrap(b.abandonedFor, nil, "", "%v", err)
	}
	return result
}

// settle stores the batch's results, and returns how many of them are failures.
//
// pg-boss: manager.js #settlePerJob
func (b *batch) settle(results []Result, handlerErr error) (failed int, err error) {
	results = b.endSteps(b.decide(results, handlerErr))
	landed, err := b.record(b.core.DB, results, b.persist)
	if err != nil && !errs.Transient(err) && !errors.Is(err, errGivenUp) && !slices.ContainsFunc(results, func(r Result) bool { return r.Verdict != Complete }) {
		// The jobs could not be completed, so they fail with the reason.
		results = b.decide(nil, err)
		landed, err = b.record(b.core.DB, results, b.persist)
	}
	b.core.Ended(b.queue, landed)
	b.sawSettled(results, landed)
	b.announceSettled(results, landed, err == nil)
	return countFailures(results), err
}

func countFailures(results []Result) (failed int) {
	for _, result := range results {
		if result.Verdict.fails() {
			failed++
		}
	}
	return failed
}

// record makes one call, through run, for each verdict. It returns the ids of the jobs that were still this worker's.
func (b *batch) record(s store.Store, results []Result, run func(func(context.Context) error) error) (landed []string, err error) {
	for _, verdict := range []Verdict{Complete, Fail, DeadLetter, Snooze, Release, Suspend} {
		var targets []store.Target
		for i, job := range b.jobs {
			if results[i].Verdict == verdict {
				target := job.Claim(results[i].Output)
				target.Delay, target.Unblock = results[i].Delay, job.Blocking && b.core.Config.Eager.Value
				targets = append(targets, target)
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

var spanOf = [...]string{Complete: "complete", Fail: "fail", DeadLetter: "fail", Snooze: "snooze", Release: "release", Suspend: "suspend"}

// pg-boss: manager.js #completeWithOutputs, #failWithOutputs
func (b *batch) store(ctx context.Context, s store.Store, verdict Verdict, targets []store.Target) ([]string, error) {
	if _, err := b.core.Queues.Get(ctx, s, b.queue); err != nil {
		return nil, err
	}
	switch verdict {
	case Complete:
		return s.CompleteJobs(ctx, b.queue, targets, false)
	case Snooze:
		return s.PostponeJobs(ctx, b.queue, targets, store.Snoozing)
	case Release:
		return s.PostponeJobs(ctx, b.queue, targets, store.Release)
	case Suspend:
		return b.steps.Suspend(ctx, targets)
	default:
		return s.FailJobs(ctx, b.queue, targets, verdict == DeadLetter)
	}
}
