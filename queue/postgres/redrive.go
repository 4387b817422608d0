package postgres

import (
	"context"
	"slices"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/column"
	"github.com/liteboss/liteboss/internal/pgdb"
	"github.com/liteboss/liteboss/internal/pgvalue"
	"github.com/liteboss/liteboss/internal/store"
)

func selection(name string, f *store.RedriveFilter) pggen.RedriveCandidatesParams {
	return pggen.RedriveCandidatesParams{
		Name: name, Destination: column.OrNull(f.Destination), SourceName: column.OrNull(f.SourceName), Data: column.TextOf(f.Data.JSON()),
		CreatedBefore: pgvalue.AtOrNull(f.CreatedBefore), Every: f.IDs == nil, Ids: pgvalue.List(f.IDs), MaxRows: int64(f.Limit),
	}
}

func (t tables) RedriveJobs(ctx context.Context, name string, filter *store.RedriveFilter) (int, error) {
	s := selection(name, filter)
	return transact(ctx, t, func(ctx context.Context, tx *pgdb.Tx) (int, error) {
		letters, err := tx.RedriveCandidates(ctx, s)
		if err != nil || len(letters) == 0 {
			return 0, err
		}
		ids := column.Mapped(letters, func(letter *pggen.RedriveCandidatesRow) string {
			tx.Wake(letter.Destination)
			return letter.ID
		})
		copyOf := newIDs(ids)
		copies, err := tx.InsertRedrivenJobs(ctx, pggen.InsertRedrivenJobsParams{
			Name: name, Ids: pgvalue.List(ids), CopyIds: jsonOf(copyOf), Destination: s.Destination, Now: tx.Now,
		})
		if err != nil {
			return 0, err
		}
		slices.Sort(copies)
		var moved, refused []string
		var heirs []store.Heir
		for i, id := range ids {
			if _, copied := slices.BinarySearch(copies, copyOf[id]); copied {
				moved = append(moved, id)
				heirs = append(heirs, store.Heir{JobRef: store.JobRef{Name: letters[i].Destination, ID: copyOf[id]}, SourceID: id})
			} else {
				refused = append(refused, id)
			}
		}
		if err := store.Inherit(ctx, controlledIn(tx), name, heirs); err != nil {
			return 0, err
		}
		if err := tx.DeleteRedrivenJobs(ctx, name, pgvalue.List(moved)); err != nil || refused == nil {
			return len(moved), err
		}
		return len(moved), tx.FailRedriveConflicts(ctx, pggen.FailRedriveConflictsParams{
			Name: name, Ids: pgvalue.List(refused), Destination: s.Destination, Now: tx.Now,
		})
	})
}

func (t tables) PreviewRedrive(ctx context.Context, name string, filter *store.RedriveFilter) (map[string]int, error) {
	s := selection(name, filter)
	return run(ctx, t, func(ctx context.Context, tx *pgdb.Tx) (map[string]int, error) {
		counts := map[string]int{}
		for _, routable := range []bool{true, false} {
			destinations, err := tx.PreviewRedrive(ctx, pggen.PreviewRedriveParams{
				Name: name, Routable: routable, Destination: s.Destination, SourceName: s.SourceName, Data: s.Data,
				CreatedBefore: s.CreatedBefore, Every: s.Every, Ids: s.Ids, MaxRows: s.MaxRows,
			})
			if err != nil {
				return nil, err
			}
			for _, destination := range destinations {
				counts[column.OrZero(destination)]++
			}
		}
		return counts, nil
	})
}
