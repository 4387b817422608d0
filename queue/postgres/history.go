package postgres

// addition (file): History

import (
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/feature/history"
	"github.com/liteboss/liteboss/internal/store"
)

var _ history.Tables = tables{}

type runRecord struct {
	ID        string        `json:"id"`
	Outcome   store.Outcome `json:"outcome"`
	StartedOn string        `json:"started_on"`
	Instance  string        `json:"instance"`
	HasOutput bool          `json:"has_output"`
}

func (t tables) AddRuns(ctx context.Context, name string, runs []history.Run, keep int) error {
	records := jsonOf(column.Mapped(runs, func(run history.Run) runRecord {
		return runRecord{run.ID, run.Outcome, value.At(run.StartedOn).Literal(), run.Instance, run.HasOutput}
	}))
	return t.on.Transact(ctx, func(ctx context.Context, tx *conn.Tx) error {
		added, err := tx.AddRuns(ctx, pggen.AddRunsParams{Name: name, Runs: records, Now: tx.Now})
		excess := map[string]int64{}
		for _, run := range added {
			if run.Number > int64(keep) {
				excess[run.JobID] = run.Number - int64(keep)
			}
		}
		if len(excess) == 0 {
			return err
		}
		return tx.TrimRuns(ctx, pggen.TrimRunsParams{Name: name, Ids: value.List(slices.Collect(maps.Keys(excess))), Numbers: value.JSON(jsonOf(excess))})
	})
}

func (t tables) DropRuns(ctx context.Context, name string, ids []string) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.DeleteRuns(ctx, pggen.DeleteRunsParams{Name: name, Every: ids == nil, Ids: value.List(ids)})
	})
}

func (t tables) SweepRuns(ctx context.Context) error {
	for last := (&pggen.SweepRunsRow{ID: uuid.Nil.String()}); last != nil; {
		after := *last
		last = nil
		if err := t.withLaterTables(ctx, func(ctx context.Context, tx *conn.Tx) error {
			row, err := tx.SweepRuns(ctx, pggen.SweepRunsParams{AfterName: after.Name, AfterID: after.ID, MaxRows: sweepBatch})
			more, err := column.Found(err)
			if more {
				last = row
			}
			return err
		}); err != nil {
			return err
		}
	}
	return nil
}

func (t tables) GetRuns(ctx context.Context, job *store.Job, keep int, after int64, limit int) ([]store.Run, error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.GetRunsRow, error) {
		return tx.GetRuns(ctx, pggen.GetRunsParams{Name: job.Name, ID: job.ID, Keep: int64(keep), After: after, MaxRows: int64(limit)})
	})
	return column.Mapped(rows, func(row *pggen.GetRunsRow) store.Run {
		return store.Run{
			Number: row.Number, RetryCount: int(row.RetryCount), Outcome: store.Outcome(row.Outcome), StartedOn: row.StartedOn.Time, EndedOn: row.EndedOn.Time,
			Output: row.Output, Instance: row.Instance,
		}
	}), err
}
