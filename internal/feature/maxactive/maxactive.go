// Package maxactive is QueueOptions.MaxActive: the most jobs of a queue that may run at once.
package maxactive

// addition (package): MaxActive

import (
	"context"

	"github.com/liteboss/liteboss/internal/store"
)

// Tables are the feature's queries.
type Tables interface {
	// CountRunning counts the active jobs. If the queue may have parked jobs, which are active but not running, it
	// leaves those out.
	CountRunning(ctx context.Context, name string, parked bool) (int, error)
}

// Feature returns the feature.
func Feature() store.Feature {
	return store.Feature{Applies: func(c store.Controls) bool { return c.MaxActive > 0 }, AdmitClaim: admit, Binding: binding}
}

// admit limits a claim to the free slots. It counts the active jobs, and keeps no counter, so that no slot can leak.
func admit(ctx context.Context, step *store.Step, claim *store.Claim) error {
	if err := step.TakeTurn(ctx, store.FetchTurn); err != nil {
		return err
	}
	running, err := store.TablesOf[Tables](step.Tx).CountRunning(ctx, step.Name, step.Parked)
	claim.Limit = min(claim.Limit, max(step.MaxActive-running, 0))
	return err
}

func binding(ctx context.Context, db store.Store, name string, c store.Controls, s *store.Sample) (string, error) {
	if s.Ready == 0 || s.Active < c.MaxActive {
		return "", nil
	}
	if running, err := store.TablesOf[Tables](db).CountRunning(ctx, name, c.Parked); running < c.MaxActive {
		return "", err
	}
	return "maxActive", nil
}
