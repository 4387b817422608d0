package worker

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/store"
)

const (
	overrunWarning = "handler_overrun"
	// overrunGrace is the real time that a handler gets to notice that its context has ended.
	overrunGrace = 100 * time.Millisecond
	// overrunWindow is the time over which a queue's overruns are stored as one warning.
	//
	// pg-boss: manager.js HANDLER_OVERRUN_WINDOW_MS
	overrunWindow = time.Hour
	overrunSample = 10
)

// pg-boss: manager.js overrunMessage
func overrunMessage(name string, expireIn time.Duration) string {
	return fmt.Sprintf("a handler on queue %s is still running after exceeding %.0fs. Its jobs were failed and their "+
		"signals aborted, and this worker fetches nothing until it returns. Stop the handler on job.signal.", name, expireIn.Seconds())
}

// awaitOverrun keeps the worker from fetching while a handler whose jobs have been failed runs on, unless it is eager.
//
// pg-boss: manager.js #awaitHandlerOverrun
func (b *batch) awaitOverrun() {
	if b.returned == nil || b.hasReturned() {
		return
	}
	select {
	case <-b.returned:
		return
	case <-time.After(overrunGrace):
	}
	if b.stopping.Err() != nil {
		return
	}
	b.update(func(s *Status) { s.Count = 0 })
	if replaced := b.replace(); !errors.Is(b.abandonedFor, ErrClaimLost) {
		b.warnOfOverrun(replaced)
	}
	b.bell.Until(func() bool { return b.hasReturned() || b.stopping.Err() != nil || b.replace() })
}

// pg-boss: manager.js #awaitHandlerOverrun
func (b *batch) warnOfOverrun(replaced bool) {
	ids := column.Mapped(b.jobs, func(job *store.Job) string { return job.ID })
	message := overrunMessage(b.queue, b.expireIn)
	if replaced {
		message = fmt.Sprintf("a handler on queue %s is still running after exceeding %.0fs. Its jobs were failed and its "+
			"context ended, and its worker has gone on without it. Have the handler return when its context ends.", b.queue, b.expireIn.Seconds())
	}
	b.core.Announce(core.NewWarning(overrunWarning, message, core.Fields{
		"type": overrunWarning, "instance": b.core.InstanceID, "queue": b.queue, "jobs": ids, "expireInSeconds": b.expireIn.Seconds(),
	}))
	b.pool.manager.overruns.record(b.queue, ids, b.expireIn)
}

// overruns stores a queue's first overrun at once, and the rest as one warning an hour.
type overruns struct {
	core    *core.Core
	writing sync.WaitGroup

	mu      sync.Mutex
	windows map[string]*window // nil while the manager is stopped
}

type window struct {
	since    time.Time
	count    int
	expireIn time.Duration
	jobs     []string
	timer    clock.Timer
}

// pg-boss: manager.js #recordOverrun
func (o *overruns) open() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.windows = map[string]*window{}
}

// pg-boss: manager.js #recordOverrun
func (o *overruns) record(name string, ids []string, expireIn time.Duration) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.windows == nil || !o.core.Config.PersistWarnings.Value {
		return
	}
	if current := o.windows[name]; current != nil {
		current.count++
		current.expireIn = max(current.expireIn, expireIn)
		current.jobs = append(current.jobs, ids...)
		current.jobs = current.jobs[max(0, len(current.jobs)-overrunSample):]
		return
	}
	o.write(name, &window{since: o.core.Clock.Now(), count: 1, expireIn: expireIn, jobs: ids[:min(len(ids), overrunSample)]})
	o.openWindow(name)
}

// pg-boss: manager.js #overrunTimer, #closeOverrunWindow
func (o *overruns) openWindow(name string) {
	opened := &window{since: o.core.Clock.Now()}
	o.windows[name] = opened
	opened.timer = o.core.Clock.AfterFunc(overrunWindow, func() {
		o.mu.Lock()
		defer o.mu.Unlock()
		if o.windows[name] != opened {
			return
		}
		delete(o.windows, name)
		if opened.count > 0 {
			o.write(name, opened)
			o.openWindow(name)
		}
	})
}

// pg-boss: manager.js #flushOverruns
func (o *overruns) close() {
	o.mu.Lock()
	for _, name := range slices.Sorted(maps.Keys(o.windows)) {
		unfinished := o.windows[name]
		if unfinished.timer.Stop(); unfinished.count > 0 {
			o.write(name, unfinished)
		}
	}
	o.windows = nil
	o.mu.Unlock()
	o.writing.Wait()
}

// pg-boss: manager.js #writeOverrun
func (o *overruns) write(name string, w *window) {
	c := o.core
	since, until := attorney.Instant(w.since), attorney.Instant(c.Clock.Now())
	message := overrunMessage(name, w.expireIn)
	if w.count > 1 {
		message = fmt.Sprintf("%d handlers on queue %s kept running after exceeding their timeout of up to %.0fs between "+
			"%s and %s. Their jobs were failed and their signals aborted, and each held its worker until it returned. "+
			"Stop the handler on job.signal.", w.count, name, w.expireIn.Seconds(), since, until)
	}
	warning := core.NewWarning(overrunWarning, message, core.Fields{
		"type": overrunWarning, "instance": c.InstanceID, "queue": name, "count": w.count,
		"since": since, "until": until, "expireInSeconds": w.expireIn.Seconds(), "jobs": w.jobs,
	})
	c.Clock.Hold()
	o.writing.Go(func() {
		defer c.Clock.Release()
		c.Report(c.Life(), c.DB.InsertWarning(c.Life(), warning))
	})
}
