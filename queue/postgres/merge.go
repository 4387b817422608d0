package postgres

// engine (file): concurrent calls share a statement, for speed.

import (
	"context"
	"slices"

	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/feature/step"
	"github.com/liteboss/liteboss/internal/store"
)

// mergers join concurrent calls of the kinds that every attempt goes through.
type mergers struct {
	sends    conn.Merger[sendKey, []store.NewJob, *store.Send]
	fetches  conn.Merger[store.ClaimKey, *store.FetchRequest, store.Fetched]
	outcomes conn.Merger[outcomeKey, []store.Target, []string]
	steps    conn.Merger[step.WriteKey, *step.Write, struct{}]
}

func newMergers(forced store.Strategy) *mergers {
	if forced == store.Solo {
		return nil
	}
	m, always := &mergers{}, forced == store.Merged
	m.sends.Always, m.fetches.Always, m.outcomes.Always, m.steps.Always = always, always, always, always
	m.sends.Size = func(jobs []store.NewJob) int { return len(jobs) + weighJobs(jobs)>>10 }
	m.fetches.Size = func(request *store.FetchRequest) int { return request.Limit }
	m.outcomes.Size = func(targets []store.Target) int { return len(targets) + weighTargets(targets)>>10 }
	m.steps.Size = func(w *step.Write) int { return 1 + w.Size()>>10 }
	return m
}

// outcomeKey is what completions or failures must share to be stored together.
type outcomeKey struct {
	name     string
	cause    store.Cause
	terminal bool
}

// settler completes or fails jobs.
type settler func(context.Context, tables, []store.Target) ([]string, error)

// mergeOutcomes runs settle on targets, and on those of the concurrent calls with the same key.
func (t tables) mergeOutcomes(ctx context.Context, key outcomeKey, targets []store.Target, settle settler) ([]string, error) {
	if !t.merges(weighTargets(targets) <= maxMergedBytes) {
		return settle(ctx, t, targets)
	}
	return t.merge.outcomes.Do(ctx, key, targets, func(ctx context.Context, calls [][]store.Target) ([][]string, error) {
		return shareOut(calls, func(target *store.Target) string { return target.ID }, func(all []store.Target) ([]string, error) {
			return t.settleAndClaim(ctx, all, settle, nextClaims(calls))
		})
	})
}

// merges reports whether a call may share its statement.
func (t tables) merges(small bool) bool {
	return t.merge != nil && (small || t.env.Strategy == store.Merged)
}

// A call above these sizes has little to gain from merging, and would hold up the others.
const (
	maxMergedBytes = 16 << 10
	maxMergedFetch = 100
)

// weigh estimates the bytes that jobs take in a statement.
func weigh[Job any](jobs []Job, payload func(*Job) []byte) (bytes int) {
	for i := range jobs {
		bytes += 80 + len(payload(&jobs[i]))
	}
	return bytes
}

func weighJobs(jobs []store.NewJob) int {
	return weigh(jobs, func(job *store.NewJob) []byte { return job.Data })
}

func weighTargets(targets []store.Target) int {
	return weigh(targets, func(target *store.Target) []byte { return target.Output })
}

// shareOut runs the jobs of several calls as one, and gives each call those of the returned ids that it named.
func shareOut[Job any](calls [][]Job, idOf func(*Job) string, run func([]Job) ([]string, error)) ([][]string, error) {
	if len(calls) == 1 {
		ids, err := run(calls[0])
		return [][]string{ids}, err
	}
	callOf := make(map[string]int, len(calls))
	for call, jobs := range calls {
		for i := range jobs {
			id := idOf(&jobs[i])
			if other, named := callOf[id]; named && other != call {
				return nil, conn.ErrApart // only one of them can have the job, and the result would not say which
			}
			callOf[id] = call
		}
	}
	ids, err := run(slices.Concat(calls...))
	shares := make([][]string, len(calls))
	for _, id := range ids {
		shares[callOf[id]] = append(shares[callOf[id]], id)
	}
	return shares, err
}
