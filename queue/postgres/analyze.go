package postgres

// engine (file): a planner that takes a queue for empty finds a job by reading the whole queue, and the additions look up each job that they follow.

import (
	"context"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/store"
)

const (
	// smallBacklog is how many jobs are cheap to read, whatever the plan.
	smallBacklog = 1000
	// tolerableError is the factor by which the planner may underrate a backlog.
	tolerableError = 10
)

// AnalyzeBacklog does not wait for autovacuum, which by default acts only once a tenth of the table has changed.
// A queue with no features is left as pg-boss leaves it.
func (t tables) AnalyzeBacklog(ctx context.Context, name string, queued int) error {
	if queued <= smallBacklog {
		return nil
	}
	if controls, err := store.ControlsOf(ctx, t, name); !controls.Featured {
		return err
	}
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		underrated, err := tx.IsBacklogUnderrated(ctx, pggen.IsBacklogUnderratedParams{
			Schema: tx.Schema().Name(), Name: name, FewestBelieved: int64(queued / tolerableError),
		})
		if !underrated {
			return err
		}
		return tx.Exec(ctx, "ANALYZE (SKIP_LOCKED) pgboss."+store.CommonTable)
	})
}
