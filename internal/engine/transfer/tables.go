package transfer

import (
	"context"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/store"
)

// Table is one kind of row. To add one, list it in tables, give it three queries in each engine's copy.sql, and name
// them in each engine's CopyTable. Columns go by the names of their generated Go fields.
type Table struct {
	name string
	// key identifies a row. own are the columns in which the target may keep values of its own.
	key, own []string
}

// The tables.
var (
	Queues        = &Table{name: "queues", key: []string{"Name"}, own: []string{"CreatedOn", "UpdatedOn"}}
	DeadLetters   = &Table{name: "dead letter settings", key: []string{"Name"}}
	Jobs          = &Table{name: "jobs", key: []string{"Name", "ID"}}
	Dependencies  = &Table{name: "dependencies", key: []string{"ChildName", "ChildID", "ParentName", "ParentID"}}
	Schedules     = &Table{name: "schedules", key: []string{"Name", "Key"}}
	Subscriptions = &Table{name: "subscriptions", key: []string{"Event", "Name"}, own: []string{"CreatedOn", "UpdatedOn"}}
	LastPass      = &Table{name: "last schedule pass", key: []string{"ID"}, own: []string{"CronOn"}}

	Controls = &Table{name: "queue controls", key: []string{"Name"}}
	Labels   = &Table{name: "labels", key: []string{"Name", "JobID", "Label"}}
	Windows  = &Table{name: "windows", key: []string{"ID"}}
	Holds    = &Table{name: "jobs in windows", key: []string{"Name", "JobID"}}
	Starts   = &Table{name: "rate limit entries", key: []string{"Name", "Total"}}
	Plain    = &Table{name: "records of plain payloads", key: []string{"Head"}}
	Ledgers  = &Table{name: "ledgers", key: []string{"Name"}}

	LaterControls = &Table{name: "later queue controls", key: []string{"Name"}}
	GroupStarts   = &Table{name: "group rate limit entries", key: []string{"Name", "Number"}}
	Runs          = &Table{name: "history entries", key: []string{"Name", "JobID", "Number"}}
	Steps         = &Table{name: "records of steps", key: []string{"Name", "JobID", "Scope", "Step"}}
	Watches       = &Table{name: "waits for jobs", key: []string{"Name", "JobID", "WaiterName", "WaiterID", "Step"}}
	ScheduleMarks = &Table{name: "schedules' pauses and owners", key: []string{"Name", "Key"}}
)

// tables has each after those that it refers to.
var tables = []*Table{
	Queues, DeadLetters, Controls, LaterControls, Jobs, Dependencies, Labels, Windows, Holds, Starts, GroupStarts, Runs, Steps, Watches,
	Plain, Ledgers, Schedules, ScheduleMarks, Subscriptions, LastPass,
}

func (t *Table) String() string { return t.name }

// Database is an engine's database that can take part in a copy.
type Database interface {
	store.Database
	// CopyTable returns nil for a table that it does not know.
	CopyTable(*Table) *Access
	// SameAs reports whether other is this very database, by whatever path or address.
	SameAs(ctx context.Context, other Database) (bool, error)
}

// Access reaches one table of one database.
type Access struct {
	// List returns the entries that follow a key, or the first if that is the empty array.
	List func(ctx context.Context, after string, limit int64) ([]Entry, error)
	// Read returns those of the rows that exist, given a JSON array of keys from any engine.
	Read func(ctx context.Context, keys string) ([]Row, error)
	// Write adds the rows that are not there, in order.
	Write func(ctx context.Context, rows []Row) error
}

// Entry identifies a row, without its contents.
type Entry struct {
	// RowKey is a JSON array of the table's key, and then of whatever List needs to go on from there.
	RowKey string
	// Size is about the bytes of the row's JSON.
	Size int64
}

// PlainRow is a row of Plain, for which sqlc makes no struct.
type PlainRow struct{ Head string }

// PlainRows reads the result of ReadPlainRows.
func PlainRows(heads []string, err error) ([]*PlainRow, error) {
	return column.Mapped(heads, func(head string) *PlainRow { return &PlainRow{head} }), err
}

// Listed is what a generated List query returns.
type Listed interface {
	~struct {
		RowKey string
		Size   int64
	}
}

// EntryOf converts a row of a generated List query.
func EntryOf[L Listed](listed *L) Entry { return Entry(*listed) }

// Page is the parameters of a query that lists rows.
type Page = struct {
	After   string
	MaxRows int64
}
