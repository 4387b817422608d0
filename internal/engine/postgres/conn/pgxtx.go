package conn

// engine (file): the generated queries run on database/sql, and pgx's own driver for it cannot take over a transaction.

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/stdlib"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
)

// InPgx returns the Runner that joins a transaction of pgx's.
func (db *DB) InPgx(tx pgx.Tx) Runner {
	if tx == nil {
		return Refusing{errNilTx}
	}
	// A nested transaction shares its turn with the one around it.
	return callerTx{db: db, turn: tx.Conn(), open: func() (pggen.DBTX, func()) {
		pool := sql.OpenDB(pgxConn{tx})
		return pool, func() { pool.Close() }
	}}
}

// pgxConn is a connection of database/sql's, and its connector, that passes each statement to a transaction.
type pgxConn struct{ tx pgx.Tx }

func (c pgxConn) Connect(context.Context) (driver.Conn, error) { return c, nil }
func (pgxConn) Driver() driver.Driver                          { return stdlib.GetDefaultDriver() }
func (pgxConn) Prepare(string) (driver.Stmt, error)            { return nil, errors.ErrUnsupported }
func (pgxConn) Begin() (driver.Tx, error)                      { return nil, errors.ErrUnsupported }
func (pgxConn) Close() error                                   { return nil }

// CheckNamedValue leaves every argument to pgx.
func (pgxConn) CheckNamedValue(*driver.NamedValue) error { return nil }

func arguments(named []driver.NamedValue) []any {
	return column.Mapped(named, func(arg driver.NamedValue) any { return arg.Value })
}

func (c pgxConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	tag, err := c.tx.Exec(ctx, query, arguments(args)...)
	return driver.RowsAffected(tag.RowsAffected()), err
}

func (c pgxConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	rows, err := c.tx.Query(ctx, query, append([]any{decodedTypes}, arguments(args)...)...)
	if err != nil {
		return nil, err
	}
	// Only the first read tells whether the statement has failed, and what its columns are.
	ahead := rows.Next()
	if err := rows.Err(); err != nil {
		return nil, err
	}
	return &pgxRows{rows: rows, ahead: ahead, types: pgtype.NewMap()}, nil
}

// decodedTypes are those that database/sql has a value for. The rest come as text.
var decodedTypes = pgx.QueryResultFormatsByOID{
	pgtype.BoolOID: pgx.BinaryFormatCode, pgtype.ByteaOID: pgx.BinaryFormatCode,
	pgtype.Int2OID: pgx.BinaryFormatCode, pgtype.Int4OID: pgx.BinaryFormatCode, pgtype.Int8OID: pgx.BinaryFormatCode,
	pgtype.Float4OID: pgx.BinaryFormatCode, pgtype.Float8OID: pgx.BinaryFormatCode,
	pgtype.TimestampOID: pgx.BinaryFormatCode, pgtype.TimestamptzOID: pgx.BinaryFormatCode,
	pgtype.JSONOID: pgx.TextFormatCode, pgtype.JSONBOID: pgx.TextFormatCode,
}

type pgxRows struct {
	rows pgx.Rows
	// ahead is set while rows stands on one that has not been given out.
	ahead bool
	// types are pgx's own, whatever the application has registered on its connection.
	types *pgtype.Map
}

func (r *pgxRows) Columns() []string {
	return column.Mapped(r.rows.FieldDescriptions(), func(field pgconn.FieldDescription) string { return field.Name })
}

func (r *pgxRows) Close() error {
	r.rows.Close()
	return r.rows.Err()
}

func (r *pgxRows) Next(row []driver.Value) (err error) {
	if !r.ahead && !r.rows.Next() {
		if err := r.rows.Err(); err != nil {
			return err
		}
		return io.EOF
	}
	r.ahead = false
	for i, raw := range r.rows.RawValues() {
		if row[i], err = r.decode(r.rows.FieldDescriptions()[i], raw); err != nil {
			return err
		}
	}
	return nil
}

func (r *pgxRows) decode(field pgconn.FieldDescription, raw []byte) (driver.Value, error) {
	if raw == nil {
		return nil, nil
	}
	if _, decoded := decodedTypes[field.DataTypeOID]; !decoded {
		return string(raw), nil
	}
	known, _ := r.types.TypeForOID(field.DataTypeOID)
	return known.Codec.DecodeDatabaseSQLValue(r.types, field.DataTypeOID, field.Format, raw)
}
