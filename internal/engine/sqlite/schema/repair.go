package schema

import (
	"context"
	"fmt"
	"slices"
	"strings"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/sqlite/result"
	"github.com/liteboss/liteboss/internal/errs"
)

// aside is a table's name while its rows are copied out of it.
const aside = prefix + "being_rebuilt"

// apply carries the plan out, in a transaction of conn's Alter. After an error it runs nothing more, since SQLite
// may have ended the transaction.
func (p *plan) apply(ctx context.Context, db sqlitegen.DBTX) error {
	if len(p.inTheWay) > 0 {
		o := p.inTheWay[0]
		return cannotRepair(nil, "%s %s is not the queue's, but has a name that the queue needs", o.kind, o.name)
	}
	if len(p.drop)+len(p.alter) == 0 {
		return create(ctx, db, p.create)
	}
	before, err := examineDependents(ctx, db)
	if err != nil {
		return err
	}
	for _, o := range p.drop {
		// An index or a trigger may have gone with its table.
		if err := run(ctx, db, o.table, "DROP "+o.kind+" IF EXISTS main."+quote(o.name)); err != nil {
			return err
		}
	}
	for _, change := range p.alter {
		if err := change.apply(ctx, db, p.keptOn(change.target.name)); err != nil {
			return err
		}
	}
	if err := create(ctx, db, p.create); err != nil {
		return err
	}
	after, err := examineDependents(ctx, db)
	if err != nil {
		return err
	}
	return after.noWorseThan(before)
}

func create(ctx context.Context, db sqlitegen.DBTX, objects catalog) error {
	for _, o := range objects {
		subject := o.table
		if o.kind != kindTable {
			subject += fmt.Sprintf(", %s %s", o.kind, o.name)
		}
		if err := run(ctx, db, subject, o.sql); err != nil {
			return err
		}
	}
	return nil
}

func (c *tableChange) apply(ctx context.Context, db sqlitegen.DBTX, attached catalog) error {
	if !c.reshaped {
		// SQLite adds most columns without copying a row. A refused one leaves the table to the rebuild.
		if err := c.addColumns(ctx, db); !refused(err) {
			return err
		}
	}
	if err := run(ctx, db, c.target.name, c.rebuild()...); err != nil {
		return err
	}
	// Last, so that the copy fires no trigger.
	return create(ctx, db, attached)
}

func (c *tableChange) addColumns(ctx context.Context, db sqlitegen.DBTX) error {
	for _, added := range c.added {
		if err := run(ctx, db, c.target.name, "ALTER TABLE "+c.target.name+" ADD COLUMN "+c.target.definition(added)); err != nil {
			return err
		}
	}
	return nil
}

// rebuild returns the statements that move the rows into a new table of the same name.
func (c *tableChange) rebuild() []string {
	name := c.target.name
	statements := []string{"ALTER TABLE " + name + " RENAME TO " + aside, c.target.createStatement()}
	if c.found.autoincrements() && c.target.autoincrements() {
		statements = append(statements, fmt.Sprintf("UPDATE sqlite_sequence SET name = '%s' WHERE name = '%s'", name, aside))
	}
	var copied []string
	for _, target := range c.target.columns {
		if c.found.has(target.name) && !target.generated {
			copied = append(copied, quote(target.name))
		}
	}
	// Rows keep their numbers, by which a job finds its payload.
	if c.found.hasRowID() && c.target.hasRowID() && !slices.Contains(copied, quote(c.target.rowID())) {
		copied = append(copied, "_rowid_")
	}
	// OR ABORT overrides an ON CONFLICT clause, which would drop a row that does not fit.
	move := fmt.Sprintf("INSERT OR ABORT INTO %s (%s) SELECT %[2]s FROM %s", name, strings.Join(copied, ", "), aside)
	return append(statements, move, "DROP TABLE "+aside)
}

// run executes statements on a table, and names it if SQLite refuses one.
func run(ctx context.Context, db sqlitegen.DBTX, table string, statements ...string) error {
	for _, statement := range statements {
		_, err := db.ExecContext(ctx, statement)
		switch {
		case misfit(err):
			return cannotRepair(err, "table %s: a row does not fit: %v", table, err)
		case refused(err):
			return cannotRepair(err, "table %s: %v", table, err)
		case err != nil:
			return err
		}
	}
	return nil
}

func misfit(err error) bool {
	code := result.Of(err).Primary()
	return code == result.Constraint || code == result.Mismatch
}

// refused reports whether SQLite would not run a statement, as against failing while it ran.
func refused(err error) bool { return misfit(err) || result.Of(err).Primary() == result.Error }

func cannotRepair(cause error, format string, args ...any) error {
	return errs.Wrap(cause, nil, "", "the schema cannot be repaired, and is unchanged: "+format, args...)
}
