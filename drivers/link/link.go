//go:build cgo

// Package link registers each SQLite driver under its maker's name, so that one test binary can have them all.
package link

import (
	"database/sql"
	"database/sql/driver"

	_ "github.com/glebarez/go-sqlite" // keeps the name "sqlite"
	mattn "github.com/mattn/go-sqlite3"
	ncruces "github.com/ncruces/go-sqlite3/driver"
	modernc "modernc.org/sqlite"

	_ "github.com/liteboss/liteboss/queue/sqlite" // lets glebarez and modernc be linked together
)

// Names are the drivers'. mattn and ncruces both claim "sqlite3", so a binary needs the flags in scripts/drivers.
var Names = []string{"mattn", "ncruces", "glebarez", "modernc"}

func init() {
	named, err := sql.Open("sqlite", "")
	if err != nil {
		panic(err)
	}
	defer named.Close()
	for i, each := range []driver.Driver{&mattn.SQLiteDriver{}, &ncruces.SQLite{}, named.Driver(), &modernc.Driver{}} {
		sql.Register(Names[i], each)
	}
}
