package sqlitestore

import (
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

// addition: Continuous, Namespaces
func (t tables) Survey(ctx context.Context, names []string) ([]store.Outlook, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (outlooks []store.Outlook, _ error) {
		rows, err := tx.Probe(ctx, names)
		now := instant(tx.Now)
		for _, row := range rows {
			outlook := store.Outlook{Name: row.Name, Ready: row.Ready}
			for _, due := range []int64{row.NextDue, row.FirstClosing} {
				if due != 0 {
					outlook.Expect(now, time.UnixMicro(due).Sub(now))
				}
			}
			if !row.Paused && (outlook.Ready || !outlook.NextDue.IsZero()) {
				outlooks = append(outlooks, outlook)
			}
		}
		return outlooks, err
	})
}

// addition: Await
func (t tables) EndedJobs(ctx context.Context, jobs store.JobKeys) ([]int64, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]int64, error) { return tx.EndedJobs(ctx, jobs.JSON()) })
}

// addition: Eager
func (t tables) ActiveAmong(ctx context.Context, jobs store.JobKeys) (map[int]store.Standing, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (map[int]store.Standing, error) {
		rows, err := tx.ActiveAmong(ctx, jobs.JSON())
		byPlace := make(map[int]store.Standing, len(rows))
		for _, row := range rows {
			byPlace[int(row.Place)] = store.Standing{State: store.Active, Attempt: int(row.RetryCount), StartedOn: instantAt(row.StartedOn)}
		}
		return byPlace, err
	})
}
