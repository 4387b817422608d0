package sqlite

import (
	"context"
	"math"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

// deadLetter is a job that a redrive selects. Its destination is "" if it has none.
type deadLetter struct {
	seq             int64
	id, destination string
}

func (t tables) RedriveJobs(ctx context.Context, name string, filter *store.RedriveFilter) (int, error) {
	return write(ctx, t, func(ctx context.Context, tx *conn.Tx) (moved int, err error) {
		letters, err := deadLetters(ctx, tx, name, filter, true)
		if err != nil {
			return 0, err
		}
		step, err := t.open(ctx, tx, name)
		if err != nil {
			return 0, err
		}
		targets := column.Mapped(letters, func(letter deadLetter) store.Target { return store.Target{ID: letter.id} })
		_, err = step.Settle(ctx, store.Redrive, targets, func() (changed []string, err error) {
			// All copies first: an original still counts against the policy when a queue is redriven into itself.
			copied, err := copyBack(ctx, tx, step, letters)
			for i := 0; i < len(letters) && err == nil; i++ {
				letter, rows := letters[i], int64(1)
				if copied[i] {
					moved, err = moved+1, tx.DeleteRedrivenJob(ctx, letter.seq)
				} else {
					rows, err = tx.FailRedriveConflict(ctx, tx.Now, letter.destination, letter.seq)
				}
				if rows > 0 {
					changed = append(changed, letter.id)
				}
			}
			return changed, err
		})
		return moved, err
	})
}

// copyBack reports, for each letter, whether its destination took a copy.
func copyBack(ctx context.Context, tx *conn.Tx, step *store.Step, letters []deadLetter) (copied []bool, _ error) {
	var copies []store.Copy
	for _, letter := range letters {
		tx.Wake(letter.destination)
		made := store.Copy{JobRef: store.JobRef{Name: letter.destination, ID: store.NewID()}, SourceID: letter.id}
		seq, err := insertedSeq(tx.InsertRedrivenJob(ctx, sqlitegen.InsertRedrivenJobParams{
			ID: made.ID, Seq: letter.seq, Destination: letter.destination, Now: tx.Now,
		}))
		if copied = append(copied, seq != 0); seq != 0 {
			copies, err = append(copies, made), tx.CopyPayload(ctx, seq, letter.seq)
		}
		if err != nil {
			return nil, violation(ctx, tx, letter.destination, err)
		}
	}
	return copied, step.Copied(ctx, store.Redrive, copies)
}

func (t tables) PreviewRedrive(ctx context.Context, name string, filter *store.RedriveFilter) (map[string]int, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (map[string]int, error) {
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

// payloadsAtOnce bounds the memory that filtering by data takes.
const payloadsAtOnce = 8

func deadLetters(ctx context.Context, tx *conn.Tx, name string, filter *store.RedriveFilter, routable bool) ([]deadLetter, error) {
	params := sqlitegen.RedriveCandidatesParams{
		Name: name, Routable: routable, Destination: column.OrNull(filter.Destination), SourceName: column.OrNull(filter.SourceName),
		CreatedBefore: math.MaxInt64, AfterCreatedOn: math.MinInt64, MaxRows: store.ScanPage,
	}
	if params.WithData = filter.Data != nil; params.WithData {
		params.MaxRows = payloadsAtOnce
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
			if len(letters) < filter.Limit && (filter.Data == nil || row.Data != "" && filter.Data.Matches([]byte(row.Data))) {
				letters = append(letters, deadLetter{row.Seq, row.ID, column.OrZero(row.Destination)})
			}
		}
		if int64(len(rows)) < params.MaxRows || len(letters) == filter.Limit {
			return letters, err
		}
	}
}
