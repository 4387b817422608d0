package worker

// addition (file): Steps

import (
	"slices"

	"github.com/liteboss/liteboss/internal/errs"
)

// endSteps stores the jobs' progress, and has those that a step could not wait for suspended, whatever else their handler says.
func (b *batch) endSteps(results []Result) []Result {
	b.report(b.steps.End(b.persist))
	suspends := false
	for i := range results {
		if b.inTime && results[i].Verdict != DeadLetter && b.steps.Waits(i) {
			results[i], suspends = Result{Verdict: Suspend}, true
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
