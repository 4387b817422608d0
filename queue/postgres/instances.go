package postgres

// engine (file): sqlc's types are not the store's.

import (
	"context"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/store"
)

// instanceRow leaves out how many calls wait for a connection, which database/sql does not tell.
func instanceRow(tx *conn.Tx, me *store.Instance, startedOn value.Time) pggen.RegisterInstanceParams {
	row := pggen.RegisterInstanceParams{
		ID: me.ID, Name: column.OrNull(me.Name), Host: me.Host, Pid: int64(me.PID), Version: me.Version, NodeVersion: me.NodeVersion,
		HeartbeatSeconds: int64(me.Heartbeat / time.Second), Supervise: me.Supervise, Schedule: me.Schedule, Migrate: me.Migrate,
		PersistQueueStats: me.PersistQueueStats, PersistWarnings: me.PersistWarnings,
		Workers: me.Workers, Metrics: me.Metrics, Config: me.Config, StartedOn: startedOn, Now: tx.Now,
	}
	if pool, ours := tx.PoolStats(); ours {
		row.PoolMax, row.PoolTotal, row.PoolIdle = new(int64(pool.MaxOpenConnections)), new(int64(pool.OpenConnections)), new(int64(pool.Idle))
	}
	return row
}

func (t tables) RegisterInstance(ctx context.Context, me *store.Instance) (time.Time, error) {
	startedOn, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) (value.Time, error) {
		return tx.RegisterInstance(ctx, instanceRow(tx, me, tx.Now))
	})
	return startedOn.Time, err
}

func (t tables) HeartbeatInstance(ctx context.Context, me *store.Instance) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.HeartbeatInstance(ctx, pggen.HeartbeatInstanceParams(instanceRow(tx, me, value.At(me.StartedOn))))
	})
}

func (t tables) StopInstance(ctx context.Context, id string) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.StopInstance(ctx, pggen.StopInstanceParams{Now: tx.Now, ID: id})
	})
}

func (t tables) GetInstances(ctx context.Context, after string, limit int) ([]*store.Instance, error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.GetInstancesRow, error) {
		return tx.GetInstances(ctx, pggen.GetInstancesParams{Now: tx.Now, After: column.OrNull(after), MaxRows: int64(limit)})
	})
	return column.Mapped(rows, func(row *pggen.GetInstancesRow) *store.Instance {
		instance := toInstance(&row.PgbossInstance)
		instance.Live = row.Live
		return instance
	}), err
}

func (t tables) InstanceExists(ctx context.Context, id string) (bool, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (bool, error) { return tx.InstanceExists(ctx, id) })
}

func (t tables) GetEarlierLives(ctx context.Context, me *store.Instance) ([]*store.Instance, error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.PgbossInstance, error) {
		return tx.GetEarlierLives(ctx, pggen.GetEarlierLivesParams{ID: me.ID, Host: me.Host, Name: column.OrNull(me.Name)})
	})
	return column.Mapped(rows, toInstance), err
}

func (t tables) SetCrashes(ctx context.Context, id string, crashes store.Crashes) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.SetCrashRestarts(ctx, pggen.SetCrashRestartsParams{Restarts: int64(crashes.Restarts), Since: value.AtOrNull(crashes.Since), ID: id})
	})
}

func (t tables) PruneInstanceLives(ctx context.Context, me *store.Instance, keep int) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.PruneInstanceLives(ctx, pggen.PruneInstanceLivesParams{
			ID: me.ID, Name: column.OrNull(me.Name), Host: me.Host, Now: tx.Now, Keep: int64(keep),
		})
	})
}

func (t tables) PruneInstances(ctx context.Context, days, keep int) error {
	return t.on.Transact(ctx, func(ctx context.Context, tx *conn.Tx) error {
		if err := tx.DeleteOldInstances(ctx, pggen.DeleteOldInstancesParams{Now: tx.Now, Days: int64(days)}); err != nil {
			return err
		}
		return tx.TrimDeadInstances(ctx, pggen.TrimDeadInstancesParams{Now: tx.Now, Keep: int64(keep)})
	})
}

func toInstance(i *pggen.PgbossInstance) *store.Instance {
	count := func(n *int64) *int {
		if n == nil {
			return nil
		}
		return new(int(*n))
	}
	return &store.Instance{
		ID: i.ID, Name: column.OrZero(i.Name), Host: i.Host, PID: int(i.Pid), Version: i.Version, NodeVersion: i.NodeVersion,
		Heartbeat: column.Seconds(i.HeartbeatSeconds), Supervise: i.Supervise, Schedule: i.Schedule, Migrate: i.Migrate,
		PersistQueueStats: i.PersistQueueStats, PersistWarnings: i.PersistWarnings,
		Workers: i.Workers, Metrics: i.Metrics, Config: i.Config, ApplicationName: column.OrZero(i.ApplicationName),
		PoolMax: count(i.PoolMax), PoolTotal: count(i.PoolTotal), PoolIdle: count(i.PoolIdle), PoolWaiting: count(i.PoolWaiting),
		Crashes:   store.Crashes{Restarts: int(i.CrashRestarts), Since: i.CrashRestartsSince.Time},
		StartedOn: i.StartedOn.Time, HeartbeatOn: i.HeartbeatOn.Time, StoppedOn: i.StoppedOn.Time,
	}
}
