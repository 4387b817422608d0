// Package namesake lets a program link github.com/glebarez/go-sqlite, GORM's pure-Go driver, beside modernc.org/sqlite.
// Both register the name "sqlite", and database/sql panics at the second.
//
// Go initializes the packages that are ready in the order of their paths. This one waits for what glebarez does, so it
// comes after glebarez and before modernc. It frees the name, which package builtin then gives back. The tests in drivers/
// link all three.
package namesake

// engine (package): database/sql has no call that unregisters a driver.

import (
	"database/sql/driver"
	_ "unsafe" // for go:linkname

	// What glebarez waits for.
	_ "database/sql"
	_ "log"
	_ "net/url"

	_ "modernc.org/sqlite/lib" // the same
)

// Go has promised to keep this variable: https://go.dev/issue/67401.
//
//go:linkname drivers database/sql.drivers
var drivers map[string]driver.Driver

const name = "sqlite"

var first driver.Driver

func init() {
	first = drivers[name]
	delete(drivers, name)
}

// Restore gives the name back to the driver that had it first, if one had.
func Restore() {
	if first != nil {
		drivers[name] = first
	}
}
