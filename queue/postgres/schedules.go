package postgres

import (
	"cmp"
	"context"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) PutSchedule(ctx context.Context, s *store.Schedule) error {
	err := t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.PutSchedule(ctx, pggen.PutScheduleParams{
			Name: s.Name, Key: s.Key, Kind: s.Kind, Cron: s.Cron, Timezone: &s.Timezone,
			Data: column.TextOf(s.Data), Options: column.TextOf(s.Options), Now: tx.Now,
		})
	})
	if code := errs.Code(err); code == errs.CodeForeignKey {
		return errs.Wrap(conn.Refusal(err), errs.ErrQueueNotFound, code, "%v", store.ScheduleWithoutQueue(s.Name))
	}
	return err
}

func (t tables) DeleteSchedule(ctx context.Context, ref store.ScheduleRef) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.DeleteSchedule(ctx, pggen.DeleteScheduleParams{Name: ref.Name, Key: ref.Key})
	})
}

func (t tables) GetSchedule(ctx context.Context, ref store.ScheduleRef) (*store.Schedule, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (*store.Schedule, error) {
		row, err := tx.GetSchedule(ctx, pggen.GetScheduleParams{Name: ref.Name, Key: ref.Key})
		if ok, err := column.Found(err); !ok {
			return nil, err
		}
		return toSchedule(row), nil
	})
}

func (t tables) GetSchedules(ctx context.Context, name string, after store.ScheduleRef, limit int) ([]*store.Schedule, error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.PgbossSchedule, error) {
		if name == "" {
			return tx.GetSchedules(ctx, pggen.GetSchedulesParams{AfterName: after.Name, AfterKey: after.Key, MaxRows: int64(limit)})
		}
		return tx.GetSchedulesByQueue(ctx, pggen.GetSchedulesByQueueParams{
			Name: name, AfterName: after.Name, AfterKey: after.Key, MaxRows: int64(limit),
		})
	})
	return column.Mapped(rows, toSchedule), err
}

// engine: sqlc's types are not the store's.
func toSchedule(row *pggen.PgbossSchedule) *store.Schedule {
	return &store.Schedule{
		ScheduleRef: store.ScheduleRef{Name: row.Name, Key: row.Key},
		Kind:        row.Kind,
		Cron:        row.Cron,
		Timezone:    *cmp.Or(row.Timezone, new("UTC")),
		Data:        row.Data,
		Options:     row.Options,
		CreatedOn:   row.CreatedOn.Time,
		UpdatedOn:   row.UpdatedOn.Time,
		LastJobID:   column.OrZero(row.LastJobID),
	}
}

func (t tables) SetLastJobID(ctx context.Context, ref store.ScheduleRef, id string) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.SetLastJobID(ctx, pggen.SetLastJobIDParams{JobID: id, Name: ref.Name, Key: ref.Key})
	})
}

func (t tables) SetScheduleKind(ctx context.Context, ref store.ScheduleRef, cron, kind string) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.SetScheduleKind(ctx, pggen.SetScheduleKindParams{Name: ref.Name, Key: ref.Key, Cron: cron, Kind: kind})
	})
}

func (t tables) ClaimCron(ctx context.Context, interval time.Duration) (store.CronClaim, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (store.CronClaim, error) {
		row, err := tx.ClaimCron(ctx, pggen.ClaimCronParams{Now: tx.Now, Seconds: interval.Seconds()})
		return store.CronClaim{Won: row.Won, At: row.At.Time, Prior: row.Prior.Time}, err
	})
}

func (t tables) MoveCursor(ctx context.Context, s *store.Schedule, through time.Time) (store.Cursor, error) {
	return transact(ctx, t, func(ctx context.Context, tx *conn.Tx) (store.Cursor, error) {
		prior, err := tx.GetCursor(ctx, pggen.GetCursorParams{
			Name: s.Name, Key: s.Key, Cron: s.Cron, Timezone: s.Timezone, Data: column.TextOf(s.Data), Options: column.TextOf(s.Options),
		})
		if ok, err := column.Found(err); !ok {
			return store.Cursor{}, err
		}
		moved, err := tx.MoveCursor(ctx, pggen.MoveCursorParams{Through: value.At(through), Name: s.Name, Key: s.Key})
		return store.Cursor{Matched: true, Moved: moved > 0, Prior: prior.Time}, err
	})
}

func (t tables) InsertBridge(ctx context.Context, bridge *store.Bridge) (bool, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (bool, error) {
		inserted, err := tx.InsertBridge(ctx, pggen.InsertBridgeParams{
			Name: store.SendIt, ID: bridge.ID, Data: string(bridge.Data),
			SingletonKey: bridge.SingletonKey, Slot: value.At(bridge.Slot), Now: tx.Now,
		})
		if err != nil || inserted > 0 {
			return err == nil, err
		}
		return false, requireQueue(ctx, tx, store.SendIt, errs.QueueNotFound(store.SendIt))
	})
}

// addition: Eager
func (t tables) SchedulesVersion(ctx context.Context) (string, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (string, error) { return tx.Kept().GetSchedulesVersion(ctx) })
}
