package contender

import (
	"cmp"
	"context"
	"log/slog"
	"os"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"
	"github.com/riverqueue/river/rivertype"
)

type riverArgs Payload

func (riverArgs) Kind() string { return "bench" }

// atOnce retries as pg-boss does by default.
type atOnce struct{}

func (atOnce) NextRetry(*rivertype.JobRow) time.Time { return time.Now().Add(time.Millisecond) }

type riverQueue[Tx any] struct {
	client *river.Client[Tx]
	handle func(Payload)
	close  func() error
}

func openRiverSQLite(ctx context.Context, place Place) (Queue, error) {
	pool, err := openSQLite(place)
	if err != nil {
		return nil, err
	}
	return openRiver(ctx, riversqlite.New(pool), place, pool.Close)
}

func openRiverPostgres(ctx context.Context, place Place) (Queue, error) {
	config, err := pgxpool.ParseConfig(place.URL)
	if err != nil {
		return nil, err
	}
	config.MaxConns = 10 // as pg-boss's pool
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	if _, err := pool.Exec(ctx, "CREATE SCHEMA IF NOT EXISTS "+pgx.Identifier{place.Schema}.Sanitize()); err != nil {
		return nil, err
	}
	return openRiver(ctx, riverpgxv5.New(pool), place, func() error { pool.Close(); return nil })
}

func openRiver[Tx any](ctx context.Context, driver riverdriver.Driver[Tx], place Place, closePool func() error) (Queue, error) {
	logger := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError}))
	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Schema: place.Schema, Logger: logger})
	if err != nil {
		return nil, err
	}
	if _, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return nil, err
	}
	q, workers := &riverQueue[Tx]{close: closePool}, river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(func(_ context.Context, job *river.Job[riverArgs]) error {
		if q.handle(Payload(job.Args)); place.Feature == Failing && job.Attempt == 1 {
			return errFirstAttempt
		}
		return nil
	}))
	// The settings of `river bench`.
	q.client, err = river.NewClient(driver, &river.Config{
		FetchCooldown: 2 * time.Millisecond, FetchPollInterval: 20 * time.Millisecond,
		Queues:  map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: cmp.Or(place.Workers, 2000)}},
		Workers: workers, Schema: place.Schema, Logger: logger, RetryPolicy: atOnce{},
	})
	return q, err
}

func (q *riverQueue[Tx]) Send(ctx context.Context, payload Payload) error {
	_, err := q.client.Insert(ctx, riverArgs(payload), nil)
	return err
}

func (q *riverQueue[Tx]) Insert(ctx context.Context, payloads []Payload) error {
	params := make([]river.InsertManyParams, len(payloads))
	for i, payload := range payloads {
		params[i].Args = riverArgs(payload)
	}
	_, err := q.client.InsertManyFast(ctx, params)
	return err
}

// Work leaves the client running, so that River is not charged for its shutdown. It has no batch handlers.
func (q *riverQueue[Tx]) Work(ctx context.Context, count int, _ bool, handle func(Payload), ready func()) error {
	q.handle = handle
	completed, unsubscribe := q.client.SubscribeConfig(&river.SubscribeConfig{
		ChanSize: count, Kinds: []river.EventKind{river.EventKindJobCompleted},
	})
	defer unsubscribe()
	if err := q.client.Start(ctx); err != nil {
		return err
	}
	ready()
	for range count {
		select {
		case <-completed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (q *riverQueue[Tx]) Close() error {
	if err := q.client.Stop(context.Background()); err != nil {
		return err
	}
	return q.close()
}
