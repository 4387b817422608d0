package contender

import (
	"context"
	"sync/atomic"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/postgres"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// Boss is liteboss at its defaults, upkeep included, with a queue "q".
type Boss struct{ *queue.Boss }

// OpenLiteboss is Open for the workloads that only liteboss has.
func OpenLiteboss(ctx context.Context, name string, place Place) (Boss, error) {
	engine := sqlite.File(place.Path, nil)
	if OnPostgres(name) {
		engine = postgres.URL(place.URL, &postgres.Options{Schema: place.Schema})
	} else if !place.Synced {
		engine = sqlite.File(place.Path, &sqlite.Options{Synchronous: sqlite.Normal})
	}
	boss, err := queue.New(engine, &queue.Config{WarningQueueSize: 1 << 30})
	if err == nil {
		err = boss.Start(ctx, nil)
	}
	if err == nil {
		err = boss.CreateQueue(ctx, "q", &queue.QueueOptions{Notify: place.Notify && OnPostgres(name)})
	}
	return Boss{boss}, err
}

// Send implements Queue.
func (b Boss) Send(ctx context.Context, payload Payload) error {
	_, err := b.Boss.Send(ctx, "q", payload, nil)
	return err
}

// Insert implements Queue.
func (b Boss) Insert(ctx context.Context, payloads []Payload) error {
	_, err := queue.Of[Payload](b.Boss, "q").Insert(ctx, payloads, nil)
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
		one(job)
		return nil
	})
	options := &queue.WorkOptions{Continuous: true, LocalConcurrency: 64}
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
