package sqlitestore

import (
	"context"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) InsertDependencies(ctx context.Context, dependencies []store.Dependency) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		for _, d := range dependencies {
			if err := tx.InsertDependency(ctx, sqlitegen.InsertDependencyParams{
				ChildName: d.Child.Name, ChildID: d.Child.ID, ParentName: d.Parent.Name, ParentID: d.Parent.ID,
			}); err != nil {
				return err
			}
		}
		return nil
	})
}

func (t tables) GetDependencies(ctx context.Context, child, after store.JobRef, limit int) ([]store.JobRef, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]store.JobRef, error) {
		rows, err := tx.GetDependencies(ctx, sqlitegen.GetDependenciesParams{
			Name: child.Name, ID: child.ID, AfterName: after.Name, AfterID: after.ID, MaxRows: int64(limit),
		})
		return column.Mapped(rows, func(row *sqlitegen.GetDependenciesRow) store.JobRef { return store.JobRef(*row) }), err
	})
}

func (t tables) GetDependents(ctx context.Context, parent, after store.JobRef, limit int) ([]store.JobRef, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]store.JobRef, error) {
		rows, err := tx.GetDependents(ctx, sqlitegen.GetDependentsParams{
			Name: parent.Name, ID: parent.ID, AfterName: after.Name, AfterID: after.ID, MaxRows: int64(limit),
		})
		return column.Mapped(rows, func(row *sqlitegen.GetDependentsRow) store.JobRef { return store.JobRef(*row) }), err
	})
}

func (t tables) ResolveFlows(ctx context.Context, names []string, limit int) (int, error) {
	return write(ctx, t, func(ctx context.Context, tx *conn.Tx) (int, error) {
		parents, err := tx.CompletedParents(ctx, sqlitegen.CompletedParentsParams{Names: jsonList(names), MaxRows: int64(limit)})
		if err != nil || len(parents) == 0 {
			return 0, err
		}
		seqs := jsonList(parents)
		children, err := tx.ChildrenOfParents(ctx, seqs)
		if err != nil {
			return 0, err
		}
		for _, child := range children {
			tx.Wake(child.ChildName)
			if err := tx.UnblockChild(ctx, sqlitegen.UnblockChildParams{
				Name: child.ChildName, ID: child.ChildID, Parents: child.Parents, Now: tx.Now,
			}); err != nil {
				return 0, err
			}
		}
		return len(parents), tx.ClearBlocking(ctx, seqs)
	})
}

func (t tables) SweepDependencies(ctx context.Context, name string, side store.Side, after string) (string, error) {
	return write(ctx, t, func(ctx context.Context, tx *conn.Tx) (string, error) {
		if side == store.ParentSide {
			cursor, edge, err := store.BatchEdge(tx.ParentBatchEdge(ctx, sqlitegen.ParentBatchEdgeParams{
				Name: name, After: after, Skipped: sweepBatch - 1,
			}))
			if err != nil {
				return "", err
			}
			return cursor, tx.DeleteDependenciesOfMissingParents(ctx, sqlitegen.DeleteDependenciesOfMissingParentsParams{
				Name: name, After: after, Edge: edge,
			})
		}
		cursor, edge, err := store.BatchEdge(tx.ChildBatchEdge(ctx, sqlitegen.ChildBatchEdgeParams{
			Name: name, After: after, Skipped: sweepBatch - 1,
		}))
		if err != nil {
			return "", err
		}
		return cursor, tx.DeleteDependenciesOfMissingChildren(ctx, sqlitegen.DeleteDependenciesOfMissingChildrenParams{
			Name: name, After: after, Edge: edge,
		})
	})
}
