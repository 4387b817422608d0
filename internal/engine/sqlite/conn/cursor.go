package conn

// engine (file): sqlc reads all of a query's rows, and a search has to stop early.

import (
	"context"
	"database/sql"
	"errors"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
)

// Cursor returns the rows of the one generated query that call makes, unread. Generated code reads every row, and SQLite
// finds each only when it is asked for, so this is how a search stops early.
func Cursor[Row any](tx *Tx, call func(*sqlitegen.Queries) ([]Row, error)) (*sql.Rows, error) {
	on := &intercepting{DBTX: tx.statements}
	if _, err := call(sqlitegen.New(on)); !errors.Is(err, errIntercepted) {
		return nil, err
	}
	return on.rows, nil
}

var errIntercepted = errors.New("the rows went to a cursor")

// intercepting keeps a query's rows from the code that asked for them.
type intercepting struct {
	sqlitegen.DBTX
	rows *sql.Rows
}

func (i *intercepting) QueryContext(ctx context.Context, query string, args ...any) (_ *sql.Rows, err error) {
	if i.rows, err = i.DBTX.QueryContext(ctx, query, args...); err != nil {
		return nil, err
	}
	return nil, errIntercepted
}
