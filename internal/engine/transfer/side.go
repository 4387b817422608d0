package transfer

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// These bound the memory that a copy takes. A row larger than batchBytes goes alone.
const (
	batchRows  = 1000
	batchBytes = 4 << 20
)

// pageRows is how many keys are listed at once. Tests lower it.
var pageRows int64 = 10_000

// side is the source or the target.
type side struct {
	Database
	role string
}

func (s side) explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", s.role, err)
}

func open(ctx context.Context, role string, engine store.Engine, noMigrate bool) (side, error) {
	s := side{role: role}
	var ok bool
	env := store.Unattended(noMigrate, false)
	if s.Database, ok = store.Bind(engine, env).(Database); !ok {
		return s, s.explain(errors.New("the engine cannot take part in a copy"))
	}
	for _, table := range tables {
		if s.CopyTable(table) == nil {
			return s, s.explain(fmt.Errorf("the engine cannot copy %s", table))
		}
	}
	return s, s.explain(s.Open(ctx))
}

// openSource creates, installs and repairs nothing.
func openSource(ctx context.Context, engine store.Engine) (side, error) {
	s := side{role: "the source"}
	if err := store.RequireInstalled(ctx, engine); err != nil {
		return s, s.explain(err)
	}
	return open(ctx, s.role, engine, true)
}

// requireUnused refuses a database on which an instance is registered and live.
func (s side) requireUnused(ctx context.Context) error {
	for after := ""; ; {
		instances, err := s.GetInstances(ctx, after, batchRows)
		if err != nil || len(instances) == 0 {
			return s.explain(err)
		}
		for _, instance := range instances {
			if after = instance.ID; instance.Live {
				return errs.New(errs.ErrBusy, "", "%s is in use by process %d on %s: stop it. If it was killed, "+
					"wait %v for its registration to lapse, or use --ignore-instances", s.role, instance.PID, instance.Host, 3*instance.Heartbeat)
			}
		}
	}
}

// batch is some of a table's rows, and the keys that Read takes for them.
type batch struct {
	keys string
	rows []Row
}

// walk visits all of a table.
func (s side) walk(ctx context.Context, table *Table, visit func(batch) error) error {
	access := s.CopyTable(table)
	for after := "[]"; ; {
		page, err := access.List(ctx, after, pageRows)
		if err != nil || len(page) == 0 {
			return s.explain(err)
		}
		after = page[len(page)-1].RowKey
		for len(page) > 0 {
			var b batch
			b.keys, page = cut(page)
			if b.rows, err = access.Read(ctx, b.keys); err != nil {
				return s.explain(err)
			}
			if err := visit(b); err != nil {
				return err
			}
		}
	}
}

// cut takes one batch's keys off a page.
func cut(page []Entry) (keys string, rest []Entry) {
	var taken []string
	var size int64
	for _, entry := range page[:min(len(page), batchRows)] {
		if size += entry.Size; size > batchBytes && len(taken) > 0 {
			break
		}
		taken = append(taken, entry.RowKey)
	}
	return "[" + strings.Join(taken, ",") + "]", page[len(taken):]
}

// counterparts returns this side's version of each row of the other side's batch, or nil where it has none.
func (s side) counterparts(ctx context.Context, table *Table, b batch) ([]Row, error) {
	rows, err := s.CopyTable(table).Read(ctx, b.keys)
	byKey := make(map[string]Row, len(rows))
	for _, row := range rows {
		byKey[table.identify(row)] = row
	}
	found := make([]Row, len(b.rows))
	for i, row := range b.rows {
		found[i] = byKey[table.identify(row)]
	}
	return found, s.explain(err)
}
