package sqlitestore

// engine (file): sqlc's types are not the store's.

import (
	"context"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

func instanceRow(me *store.Instance, startedOn, now int64) sqlitegen.RegisterInstanceParams {
	return sqlitegen.RegisterInstanceParams{
		ID: me.ID, Name: column.OrNull(me.Name), Host: me.Host, Pid: int64(me.PID), Version: me.Version, NodeVersion: me.NodeVersion,
		HeartbeatSeconds: int64(me.Heartbeat / time.Second), Supervise: me.Supervise, Schedule: me.Schedule, Migrate: me.Migrate,
		PersistQueueStats: me.PersistQueueStats, PersistWarnings: me.PersistWarnings,
		Workers: string(me.Workers), Metrics: column.TextOf(me.Metrics), Config: string(me.Config), StartedOn: startedOn, Now: now,
	}
}

func (t tables) RegisterInstance(ctx context.Context, me *store.Instance) (time.Time, error) {
	return write(ctx, t, func(ctx context.Context, tx *conn.Tx) (time.Time, error) {
		startedOn, err := tx.RegisterInstance(ctx, instanceRow(me, tx.Now, tx.Now))
		return instant(startedOn), err
	})
}

func (t tables) HeartbeatInstance(ctx context.Context, me *store.Instance) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.HeartbeatInstance(ctx, sqlitegen.HeartbeatInstanceParams(instanceRow(me, me.StartedOn.UnixMicro(), tx.Now)))
	})
}

func (t tables) StopInstance(ctx context.Context, id string) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.StopInstance(ctx, sqlitegen.StopInstanceParams{Now: tx.Now, ID: id})
	})
}

func (t tables) GetInstances(ctx context.Context, after string, limit int) ([]*store.Instance, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.GetInstancesRow, error) {
		return tx.GetInstances(ctx, sqlitegen.GetInstancesParams{Now: tx.Now, After: column.OrNull(after), MaxRows: int64(limit)})
	})
	return column.Mapped(rows, func(row *sqlitegen.GetInstancesRow) *store.Instance {
		instance := toInstance(&row.LitebossInstance)
		instance.Live = row.Live
		return instance
	}), err
}

func (t tables) InstanceExists(ctx context.Context, id string) (bool, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (bool, error) { return tx.InstanceExists(ctx, id) })
}

func (t tables) GetEarlierLives(ctx context.Context, me *store.Instance) ([]*store.Instance, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.LitebossInstance, error) {
		return tx.GetEarlierLives(ctx, sqlitegen.GetEarlierLivesParams{ID: me.ID, Host: me.Host, Name: column.OrNull(me.Name)})
	})
	return column.Mapped(rows, toInstance), err
}

func (t tables) SetCrashes(ctx context.Context, id string, crashes store.Crashes) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.SetCrashRestarts(ctx, sqlitegen.SetCrashRestartsParams{
			Restarts: int64(crashes.Restarts), Since: microsOrNull(crashes.Since), ID: id,
		})
	})
}

func (t tables) PruneInstanceLives(ctx context.Context, me *store.Instance, keep int) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.PruneInstanceLives(ctx, sqlitegen.PruneInstanceLivesParams{
			ID: me.ID, Name: column.OrNull(me.Name), Host: me.Host, Now: tx.Now, Keep: int64(keep),
		})
	})
}

func (t tables) PruneInstances(ctx context.Context, days, keep int) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		if err := tx.DeleteOldInstances(ctx, sqlitegen.DeleteOldInstancesParams{Now: tx.Now, Days: int64(days)}); err != nil {
			return err
		}
		return tx.TrimDeadInstances(ctx, sqlitegen.TrimDeadInstancesParams{Now: tx.Now, Keep: int64(keep)})
	})
}

// toInstance leaves out the application name and the pool's counts, which only Postgres has.
func toInstance(i *sqlitegen.LitebossInstance) *store.Instance {
	return &store.Instance{
		ID: i.ID, Name: column.OrZero(i.Name), Host: i.Host, PID: int(i.Pid), Version: i.Version, NodeVersion: i.NodeVersion,
		Heartbeat: column.Seconds(i.HeartbeatSeconds), Supervise: i.Supervise, Schedule: i.Schedule, Migrate: i.Migrate,
		PersistQueueStats: i.PersistQueueStats, PersistWarnings: i.PersistWarnings,
		Workers: []byte(i.Workers), Metrics: bytesOf(i.Metrics), Config: []byte(i.Config),
		Crashes:   store.Crashes{Restarts: int(i.CrashRestarts), Since: instantAt(i.CrashRestartsSince)},
		StartedOn: instant(i.StartedOn), HeartbeatOn: instant(i.HeartbeatOn), StoppedOn: instantAt(i.StoppedOn),
	}
}
