package supervisor

// pg-boss (file): boss.js supervise, #onSupervise

import (
	"context"
	"iter"
	"slices"
	"sync"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/store"
)

// runner lets one pass run at a time, whether a timer or a caller starts it, and ends it on stop.
type runner struct {
	busy chan struct{}

	mu       sync.Mutex
	loop     *clock.Loop
	stopping context.Context
	cancel   context.CancelFunc
}

func newRunner() *runner {
	r := &runner{busy: make(chan struct{}, 1)}
	r.start(nil)
	return r
}

// start lets passes run, and takes the loop that times them, if there is one.
func (r *runner) start(loop *clock.Loop) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.loop = loop
	if r.stopping == nil || r.stopping.Err() != nil {
		r.stopping, r.cancel = context.WithCancel(context.Background())
	}
}

// Stop ends the pass in progress and waits for it.
//
// pg-boss: boss.js stop
// pg-boss: navigator.js stop
func (r *runner) Stop() {
	r.mu.Lock()
	loop := r.loop
	r.cancel()
	r.mu.Unlock()
	if loop != nil {
		loop.Stop()
	}
	r.busy <- struct{}{}
	<-r.busy
}

// Busy reports whether a pass is in progress.
//
// pg-boss: boss.js maintaining
// pg-boss: navigator.js working
func (r *runner) Busy() bool { return len(r.busy) > 0 }

// unlessBusy runs a timer's pass, or skips it.
func (r *runner) unlessBusy(pass func()) {
	select {
	case r.busy <- struct{}{}:
		defer func() { <-r.busy }()
		pass()
	default:
	}
}

// inTurn runs a caller's pass. As in pg-boss, a stop cuts it short, or skips it, with no error.
func (r *runner) inTurn(ctx context.Context, pass func(context.Context) error) error {
	select {
	case r.busy <- struct{}{}:
		defer func() { <-r.busy }()
	case <-ctx.Done():
		return ctx.Err()
	}
	r.mu.Lock()
	stopping := r.stopping
	r.mu.Unlock()
	if stopping.Err() != nil {
		return nil
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(stopping, cancel)()
	if err := pass(ctx); stopping.Err() == nil {
		return err
	}
	return nil
}

// chunks yields the queues' names by table, at most 100 at a time.
//
// pg-boss: boss.js #supervisePass
func chunks(queues []*store.Queue) iter.Seq2[string, []string] {
	var tables []string
	names := map[string][]string{}
	for _, queue := range queues {
		if names[queue.Table] == nil {
			tables = append(tables, queue.Table)
		}
		names[queue.Table] = append(names[queue.Table], queue.Name)
	}
	return func(yield func(string, []string) bool) {
		for _, table := range tables {
			for chunk := range slices.Chunk(names[table], 100) {
				if !yield(table, chunk) {
					return
				}
			}
		}
	}
}
