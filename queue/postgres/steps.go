package postgres

// addition (file): Steps

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/feature/step"
	"github.com/liteboss/liteboss/internal/store"
)

var _ step.Tables = tables{}

func (t tables) MergeWrites(ctx context.Context, key step.WriteKey, w *step.Write, run func(context.Context, store.Store, []*step.Write) error) error {
	if !t.merges(w.Size() <= maxMergedBytes) {
		return run(ctx, t, []*step.Write{w})
	}
	_, err := t.merge.steps.Do(ctx, key, w, func(ctx context.Context, writes []*step.Write) ([]struct{}, error) {
		return make([]struct{}, len(writes)), run(ctx, t, writes)
	})
	return err
}

type putRecord struct {
	step.Key
	Attempt   *int64    `json:"attempt,omitempty"`
	ClaimedOn string    `json:"claimed_on"`
	Number    int       `json:"number"`
	Kind      step.Kind `json:"kind"`
	StartedOn string    `json:"started_on"`
	DueOn     string    `json:"due_on,omitempty"`
	EndedOn   string    `json:"ended_on,omitempty"`
	Children  int       `json:"children"`
	Dropped   int       `json:"dropped"`
	Sealed    bool      `json:"sealed"`
	Output    string    `json:"output,omitempty"`
}

func literalOr(at time.Time, ifZero string) string {
	if at.IsZero() {
		return ifZero
	}
	return value.At(at).Literal()
}

func (t tables) PutRecords(ctx context.Context, name string, puts []step.Put) ([]bool, error) {
	stored := make(map[step.Key]bool, len(puts))
	records := column.Mapped(puts, func(p step.Put) putRecord {
		stored[p.Key] = false
		return putRecord{
			Key: p.Key, Attempt: p.Claim.Attempt, ClaimedOn: literalOr(p.Claim.ClaimedOn, "infinity"), Number: p.Number, Kind: p.Kind,
			StartedOn: value.At(p.StartedOn).Literal(), DueOn: literalOr(p.DueOn, ""), EndedOn: literalOr(p.EndedOn, ""),
			Children: p.Children, Dropped: p.Dropped, Sealed: p.Sealed, Output: string(p.Output),
		}
	})
	if len(stored) < len(puts) {
		return nil, conn.ErrApart // two claims of one job have been merged, and the result would not say which passed
	}
	slices.SortFunc(records, func(a, b putRecord) int { return strings.Compare(a.ID, b.ID) }) // the order in which jobs are locked
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.PutRecordsRow, error) {
		if err := requireLaterTables(ctx, tx); err != nil {
			return nil, err
		}
		return tx.PutRecords(ctx, pggen.PutRecordsParams{Name: name, Records: jsonOf(records)})
	})
	for _, row := range rows {
		stored[step.Key{ID: row.JobID, Scope: step.Scope(row.Scope), Step: row.Step}] = true
	}
	return column.Mapped(puts, func(p step.Put) bool { return stored[p.Key] }), err
}

func toRecord(r *pggen.PgbossLitebossStep) *step.Record {
	record := &step.Record{
		Key: step.Key{ID: r.JobID, Scope: step.Scope(r.Scope), Step: r.Step}, Number: int(r.Number), Kind: step.Kind(r.Kind),
		StartedOn: r.StartedOn.Time, DueOn: r.DueOn.Time, EndedOn: r.EndedOn.Time,
		Counts: step.CountsOf(r.Children, r.Completed, r.Failed, r.Cancelled, r.Dropped), Sealed: r.Sealed,
	}
	if r.Output != nil {
		record.Output = []byte(*r.Output)
	}
	return record
}

func (t tables) GetRecords(ctx context.Context, name string, keys []step.Key) (map[step.Key]*step.Record, error) {
	rows, err := run(ctx, t, paced("records", len(keys), func(ctx context.Context, tx *conn.Tx) ([]*pggen.PgbossLitebossStep, error) {
		if later, err := readsLaterTables(ctx, tx); !later {
			return nil, err
		}
		return tx.GetRecords(ctx, pggen.GetRecordsParams{Name: name, Keys: jsonOf(keys)})
	}))
	return step.ByKey(column.Mapped(rows, toRecord)), err
}

func (t tables) FirstScopes(ctx context.Context, name string, ids []string) ([]step.Key, error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.FirstScopesRow, error) {
		return tx.FirstScopes(ctx, pggen.FirstScopesParams{Name: name, Ids: value.List(ids)})
	})
	return column.Mapped(rows, func(row *pggen.FirstScopesRow) step.Key { return step.Key{ID: row.JobID, Scope: step.Scope(row.Scope)} }), err
}

func (t tables) ListSteps(ctx context.Context, job store.JobRef, after, limit, maxBytes int) ([]*step.Record, error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.ListStepsRow, error) {
		if later, err := readsLaterTables(ctx, tx); !later {
			return nil, cmp.Or(err, lacksAdditions(tx))
		}
		return tx.ListSteps(ctx, pggen.ListStepsParams{Name: job.Name, JobID: job.ID, After: int64(after), MaxRows: int64(limit), MaxBytes: int64(maxBytes)})
	})
	return column.Mapped(rows, func(r *pggen.ListStepsRow) *step.Record {
		record := toRecord(&pggen.PgbossLitebossStep{
			JobID: job.ID, Scope: int64(step.OfStep), Step: r.Step, Number: r.Number, Kind: r.Kind, StartedOn: r.StartedOn, DueOn: r.DueOn, EndedOn: r.EndedOn,
			Children: r.Children, Completed: r.Completed, Failed: r.Failed, Cancelled: r.Cancelled, Dropped: r.Dropped, Sealed: r.Sealed, Output: column.OrNull(r.Output),
		})
		record.Cut = r.Size > int64(maxBytes)
		return record
	}), err
}

func (t tables) DeleteRecords(ctx context.Context, name string, ids []string, first, last step.Scope) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.DeleteRecords(ctx, pggen.DeleteRecordsParams{Name: name, Ids: value.List(ids), FirstScope: int64(first), LastScope: int64(last)})
	})
}

func (t tables) RecordedJobs(ctx context.Context, after store.JobRef, limit int) (jobs []step.Recorded, _ error) {
	err := t.withLaterTables(ctx, func(ctx context.Context, tx *conn.Tx) (err error) {
		jobs, err = step.RecordedOf(tx.RecordedJobs(ctx, pggen.RecordedJobsParams{AfterName: after.Name, AfterID: after.ID, MaxRows: int64(limit)}))
		return err
	})
	return jobs, err
}

func (t tables) DeleteStaleRecords(ctx context.Context, name string, ids []string) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.DeleteStaleRecords(ctx, pggen.DeleteStaleRecordsParams{Name: name, Ids: value.List(ids)})
	})
}

func (t tables) UsesOfSteps(ctx context.Context, name string) (step.Uses, error) {
	row, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) (*pggen.UsesOfStepsRow, error) {
		return tx.UsesOfSteps(ctx, name)
	})
	return step.Uses(column.OrZero(row)), err
}

func (t tables) WakeJobs(ctx context.Context, name string, ids []string) error {
	return t.on.Transact(ctx, func(ctx context.Context, tx *conn.Tx) error {
		if woken, err := tx.WakeJobs(ctx, pggen.WakeJobsParams{Name: name, Ids: value.List(ids), Now: tx.Now}); woken == 0 {
			return err
		}
		tx.Wake(name)
		return step.NotifyIfSet(ctx, t.in(tx), name, tx.Notify)
	})
}

func (t tables) UnsuspendedJobsByKey(ctx context.Context, name, key string) ([]string, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]string, error) {
		return tx.UnsuspendedJobsByKey(ctx, pggen.UnsuspendedJobsByKeyParams{Name: name, SingletonKey: key})
	})
}
