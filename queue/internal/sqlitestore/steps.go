package sqlitestore

// addition (file): Steps

import (
	"context"
	"encoding/json"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/feature/step"
	"github.com/liteboss/liteboss/internal/store"
)

var _ step.Tables = tables{}

func (t tables) MergeWrites(ctx context.Context, key step.WriteKey, w *step.Write, run func(context.Context, store.Store, []*step.Write) error) error {
	share := conn.NewShare(key, w, func(ctx context.Context, tx *conn.Tx, writes []*step.Write) error { return run(ctx, t.on(tx), writes) })
	if w.Company {
		share = share.Queued()
	}
	return t.merge(ctx, share, false)
}

func (t tables) PutRecords(ctx context.Context, name string, puts []step.Put) ([]bool, error) {
	return write(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]bool, error) {
		stored := make([]bool, len(puts))
		for i, p := range puts {
			rows, err := tx.PutRecord(ctx, sqlitegen.PutRecordParams{
				Name: name, JobID: p.ID, Scope: int64(p.Scope), Step: p.Step, Attempt: p.Claim.Attempt, ClaimedOn: claimedOn(p.Claim),
				Number: int64(p.Number), Kind: string(p.Kind), StartedOn: p.StartedOn.UnixMicro(), DueOn: microsOrNull(p.DueOn), EndedOn: microsOrNull(p.EndedOn),
				Children: int64(p.Children), Dropped: int64(p.Dropped), Sealed: p.Sealed, Output: column.TextOf(p.Output),
			})
			if stored[i] = rows > 0; err != nil {
				return nil, needingLaterTables(err)
			}
		}
		return stored, nil
	})
}

func toRecord(r *sqlitegen.LitebossStep) *step.Record {
	return &step.Record{
		Key: step.Key{ID: r.JobID, Scope: step.Scope(r.Scope), Step: r.Step}, Number: int(r.Number), Kind: step.Kind(r.Kind),
		StartedOn: instant(r.StartedOn), DueOn: instantAt(r.DueOn), EndedOn: instantAt(r.EndedOn),
		Counts: step.CountsOf(r.Children, r.Completed, r.Failed, r.Cancelled, r.Dropped), Sealed: r.Sealed, Output: bytesOf(r.Output),
	}
}

func (t tables) GetRecords(ctx context.Context, name string, keys []step.Key) (map[step.Key]*step.Record, error) {
	list, _ := json.Marshal(column.Mapped(keys, func(key step.Key) [3]any { return [3]any{key.ID, key.Scope, key.Step} })) // these always encode
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.LitebossStep, error) {
		return tx.GetRecords(ctx, sqlitegen.GetRecordsParams{Name: name, Keys: string(list)})
	})
	return step.ByKey(column.Mapped(rows, toRecord)), ifLaterTables(err)
}

func (t tables) FirstScopes(ctx context.Context, name string, ids []string) ([]step.Key, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (keys []step.Key, _ error) {
		for _, id := range ids {
			scopes, err := tx.FirstScopes(ctx, sqlitegen.FirstScopesParams{Name: name, JobID: id})
			if err != nil {
				return nil, err
			}
			for _, scope := range scopes {
				keys = append(keys, step.Key{ID: id, Scope: step.Scope(scope)})
			}
		}
		return keys, nil
	})
}

func (t tables) ListSteps(ctx context.Context, job store.JobRef, after, limit, maxBytes int) ([]*step.Record, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.ListStepsRow, error) {
		return tx.ListSteps(ctx, sqlitegen.ListStepsParams{Name: job.Name, JobID: job.ID, After: int64(after), MaxRows: int64(limit), MaxBytes: int64(maxBytes)})
	})
	return column.Mapped(rows, func(r *sqlitegen.ListStepsRow) *step.Record {
		record := toRecord(&sqlitegen.LitebossStep{
			JobID: job.ID, Scope: int64(step.OfStep), Step: r.Step, Number: r.Number, Kind: r.Kind, StartedOn: r.StartedOn, DueOn: r.DueOn, EndedOn: r.EndedOn,
			Children: r.Children, Completed: r.Completed, Failed: r.Failed, Cancelled: r.Cancelled, Dropped: r.Dropped, Sealed: r.Sealed, Output: column.OrNull(r.Output),
		})
		record.Cut = r.Size > int64(maxBytes)
		return record
	}), needingLaterTables(err)
}

func (t tables) DeleteRecords(ctx context.Context, name string, ids []string, first, last step.Scope) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.DeleteRecords(ctx, sqlitegen.DeleteRecordsParams{Name: name, Ids: jsonList(ids), FirstScope: int64(first), LastScope: int64(last)})
	})
}

func (t tables) RecordedJobs(ctx context.Context, after store.JobRef, limit int) ([]step.Recorded, error) {
	jobs, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]step.Recorded, error) {
		return step.RecordedOf(tx.RecordedJobs(ctx, sqlitegen.RecordedJobsParams{AfterName: after.Name, AfterID: after.ID, MaxRows: int64(limit)}))
	})
	return jobs, ifLaterTables(err)
}

func (t tables) DeleteStaleRecords(ctx context.Context, name string, ids []string) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.DeleteStaleRecords(ctx, sqlitegen.DeleteStaleRecordsParams{Name: name, Ids: jsonList(ids)})
	})
}

func (t tables) UsesOfSteps(ctx context.Context, name string) (step.Uses, error) {
	row, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) (*sqlitegen.UsesOfStepsRow, error) {
		return tx.UsesOfSteps(ctx, name)
	})
	return step.Uses(column.OrZero(row)), err
}

func (t tables) WakeJobs(ctx context.Context, name string, ids []string) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		if woken, err := tx.WakeJobs(ctx, sqlitegen.WakeJobsParams{Name: name, Ids: jsonList(ids), Now: tx.Now}); woken == 0 {
			return err
		}
		tx.Wake(name)
		return step.NotifyIfSet(ctx, t.on(tx), name, tx.Notify)
	})
}

func (t tables) UnsuspendedJobsByKey(ctx context.Context, name, key string) ([]string, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]string, error) {
		return tx.UnsuspendedJobsByKey(ctx, sqlitegen.UnsuspendedJobsByKeyParams{Name: name, SingletonKey: key})
	})
}
