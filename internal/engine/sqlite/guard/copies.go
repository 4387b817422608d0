package guard

import (
	"database/sql"
	"regexp"
	"runtime"

	"github.com/liteboss/liteboss/internal/errs"
)

var otherDriverName = regexp.MustCompile(`(?i).sqlite|sqlite.|libsql|sqlcipher|spatialite`)

// otherDriver returns the name of a registered driver that may be a second copy of SQLite, or "".
func otherDriver() string {
	for _, name := range sql.Drivers() {
		if otherDriverName.MatchString(name) {
			return name
		}
	}
	return ""
}

// UnwatchedDriver returns the name of a driver that may be a second copy of SQLite, if the system cannot tell which
// files it has open. On Windows the two see each other's locks.
func UnwatchedDriver(ours Driver) string {
	name := otherDriver()
	if name == "" || runtime.GOOS == "windows" || canSeeOtherCopies(ours) {
		return ""
	}
	return name
}

func openElsewhere(label string) *errs.Error {
	return errs.New(nil, errs.CodeFileInUse, "%s is also open in a second copy of SQLite in this process, such as "+
		"mattn/go-sqlite3. The two cannot see each other's locks, and would damage it: "+
		"lend the application's pool to sqlite.DB or sqlitedb.New instead of using sqlite.File", label)
}
