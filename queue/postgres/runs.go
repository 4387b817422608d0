package postgres

// engine (file): a fetch looks past a run of jobs that share a full key or group, for speed.

import (
	"context"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/store"
)

// pg-boss's claim looks at as many jobs as it wants, and keeps those that their keys or groups have room for. Where a key's
// or a group's jobs come in a run, that is only a few, so a merged claim first picks its jobs from further ahead.

// maxDepth bounds the jobs that one statement sorts to pick from.
const maxDepth = 1 << 15

// onlyRoomMatters reports whether a request is limited either by key or by group, and by nothing that PickJobs cannot see.
func onlyRoomMatters(r *store.FetchRequest) bool {
	return r.Policy != store.KeyStrictFIFO && r.Policy.LimitsKeys() != (r.Groups.Default > 0) &&
		len(r.Labels)+len(r.SkipPrefixes)+len(r.FullTiers.Full)+len(r.IgnoreKeys) == 0 && r.OverdueBy.IsZero()
}

func (t tables) claimPastRuns(ctx context.Context, tx *conn.Tx, claim pggen.ClaimLimitedJobsParams) ([]*pggen.PgbossJob, error) {
	if depth, known := t.depths.Load(claim.Name); known {
		ids, err := t.pick(ctx, tx, claim, depth.(int64))
		if err != nil || len(ids) == 0 {
			return nil, err
		}
		picked := claim
		picked.Every, picked.Ids = false, value.List(ids)
		// Another process may have picked the same.
		if jobs, err := tx.ClaimLimitedJobs(ctx, picked); err != nil || len(jobs) > 0 {
			return jobs, err
		}
	}
	jobs, err := tx.ClaimLimitedJobs(ctx, claim)
	if len(jobs) > 0 && int64(len(jobs)) < claim.MaxRows {
		t.depths.LoadOrStore(claim.Name, min(claim.MaxRows/int64(len(jobs))*2, maxDepth))
	}
	return jobs, err
}

// pick looks at depth jobs for each that it wants, and notes how many the next should look at.
func (t tables) pick(ctx context.Context, tx *conn.Tx, claim pggen.ClaimLimitedJobsParams, depth int64) (ids []string, _ error) {
	rows, err := tx.PickJobs(ctx, pggen.PickJobsParams{
		Name: claim.Name, Policy: claim.Policy, GroupLimit: claim.GroupLimit, Tiers: claim.Tiers, IgnoreGroups: claim.IgnoreGroups,
		IgnoreStartAfter: claim.IgnoreStartAfter, MinPriority: claim.MinPriority, MaxPriority: claim.MaxPriority, Now: claim.Now,
		Depth: min(depth*claim.MaxRows, maxDepth), MaxRows: claim.MaxRows,
	})
	var last int64
	for _, row := range rows {
		ids, last = append(ids, row.ID), row.Position
	}
	if found := int64(len(ids)); last == found && (found == claim.MaxRows || found == 0) {
		t.depths.Delete(claim.Name)
	} else if found == claim.MaxRows {
		t.depths.Store(claim.Name, last/found*5/4+1)
	} else {
		t.depths.Store(claim.Name, min(2*depth, maxDepth))
	}
	return ids, err
}
