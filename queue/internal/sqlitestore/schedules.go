package sqlitestore

import (
	"cmp"
	"context"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) PutSchedule(ctx context.Context, s *store.Schedule) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		if err := requireQueue(ctx, tx, &s.Name, func() error { return store.ScheduleWithoutQueue(s.Name) }); err != nil {
			return err
		}
		return tx.PutSchedule(ctx, sqlitegen.PutScheduleParams{
			Name: s.Name, Key: s.Key, Kind: s.Kind, Cron: s.Cron, Timezone: &s.Timezone,
			Data: column.TextOf(s.Data), Options: column.TextOf(s.Options), Now: tx.Now,
		})
	})
}

func (t tables) DeleteSchedule(ctx context.Context, ref store.ScheduleRef) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.DeleteSchedule(ctx, sqlitegen.DeleteScheduleParams{Name: ref.Name, Key: ref.Key})
	})
}

func (t tables) GetSchedule(ctx context.Context, ref store.ScheduleRef) (*store.Schedule, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (*store.Schedule, error) {
		row, err := tx.GetSchedule(ctx, sqlitegen.GetScheduleParams{Name: ref.Name, Key: ref.Key})
		if ok, err := column.Found(err); !ok {
			return nil, err
		}
		return toSchedule(row), nil
	})
}

func (t tables) GetSchedules(ctx context.Context, name string, after store.ScheduleRef, limit int) ([]*store.Schedule, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.LitebossSchedule, error) {
		if name == "" {
			return tx.GetSchedules(ctx, sqlitegen.GetSchedulesParams{AfterName: after.Name, AfterKey: after.Key, MaxRows: int64(limit)})
		}
		return tx.GetSchedulesByQueue(ctx, sqlitegen.GetSchedulesByQueueParams{
			Name: name, AfterName: after.Name, AfterKey: after.Key, MaxRows: int64(limit),
		})
	})
	return column.Mapped(rows, toSchedule), err
}

// engine: sqlc's types are not the store's.
func toSchedule(row *sqlitegen.LitebossSchedule) *store.Schedule {
	return &store.Schedule{
		ScheduleRef: store.ScheduleRef{Name: row.Name, Key: row.Key},
		Kind:        row.Kind,
		Cron:        row.Cron,
		Timezone:    *cmp.Or(row.Timezone, new("UTC")),
		Data:        bytesOf(row.Data),
		Options:     bytesOf(row.Options),
		CreatedOn:   instant(row.CreatedOn),
		UpdatedOn:   instant(row.UpdatedOn),
		LastJobID:   column.OrZero(row.LastJobID),
	}
}

func (t tables) SetLastJobID(ctx context.Context, ref store.ScheduleRef, id string) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.SetLastJobID(ctx, sqlitegen.SetLastJobIDParams{JobID: id, Name: ref.Name, Key: ref.Key})
	})
}

func (t tables) SetScheduleKind(ctx context.Context, ref store.ScheduleRef, cron, kind string) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.SetScheduleKind(ctx, sqlitegen.SetScheduleKindParams{Name: ref.Name, Key: ref.Key, Cron: cron, Kind: kind})
	})
}

func (t tables) ClaimCron(ctx context.Context, interval time.Duration) (store.CronClaim, error) {
	return write(ctx, t, func(ctx context.Context, tx *conn.Tx) (store.CronClaim, error) {
		prior, err := tx.GetCronTime(ctx)
		if err != nil {
			return store.CronClaim{}, err
		}
		claimed, err := tx.ClaimCron(ctx, sqlitegen.ClaimCronParams{Now: tx.Now, Interval: interval.Microseconds()})
		return store.CronClaim{Won: claimed > 0, At: instant(tx.Now), Prior: instantAt(prior)}, err
	})
}

func (t tables) MoveCursor(ctx context.Context, s *store.Schedule, through time.Time) (store.Cursor, error) {
	return write(ctx, t, func(ctx context.Context, tx *conn.Tx) (store.Cursor, error) {
		prior, err := tx.GetCursor(ctx, sqlitegen.GetCursorParams{
			Name: s.Name, Key: s.Key, Cron: s.Cron, Timezone: s.Timezone, Data: column.TextOf(s.Data), Options: column.TextOf(s.Options),
		})
		if ok, err := column.Found(err); !ok {
			return store.Cursor{}, err
		}
		moved, err := tx.MoveCursor(ctx, sqlitegen.MoveCursorParams{Through: through.UnixMicro(), Name: s.Name, Key: s.Key})
		return store.Cursor{Matched: true, Moved: moved > 0, Prior: instantAt(prior)}, err
	})
}

func (t tables) InsertBridge(ctx context.Context, bridge *store.Bridge) (bool, error) {
	return write(ctx, t, func(ctx context.Context, tx *conn.Tx) (bool, error) {
		inserted, err := tx.InsertBridge(ctx, sqlitegen.InsertBridgeParams{
			Name: store.SendIt, ID: bridge.ID, Data: string(bridge.Data),
			SingletonKey: bridge.SingletonKey, Slot: bridge.Slot.UnixMicro(), Now: tx.Now,
		})
		if err != nil || inserted > 0 {
			return err == nil, err
		}
		return false, requireQueue(ctx, tx, new(store.SendIt), func() error { return errs.QueueNotFound(store.SendIt) })
	})
}

// addition: Eager
func (t tables) SchedulesVersion(ctx context.Context) (string, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (string, error) { return tx.GetSchedulesVersion(ctx) })
}
