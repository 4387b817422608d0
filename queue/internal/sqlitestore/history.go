package sqlitestore

// addition (file): History

import (
	"context"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/feature/history"
	"github.com/liteboss/liteboss/internal/store"
)

var _ history.Tables = tables{}

func (t tables) AddRuns(ctx context.Context, name string, all []history.Run, keep int) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		for alike := range runs(all, func(a, b history.Run) bool { return a.End == b.End }) {
			end := alike[0].End
			added, err := tx.AddRuns(ctx, sqlitegen.AddRunsParams{
				Name: name, Ids: jsonList(column.Mapped(alike, func(run history.Run) string { return run.ID })),
				Outcome: string(end.Outcome), StartedOn: end.StartedOn.UnixMicro(), Now: tx.Now, Instance: end.Instance, HasOutput: end.HasOutput,
			})
			for _, run := range added {
				if err == nil && run.Number > int64(keep) {
					err = tx.TrimRuns(ctx, sqlitegen.TrimRunsParams{Seq: run.Seq, Number: run.Number - int64(keep)})
				}
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// DropRuns and SweepRuns have nothing to do: a trigger deletes a job's history with the job.
func (tables) DropRuns(context.Context, string, []string) error { return nil }

func (tables) SweepRuns(context.Context) error { return nil }

func (t tables) GetRuns(ctx context.Context, job *store.Job, keep int, after int64, limit int) ([]store.Run, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.GetRunsRow, error) {
		return tx.GetRuns(ctx, sqlitegen.GetRunsParams{Name: job.Name, ID: job.ID, Keep: int64(keep), After: after, MaxRows: int64(limit)})
	})
	return column.Mapped(rows, func(row *sqlitegen.GetRunsRow) store.Run {
		return store.Run{
			Number: row.Number, RetryCount: int(row.RetryCount), Outcome: store.Outcome(row.Outcome), StartedOn: instant(row.StartedOn), EndedOn: instant(row.EndedOn),
			Output: bytesOf(row.Output), Instance: row.Instance,
		}
	}), err
}
