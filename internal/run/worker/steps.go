package worker

// addition (file): Steps

import (
	"slices"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
)

// endSteps stores the jobs' progress, and has those whose steps have to wait suspended, whatever else their handler says.
func (b *batch) endSteps(results []Result) []Result {
	b.report(b.steps.End(b.persist))
	suspends := false
	for i := range results {
		if b.abandonedFor != nil || results[i].Verdict == DeadLetter || !b.steps.Waits(i) {
			continue
		}
		if results[i], suspends = (Result{Verdict: Suspend}), true; !b.inTime {
			results[i].Delay = new(time.Duration) // the stop may have cut another of its steps short
		}
	}
	if !suspends {
		return results
	}
	// The jobs that only shared a batch with one of those run again at once.
	for i := range results {
		if results[i].Verdict == Fail && errs.Code(results[i].Err) == errs.CodeSuspended {
			results[i] = Result{Verdict: Snooze}
		}
	}
	if !slices.ContainsFunc(results, func(r Result) bool { return r.Verdict.fails() }) {
		b.failure = nil
	}
	return results
}
