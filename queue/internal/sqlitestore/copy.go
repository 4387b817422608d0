package sqlitestore

// addition (file): Copy

import (
	"cmp"
	"context"
	"os"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/engine/transfer"
	"github.com/liteboss/liteboss/internal/store"
)

// CopyTable implements transfer.Database.
//
// addition: Copy
func (d *database) CopyTable(table *transfer.Table) *transfer.Access {
	type q = *conn.Tx
	switch table {
	case transfer.Queues:
		return access(d.tables, q.ListQueueRows, q.ReadQueueRows, q.WriteQueueRow)
	case transfer.DeadLetters:
		return access(d.tables, q.ListDeadLetterRows, q.ReadDeadLetterRows,
			func(tx q, ctx context.Context, row sqlitegen.ReadDeadLetterRowsRow) error {
				return tx.WriteDeadLetterRow(ctx, sqlitegen.WriteDeadLetterRowParams{DeadLetter: row.DeadLetter, Name: row.Name})
			})
	case transfer.Jobs:
		return access(d.tables, q.ListJobRows, q.ReadJobRows,
			func(tx q, ctx context.Context, job sqlitegen.WriteJobRowParams) error {
				return writeJobRow(ctx, tx, job)
			})
	case transfer.Dependencies:
		return access(d.tables, q.ListDependencyRows, q.ReadDependencyRows, q.InsertDependency)
	case transfer.Schedules:
		return access(d.tables, q.ListScheduleRows, q.ReadScheduleRows, q.WriteScheduleRow)
	case transfer.Subscriptions:
		return access(d.tables, q.ListSubscriptionRows, q.ReadSubscriptionRows, q.WriteSubscriptionRow)
	case transfer.LastPass:
		return access(d.tables, q.ListLastPassRows, q.ReadLastPassRows,
			func(tx q, ctx context.Context, row sqlitegen.ReadLastPassRowsRow) error {
				return tx.WriteLastPassRow(ctx, row.CronOn)
			})
	case transfer.Controls:
		return access(d.tables, q.ListControlRows, q.ReadControlRows, func(tx q, ctx context.Context, row sqlitegen.PutControlsParams) error {
			return cmp.Or(tx.PutControls(ctx, row), tx.RecountWaiting(ctx, row.Name))
		})
	case transfer.Labels:
		return access(d.tables, q.ListLabelRows, q.ReadLabelRows, q.WriteLabelRow)
	case transfer.Windows:
		return access(d.tables, q.ListWindowRows, q.ReadWindowRows, q.OpenWindow)
	case transfer.Holds:
		return access(d.tables, q.ListHoldRows, q.ReadHoldRows, func(tx q, ctx context.Context, row sqlitegen.LitebossHold) error {
			return tx.WriteHoldRow(ctx, sqlitegen.WriteHoldRowParams(row))
		})
	case transfer.Starts:
		return access(d.tables, q.ListStartRows, q.ReadStartRows, q.WriteStartRow)
	case transfer.Plain:
		return later(access(d.tables, q.ListPlainRows, func(tx q, ctx context.Context, keys string) ([]*transfer.PlainRow, error) {
			return transfer.PlainRows(tx.ReadPlainRows(ctx, keys))
		}, func(tx q, ctx context.Context, row transfer.PlainRow) error { return tx.PutPlain(ctx, row.Head) }))
	case transfer.LaterControls:
		return later(access(d.tables, q.ListLaterControlRows, q.ReadLaterControlRows, q.PutLaterControls))
	case transfer.GroupStarts:
		return later(access(d.tables, q.ListGroupStartRows, q.ReadGroupStartRows, q.WriteGroupStartRow))
	case transfer.Runs:
		return later(access(d.tables, q.ListRunRows, q.ReadRunRows, q.WriteRunRow))
	case transfer.Steps:
		return later(access(d.tables, q.ListStepRows, q.ReadStepRows, q.WriteStepRow))
	case transfer.Watches:
		return later(access(d.tables, q.ListWatchRows, q.ReadWatchRows, q.WriteWatchRow))
	case transfer.ScheduleMarks:
		return later(access(d.tables, q.ListScheduleMarkRows, q.ReadScheduleMarkRows, q.WriteScheduleMarkRow))
	case transfer.Ledgers:
		return access(d.tables, q.ListLedgerRows, q.ReadLedgerRows, q.WriteLedgerRow)
	}
	return nil
}

// later adapts the access to a table that a source from the first release does not have.
func later(table *transfer.Access) *transfer.Access {
	list := table.List
	table.List = func(ctx context.Context, after string, limit int64) ([]transfer.Entry, error) {
		entries, err := list(ctx, after, limit)
		return entries, ifLaterTables(err)
	}
	return table
}

// access puts a table's three queries together. Written is any struct whose fields are among Read's.
func access[Page ~transfer.Page, Listed transfer.Listed, Read, Written any](
	t tables,
	list func(*conn.Tx, context.Context, Page) ([]*Listed, error),
	readRows func(*conn.Tx, context.Context, string) ([]*Read, error),
	writeRow func(*conn.Tx, context.Context, Written) error,
) *transfer.Access {
	return &transfer.Access{
		List: func(ctx context.Context, after string, limit int64) ([]transfer.Entry, error) {
			rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*Listed, error) {
				return list(tx, ctx, Page(transfer.Page{After: after, MaxRows: limit}))
			})
			return column.Mapped(rows, transfer.EntryOf), err
		},
		Read: func(ctx context.Context, keys string) ([]transfer.Row, error) {
			rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*Read, error) { return readRows(tx, ctx, keys) })
			return column.Mapped(rows, transfer.RowOf), err
		},
		Write: func(ctx context.Context, rows []transfer.Row) error {
			return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
				for _, row := range rows {
					written, err := transfer.As[Written](row)
					if err == nil {
						err = writeRow(tx, ctx, written)
					}
					if err != nil {
						return err
					}
				}
				return nil
			})
		},
	}
}

func writeJobRow(ctx context.Context, tx *conn.Tx, job sqlitegen.WriteJobRowParams) error {
	payload := column.OrZero(job.Data)
	if len(payload) > maxInlinePayload {
		job.Data = nil
	}
	seq, err := insertedSeq(tx.WriteJobRow(ctx, job))
	if seq == 0 {
		return err
	}
	if len(payload) > maxInlinePayload {
		err = tx.SetPayload(ctx, sqlitegen.SetPayloadParams{Seq: seq, Data: payload})
	}
	if state := store.State(job.State); err == nil && (state == store.Created || state == store.Retry) {
		err = tx.AddWaiting(ctx, sqlitegen.AddWaitingParams{Jobs: 1, Name: job.Name})
	}
	if err != nil || job.StartAfter <= tx.Now {
		return err
	}
	return tx.DeferJobRow(ctx, seq)
}

// SameAs implements transfer.Database. A label is a path only for a database that sqlite.File opened.
func (d *database) SameAs(_ context.Context, other transfer.Database) (bool, error) {
	sibling, ok := other.(*database)
	if !ok {
		return false, nil
	}
	ours, ourErr := os.Stat(d.label)
	theirs, theirErr := os.Stat(sibling.label)
	return ourErr == nil && theirErr == nil && os.SameFile(ours, theirs), nil
}
