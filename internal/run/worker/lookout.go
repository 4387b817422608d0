package worker

// addition (file): Eager

import (
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/store"
)

const (
	// lookInterval is the real time between looks at the claims of running handlers.
	lookInterval = 40 * time.Millisecond
	// quickHandler is the age below which a batch is left to the next look, so that quick handlers cost no read.
	quickHandler = 10 * time.Millisecond
	// lookRestRatio keeps the looks to a fifth of the time, however many jobs are running.
	lookRestRatio = 4
)

// lookout finds the running jobs that any process has cancelled or deleted. While no handler runs, it sleeps.
type lookout struct {
	manager *Manager
	woken   chan struct{}
}

// wake tells the lookout that a handler has started.
func (l *lookout) wake() {
	select {
	case l.woken <- struct{}{}:
	default:
	}
}

// start looks until stop.
func (l *lookout) start() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		l.run(ctx)
	}()
	return func() {
		cancel()
		<-ended
	}
}

func (l *lookout) run(ctx context.Context) {
	var ration clock.Ration
	var due <-chan time.Time
	for woken := l.woken; ; {
		select {
		case <-ctx.Done():
			return
		case <-woken:
			woken, due = nil, time.After(lookInterval)
		case <-due:
			if began := time.Now(); l.look(ctx) {
				due = time.After(max(lookInterval, ration.Rest(time.Since(began), lookRestRatio)))
			} else {
				woken, due = l.woken, nil
			}
		}
	}
}

// look reports whether any handler is running. An error only delays the news to the next look.
func (l *lookout) look(ctx context.Context) (running bool) {
	var (
		batches []*batch
		jobs    []*store.Job
		keys    store.JobKeys
	)
	for _, w := range l.manager.all() {
		b := w.handling.Load()
		if running = running || b != nil; b == nil || time.Since(b.began) < quickHandler {
			continue
		}
		batches = append(batches, b)
		for _, job := range b.held() {
			jobs, keys = append(jobs, job), append(keys, [2]string{job.Name, job.ID})
		}
	}
	if len(jobs) == 0 {
		return running
	}
	active, err := l.manager.core.DB.ActiveAmong(ctx, keys)
	gone := map[*store.Job]bool{}
	for place, job := range jobs {
		// This is the claim's fence, which allows for a start that has been rewound.
		if now := active[place]; err == nil && (now.StartedOn.IsZero() || now.StartedOn.After(job.StartedOn) || now.Attempt != job.RetryCount) {
			gone[job] = true
		}
	}
	for i := 0; i < len(batches) && len(gone) > 0; i++ {
		batches[i].lose(func(job *store.Job) bool { return gone[job] })
	}
	return true
}
