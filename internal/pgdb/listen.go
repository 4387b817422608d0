package pgdb

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/liteboss/liteboss/internal/core"
)

// listen keeps a connection listening on pg-boss's channel until Close. It warns once for each time without one.
//
// pg-boss: db.js listen
// pg-boss: notifier.js start
func (o *open) listen() {
	tried := sync.OnceFunc(func() { close(o.listened) })
	defer tried()
	for failures, first := 0, true; ; failures, first = failures+1, false {
		conn, err := o.connectListener()
		if tried(); err == nil {
			if failures = 0; !first {
				o.revivePool()
				o.watches.notifyAll(o.env) // for what was sent while nobody listened
			}
			o.receive(conn)
		} else if o.closing.Err() == nil && (first || failures == 1) {
			o.warnNotListening(err)
		}
		select {
		case <-o.closing.Done():
			return
		case <-time.After(min(50*time.Millisecond<<min(failures, 7), patience)):
		}
	}
}

// revivePool rids the pool of the connections that ended with the listener's, or a woken worker would fetch on one.
func (o *open) revivePool() {
	ctx, cancel := context.WithTimeout(o.closing, patience)
	defer cancel()
	for o.pools.Calls.Stats().Idle > 0 {
		conn, err := o.pools.Calls.Conn(ctx)
		if err != nil {
			return
		}
		defer conn.Close()        // held until the end, so that the next is another
		_ = conn.PingContext(ctx) // the pool discards one that fails
	}
}

func (o *open) warnNotListening(err error) {
	const kind = "listen_notify_unavailable"
	// In its own goroutine, since the application may answer the warning with Stop, which waits for this one.
	go o.env.OnWarning(core.NewWarning(kind, "Failed to start LISTEN/NOTIFY listener. Continuing with polling only.",
		core.Fields{"type": kind, "error": err.Error()}))
}

// connectListener connects beside the pool, which may be too small to spare a connection.
func (o *open) connectListener() (*pgx.Conn, error) {
	config, err := o.readConfig(o.closing)
	if err != nil {
		config = o.config.Load().Copy()
	}
	config.OnNotification = func(_ *pgconn.PgConn, n *pgconn.Notification) { o.watches.notify(o.env, n.Payload) }
	ctx, cancel := context.WithTimeout(o.closing, o.source.ConnectTimeout)
	defer cancel()
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	if _, err := conn.Exec(ctx, "LISTEN "+o.channel); err != nil {
		hangUp(conn)
		return nil, err
	}
	return conn, nil
}

// receive reads notifications until the connection fails. In a silence it pings, to notice one that died unannounced.
func (o *open) receive(conn *pgx.Conn) {
	defer hangUp(conn)
	for {
		catchUp, silent, err := o.awaitNotification(conn)
		if o.closing.Err() == nil && (silent || err == nil && catchUp != nil) {
			ctx, cancel := context.WithTimeout(o.closing, patience)
			err = conn.Ping(ctx) // the server sends any notifications ahead of its answer
			cancel()
		}
		if catchUp != nil {
			close(catchUp)
		}
		if err != nil {
			return
		}
	}
}

// awaitNotification waits for a notification, a request to catch up or the next heartbeat.
func (o *open) awaitNotification(conn *pgx.Conn) (catchUp chan struct{}, silent bool, err error) {
	ctx, cancel := context.WithTimeout(o.closing, o.source.ListenHeartbeat)
	var asking sync.WaitGroup
	asking.Go(func() {
		select {
		case catchUp = <-o.catchUps:
			cancel()
		case <-ctx.Done():
		}
	})
	err = conn.PgConn().WaitForNotification(ctx)
	silent = err != nil && ctx.Err() != nil
	cancel()
	asking.Wait()
	return catchUp, silent, err
}

// awaitEchoes lets this process's workers hear its own notifications before a test clock moves on.
func (o *open) awaitEchoes(changes []change) {
	if !slices.ContainsFunc(changes, func(c change) bool { return c.notified && o.watches.has(c.queue) }) {
		return
	}
	heard := make(chan struct{})
	select {
	case o.catchUps <- heard:
		<-heard
	case <-o.closing.Done():
	case <-time.After(patience):
	}
}

func hangUp(conn *pgx.Conn) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	_ = conn.Close(ctx) // closes the socket whatever the server says
}
