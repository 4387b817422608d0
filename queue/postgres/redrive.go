package postgres

import (
	"context"
	"slices"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/store"
)

// pg-boss: plans.js redriveWhere
func selection(name string, f *store.RedriveFilter) pggen.RedriveCandidatesParams {
	return pggen.RedriveCandidatesParams{
		Name: name, Destination: column.OrNull(f.Destination), SourceName: column.OrNull(f.SourceName), Data: column.TextOf(f.Data.JSON()),
		CreatedBefore: value.AtOrNull(f.CreatedBefore), Every: f.IDs == nil, Ids: value.List(f.IDs), MaxRows: int64(f.Limit),
	}
}

func (t tables) RedriveJobs(ctx context.Context, name string, filter *store.RedriveFilter) (int, error) {
	s := selection(name, filter)
	return inStep(ctx, t, name, func(ctx context.Context, tx *conn.Tx, step *store.Step) (moved int, _ error) {
		letters, err := tx.RedriveCandidates(ctx, s)
		if err != nil || len(letters) == 0 {
			return 0, err
		}
		ids := column.Mapped(letters, func(letter *pggen.RedriveCandidatesRow) string { return letter.ID })
		_, err = step.Settle(ctx, store.Redrive, store.TargetsOf(ids, nil), func() ([]string, error) {
			copied, refused, err := copyBack(ctx, tx, step, s.Destination, letters)
			if moved = len(copied); err == nil {
				err = tx.DeleteRedrivenJobs(ctx, pggen.DeleteRedrivenJobsParams{Name: name, Ids: value.List(copied)})
			}
			if err != nil || refused == nil {
				return copied, err
			}
			failed, err := tx.FailRedriveConflicts(ctx, pggen.FailRedriveConflictsParams{
				Name: name, Ids: value.List(refused), Destination: s.Destination, Now: tx.Now,
			})
			return append(copied, failed...), err
		})
		return moved, err
	})
}

// copyBack returns the letters whose destination took a copy, and the others.
func copyBack(
	ctx context.Context, tx *conn.Tx, step *store.Step, destination *string, letters []*pggen.RedriveCandidatesRow,
) (copied, refused []string, _ error) {
	ids := column.Mapped(letters, func(letter *pggen.RedriveCandidatesRow) string { return letter.ID })
	copyOf := newIDs(ids)
	stored, err := tx.InsertRedrivenJobs(ctx, pggen.InsertRedrivenJobsParams{
		Name: step.Name, Ids: value.List(ids), CopyIds: jsonOf(copyOf), Destination: destination, Now: tx.Now,
	})
	if err != nil {
		return nil, nil, err
	}
	slices.Sort(stored)
	var copies []store.Copy
	for _, letter := range letters {
		tx.Wake(letter.Destination)
		if _, found := slices.BinarySearch(stored, copyOf[letter.ID]); found {
			copied = append(copied, letter.ID)
			copies = append(copies, store.Copy{JobRef: store.JobRef{Name: letter.Destination, ID: copyOf[letter.ID]}, SourceID: letter.ID})
		} else {
			refused = append(refused, letter.ID)
		}
	}
	return copied, refused, step.Copied(ctx, store.Redrive, copies)
}

func (t tables) PreviewRedrive(ctx context.Context, name string, filter *store.RedriveFilter) (map[string]int, error) {
	s := selection(name, filter)
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (map[string]int, error) {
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
