package sqlitestore

// addition (file): Labels

import (
	"context"
	"database/sql"
	"maps"
	"math"
	"slices"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/feature/label"
	"github.com/liteboss/liteboss/internal/store"
)

var _ label.Tables = tables{}

func (t tables) GetLabels(ctx context.Context, name string, ids []string) (map[string]store.Labels, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (map[string]store.Labels, error) {
		return label.ByID(tx.GetLabels(ctx, sqlitegen.GetLabelsParams{Name: name, Ids: jsonList(ids)}))
	})
}

func (t tables) PutLabels(ctx context.Context, name string, labels map[string]store.Labels) error {
	ids := slices.Sorted(maps.Keys(labels))
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		err := tx.DeleteLabels(ctx, sqlitegen.DeleteLabelsParams{Name: name, Ids: jsonList(ids)})
		for _, id := range ids {
			if err == nil && len(labels[id]) > 0 {
				err = tx.AddLabels(ctx, sqlitegen.AddLabelsParams{Labels: jsonObject(labels[id]), Name: name, ID: id})
			}
		}
		tx.Wake(name)
		return err
	})
}

func (t tables) UnlistLabels(ctx context.Context, name string, ids []string) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.UnlistLabels(ctx, sqlitegen.UnlistLabelsParams{Name: name, Ids: jsonList(ids)})
	})
}

// DropLabels has nothing to do: a trigger deletes a job's labels with the job.
func (tables) DropLabels(context.Context, string, []string) error { return nil }

func (t tables) HasLabels(ctx context.Context, name string) (bool, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (bool, error) { return tx.HasLabels(ctx, name) })
}

type labelParams = struct{ Name, Label, Value string }

// rarest returns the label whose index has the fewest jobs to read.
func rarest[Params ~labelParams](
	ctx context.Context, name string, labels store.Labels, count func(context.Context, Params) (int64, error),
) (best string, _ error) {
	fewest := int64(math.MaxInt64)
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		if len(labels) == 1 {
			return key, nil
		}
		jobs, err := count(ctx, Params(labelParams{Name: name, Label: key, Value: labels[key]}))
		if err != nil {
			return "", err
		}
		if jobs < fewest {
			best, fewest = key, jobs
		}
	}
	return best, nil
}

func startLabelledWalk(ctx context.Context, tx *conn.Tx, labels store.Labels, p sqlitegen.WalkJobsParams) (*sql.Rows, error) {
	key, err := rarest(ctx, p.Name, labels, tx.CountQueuedByLabel)
	if err != nil {
		return nil, err
	}
	others := maps.Clone(labels)
	delete(others, key)
	return conn.Cursor(tx, func(q *sqlitegen.Queries) ([]*sqlitegen.WalkLabelledJobsRow, error) {
		return q.WalkLabelledJobs(ctx, sqlitegen.WalkLabelledJobsParams{
			Label: key, Value: labels[key], OtherLabels: jsonObject(others),
			Name: p.Name, Deferred: p.Deferred, Policy: p.Policy, Due: p.Due, MaxRows: p.MaxRows,
			MinPriority: p.MinPriority, MaxPriority: p.MaxPriority, IgnoreKeys: p.IgnoreKeys, IgnoreGroups: p.IgnoreGroups,
			Tiered: p.Tiered, LocalTiers: p.LocalTiers, FullTiers: p.FullTiers, SkipPrefixes: p.SkipPrefixes,
		})
	})
}

func findLabelledJobs(ctx context.Context, tx *conn.Tx, s *store.JobSearch, p sqlitegen.FindJobsParams) ([]*store.Job, error) {
	key, err := rarest(ctx, p.Name, s.Labels, tx.CountByLabel)
	if err != nil {
		return nil, err
	}
	rows, err := tx.FindLabelledJobs(ctx, sqlitegen.FindLabelledJobsParams{
		Label: key, Value: s.Labels[key], Labels: jsonObject(s.Labels), ID: column.OrNull(s.ID),
		Name: p.Name, SingletonKey: p.SingletonKey, Queued: p.Queued, States: p.States,
		AfterCreatedOn: p.AfterCreatedOn, AfterID: p.AfterID, MaxRows: p.MaxRows,
	})
	return toJobs(rows), err
}

func (t tables) SomeLabelledJobs(ctx context.Context, name, label string, value *string, limit int) ([]string, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]string, error) {
		return tx.SomeLabelledJobs(ctx, sqlitegen.SomeLabelledJobsParams{Name: name, Label: label, Value: value, MaxRows: int64(limit)})
	})
}
