package postgres

// addition (file): Eager, History

import (
	"context"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) LogClaim(ctx context.Context, claim store.LoggedClaim) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.Kept().LogClaim(ctx, pggen.LogClaimParams{
			Name: claim.Name, StartedOn: value.At(claim.StartedOn), FirstID: claim.IDs[0], JobIds: claim.JobIDs(), Instance: claim.Instance, Tied: claim.Tied,
		})
	})
}

func loggedClaims[Row ~struct {
	Name             string
	StartedOn        value.Time
	Instance, JobIds string //nolint:revive // sqlc's name
}](rows []*Row, err error) ([]store.LoggedClaim, error) {
	return column.Mapped(rows, func(row *Row) store.LoggedClaim {
		r := pggen.GetClaimsAtRow(*row)
		return store.ReadLoggedClaim(r.Name, r.StartedOn.Time, r.Instance, r.JobIds)
	}), err
}

func (t tables) GetClaimsAt(ctx context.Context, name string, startedOn time.Time) ([]store.LoggedClaim, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]store.LoggedClaim, error) {
		return loggedClaims(tx.GetClaimsAt(ctx, pggen.GetClaimsAtParams{Name: name, StartedOn: value.At(startedOn)}))
	})
}

func (t tables) GetTiedClaims(ctx context.Context, instance string) ([]store.LoggedClaim, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]store.LoggedClaim, error) {
		return loggedClaims(tx.GetTiedClaims(ctx, instance))
	})
}

func (t tables) PruneClaimsOfQueue(ctx context.Context, name string) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error { return tx.PruneClaimsOfQueue(ctx, name) })
}

func (t tables) PruneClaimsOfInstance(ctx context.Context, instance string) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error { return tx.PruneClaimsOfInstance(ctx, instance) })
}

func (t tables) EnlistEager(ctx context.Context, instance string) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error { return tx.EnlistEager(ctx, instance) })
}

func (t tables) DelistEager(ctx context.Context, instance string) error {
	return t.on.Transact(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return store.InOrder(ctx, instance, tx.DeleteTiedClaims, tx.DelistEager)
	})
}

func (t tables) GetEagerInstances(ctx context.Context) ([]store.EagerInstance, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]store.EagerInstance, error) {
		if err := requireLaterTables(ctx, tx); err != nil {
			return nil, err
		}
		return store.EagerInstancesOf(tx.GetEagerInstances(ctx, tx.Now))
	})
}
