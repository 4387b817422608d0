package postgres

// engine (file): a list of jobs has to become a generated query's parameters.

import (
	"bytes"
	"context"
	"slices"
	"strconv"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/store"
)

func listOf(targets []store.Target) string { return value.List(store.IDsOf(targets)) }

// byID returns a JSON object of each target's member, which is JSON, or nil for none.
func byID(targets []store.Target, memberOf func(store.Target) []byte) value.JSON {
	text := []byte{'{'}
	for _, target := range targets {
		if member := memberOf(target); member != nil {
			text = append(append(append(append(append(text, '"'), target.ID...), `":`...), member...), ',')
		}
	}
	return append(bytes.TrimSuffix(text, []byte{','}), '}')
}

// pg-boss: plans.js attemptPairs
func attemptsOf(targets []store.Target) value.JSON {
	return byID(targets, func(target store.Target) []byte {
		if target.Attempt == nil {
			return nil
		}
		return strconv.AppendInt(nil, *target.Attempt, 10)
	})
}

var infinity = []byte(`"infinity"`)

// claimsOf gives each fenced target the latest start that its attempt may have.
//
// addition: Claims
func claimsOf(targets []store.Target) value.JSON {
	var last time.Time
	var literal []byte
	return byID(targets, func(target store.Target) []byte {
		switch {
		case target.Attempt == nil:
			return nil
		case target.ClaimedOn.IsZero():
			return infinity
		case !target.ClaimedOn.Equal(last):
			last, literal = target.ClaimedOn, []byte(`"`+value.At(target.ClaimedOn).Literal()+`"`)
		}
		return literal
	})
}

// settle runs a statement that changes jobs and returns their ids, through the seam.
//
// addition: Seams
func (t tables) settle(
	ctx context.Context, name string, cause store.Cause, targets []store.Target, change func(context.Context, *conn.Tx) ([]string, error),
) ([]string, error) {
	return followed(ctx, t, name, t.env.Seams.Follow(cause), func(ctx context.Context, tx *conn.Tx, step *store.Step) ([]string, error) {
		return step.Settle(ctx, cause, targets, func() ([]string, error) { return change(ctx, tx) })
	})
}

// release is settle for a change that takes jobs out of the queue's retained count.
//
// pg-boss: plans.js deleteJobsById, resumeJobs
func (t tables) release(
	ctx context.Context, name string, cause store.Cause, targets []store.Target, change func(context.Context, *conn.Tx) (store.Released, error),
) (store.Released, error) {
	var retained int
	ids, err := t.settle(ctx, name, cause, targets, func(ctx context.Context, tx *conn.Tx) ([]string, error) {
		all, err := change(ctx, tx)
		retained = all.Retained
		return all.IDs, err
	})
	if err != nil {
		return store.Released{}, err
	}
	return store.Released{IDs: ids, Retained: retained}, nil
}

// outputsOf returns the output that all the targets share, or else each one's own.
func outputsOf(targets []store.Target) (shared, own value.JSON) {
	if len(targets) > 0 && !slices.ContainsFunc(targets, func(t store.Target) bool { return !bytes.Equal(t.Output, targets[0].Output) }) {
		return targets[0].Output, value.JSON("{}")
	}
	return nil, byID(targets, func(target store.Target) []byte { return target.Output })
}

// pg-boss: plans.js completeJobs, completeJobsWithOutputs
func (t tables) CompleteJobs(ctx context.Context, name string, targets []store.Target, includeQueued bool) ([]string, error) {
	if includeQueued {
		return t.complete(ctx, name, targets, true)
	}
	return t.mergeOutcomes(ctx, outcomeKey{name: name, cause: store.Completion}, targets, func(ctx context.Context, t tables, all []store.Target) ([]string, error) {
		return t.complete(ctx, name, all, false)
	})
}

func (t tables) complete(ctx context.Context, name string, targets []store.Target, includeQueued bool) ([]string, error) {
	if !store.Unblocks(targets) {
		return t.completeAlone(ctx, name, targets, includeQueued)
	}
	return transact(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]string, error) {
		ids, err := t.in(tx).completeAlone(ctx, name, targets, includeQueued)
		if err == nil {
			err = store.UnblockChildren(ctx, t.in(tx), name)
		}
		return ids, err
	})
}

func (t tables) completeAlone(ctx context.Context, name string, targets []store.Target, includeQueued bool) ([]string, error) {
	p := pggen.CompleteJobsParams{Name: name, Ids: listOf(targets), Attempts: attemptsOf(targets), Claims: claimsOf(targets)}
	p.Output, p.Outputs = outputsOf(targets)
	if includeQueued {
		return t.settle(ctx, name, store.Completion, targets, func(ctx context.Context, tx *conn.Tx) ([]string, error) {
			tx.Free(name)
			return tx.CompleteQueuedJobs(ctx, pggen.CompleteQueuedJobsParams{
				Name: name, Ids: p.Ids, Attempts: p.Attempts, Claims: p.Claims, Output: p.Output, Outputs: p.Outputs, Now: tx.Now,
			})
		})
	}
	complete := func(ctx context.Context, tx *conn.Tx) ([]string, error) {
		tx.Free(name)
		p.Now = tx.Now
		return tx.CompleteJobs(ctx, p)
	}
	if !t.env.Seams.FollowEnd(store.Completion, targets) {
		return run(ctx, t, complete)
	}
	return guarded(ctx, t, guard{name: name}, t.env.Seams.LikelyPlain(name), func(ids []string) bool { return len(ids) > 0 },
		func(ctx context.Context, tx *conn.Tx, step *store.Step) ([]string, error) {
			p.Stamp = stampFor(tx, step)
			return step.Settle(ctx, store.Completion, targets, func() ([]string, error) { return complete(ctx, tx) })
		})
}

func (t tables) CancelJobs(ctx context.Context, name string, targets []store.Target) ([]string, error) {
	return t.settle(ctx, name, store.Cancellation, targets, func(ctx context.Context, tx *conn.Tx) ([]string, error) {
		tx.Free(name)
		return tx.CancelJobs(ctx, pggen.CancelJobsParams{
			Name: name, Ids: listOf(targets), Attempts: attemptsOf(targets), Claims: claimsOf(targets), Now: tx.Now,
		})
	})
}

func (t tables) TouchJobs(ctx context.Context, name string, targets []store.Target) ([]string, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]string, error) {
		return tx.TouchJobs(ctx, pggen.TouchJobsParams{
			Name: name, Ids: listOf(targets), Attempts: attemptsOf(targets), Claims: claimsOf(targets), Now: tx.Now,
		})
	})
}

func (t tables) RetryJobs(ctx context.Context, name string, targets []store.Target) ([]string, error) {
	return t.settle(ctx, name, store.Retrial, targets, func(ctx context.Context, tx *conn.Tx) ([]string, error) {
		tx.Wake(name)
		return tx.RetryJobs(ctx, pggen.RetryJobsParams{Now: tx.Now, Name: name, Ids: listOf(targets)})
	})
}

func (t tables) ResumeJobs(ctx context.Context, name string, targets []store.Target) (store.Released, error) {
	return t.release(ctx, name, store.Resumption, targets, func(ctx context.Context, tx *conn.Tx) (store.Released, error) {
		tx.Wake(name)
		return released(tx.ResumeJobs(ctx, pggen.ResumeJobsParams{Name: name, Now: tx.Now, Ids: listOf(targets)}))
	})
}

func (t tables) DeleteJobs(ctx context.Context, name string, targets []store.Target) (store.Released, error) {
	return t.release(ctx, name, store.Deletion, targets, func(ctx context.Context, tx *conn.Tx) (store.Released, error) {
		tx.Free(name)
		return released(tx.DeleteJobs(ctx, pggen.DeleteJobsParams{
			Name: name, Ids: listOf(targets), Attempts: attemptsOf(targets), Claims: claimsOf(targets),
		}))
	})
}

// releasedRow is the result of a change that takes jobs out of the queue's retained count.
type releasedRow = struct {
	ID       string
	Retained int64
}

// pg-boss: plans.js deleteJobsById, resumeJobs
func released[Row ~releasedRow](rows []*Row, err error) (all store.Released, _ error) {
	for _, row := range rows {
		all.IDs, all.Retained = append(all.IDs, releasedRow(*row).ID), int(releasedRow(*row).Retained)
	}
	return all, err
}
