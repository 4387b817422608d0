// Package builtin is the driver that package sqlite brings, modernc.org/sqlite. No other package of the engine imports
// it, so that a program with a driver of its own links no second one.
package builtin

// engine (package): the guard, the interruption of a statement and a backup need more of SQLite than database/sql has.

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"reflect"

	"modernc.org/libc"
	modernc "modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/liteboss/liteboss/internal/engine/sqlite/builtin/namesake"
)

func init() { namesake.Restore() }

// Driver implements guard.Driver.
type Driver struct{}

// Open implements driver.Driver.
func (Driver) Open(uri string) (driver.Conn, error) {
	connector, err := modernc.NewConnector(uri)
	if err != nil {
		return nil, err
	}
	return connector.Connect(context.Background())
}

// Pool opens a pool on this driver, even if another is registered as "sqlite".
func Pool(uri string) (*sql.DB, error) {
	connector, err := modernc.NewConnector(uri)
	if err != nil {
		return nil, err
	}
	return sql.OpenDB(connector), nil
}

// PageCopier is a connection of this driver.
type PageCopier interface {
	NewBackup(uri string) (*modernc.Backup, error)
}

// Interrupter returns a func that ends the statement that a connection is running, or nil for one of another driver.
// The driver itself does so only for a context, at the cost of a goroutine for every statement. The func must not be
// called once the connection may close.
func Interrupter(driverConn any) func() {
	value := reflect.Indirect(reflect.ValueOf(driverConn))
	if value.Kind() != reflect.Struct || value.Type().PkgPath() != "modernc.org/sqlite" {
		return nil
	}
	field := value.FieldByName("db")
	if field.Kind() != reflect.Uintptr {
		return nil
	}
	handle := uintptr(field.Uint())
	return func() {
		tls := libc.NewTLS()
		defer tls.Close()
		sqlite3.Xsqlite3_interrupt(tls, handle)
	}
}
