package sqlitestore

// addition (file): GroupRateLimit

import (
	"context"
	"database/sql"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/feature/grouprate"
	"github.com/liteboss/liteboss/internal/store"
)

var _ grouprate.Tables = tables{}

func (t tables) GetGroupStarts(ctx context.Context, name string, from int64) ([]grouprate.Entry, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.GetGroupStartsRow, error) {
		return tx.GetGroupStarts(ctx, sqlitegen.GetGroupStartsParams{Name: name, Number: from})
	})
	return column.Mapped(rows, func(row *sqlitegen.GetGroupStartsRow) grouprate.Entry {
		return grouprate.Entry{Number: row.Number, Token: row.Token, StartedOn: instant(row.StartedOn), ByGroup: row.ByGroup}
	}), err
}

func (t tables) AddGroupStarts(ctx context.Context, name string, entry grouprate.Entry, since time.Time) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		if err := tx.AddGroupStarts(ctx, sqlitegen.AddGroupStartsParams{
			Name: name, Token: entry.Token, Now: entry.StartedOn.UnixMicro(), ByGroup: entry.ByGroup,
		}); err != nil {
			return err
		}
		return tx.ForgetGroupStarts(ctx, sqlitegen.ForgetGroupStartsParams{Name: name, Since: since.UnixMicro()})
	})
}

func (t tables) RewindGroupStarts(ctx context.Context, name string, now time.Time) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.RewindGroupStarts(ctx, sqlitegen.RewindGroupStartsParams{Now: now.UnixMicro(), Name: name})
	})
}

// takeShortcut returns the jobs of a request if they can all be had past the groups that have no quota left.
func (c *crowds) takeShortcut(ctx context.Context, tx *conn.Tx, request *store.FetchRequest) (rows candidates, filled bool, err error) {
	filled, err = c.shortcuts.Take(request, func(from store.Place) (int, store.Place, error) {
		seqs, err := walkFrom(ctx, tx, request, from)
		if err != nil || len(seqs) < request.Limit {
			return 0, from, err
		}
		found, err := tx.JobsBySeq(ctx, jsonList(seqs))
		if rows = asCandidates(found); len(rows) == 0 {
			return 0, from, err
		}
		return len(rows), placeOf(rows), err
	})
	return rows, filled, err
}

func placeOf(rows candidates) store.Place {
	last := &rows[len(rows)-1].LitebossJob
	return store.Place{Priority: last.Priority, CreatedOn: instant(last.CreatedOn)}
}

func walkFrom(ctx context.Context, tx *conn.Tx, request *store.FetchRequest, from store.Place) (seqs []int64, _ error) {
	rows, err := conn.Cursor(tx, func(q *sqlitegen.Queries) ([]*sqlitegen.WalkJobsFromPlaceRow, error) {
		return q.WalkJobsFromPlace(ctx, sqlitegen.WalkJobsFromPlaceParams{
			Name: request.Name, Priority: from.Priority, CreatedOn: from.CreatedOn.UnixMicro(), Now: tx.Now,
		})
	})
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var (
		seq   int64
		group sql.NullString
		room  = newPlaces(tx, request)
	)
	for len(seqs) < request.Limit && rows.Next() {
		if err := rows.Scan(&seq, &group); err != nil {
			return nil, err
		}
		if room.hasQuota(group.String) {
			seqs = append(seqs, seq)
			room.spendQuota(group.String)
		}
	}
	return seqs, rows.Err()
}
