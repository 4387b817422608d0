package postgres

// addition (file): Copy

import (
	"context"
	"encoding/json"
	"maps"
	"reflect"
	"time"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/engine/transfer"
	"github.com/liteboss/liteboss/internal/store"
)

// CopyTable implements transfer.Database.
func (d *database) CopyTable(table *transfer.Table) *transfer.Access {
	type q = *conn.Tx
	switch table {
	case transfer.Queues:
		return d.queueAccess()
	case transfer.DeadLetters:
		return access(d.tables, q.ListDeadLetterRows, q.ReadDeadLetterRows, q.WriteDeadLetterRows)
	case transfer.Jobs:
		return access(d.tables, q.ListJobRows, q.ReadJobRows, q.WriteJobRows)
	case transfer.Dependencies:
		return access(d.tables, q.ListDependencyRows, q.ReadDependencyRows, q.WriteDependencyRows)
	case transfer.Schedules:
		return access(d.tables, q.ListScheduleRows, q.ReadScheduleRows, q.WriteScheduleRows)
	case transfer.Subscriptions:
		return access(d.tables, q.ListSubscriptionRows, q.ReadSubscriptionRows, q.WriteSubscriptionRows)
	case transfer.LastPass:
		return access(d.tables, q.ListLastPassRows, q.ReadLastPassRows, q.WriteLastPassRows)
	case transfer.Controls:
		return d.added(access(d.tables, q.ListControlRows, q.ReadControlRows, q.WriteControlRows))
	case transfer.Labels:
		return d.added(access(d.tables, q.ListLabelRows, q.ReadLabelRows, q.WriteLabelRows))
	case transfer.Windows:
		return d.added(access(d.tables, q.ListWindowRows, q.ReadWindowRows, q.WriteWindowRows))
	case transfer.Holds:
		return d.added(access(d.tables, q.ListHoldRows, q.ReadHoldRows, q.WriteHoldRows))
	case transfer.Starts:
		return d.added(access(d.tables, q.ListStartRows, q.ReadStartRows, q.WriteStartRows))
	case transfer.Plain:
		return d.provided(readsLaterTables, access(d.tables, q.ListPlainRows, func(tx q, ctx context.Context, keys string) ([]*transfer.PlainRow, error) {
			return transfer.PlainRows(tx.ReadPlainRows(ctx, keys))
		}, q.WritePlainRows))
	case transfer.LaterControls:
		return d.provided(readsLaterTables, access(d.tables, q.ListLaterControlRows, q.ReadLaterControlRows, q.WriteLaterControlRows))
	case transfer.GroupStarts:
		return d.provided(readsLaterTables, access(d.tables, q.ListGroupStartRows, q.ReadGroupStartRows, q.WriteGroupStartRows))
	case transfer.Runs:
		return d.provided(readsLaterTables, access(d.tables, q.ListRunRows, q.ReadRunRows, q.WriteRunRows))
	case transfer.Steps:
		return d.provided(readsLaterTables, access(d.tables, q.ListStepRows, q.ReadStepRows, q.WriteStepRows))
	case transfer.Watches:
		return d.provided(readsLaterTables, access(d.tables, q.ListWatchRows, q.ReadWatchRows, q.WriteWatchRows))
	case transfer.ScheduleMarks:
		return d.provided(readsLaterTables, access(d.tables, q.ListScheduleMarkRows, q.ReadScheduleMarkRows, q.WriteScheduleMarkRows))
	case transfer.Ledgers:
		return d.added(access(d.tables, q.ListLedgerRows, q.ReadLedgerRows, q.WriteLedgerRows))
	}
	return nil
}

// added adapts the access to one of our own tables, which a schema that only pg-boss has used does not have.
func (d *database) added(table *transfer.Access) *transfer.Access {
	return d.provided(func(ctx context.Context, tx *conn.Tx) (bool, error) { return tx.Added(ctx) }, table)
}

func (d *database) provided(isThere func(context.Context, *conn.Tx) (bool, error), table *transfer.Access) *transfer.Access {
	exists := func(ctx context.Context) (bool, error) { return run(ctx, d.tables, isThere) }
	return &transfer.Access{
		List: func(ctx context.Context, after string, limit int64) ([]transfer.Entry, error) {
			if exists, err := exists(ctx); !exists {
				return nil, err
			}
			return table.List(ctx, after, limit)
		},
		Read: func(ctx context.Context, keys string) ([]transfer.Row, error) {
			if exists, err := exists(ctx); !exists {
				return nil, err
			}
			return table.Read(ctx, keys)
		},
		Write: func(ctx context.Context, rows []transfer.Row) error {
			if err := d.on.Run(ctx, requireAdditions); err != nil {
				return err
			}
			return table.Write(ctx, rows)
		},
	}
}

// access puts a table's three queries together.
func access[Page ~transfer.Page, Listed transfer.Listed, Read any](
	t tables,
	list func(*conn.Tx, context.Context, Page) ([]*Listed, error),
	read func(*conn.Tx, context.Context, string) ([]*Read, error),
	write func(*conn.Tx, context.Context, string) error,
) *transfer.Access {
	return &transfer.Access{
		List: func(ctx context.Context, after string, limit int64) ([]transfer.Entry, error) {
			rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*Listed, error) {
				return list(tx, ctx, Page(transfer.Page{After: after, MaxRows: limit}))
			})
			return column.Mapped(rows, transfer.EntryOf), err
		},
		Read: func(ctx context.Context, keys string) ([]transfer.Row, error) {
			rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*Read, error) { return read(tx, ctx, keys) })
			return column.Mapped(rows, copiedRow), err
		},
		Write: func(ctx context.Context, rows []transfer.Row) error {
			records, err := recordsOf[Read](rows)
			if err != nil {
				return err
			}
			return t.on.Transact(ctx, func(ctx context.Context, tx *conn.Tx) error { return write(tx, ctx, records) })
		},
	}
}

// queueAccess has create_queue make each queue, in a transaction of its own since a partition takes many locks.
func (d *database) queueAccess() *transfer.Access {
	type q = *conn.Tx
	on := func(t tables) *transfer.Access { return access(t, q.ListQueueRows, q.ReadQueueRows, q.WriteQueueRows) }
	queues := on(d.tables)
	queues.Write = func(ctx context.Context, rows []transfer.Row) error {
		for _, row := range rows {
			fixed, err := transfer.As[struct {
				Name        string
				Policy      store.Policy
				Partitioned bool
			}](row)
			if err != nil {
				return err
			}
			if err := d.on.Transact(ctx, func(ctx context.Context, tx *conn.Tx) error {
				if existing, err := tx.GetQueueTables(ctx, value.List([]string{fixed.Name})); err != nil || len(existing) > 0 {
					return err
				}
				inTx := tables{on: tx}
				if err := inTx.CreateQueue(ctx, fixed.Name, &store.QueueSettings{Policy: fixed.Policy, Partition: fixed.Partitioned}); err != nil {
					return err
				}
				return on(inTx).Write(ctx, []transfer.Row{row})
			}); err != nil {
				return err
			}
		}
		return nil
	}
	return queues
}

func copiedRow[Read any](read *Read) transfer.Row {
	row := transfer.RowOf(read)
	for name, cell := range row {
		switch cell := cell.(type) {
		case value.Time:
			if row[name] = nil; cell.Valid {
				row[name] = cell.UnixMicro()
			}
		case value.JSON:
			if row[name] = nil; cell != nil {
				row[name] = transfer.JSON(cell)
			}
		}
	}
	return row
}

// recordsOf returns rows as a Write query takes them. Read's fields tell which numbers are times.
func recordsOf[Read any](rows []transfer.Row) (string, error) {
	records := column.Mapped(rows, maps.Clone)
	for field := range reflect.TypeFor[Read]().Fields() {
		if field.Type != reflect.TypeFor[value.Time]() {
			continue
		}
		for _, record := range records {
			if microseconds, set := record[field.Name].(int64); set {
				record[field.Name] = value.At(time.UnixMicro(microseconds)).Literal()
			}
		}
	}
	text, err := json.Marshal(records)
	return string(text), err
}

// SameAs implements transfer.Database.
func (d *database) SameAs(ctx context.Context, other transfer.Database) (bool, error) {
	sibling, ok := other.(*database)
	if !ok {
		return false, nil
	}
	ours, err := d.identify(ctx)
	if err != nil {
		return false, err
	}
	theirs, err := sibling.identify(ctx)
	return ours == theirs, err
}

type identity struct {
	serverStart      int64
	database, schema string
}

func (d *database) identify(ctx context.Context) (id identity, err error) {
	started, err := run(ctx, d.tables, func(ctx context.Context, tx *conn.Tx) (value.Time, error) { return tx.IdentifyServer(ctx) })
	id.serverStart = started.UnixMicro()
	id.database, id.schema = d.Namespace()
	return id, err
}
