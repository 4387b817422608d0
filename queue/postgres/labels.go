package postgres

// addition (file): Labels

import (
	"context"
	"maps"
	"slices"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/feature/label"
	"github.com/liteboss/liteboss/internal/store"
)

var _ label.Tables = tables{}

func (t tables) GetLabels(ctx context.Context, name string, ids []string) (map[string]store.Labels, error) {
	return ifAdded(ctx, t, paced("labels", len(ids), func(ctx context.Context, tx *conn.Tx) (map[string]store.Labels, error) {
		return label.ByID(tx.GetLabels(ctx, pggen.GetLabelsParams{Ids: value.List(ids), Name: name}))
	}))
}

func (t tables) PutLabels(ctx context.Context, name string, labels map[string]store.Labels) error {
	return t.on.Transact(ctx, func(ctx context.Context, tx *conn.Tx) error {
		if err := tx.DeleteLabels(ctx, pggen.DeleteLabelsParams{Name: name, Ids: value.List(slices.Collect(maps.Keys(labels)))}); err != nil {
			return err
		}
		tx.Wake(name)
		return tx.AddLabels(ctx, pggen.AddLabelsParams{Name: name, Labels: jsonOf(labels)})
	})
}

// UnlistLabels has nothing to do: a claim by label reads the jobs' own state.
func (tables) UnlistLabels(context.Context, string, []string) error { return nil }

func (t tables) DropLabels(ctx context.Context, name string, ids []string) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		if ids == nil {
			return tx.DeleteLabelsOfMissingJobs(ctx, pggen.DeleteLabelsOfMissingJobsParams{Name: name, After: nil, Edge: store.MaxID})
		}
		return tx.DeleteLabels(ctx, pggen.DeleteLabelsParams{Name: name, Ids: value.List(ids)})
	})
}

func (t tables) HasLabels(ctx context.Context, name string) (bool, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (bool, error) { return tx.HasLabels(ctx, name) })
}

// claimLabelled lists the first jobs with the labels, and claims among those. It lists more while a policy, a group or
// other fetches leave the batch short.
func claimLabelled(
	ctx context.Context, tx *conn.Tx, labels store.Labels, claim pggen.ClaimLimitedJobsParams, run claimer,
) (jobs []*pggen.PgbossJob, _ error) {
	for wanted := claim.MaxRows + 8; ; wanted *= 8 {
		ids, err := nextLabelledJobs(ctx, tx, labels, claim, wanted)
		if err != nil || len(ids) == 0 {
			return jobs, err
		}
		claim.Every, claim.Ids = false, value.List(ids)
		claimed, err := run(ctx, claim)
		jobs, claim.MaxRows = append(jobs, claimed...), claim.MaxRows-int64(len(claimed))
		if err != nil || claim.MaxRows == 0 || int64(len(ids)) < wanted {
			return jobs, err
		}
	}
}

// nextLabelledJobs looks ever further along the queue, until it is cheaper to start from a label. The planner cannot choose
// between the two, since its statistics are stale whenever a backlog is new.
func nextLabelledJobs(ctx context.Context, tx *conn.Tx, labels store.Labels, c pggen.ClaimLimitedJobsParams, wanted int64) ([]string, error) {
	list := jsonOf(labels)
	for depth := 8 * wanted; ; depth *= 8 {
		ids, err := tx.NextLabelledJobs(ctx, pggen.NextLabelledJobsParams{
			Name: c.Name, IgnoreStartAfter: c.IgnoreStartAfter, MinPriority: c.MinPriority, MaxPriority: c.MaxPriority, Now: c.Now,
			Labels: list, Depth: depth, MaxRows: wanted,
		})
		if err != nil || int64(len(ids)) == wanted {
			return ids, err
		}
		ahead, err := tx.CountAhead(ctx, pggen.CountAheadParams{
			Name: c.Name, IgnoreStartAfter: c.IgnoreStartAfter, MinPriority: c.MinPriority, MaxPriority: c.MaxPriority, Now: c.Now, Depth: depth,
		})
		if err != nil || ahead < depth {
			return ids, err
		}
		rarest, err := tx.RarestLabel(ctx, pggen.RarestLabelParams{Name: c.Name, Enough: 8 * depth, Labels: list})
		if err != nil {
			return nil, err
		}
		if rarest.Jobs < 8*depth {
			return tx.NextJobsOfLabel(ctx, pggen.NextJobsOfLabelParams{
				Name: c.Name, IgnoreStartAfter: c.IgnoreStartAfter, MinPriority: c.MinPriority, MaxPriority: c.MaxPriority, Now: c.Now,
				Labels: list, Label: rarest.Label, Value: labels[rarest.Label], MaxRows: wanted,
			})
		}
	}
}

func findLabelledJobs(ctx context.Context, tx *conn.Tx, labels store.Labels, p pggen.FindJobsParams) ([]*pggen.PgbossJob, error) {
	key := slices.Min(slices.Collect(maps.Keys(labels)))
	return tx.FindLabelledJobs(ctx, pggen.FindLabelledJobsParams{
		Label: key, Value: labels[key], Labels: jsonOf(labels),
		Name: p.Name, ID: p.ID, SingletonKey: p.SingletonKey, Data: p.Data, Queued: p.Queued, States: p.States,
		AfterID: p.AfterID, AfterCreatedOn: p.AfterCreatedOn, MaxRows: p.MaxRows,
	})
}

func (t tables) SomeLabelledJobs(ctx context.Context, name, label string, value *string, limit int) ([]string, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]string, error) {
		return tx.SomeLabelledJobs(ctx, pggen.SomeLabelledJobsParams{Name: name, Label: label, Value: value, MaxRows: int64(limit)})
	})
}
