package sqlitestore

// addition (file): Seams

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queries"
)

// With NoMigrate, a file that the first release left is used as it is, without the tables that came later.

// laterObjects returns the names of those tables, and of their indexes and triggers.
var laterObjects = sync.OnceValue(func() []string {
	declaration, _ := queries.SQLiteSchema.ReadFile("sqlite/schema/with-later-additions.sql") // the file is fixed
	found := regexp.MustCompile(`CREATE (?:TABLE|INDEX|TRIGGER) (\w+)`).FindAllStringSubmatch(string(declaration), -1)
	return column.Mapped(found, func(match []string) string { return match[1] })
})

func lacksOnlyLaterTables(drift store.SchemaDriftReport) bool {
	missing := slices.Clone(drift.MissingTables)
	for _, index := range drift.Missing {
		missing = append(missing, index.Name)
	}
	for _, trigger := range drift.MissingFunctions {
		missing = append(missing, trigger.Name)
	}
	return slices.Equal(slices.Sorted(slices.Values(missing)), slices.Sorted(slices.Values(laterObjects()))) && len(drift.Mismatched)+
		len(drift.MismatchedFunctions)+len(drift.ColumnDrift)+len(drift.ConstraintDrift)+len(drift.Retired) == 0
}

func lacksLaterTable(err error) bool {
	return err != nil && slices.ContainsFunc(laterObjects(), func(name string) bool { return strings.Contains(err.Error(), "no such table: "+name) })
}

// ifLaterTables drops the error of a query that has nothing to do without them.
func ifLaterTables(err error) error {
	if lacksLaterTable(err) {
		return nil
	}
	return err
}

// needingLaterTables explains the error of a query that cannot do without them.
func needingLaterTables(err error) error {
	if lacksLaterTable(err) {
		return errs.New(errs.ErrInvalid, "", "the file lacks the tables of liteboss's later additions: Start once without NoMigrate")
	}
	return err
}
