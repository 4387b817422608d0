package sqlitestore

// addition (file): Eager, History

import (
	"context"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

// logClaim is the log's part in the claim of a plain queue's jobs.
func (t tables) logClaim(ctx context.Context, tx *conn.Tx, request *store.FetchRequest, rows candidates) error {
	if request.Claimant.Instance == "" || len(rows) == 0 {
		return nil
	}
	ids := column.Mapped(rows, func(row *sqlitegen.NextJobsRow) string { return row.LitebossJob.ID })
	return t.on(tx).LogClaim(ctx, store.LoggedClaim{Name: request.Name, StartedOn: instant(tx.Now), IDs: ids, Claimant: request.Claimant})
}

func (t tables) LogClaim(ctx context.Context, claim store.LoggedClaim) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.LogClaim(ctx, sqlitegen.LogClaimParams{
			Name: claim.Name, StartedOn: claim.StartedOn.UnixMicro(), FirstID: claim.IDs[0], JobIds: claim.JobIDs(), Instance: claim.Instance, Tied: claim.Tied,
		})
	})
}

func loggedClaims[Row ~struct {
	Name             string
	StartedOn        int64
	Instance, JobIds string //nolint:revive // sqlc's name
}](rows []*Row, err error) ([]store.LoggedClaim, error) {
	return column.Mapped(rows, func(row *Row) store.LoggedClaim {
		r := sqlitegen.GetClaimsAtRow(*row)
		return store.ReadLoggedClaim(r.Name, instant(r.StartedOn), r.Instance, r.JobIds)
	}), err
}

func (t tables) GetClaimsAt(ctx context.Context, name string, startedOn time.Time) ([]store.LoggedClaim, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]store.LoggedClaim, error) {
		return loggedClaims(tx.GetClaimsAt(ctx, sqlitegen.GetClaimsAtParams{Name: name, StartedOn: startedOn.UnixMicro()}))
	})
}

func (t tables) GetTiedClaims(ctx context.Context, instance string) ([]store.LoggedClaim, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]store.LoggedClaim, error) {
		return loggedClaims(tx.GetTiedClaims(ctx, instance))
	})
}

func (t tables) PruneClaimsOfQueue(ctx context.Context, name string) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error { return tx.PruneClaimsOfQueue(ctx, name) })
}

func (t tables) PruneClaimsOfInstance(ctx context.Context, instance string) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error { return tx.PruneClaimsOfInstance(ctx, instance) })
}

func (t tables) EnlistEager(ctx context.Context, instance string) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error { return tx.EnlistEager(ctx, instance) })
}

func (t tables) DelistEager(ctx context.Context, instance string) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return store.InOrder(ctx, instance, tx.DeleteTiedClaims, tx.DelistEager)
	})
}

func (t tables) GetEagerInstances(ctx context.Context) ([]store.EagerInstance, error) {
	instances, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]store.EagerInstance, error) {
		return store.EagerInstancesOf(tx.GetEagerInstances(ctx, tx.Now))
	})
	return instances, needingLaterTables(err)
}
