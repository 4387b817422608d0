package conn

// addition (file): Continuous

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/store"
)

// watches are the queues that have workers to wake.
type watches struct {
	mu      sync.Mutex
	byQueue map[string]*watch
	// commits counts the watches on every commit.
	commits atomic.Int32
}

type watch struct {
	users, continuous int
	// limited is set once a fetch has been subject to a policy or a group's limit.
	limited bool
	// busy is set if a fetch has found jobs since the last poll, so that the workers will look again unasked.
	busy bool
	// What the last poll saw.
	firstStart, nextDue time.Time
}

// Watch announces changes to a queue until unwatch is called. It returns once the listener is ready, or has failed.
func (db *DB) Watch(ctx context.Context, name string, continuous bool) (unwatch func()) {
	unwatch = db.watches.add(name, continuous)
	if o := db.current.Load(); o != nil {
		o.listening.Do(func() { o.background(o.listen) })
		if continuous {
			o.polling.Do(func() { o.background(o.poll) })
			o.hurry()
		}
		select {
		case <-o.listened:
		case <-o.closing.Done():
		case <-ctx.Done():
		}
	}
	return unwatch
}

func (w *watches) add(name string, continuous bool) (remove func()) {
	count := func(by int) {
		w.mu.Lock()
		defer w.mu.Unlock()
		if w.byQueue == nil {
			w.byQueue = map[string]*watch{}
		}
		if w.byQueue[name] == nil {
			w.byQueue[name] = &watch{}
		}
		found := w.byQueue[name]
		if continuous {
			found.continuous += by
		}
		if found.users += by; found.users == 0 {
			delete(w.byQueue, name)
		}
	}
	count(1)
	return sync.OnceFunc(func() { count(-1) })
}

// ask runs fn on a queue's watch, and returns its answer, or false if it has none.
func (w *watches) ask(name string, fn func(*watch) bool) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	found := w.byQueue[name]
	return found != nil && fn(found)
}

func (w *watches) announce(env store.Env, changes []change) {
	if len(changes) > 0 && w.commits.Load() > 0 {
		env.OnCommit()
	}
	for _, c := range changes {
		if w.ask(c.queue, func(seen *watch) bool { return seen.continuous > 0 && (seen.limited || !c.freed) }) {
			env.OnChange(store.Change{Queue: c.queue})
		}
	}
}

func (w *watches) has(name string) bool { return w.ask(name, func(*watch) bool { return true }) }

// pg-boss: manager.js notifyQueue
func (w *watches) notify(env store.Env, name string) {
	if w.has(name) {
		env.OnChange(store.Change{Queue: name, Notified: true})
	}
}

// pg-boss: manager.js forceFetchLnWorkers
func (w *watches) notifyAll(env store.Env) {
	w.mu.Lock()
	names := slices.Collect(maps.Keys(w.byQueue))
	w.mu.Unlock()
	for _, name := range names {
		w.notify(env, name)
	}
}

// idle lists the queues that are worth a poll, and reports whether any has continuous workers.
func (w *watches) idle() (names []string, watched bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for name, seen := range w.byQueue {
		if seen.continuous > 0 && !seen.busy {
			names = append(names, name)
		}
		seen.busy, watched = false, watched || seen.continuous > 0
	}
	return names, watched
}

// Limited notes that a fetch is about to run under a policy or a group's limit.
func (t *Tx) Limited(name string) {
	t.open.watches.ask(name, func(seen *watch) bool { seen.limited = true; return true })
}

// Fetched notes whether a fetch found jobs. If it found none for a queue with continuous workers, it returns when the
// next falls due by this process's clock.
func (t *Tx) Fetched(ctx context.Context, name string, found bool) (nextDue time.Time, err error) {
	if !t.open.watches.ask(name, func(seen *watch) bool { seen.busy = found; return !found && seen.continuous > 0 }) {
		return nextDue, nil
	}
	rows, err := t.ProbeQueues(ctx, pggen.ProbeQueuesParams{Now: t.Now, Names: value.List([]string{name})})
	if err != nil || len(rows) == 0 || !rows[0].NextDue.Valid {
		return nextDue, err
	}
	if t.Now.Valid {
		return rows[0].NextDue.Time, nil
	}
	return time.Now().Add(rows[0].NextDue.Sub(rows[0].At.Time)), nil
}

// The poll is frequent while other processes bring work, and backs off to where it costs next to nothing.
const (
	fastestPoll = 10 * time.Millisecond
	slowestPoll = 250 * time.Millisecond
	// backoff is the ratio of the time since the last work to the time between polls.
	backoff = 16
	// restRatio keeps the polls of many queues to a twentieth of a connection's time.
	restRatio = 19
)

func (o *open) hurry() {
	select {
	case o.hurried <- struct{}{}:
	default:
	}
}

// poll announces, until Close, the jobs that come with no notification: on a queue without Notify, deferred, retried,
// dead-lettered or unblocked.
func (o *open) poll() {
	timer := time.NewTimer(fastestPoll)
	defer timer.Stop()
	var ration clock.Ration
	var notBefore time.Time
	for lastWork, slow := time.Now(), false; ; {
		select {
		case <-o.closing.Done():
			return
		case <-o.hurried:
			if lastWork = time.Now(); !slow {
				continue
			}
		case <-timer.C:
			names, watched := o.watches.idle()
			if slow = true; !watched {
				continue
			}
			began := time.Now()
			if len(names) > 0 && o.probe(names) {
				lastWork = time.Now()
			}
			if len(names) > store.FewQueues {
				notBefore = time.Now().Add(ration.Rest(time.Since(began), restRatio))
			}
		}
		interval := max(min(time.Since(lastWork)/backoff, slowestPoll), fastestPoll, time.Until(notBefore))
		slow = interval > fastestPoll
		timer.Reset(interval)
	}
}

// Probe returns the state of the named queues. It leaves out the paused, and may leave out those that have no queued job.
func (t *Tx) Probe(ctx context.Context, names []string) ([]*pggen.ProbeQueuesRow, error) {
	names, err := store.WorthProbing(names, func(limit int) ([]string, error) { return t.QueuesWithJobs(ctx, int64(limit)) })
	if err != nil || len(names) == 0 {
		return nil, err
	}
	return Paced(ctx, t, "probe", len(names), func(ctx context.Context) ([]*pggen.ProbeQueuesRow, error) {
		return t.ProbeQueues(ctx, pggen.ProbeQueuesParams{Now: t.Now, Names: value.List(names)})
	})
}

// probe announces each queue that has a ready job or a new first deferred one, and reports whether any of that is news.
// An error only delays it to the next poll.
func (o *open) probe(names []string) (news bool) {
	var rows []*pggen.ProbeQueuesRow
	_ = o.Run(o.closing, func(ctx context.Context, tx *Tx) (err error) {
		rows, err = tx.Probe(ctx, names)
		return err
	})
	for _, row := range rows {
		if o.watches.ask(row.Name, func(seen *watch) bool {
			ready := row.FirstStart.Valid && !row.FirstStart.After(row.At.Time)
			newlyDeferred := row.NextDue.Valid && !row.NextDue.Equal(seen.nextDue)
			news = news || newlyDeferred || ready && !row.FirstStart.Equal(seen.firstStart)
			seen.firstStart, seen.nextDue = row.FirstStart.Time, row.NextDue.Time
			return ready || newlyDeferred
		}) {
			o.env.OnChange(store.Change{Queue: row.Name})
		}
	}
	return news
}
