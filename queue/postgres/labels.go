package postgres

import (
	"context"
	"maps"
	"slices"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/pgdb"
	"github.com/liteboss/liteboss/internal/pgvalue"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) GetLabels(ctx context.Context, name string, ids []string) (map[string]store.Labels, error) {
	return run(ctx, t, func(ctx context.Context, tx *pgdb.Tx) (map[string]store.Labels, error) {
		return store.LabelsByID(tx.GetLabels(ctx, name, pgvalue.List(ids)))
	})
}

func (c controlled) PutLabels(ctx context.Context, name string, labels map[string]store.Labels) error {
	if err := c.tx.DeleteLabels(ctx, name, pgvalue.List(slices.Collect(maps.Keys(labels)))); err != nil {
		return err
	}
	c.tx.Wake(name)
	return c.tx.AddLabels(ctx, name, jsonOf(labels))
}

func firstLabel(labels store.Labels) string { return slices.Min(slices.Collect(maps.Keys(labels))) }

// claimLabelled lists the first jobs with the labels, and claims among those. It lists more while a policy, a group or
// other fetches leave the batch short.
func claimLabelled(ctx context.Context, tx *pgdb.Tx, labels store.Labels, claim pggen.ClaimLimitedJobsParams) (jobs []*pggen.PgbossJob, _ error) {
	label := firstLabel(labels)
	list := pggen.NextLabelledJobsParams{
		Label: label, Value: labels[label], Labels: jsonOf(labels), MaxRows: claim.MaxRows + 64,
		Name: claim.Name, IgnoreStartAfter: claim.IgnoreStartAfter, MinPriority: claim.MinPriority, MaxPriority: claim.MaxPriority, Now: claim.Now,
	}
	for ; ; list.MaxRows *= 8 {
		ids, err := tx.NextLabelledJobs(ctx, list)
		if err != nil || len(ids) == 0 {
			return jobs, err
		}
		claim.Every, claim.Ids = false, pgvalue.List(ids)
		claimed, err := tx.ClaimLimitedJobs(ctx, claim)
		jobs, claim.MaxRows = append(jobs, claimed...), claim.MaxRows-int64(len(claimed))
		if err != nil || claim.MaxRows == 0 || int64(len(ids)) < list.MaxRows {
			return jobs, err
		}
	}
}

func findLabelledJobs(ctx context.Context, tx *pgdb.Tx, labels store.Labels, p pggen.FindJobsParams) ([]*pggen.PgbossJob, error) {
	label := firstLabel(labels)
	return tx.FindLabelledJobs(ctx, pggen.FindLabelledJobsParams{
		Label: label, Value: labels[label], Labels: jsonOf(labels),
		Name: p.Name, ID: p.ID, SingletonKey: p.SingletonKey, Data: p.Data, Queued: p.Queued,
		AfterID: p.AfterID, AfterCreatedOn: p.AfterCreatedOn, MaxRows: p.MaxRows,
	})
}
