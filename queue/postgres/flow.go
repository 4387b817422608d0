package postgres

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) InsertDependencies(ctx context.Context, dependencies []store.Dependency) error {
	records := jsonOf(column.Mapped(dependencies, func(d store.Dependency) map[string]string {
		return map[string]string{"child_name": d.Child.Name, "child_id": d.Child.ID, "parent_name": d.Parent.Name, "parent_id": d.Parent.ID}
	}))
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error { return tx.InsertDependencies(ctx, records) })
}

// pg-boss: plans.js getDependencies, getDependents
func relativesOf(job, after store.JobRef, limit int) pggen.GetDependenciesParams {
	return pggen.GetDependenciesParams{
		Name: job.Name, ID: job.ID, AfterName: after.Name, AfterID: cmp.Or(after.ID, uuid.Nil.String()), MaxRows: int64(limit),
	}
}

func (t tables) GetDependencies(ctx context.Context, child, after store.JobRef, limit int) ([]store.JobRef, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]store.JobRef, error) {
		return store.Refs(tx.GetDependencies(ctx, relativesOf(child, after, limit)))
	})
}

func (t tables) GetDependents(ctx context.Context, parent, after store.JobRef, limit int) ([]store.JobRef, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]store.JobRef, error) {
		return store.Refs(tx.GetDependents(ctx, pggen.GetDependentsParams(relativesOf(parent, after, limit))))
	})
}

func (t tables) ResolveFlows(ctx context.Context, names []string, limit int) (int, error) {
	return transact(ctx, t, func(ctx context.Context, tx *conn.Tx) (int, error) {
		parents, err := store.Refs(tx.CompletedParents(ctx, pggen.CompletedParentsParams{Names: value.List(names), MaxRows: int64(limit)}))
		if err != nil {
			return 0, err
		}
		return len(parents), store.EachQueue(parents, func(name string, ids []string) error {
			childQueues, err := tx.UnblockChildren(ctx, pggen.UnblockChildrenParams{Now: tx.Now, ParentName: name, ParentIds: value.List(ids)})
			if err != nil {
				return err
			}
			for _, childQueue := range childQueues {
				tx.Wake(childQueue)
			}
			return tx.ClearBlocking(ctx, pggen.ClearBlockingParams{Name: name, Ids: value.List(ids)})
		})
	})
}

func (t tables) SweepDependencies(ctx context.Context, name string, side store.Side, after string) (string, error) {
	return transact(ctx, t, func(ctx context.Context, tx *conn.Tx) (string, error) {
		if err := lockTables(ctx, tx, "cleanupDependencies", name); err != nil {
			return "", err
		}
		after := column.OrNull(after)
		if side == store.ParentSide {
			cursor, edge, err := store.BatchEdge(tx.ParentBatchEdge(ctx, pggen.ParentBatchEdgeParams{
				Name: name, After: after, Skipped: sweepBatch - 1,
			}))
			if err != nil {
				return "", err
			}
			return cursor, tx.DeleteDependenciesOfMissingParents(ctx, pggen.DeleteDependenciesOfMissingParentsParams{
				Name: name, After: after, Edge: edge,
			})
		}
		cursor, edge, err := store.BatchEdge(tx.ChildBatchEdge(ctx, pggen.ChildBatchEdgeParams{Name: name, After: after, Skipped: sweepBatch - 1}))
		if err != nil {
			return "", err
		}
		return cursor, tx.DeleteDependenciesOfMissingChildren(ctx, pggen.DeleteDependenciesOfMissingChildrenParams{
			Name: name, After: after, Edge: edge,
		})
	})
}
