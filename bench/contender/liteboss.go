package contender

import (
	"cmp"
	"context"
	"log/slog"
	"os"
	"sync/atomic"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/postgres"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// Boss is liteboss at its defaults, upkeep included, with a queue "q".
type Boss struct {
	*queue.Boss
	place    Place
	inserted *int
}

// errorsOnly keeps out the warnings that workloads bring on.
var errorsOnly = slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError}))

// OpenLiteboss is Open for the workloads that only liteboss has.
func OpenLiteboss(ctx context.Context, name string, place Place) (Boss, error) {
	engine := sqlite.File(place.Path, nil)
	if OnPostgres(name) {
		engine = postgres.URL(place.URL, &postgres.Options{Schema: place.Schema})
	} else if !place.Synced {
		engine = sqlite.File(place.Path, &sqlite.Options{Synchronous: sqlite.Normal})
	}
	boss, err := queue.New(engine, &queue.Config{
		WarningQueueSize: never, Keys: []queue.Key{{ID: "bench", Secret: make([]byte, 32)}},
		Eager: place.Feature == Eager, InstanceHeartbeat: place.Heartbeat, Logger: errorsOnly,
	})
	if err == nil {
		err = boss.Start(ctx, nil)
	}
	if err == nil {
		options := features[place.Feature].queue
		options.Notify = place.Notify && OnPostgres(name)
		err = boss.CreateQueue(ctx, "q", &options)
	}
	return Boss{boss, place, new(0)}, err
}

// Send implements Queue.
func (b Boss) Send(ctx context.Context, payload Payload) error {
	_, err := b.Boss.Send(ctx, "q", payload, nil)
	return err
}

// Insert implements Queue.
func (b Boss) Insert(ctx context.Context, payloads []Payload) error {
	jobOf := features[b.place.Feature].job
	if jobOf == nil {
		_, err := queue.Of[Payload](b.Boss, "q").Insert(ctx, payloads, nil)
		return err
	}
	jobs := make([]queue.JobInsert, len(payloads))
	for i := range jobs {
		jobs[i] = jobOf(*b.inserted + i)
		jobs[i].Data = payloads[i]
	}
	*b.inserted += len(jobs)
	_, err := b.Boss.Insert(ctx, "q", jobs, nil)
	return err
}

// Work implements Queue.
func (b Boss) Work(ctx context.Context, count int, batches bool, handle func(Payload), ready func()) error {
	var handled atomic.Int64
	all := make(chan struct{})
	one := func(job *queue.Job[Payload]) {
		if handle(job.Data); handled.Add(1) == int64(count) {
			close(all)
		}
	}
	handler := queue.Handle(func(_ context.Context, job *queue.Job[Payload]) error {
		if b.place.Feature == Failing && job.RetryCount == 0 {
			handle(job.Data)
			return errFirstAttempt
		}
		one(job)
		return nil
	})
	options := new(features[b.place.Feature].work)
	options.Continuous, options.LocalConcurrency = true, cmp.Or(b.place.Workers, 64)
	if batches {
		options.LocalConcurrency, options.BatchSize = 4, 1000
		handler = queue.HandleBatch(func(_ context.Context, jobs []*queue.Job[Payload]) (any, error) {
			for _, job := range jobs {
				one(job)
			}
			return nil, nil
		})
	}
	if _, err := b.Boss.Work(ctx, "q", handler, options); err != nil {
		return err
	}
	ready()
	select {
	case <-all:
		return b.OffWork(ctx, "q", nil) // waits for the last completions
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Close implements Queue.
func (b Boss) Close() error { return b.Stop(context.Background(), nil) }
