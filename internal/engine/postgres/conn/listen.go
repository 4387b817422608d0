package conn

// pg-boss (file): db.js listen

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/core"
)

// listen keeps a connection listening on pg-boss's channel until Close. It warns once for each time without one.
//
// pg-boss: db.js listen
// pg-boss: notifier.js start, stop
func (o *open) listen() {
	tried := sync.OnceFunc(func() { close(o.listened) })
	defer tried()
	// missed is set once a worker may have begun to rest while nobody listened.
	missed := o.pooled
	if missed {
		tried() // the test of a pooler takes too long to wait for
	}
	for failures := 0; ; failures, missed = failures+1, true {
		conn, err := o.connectListener()
		wasDeaf := o.deaf.Swap(err != nil)
		if tried(); err == nil {
			if failures = 0; missed {
				o.revivePool() // or a woken worker would fetch on a connection that ended with the listener's
				o.watches.notifyAll(o.env)
			}
			o.receive(conn)
		} else if o.closing.Err() == nil && !wasDeaf {
			o.warnNotListening(err)
			if missed {
				o.watches.notifyAll(o.env) // ends the long rest of workers that relied on notifications
			}
		}
		pause := min(50*time.Millisecond<<min(failures, 7), slowestReconnect)
		if errors.Is(err, errUnheard) {
			pause = poolerRetest
		}
		if !sleep(o.closing, pause) {
			return
		}
	}
}

const (
	slowestReconnect = 5 * time.Second
	// poolerRetest is long since a failed test leaves one of the pooler's sessions listening.
	poolerRetest = 5 * time.Minute
)

// Deaf implements store.Database.
//
// pg-boss: notifier.js available
func (db *DB) Deaf() bool {
	o := db.current.Load()
	return o != nil && o.deaf.Load()
}

// pg-boss: notifier.js start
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
	if o.pooled {
		err = o.testHearing(ctx, conn)
	}
	if err == nil {
		_, err = conn.Exec(ctx, "LISTEN "+o.channel)
	}
	if err != nil {
		hangUp(conn.PgConn())
		return nil, err
	}
	return conn, nil
}

var errUnheard = errors.New("a test notification was not heard: a pooler passes them on only with pool_mode = session")

// testHearing sends conn a notification. It uses a channel of its own, so that a session which the pooler goes on to
// lend to others is not left listening to a busy one.
//
// engine: a pooler accepts LISTEN, and may pass on nothing.
func (o *open) testHearing(ctx context.Context, conn *pgx.Conn) error {
	channel := "liteboss_" + strings.ToLower(rand.Text())
	if _, err := conn.Exec(ctx, "LISTEN "+channel); err != nil {
		return err
	}
	if err := o.Run(ctx, func(ctx context.Context, tx *Tx) error {
		return tx.NotifyQueue(ctx, pggen.NotifyQueueParams{Channel: channel, Name: ""})
	}); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	err := conn.PgConn().WaitForNotification(ctx)
	if err != nil && ctx.Err() != nil {
		return errUnheard
	}
	return err
}

// receive reads notifications until the connection fails. In a silence it checks that the connection is alive, and
// still leads to the primary.
func (o *open) receive(conn *pgx.Conn) {
	defer hangUp(conn.PgConn())
	for {
		catchUp, silent, err := o.awaitNotification(conn)
		if o.closing.Err() == nil && (silent || err == nil && catchUp != nil) {
			ctx, cancel := context.WithTimeout(o.closing, patience)
			err = conn.Ping(ctx) // the server sends any notifications ahead of its answer
			if err == nil && catchUp == nil {
				err = o.checkTarget(ctx, conn.PgConn())
			}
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
//
// engine: a test clock has to wait for notifications that are on their way.
func (o *open) awaitEchoes(ctx context.Context, changes []change) {
	if o.deaf.Load() || !slices.ContainsFunc(changes, func(c change) bool { return c.notified && o.watches.has(c.queue) }) {
		return
	}
	heard := make(chan struct{})
	select {
	case o.catchUps <- heard:
		select {
		case <-heard:
		case <-ctx.Done():
		}
	case <-ctx.Done():
	case <-o.closing.Done():
	case <-time.After(patience):
	}
}
