package postgres

import (
	"context"
	"slices"

	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/store"
)

// addition: Continuous, Namespaces
func (t tables) Survey(ctx context.Context, names []string) ([]store.Outlook, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (outlooks []store.Outlook, _ error) {
		places := map[string]int{}
		expect := func(name string, at, due value.Time) {
			if !due.Valid {
				return
			}
			if _, listed := places[name]; !listed {
				places[name], outlooks = len(outlooks), append(outlooks, store.Outlook{Name: name})
			}
			outlooks[places[name]].Expect(t.env.Clock.Now(), due.Sub(at.Time))
		}
		queues, err := tx.Probe(ctx, names)
		if err != nil {
			return nil, err
		}
		for _, row := range queues {
			expect(row.Name, row.At, row.FirstStart)
			expect(row.Name, row.At, row.NextDue)
		}
		if added, err := tx.Added(ctx); !added {
			return outlooks, err
		}
		windows, err := tx.ProbeWindows(ctx, tx.Now)
		if len(windows) > 0 {
			names = slices.Sorted(slices.Values(names))
		}
		for _, row := range windows {
			if _, asked := slices.BinarySearch(names, row.Name); asked {
				expect(row.Name, row.At, row.ClosesOn)
			}
		}
		return outlooks, err
	})
}

// addition: Await
func (t tables) EndedJobs(ctx context.Context, jobs store.JobKeys) ([]int64, error) {
	return run(ctx, t, paced("ended", len(jobs), func(ctx context.Context, tx *conn.Tx) ([]int64, error) {
		return tx.EndedJobs(ctx, jobs.JSON())
	}))
}

// addition: Eager
func (t tables) ActiveAmong(ctx context.Context, jobs store.JobKeys) (map[int]store.Standing, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (map[int]store.Standing, error) {
		rows, err := tx.ActiveAmong(ctx, jobs.JSON())
		byPlace := make(map[int]store.Standing, len(rows))
		for _, row := range rows {
			byPlace[int(row.Place)] = store.Standing{State: store.Active, Attempt: int(row.RetryCount), StartedOn: row.StartedOn.Time}
		}
		return byPlace, err
	})
}
