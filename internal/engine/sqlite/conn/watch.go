package conn

import (
	"context"
	"database/sql"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/liteboss/liteboss/internal/store"
)

// change is a queue that a transaction touched, with its notify_count if the transaction raised it.
type change struct {
	queue       string
	notifyCount int64
}

// Wake tells the queue's workers, after the commit, that there may be a job for them.
func (t *Tx) Wake(name string) {
	if touched := (change{queue: name}); !slices.Contains(t.changes, touched) {
		t.changes = append(t.changes, touched)
	}
}

// Notify is pg_notify: it reaches the queue's listeners in every process, after the commit.
func (t *Tx) Notify(ctx context.Context, name string) error {
	count, err := t.NotifyQueue(ctx, name)
	t.changes = append(t.changes, change{queue: name, notifyCount: count})
	return err
}

// watches are the queues that have workers to wake.
type watches struct {
	mu      sync.Mutex
	byQueue map[string]*watch
	// commits counts the watches on every commit.
	commits atomic.Int32
}

type watch struct {
	users int
	// What the workers have been told already.
	notifyCount, nextDue, firstClosing int64
}

// Watch has changes to a queue announced until unwatch.
func (db *DB) Watch(ctx context.Context, name string, _ bool) (unwatch func()) {
	// If the read fails, the first poll is taken for a notification, which costs one fetch.
	var notifyCount int64
	_ = db.Read(ctx, func(ctx context.Context, tx *Tx) error {
		row, err := tx.ProbeQueue(ctx, name)
		notifyCount = row.NotifyCount
		return err
	})
	unwatch = db.watches.add(name, notifyCount)
	if o := db.current.Load(); o != nil {
		signal(o.writer.nudged)
	}
	return unwatch
}

// WatchCommits implements store.Database.
func (db *DB) WatchCommits() (unwatch func()) {
	db.watches.commits.Add(1)
	if o := db.current.Load(); o != nil {
		signal(o.writer.nudged)
	}
	return sync.OnceFunc(func() { db.watches.commits.Add(-1) })
}

// Deaf implements store.Database. A notification is a stored count, which cannot be missed.
func (*DB) Deaf() bool { return false }

func (w *watches) announceCommit(env store.Env) {
	if w.commits.Load() > 0 {
		env.OnCommit()
	}
}

func (w *watches) add(name string, notifyCount int64) (remove func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.byQueue == nil {
		w.byQueue = map[string]*watch{}
	}
	if w.byQueue[name] == nil {
		w.byQueue[name] = &watch{notifyCount: notifyCount}
	}
	w.byQueue[name].users++
	return sync.OnceFunc(func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		if w.byQueue[name].users--; w.byQueue[name].users == 0 {
			delete(w.byQueue, name)
		}
	})
}

func (w *watches) names() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Collect(maps.Keys(w.byQueue))
}

// update runs fn on a queue's watch, and reports whether it has one.
func (w *watches) update(name string, fn func(*watch)) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	found := w.byQueue[name]
	if found != nil {
		fn(found)
	}
	return found != nil
}

func (w *watches) announce(env store.Env, changes []change) {
	if len(changes) > 0 {
		w.announceCommit(env)
	}
	for _, c := range changes {
		notified := c.notifyCount != 0
		if w.update(c.queue, func(seen *watch) {
			if notified {
				seen.notifyCount = c.notifyCount
			}
		}) {
			env.OnChange(store.Change{Queue: c.queue, Notified: notified})
		}
	}
}

// The watch looks every millisecond while other connections bring work, and backs off to where it costs next to nothing.
const (
	fastestPoll = time.Millisecond
	slowestPoll = 85 * time.Millisecond
	// backoff is the ratio of the time since the last work to the time between looks.
	backoff = 32
)

// poller paces the writer's looks at what other connections have committed.
type poller struct {
	timer       *time.Timer
	lastWork    time.Time
	dataVersion int64
	conn        *conn // the connection that dataVersion belongs to
	slow        bool  // the timer is stopped, or further off than fastestPoll
}

func (p *poller) start() { p.timer = time.NewTimer(fastestPoll) }

func (p *poller) hurry() {
	p.lastWork = time.Now()
	if p.slow {
		p.rearm()
	}
}

func (p *poller) rearm() {
	interval := min(max(time.Since(p.lastWork)/backoff, fastestPoll), slowestPoll)
	p.slow = interval > fastestPoll
	p.timer.Reset(interval)
}

// poll announces the watched queues that another connection has given work. An error only delays that to the next
// look, and the workers' own polling stands behind it.
func (w *writer) poll() {
	names := w.watches.names()
	if len(names) == 0 && w.watches.commits.Load() == 0 {
		w.poller.slow = true
		return
	}
	defer w.poller.rearm()
	if w.conn == nil {
		defer w.yieldConn()
	}
	if w.guard.Lost() != nil || w.connected() != nil {
		return
	}
	_ = w.conn.runUntil(w.life, func() error { return w.announceOthersWork(names) })
}

func (w *writer) announceOthersWork(names []string) error {
	var version int64
	if err := w.conn.QueryRowContext(context.Background(), "PRAGMA data_version").Scan(&version); err != nil {
		return err
	}
	// The version moves with other connections' commits, and means nothing across connections.
	sameConn := w.poller.conn == w.conn
	if sameConn && version == w.poller.dataVersion {
		return nil
	}
	w.watches.announceCommit(w.env)
	for _, name := range names {
		work, err := w.probe(name)
		if err != nil {
			return err
		}
		if work && sameConn {
			w.poller.lastWork = time.Now()
		}
	}
	w.poller.conn, w.poller.dataVersion = w.conn, version
	return nil
}

// probe announces a queue that has a ready job, a new notification, or a new first deferred job or window.
func (w *writer) probe(name string) (work bool, err error) {
	ctx, tx := context.Background(), w.conn.begin(0)
	row, err := tx.ProbeQueue(ctx, name)
	var nextDue int64
	if err == nil {
		nextDue, err = tx.NextDue(ctx, name)
	}
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return false, err
	}
	var notified bool
	w.watches.update(name, func(seen *watch) {
		notified = row.NotifyCount != seen.notifyCount
		work = row.Ready || notified || nextDue != 0 && nextDue != seen.nextDue ||
			row.FirstClosing != 0 && row.FirstClosing != seen.firstClosing
		seen.notifyCount, seen.nextDue, seen.firstClosing = row.NotifyCount, nextDue, row.FirstClosing
	})
	if work {
		w.env.OnChange(store.Change{Queue: name, Notified: notified})
	}
	return work, nil
}
