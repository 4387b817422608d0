package conn

// engine (file): concurrent calls share a statement, for speed.

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"time"
)

const (
	// maxMerged is the size at which a statement takes no more calls.
	maxMerged = 1024
	// quietYields is how often a statement lets other goroutines run, with no call arriving, before it starts.
	quietYields = 200
	// stalled is how long a statement may hold up the calls behind it. It may be waiting for a lock that they do not need.
	stalled = 100 * time.Millisecond
	// mergedTimeout is when a merged statement gives way to one for each call. It is under Postgres's deadlock_timeout,
	// so that a cycle of locks that only merging closed costs no other transaction its life.
	mergedTimeout = 500 * time.Millisecond
)

// ErrApart is what a Merger's function returns for calls that cannot share a statement.
var ErrApart = errors.New("the calls must run apart")

// Merger merges concurrent calls. Those that arrive while a statement for their key is running share the next
// statement. A call that finds none running starts at once. The zero value is ready to use.
type Merger[Key comparable, In, Out any] struct {
	// Always sends even a lone call through the merging code.
	Always bool
	// Size, if set, returns how many rows a call counts as. Otherwise each counts as one.
	Size func(In) int

	yardsticks yardsticks[Key]

	mu sync.Mutex
	// shared is set if the last statement served several calls.
	shared bool
	// waiting has an entry for each key with a statement running.
	waiting map[Key][]*call[In, Out]
}

// Merged runs calls atomically, and returns a result for each.
type Merged[In, Out any] func(context.Context, []In) ([]Out, error)

type call[In, Out any] struct {
	ctx  context.Context
	in   In
	out  Out
	err  error
	done chan struct{}
	// The Merger's mutex guards these.
	taken, left bool
}

// Do runs one call. Calls of one key must give the same function. If a merged statement fails, each of its calls runs
// again by itself, so that it fails only for its own reasons. A nil Merger merges nothing.
func (m *Merger[Key, In, Out]) Do(ctx context.Context, key Key, in In, run Merged[In, Out]) (Out, error) {
	if m == nil {
		return run.alone(ctx, in)
	}
	c := &call[In, Out]{ctx: ctx, in: in, done: make(chan struct{})}
	if m.join(key, c, run) {
		m.lead(key, []*call[In, Out]{c}, run)
	}
	select {
	case <-c.done:
	case <-ctx.Done():
		if m.leave(c) {
			var none Out
			return none, ctx.Err()
		}
		select {
		case <-c.done:
		case <-time.After(patience + grace): // the statement goes on for the others
			var none Out
			return none, unanswered(ctx)
		}
	}
	if errors.Is(c.err, ErrApart) {
		return run.alone(ctx, in)
	}
	return c.out, c.err
}

func (run Merged[In, Out]) alone(ctx context.Context, in In) (out Out, err error) {
	defer recoverInto(&err)
	outs, err := run(ctx, []In{in})
	if err != nil {
		return out, err
	}
	return outs[0], nil
}

// join puts a call in line, or reports that it is to run at once.
func (m *Merger[Key, In, Out]) join(key Key, c *call[In, Out], run Merged[In, Out]) (atOnce bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.waiting == nil {
		m.waiting = map[Key][]*call[In, Out]{}
	}
	line, running := m.waiting[key]
	if c.taken = !running && !m.shared; !c.taken {
		line = append(line, c)
	}
	if m.waiting[key] = line; !running && !c.taken {
		go m.leadNext(key, run)
	}
	return c.taken
}

// leave takes a call out of line, unless its statement has begun.
func (m *Merger[Key, In, Out]) leave(c *call[In, Out]) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	c.left = !c.taken
	return c.left
}

func (m *Merger[Key, In, Out]) lead(key Key, calls []*call[In, Out], run Merged[In, Out]) {
	handOver := func() { m.handOver(key, run) }
	stall := time.AfterFunc(stalled, handOver)
	if first := calls[0]; len(calls) == 1 && !m.Always {
		ctx, end := m.yardsticks.begin(first.ctx, key, 1)
		first.out, first.err = run.alone(ctx, first.in)
		end()
	} else {
		ctx, end := m.yardsticks.begin(context.Background(), key, len(calls))
		outs, err := run.together(ctx, calls)
		end()
		for i, c := range calls {
			if c.err = err; err == nil {
				c.out = outs[i]
			}
		}
	}
	if stall.Stop() {
		handOver()
	}
	for _, c := range calls {
		close(c.done)
	}
}

func (run Merged[In, Out]) together(ctx context.Context, calls []*call[In, Out]) (outs []Out, err error) {
	defer recoverInto(&err)
	ctx, cancel := context.WithTimeoutCause(ctx, mergedTimeout, errYield)
	defer cancel()
	ins := make([]In, len(calls))
	for i, c := range calls {
		ins[i] = c.in
	}
	if outs, err = run(ctx, ins); err != nil && !Lost(err) {
		err = ErrApart
	}
	return outs, err
}

func (m *Merger[Key, In, Out]) handOver(key Key, run Merged[In, Out]) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.waiting[key]) == 0 {
		delete(m.waiting, key)
	} else {
		go m.leadNext(key, run)
	}
}

// leadNext runs the next merged statement. It first lets the callers that the last one answered rejoin, or the quickest would
// get a statement to itself. A timer is too coarse for that wait.
func (m *Merger[Key, In, Out]) leadNext(key Key, run Merged[In, Out]) {
	for seen := 0; ; {
		m.mu.Lock()
		waiting := len(m.waiting[key])
		m.mu.Unlock()
		if waiting == seen || waiting >= maxMerged {
			break
		}
		seen = waiting
		for range quietYields {
			runtime.Gosched()
		}
	}
	if calls := m.take(key); len(calls) > 0 {
		m.lead(key, calls, run)
	} else {
		m.handOver(key, run)
	}
}

func (m *Merger[Key, In, Out]) take(key Key) (calls []*call[In, Out]) {
	m.mu.Lock()
	defer m.mu.Unlock()
	line := m.waiting[key]
	for size := 0; len(line) > 0 && size < maxMerged; line[0], line = nil, line[1:] {
		if c := line[0]; !c.left {
			if c.taken, calls, size = true, append(calls, c), size+1; m.Size != nil {
				size += m.Size(c.in) - 1
			}
		}
	}
	m.waiting[key], m.shared = line, len(calls) > 1
	return calls
}
