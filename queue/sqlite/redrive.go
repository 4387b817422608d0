package sqlite

import (
	"cmp"
	"context"
	"math"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/litedb"
	"github.com/liteboss/liteboss/internal/store"
)

// deadLetter is a job that a redrive selects. Its destination is "" if it has none.
type deadLetter struct {
	seq         int64
	destination string
}

func (t tables) RedriveJobs(ctx context.Context, name string, filter *store.RedriveFilter) (int, error) {
	return write(ctx, t, func(ctx context.Context, tx *litedb.Tx) (moved int, err error) {
		letters, err := deadLetters(ctx, tx, name, filter, true)
		if err != nil {
			return 0, err
		}
		// All copies first: an original still counts against the policy when a queue is redriven into itself.
		copies := make([]int64, len(letters))
		for i, letter := range letters {
			tx.Wake(letter.destination)
			copies[i], err = insertedSeq(tx.InsertRedrivenJob(ctx, sqlitegen.InsertRedrivenJobParams{
				ID: store.NewID(), Seq: letter.seq, Destination: letter.destination, Now: tx.Now,
			}))
			if err != nil {
				return 0, violation(ctx, tx, letter.destination, err)
			}
		}
		for i, letter := range letters {
			if copies[i] == 0 {
				err = tx.FailRedriveConflict(ctx, tx.Now, letter.destination, letter.seq)
			} else if err = tx.CopyPayload(ctx, copies[i], letter.seq); err == nil {
				moved, err = moved+1, tx.DeleteRedrivenJob(ctx, letter.seq)
			}
			if err != nil {
				return 0, err
			}
		}
		return moved, nil
	})
}

func (t tables) PreviewRedrive(ctx context.Context, name string, filter *store.RedriveFilter) (map[string]int, error) {
	return read(ctx, t, func(ctx context.Context, tx *litedb.Tx) (map[string]int, error) {
		counts := map[string]int{}
		for _, routable := range []bool{true, false} {
			letters, err := deadLetters(ctx, tx, name, filter, routable)
			if err != nil {
				return nil, err
			}
			for _, letter := range letters {
				counts[letter.destination]++
			}
		}
		return counts, nil
	})
}

func deadLetters(ctx context.Context, tx *litedb.Tx, name string, filter *store.RedriveFilter, routable bool) ([]deadLetter, error) {
	params := sqlitegen.RedriveCandidatesParams{
		Name: name, Routable: routable, Destination: orNull(filter.Destination), SourceName: orNull(filter.SourceName),
		CreatedBefore: math.MaxInt64, AfterCreatedOn: math.MinInt64, MaxRows: scanPage,
	}
	if !filter.CreatedBefore.IsZero() {
		params.CreatedBefore = filter.CreatedBefore.UnixMicro()
	}
	if filter.IDs != nil {
		params.Ids = new(jsonList(filter.IDs))
	}
	var letters []deadLetter
	for {
		rows, err := tx.RedriveCandidates(ctx, params)
		for _, row := range rows {
			params.AfterCreatedOn, params.AfterSeq = row.CreatedOn, row.Seq
			data := cmp.Or(row.Data, row.Payload)
			if len(letters) < filter.Limit && (filter.Data == nil || data != nil && filter.Data.Matches([]byte(*data))) {
				letters = append(letters, deadLetter{row.Seq, orZero(row.Destination)})
			}
		}
		if len(rows) < scanPage || len(letters) == filter.Limit {
			return letters, err
		}
	}
}
