// Package rate is QueueOptions.RateLimit: the most jobs that may start in any span of time.
package rate

// addition (package): RateLimit

import (
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/store"
)

// Tables are the feature's queries, on a log of the queue's claims.
type Tables interface {
	GetStarts(ctx context.Context, name string, since time.Time) (Starts, error)
	// AddStarts logs that jobs started at now, and forgets the starts up to since.
	AddStarts(ctx context.Context, name string, jobs int, now, since time.Time) error
	// RewindStarts moves the starts that lie in the future to now.
	RewindStarts(ctx context.Context, name string, now time.Time) error
}

// Starts are the job starts since some time.
type Starts struct {
	Jobs           int
	Oldest, Newest time.Time
}

// Feature returns the feature.
func Feature() store.Feature {
	return store.Feature{
		Applies:    func(c store.Controls) bool { return c.RateLimit.Count > 0 },
		AdmitClaim: admit,
		Causes:     store.Claimed,
		Follow:     follow,
		Binding:    binding,
	}
}

// admit lets a claim take as many jobs as the limit allows. If that is none, it says when there is room again.
func admit(ctx context.Context, step *store.Step, claim *store.Claim) error {
	if err := step.TakeTurn(ctx, store.FetchTurn); err != nil {
		return err
	}
	now, err := step.Now(ctx)
	if err != nil {
		return err
	}
	limit := step.RateLimit
	starts, err := startsSince(ctx, step, now.Add(-limit.Per), now)
	if claim.Limit, claim.At = min(claim.Limit, max(limit.Count-starts.Jobs, 0)), now; claim.Limit == 0 {
		claim.WakeAt(starts.Oldest.Add(limit.Per))
	}
	return err
}

func startsSince(ctx context.Context, step *store.Step, since, now time.Time) (Starts, error) {
	tables := store.TablesOf[Tables](step.Tx)
	starts, err := tables.GetStarts(ctx, step.Name, since)
	if err != nil || !starts.Newest.After(now) {
		return starts, err
	}
	// The clock has stepped back, which must not stop the queue until it catches up.
	if err := tables.RewindStarts(ctx, step.Name, now); err != nil {
		return starts, err
	}
	return tables.GetStarts(ctx, step.Name, since)
}

func follow(ctx context.Context, step *store.Step, claimed []store.Transition) error {
	now, err := step.Now(ctx)
	if err != nil {
		return err
	}
	return store.TablesOf[Tables](step.Tx).AddStarts(ctx, step.Name, len(claimed), now, now.Add(-step.RateLimit.Per))
}

// binding names the limit if nine tenths of it are used. The margin covers starts that have just left the span, and that
// workers are about to replace.
func binding(ctx context.Context, db store.Store, name string, c store.Controls, s *store.Sample) (string, error) {
	if s.Ready == 0 {
		return "", nil
	}
	limit := c.RateLimit
	if starts, err := store.TablesOf[Tables](db).GetStarts(ctx, name, s.At.Add(-limit.Per)); starts.Jobs < limit.Count-limit.Count/10 {
		return "", err
	}
	return "rateLimit", nil
}
