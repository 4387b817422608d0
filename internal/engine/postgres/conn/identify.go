package conn

// engine (file): pgx prepares statements, which a pooler may not keep.

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// identify learns what the pool connects to. Until then, statements run in the way that works everywhere.
func (o *open) identify(ctx context.Context) error {
	config, err := o.readConfig(ctx)
	if err != nil {
		return err
	}
	o.replan, o.pooled = pgx.QueryExecModeExec, true
	o.strict.Store(true)
	var pooled, strict bool
	if err := o.Run(ctx, func(ctx context.Context, tx *Tx) error {
		row, err := tx.DescribeSession(ctx)
		// A pooler makes up the process id that it gives a client.
		o.database, pooled = row.Database, row.Pid != int64(tx.on.(connection).driven.PID())
		strict = row.Isolation == "repeatable read" || row.Isolation == "serializable"
		return err
	}); err != nil {
		return err
	}
	o.strict.Store(strict)
	o.replan, o.pooled = replanMode(config, pooled), pooled
	if pooled && o.replan != 0 && !o.pools.Borrowed {
		// For the application's own statements in a transaction of ours.
		config.DefaultQueryExecMode = o.replan
		first := o.pools
		o.pools = OpenPools(config, first.Calls.Stats().MaxOpenConnections)
		first.close()
	}
	return nil
}

// replanMode returns the mode that leaves no statement prepared in a session, or 0 if the configured one will do.
func replanMode(config *pgx.ConnConfig, pooled bool) pgx.QueryExecMode {
	mode := config.DefaultQueryExecMode
	switch prepares := mode == pgx.QueryExecModeCacheStatement || pooled && mode == pgx.QueryExecModeDescribeExec; {
	case prepares && config.DescriptionCacheCapacity > 0:
		return pgx.QueryExecModeCacheDescribe
	case prepares && pooled:
		return pgx.QueryExecModeExec
	}
	return 0
}

// readConfig returns a copy of the settings of one of the pool's connections.
func (o *open) readConfig(ctx context.Context) (*pgx.ConnConfig, error) {
	conn, err := o.connect(ctx, o.pools.Calls)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	config := conn.config()
	config.OnNotification = nil // the pooled connection's own
	o.config.Store(config.Copy())
	return config, nil
}
