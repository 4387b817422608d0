package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/liteboss/liteboss/internal/column"
)

// This file holds the steps that every engine takes alike around its generated queries.

// Returning has an engine's run function run an operation with a result, which counts only if the run succeeds.
func Returning[T, Tx any, Op ~func(context.Context, Tx) error](
	ctx context.Context, run func(context.Context, Op) error, op func(context.Context, Tx) (T, error),
) (result T, err error) {
	err = run(ctx, func(ctx context.Context, tx Tx) (err error) {
		result, err = op(ctx, tx)
		return err
	})
	if err != nil {
		var zero T
		return zero, err
	}
	return result, nil
}

// InOrder runs queries that take the same argument, until one fails.
func InOrder[Arg any](ctx context.Context, arg Arg, queries ...func(context.Context, Arg) error) error {
	for _, query := range queries {
		if err := query(ctx, arg); err != nil {
			return err
		}
	}
	return nil
}

// BatchEdge takes the last id of a full batch, if there was one, and returns the next cursor and the batch's bound.
func BatchEdge(last string, err error) (cursor, edge string, _ error) {
	_, err = column.Found(err)
	return last, cmp.Or(last, MaxID), err
}

// FindReferrer asks for a queue that names a dead letter queue and, failing that, for one with a job that does.
func FindReferrer(ctx context.Context, name string, byQueue, byJob func(context.Context, string) (string, error)) (*Referrer, error) {
	referrer, err := byQueue(ctx, name)
	noQueue := errors.Is(err, sql.ErrNoRows)
	if noQueue {
		referrer, err = byJob(ctx, name)
	}
	if ok, err := column.Found(err); !ok {
		return nil, err
	}
	return &Referrer{Name: referrer, ByJob: noQueue}, nil
}

// GaugesOf reads the six counts of a queue or of a snapshot.
func GaugesOf(deferred, queued, ready, active, failed, total int64) Gauges {
	return Gauges{
		Deferred: int(deferred), Queued: int(queued), Ready: int(ready), Active: int(active), Failed: int(failed), Total: int(total),
	}
}

// ScanPage is how many rows a search reads at a time when Go filters them by their data.
const ScanPage = 256

// FilterInGo runs a search on find, which is not given its data filter.
func FilterInGo(search JobSearch, find func(JobSearch) ([]*Job, error)) (matches []*Job, _ error) {
	if search.Data == nil {
		return find(search)
	}
	next := search
	next.Data, next.Limit = nil, ScanPage
	for {
		page, err := find(next)
		if err != nil {
			return nil, err
		}
		for _, job := range page {
			if job.Unreadable != nil {
				return nil, job.Unreadable
			}
			if job.Data != nil && search.Data.Matches(job.Data) {
				if matches = append(matches, job); len(matches) == search.Limit {
					return matches, nil
				}
			}
		}
		if len(page) < ScanPage {
			return matches, nil
		}
		next.After = page[len(page)-1]
	}
}

// ControlRow is a queue's controls as every engine's generated queries read and write them.
type ControlRow = struct {
	MaxSize, StartDelay, KeyWindow, MaxWait, RateCount, RatePer int64
	Namespace                                                   string
	Priority                                                    int64
	Encrypt, Labelled, Sealed, Enforced                         bool
	Name                                                        string
}

// Row returns the controls as they are stored.
func (c Controls) Row(name string) ControlRow {
	return ControlRow{
		Name: name, MaxSize: int64(c.MaxSize), StartDelay: c.Delay.Microseconds(), KeyWindow: c.Window.Microseconds(),
		MaxWait: c.MaxWait.Microseconds(), RateCount: int64(c.RateLimit.Count), RatePer: c.RateLimit.Per.Microseconds(),
		Namespace: c.Namespace, Priority: int64(c.Priority),
		Encrypt: c.Encrypt, Labelled: c.Labelled, Sealed: c.Sealed, Enforced: c.Enforced,
	}
}

// ControlsByName reads the result of GetControls.
func ControlsByName[Row ~ControlRow](rows []*Row, err error) (map[string]Controls, error) {
	byName := make(map[string]Controls, len(rows))
	span := func(micros int64) time.Duration { return time.Duration(micros) * time.Microsecond }
	for _, row := range rows {
		r := ControlRow(*row)
		byName[r.Name] = Controls{
			MaxSize: int(r.MaxSize), Delay: span(r.StartDelay), Window: span(r.KeyWindow), MaxWait: span(r.MaxWait),
			RateLimit: RateLimit{int(r.RateCount), span(r.RatePer)}, Namespace: r.Namespace, Priority: int(r.Priority),
			Encrypt: r.Encrypt, Marks: Marks{r.Labelled, r.Sealed}, Enforced: r.Enforced,
		}
	}
	return byName, err
}

type labelRow = struct{ ID, Label, Value string }

// LabelsByID reads the result of GetLabels.
func LabelsByID[Row ~labelRow](rows []*Row, err error) (map[string]Labels, error) {
	byID := map[string]Labels{}
	for _, row := range rows {
		r := labelRow(*row)
		if byID[r.ID] == nil {
			byID[r.ID] = Labels{}
		}
		byID[r.ID][r.Label] = r.Value
	}
	return byID, err
}

type memberRow = struct {
	Name     string
	Priority int64
}

// Members reads the result of GetNamespace.
func Members[Row ~memberRow](rows []*Row, err error) ([]Member, error) {
	return column.Mapped(rows, func(row *Row) Member { return Member(*row) }), err
}

type overdueRow = struct{ ID, FifoKey string }

// OverdueOf reads the result of OverdueJobs.
func OverdueOf[Row ~overdueRow](rows []*Row, err error) ([]Overdue, error) {
	return column.Mapped(rows, func(row *Row) Overdue { return Overdue{overdueRow(*row).ID, overdueRow(*row).FifoKey} }), err
}
