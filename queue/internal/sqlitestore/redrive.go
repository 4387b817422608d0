package sqlitestore

// pg-boss (file): plans.js previewRedrive, redriveWhere

import (
	"context"
	"database/sql"
	"math"
	"slices"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/pgcompat/jsonb"
	"github.com/liteboss/liteboss/internal/store"
)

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
		targets := column.Mapped(letters, func(letter original) store.Target { return store.Target{ID: letter.id} })
		_, err = step.Settle(ctx, store.Redrive, targets, func() ([]string, error) {
			// All copies first: an original still counts against the policy when a queue is redriven into itself.
			copies, err := copyJobs(ctx, tx, letters, func(destination, copies string) (sql.Result, error) {
				return tx.InsertRedrivenJobs(ctx, sqlitegen.InsertRedrivenJobsParams{Now: tx.Now, Copies: copies, Destination: destination})
			})
			if moved = len(copies); err == nil {
				err = step.Copied(ctx, store.Redrive, copies)
			}
			if err != nil {
				return nil, err
			}
			return retire(ctx, tx, letters, copies)
		})
		return moved, err
	})
}

// retire deletes the letters that have been copied, fails the others, and returns the ids of those that it changed.
func retire(ctx context.Context, tx *conn.Tx, letters []original, copies []store.Copy) (changed []string, _ error) {
	copied := make(map[string]bool, len(copies))
	for _, made := range copies {
		copied[made.SourceID] = true
	}
	var gone []int64
	for _, letter := range letters {
		if copied[letter.id] {
			gone, changed = append(gone, letter.seq), append(changed, letter.id)
		} else if failed, err := tx.FailRedriveConflict(ctx, sqlitegen.FailRedriveConflictParams{
			Now: tx.Now, Destination: letter.destination, Seq: letter.seq,
		}); err != nil {
			return nil, err
		} else if failed > 0 {
			changed = append(changed, letter.id)
		}
	}
	return changed, tx.DeleteRedrivenJobs(ctx, jsonList(gone))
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

const (
	// payloadsAtOnce bounds the memory that filtering by data takes.
	payloadsAtOnce = 8
	// filteredPage is the fewest letters to list at a time for that filter. Each page reads the list of ids again, and the
	// letters that are as old as its first.
	filteredPage = 10_000
)

func deadLetters(ctx context.Context, tx *conn.Tx, name string, filter *store.RedriveFilter, routable bool) ([]original, error) {
	params := sqlitegen.RedriveCandidatesParams{
		Name: name, Routable: routable, Destination: column.OrNull(filter.Destination), SourceName: column.OrNull(filter.SourceName),
		CreatedBefore: math.MaxInt64, AfterCreatedOn: math.MinInt64, MaxRows: int64(filter.Limit),
	}
	if filter.Data != nil {
		params.MaxRows = int64(max(filter.Limit, len(filter.IDs), filteredPage))
	}
	if !filter.CreatedBefore.IsZero() {
		params.CreatedBefore = filter.CreatedBefore.UnixMicro()
	}
	if filter.IDs != nil {
		params.Ids = new(jsonList(filter.IDs))
	}
	var letters []original
	for {
		rows, err := tx.RedriveCandidates(ctx, params)
		page := column.Mapped(rows, func(row *sqlitegen.RedriveCandidatesRow) original {
			return original{row.Seq, row.ID, column.OrZero(row.Destination)}
		})
		if err == nil && filter.Data != nil {
			page, err = withData(ctx, tx, page, filter.Data, filter.Limit-len(letters))
		}
		if letters = append(letters, page...); err != nil || int64(len(rows)) < params.MaxRows || len(letters) == filter.Limit {
			return letters, err
		}
		last := rows[len(rows)-1]
		params.AfterCreatedOn, params.AfterSeq = last.CreatedOn, last.Seq
	}
}

// withData returns the first letters, up to limit, whose payloads match.
func withData(ctx context.Context, tx *conn.Tx, letters []original, data *jsonb.Filter, limit int) (matching []original, _ error) {
	for few := range slices.Chunk(letters, payloadsAtOnce) {
		payloads, err := tx.PayloadsBySeq(ctx, jsonList(column.Mapped(few, func(letter original) int64 { return letter.seq })))
		if err != nil {
			return nil, err
		}
		for _, letter := range few {
			if slices.ContainsFunc(payloads, func(p *sqlitegen.PayloadsBySeqRow) bool {
				return p.Seq == letter.seq && p.Data != "" && data.Matches([]byte(p.Data))
			}) {
				matching = append(matching, letter)
			}
		}
		if len(matching) >= limit {
			return matching[:limit], nil
		}
	}
	return matching, nil
}
