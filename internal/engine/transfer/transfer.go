// Package transfer copies a queue's data from one database to another, on any pair of engines. It only ever adds to the
// target, and keeps no state of its own, so a copy that was cut short is finished by running it again.
package transfer

// addition (package): Copy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"strings"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// Options tune a copy.
type Options struct {
	// Merge lets the target hold rows that the source does not.
	Merge bool
	// IgnoreInstances goes ahead although a process is registered as live on either side.
	IgnoreInstances bool
	// OnProgress is called after each batch, and at the end of each table.
	OnProgress func(Progress)
}

// Stage is a pass over all the tables.
type Stage string

// The stages, in order.
const (
	Checked  Stage = "checked"
	Copied   Stage = "copied"
	Verified Stage = "verified"
)

// Progress tells how many of a table's rows a stage has been through.
type Progress struct {
	Stage Stage
	Table *Table
	Rows  int
	Done  bool
}

type copier struct {
	Options
	source, target side
	progress       Progress
	seed           maphash.Seed
	// copied has a digest of each table as the source held it when it was copied.
	copied map[*Table]uint64
}

// Copy returns nil once it has read every row of the source back from the target, and found the source unchanged.
func Copy(ctx context.Context, from, to store.Engine, options Options) (err error) {
	c := &copier{Options: options, seed: maphash.MakeSeed(), copied: map[*Table]uint64{}}
	if c.source, err = openSource(ctx, from); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.source.Close()) }()
	if err := c.requireUnused(ctx, c.source); err != nil {
		return err
	}
	if c.target, err = open(ctx, "the target", to, false); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.target.Close()) }()
	switch same, err := c.source.SameAs(ctx, c.target.Database); {
	case err != nil:
		return err
	case same:
		return errs.New(errs.ErrInvalid, "", "the source and the target are the same database")
	}
	if err := c.run(ctx, Checked, c.check); err != nil {
		return err
	}
	if err := c.run(ctx, Copied, c.copy); err != nil {
		return err
	}
	return c.run(ctx, Verified, c.verify)
}

// run takes every table through a stage, with nobody else on either side before or after.
func (c *copier) run(ctx context.Context, stage Stage, step func(context.Context, *Table) error) error {
	if err := c.requireUnused(ctx, c.source, c.target); err != nil {
		return err
	}
	for _, table := range tables {
		c.progress = Progress{Stage: stage, Table: table}
		if err := step(ctx, table); err != nil {
			return err
		}
		c.progress.Done = true
		c.OnProgress(c.progress)
	}
	return c.requireUnused(ctx, c.source, c.target)
}

func (c *copier) requireUnused(ctx context.Context, sides ...side) error {
	if c.IgnoreInstances {
		return nil
	}
	for _, s := range sides {
		if err := s.requireUnused(ctx); err != nil {
			return err
		}
	}
	return nil
}

// walk is side.walk with progress.
func (c *copier) walk(ctx context.Context, s side, table *Table, visit func(batch) error) error {
	return s.walk(ctx, table, func(b batch) error {
		if err := visit(b); err != nil {
			return err
		}
		c.progress.Rows += len(b.rows)
		c.OnProgress(c.progress)
		return nil
	})
}

// check fails if a row that the target already has differs from the source. It runs before anything is written.
func (c *copier) check(ctx context.Context, table *Table) error {
	return c.walk(ctx, c.target, table, func(b batch) error {
		originals, err := c.source.counterparts(ctx, table, b)
		if err != nil {
			return err
		}
		for i, row := range b.rows {
			if originals[i] == nil && !c.Merge {
				return conflict("%s: the target has %s, which the source has not. Nothing was copied: "+
					"use an empty target, or --merge to keep what it holds", table, table.identify(row))
			}
			if columns := table.differing(originals[i], row); originals[i] != nil && len(columns) > 0 {
				return conflict("%s: both sides have %s, and differ in %s. Nothing was copied: use an empty target, or make the two agree",
					table, table.identify(row), strings.Join(columns, ", "))
			}
		}
		return nil
	})
}

func (c *copier) copy(ctx context.Context, table *Table) error {
	write := c.target.CopyTable(table).Write
	return c.walk(ctx, c.source, table, func(b batch) error {
		c.copied[table] += c.digest(table, b.rows)
		err := write(ctx, b.rows)
		if errs.Code(err) == errs.CodeLimitExceeded {
			return findTooLong(ctx, table, b.rows, write)
		} else if err != nil {
			return fmt.Errorf("writing %s to the target: %w", table, err)
		}
		return nil
	})
}

// findTooLong writes rows one by one, to name the one that is past a limit of the target's. SQLite takes keys and names
// that Postgres cannot index.
func findTooLong(ctx context.Context, table *Table, rows []Row, write func(context.Context, []Row) error) error {
	for _, row := range rows {
		if err := write(ctx, []Row{row}); errs.Code(err) == errs.CodeLimitExceeded {
			return fmt.Errorf("%s: %.200s has a name, key or value too long for the target. Delete it from the source, and copy again: %w",
				table, table.identify(row), err)
		} else if err != nil {
			return fmt.Errorf("writing %s to the target: %w", table, err)
		}
	}
	return nil
}

// verify reads the source to its end even after a mismatch, since a change there would be the cause.
func (c *copier) verify(ctx context.Context, table *Table) error {
	var digest uint64
	var mismatch error
	err := c.walk(ctx, c.source, table, func(b batch) error {
		digest += c.digest(table, b.rows)
		copies, err := c.target.counterparts(ctx, table, b)
		for i := 0; i < len(b.rows) && mismatch == nil; i++ {
			mismatch = table.verify(b.rows[i], copies[i])
		}
		return err
	})
	if err == nil && digest != c.copied[table] {
		return errs.New(errs.ErrBusy, "", "%s: the source changed during the copy. Stop whatever writes to it, and copy to an empty target", table)
	}
	return cmp.Or(err, mismatch)
}

func (t *Table) verify(original, copied Row) error {
	if copied == nil {
		return conflict("%s: %s is missing from the target: something has deleted it, or a job there holds its singleton key", t, t.identify(original))
	}
	if columns := t.differing(original, copied); len(columns) > 0 {
		return conflict("%s: %s reads back from the target with another %s", t, t.identify(original), strings.Join(columns, ", "))
	}
	return nil
}

// digest is a sum over rows, and so the same in any order and any batches.
func (c *copier) digest(table *Table, rows []Row) (sum uint64) {
	type cell struct {
		key, column string
		value       any
	}
	for _, row := range rows {
		key := table.identify(row)
		for column, value := range row {
			sum += maphash.Comparable(c.seed, cell{key, column, value})
		}
	}
	return sum
}

func conflict(format string, args ...any) error {
	return errs.New(errs.ErrConflict, "", format, args...)
}
