package conn

// engine (file): SQLite has no LISTEN, so a process has to look for another's commits.

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/clock"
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
//
// pg-boss: plans.js notifyQueue
func (t *Tx) Notify(ctx context.Context, name string) error {
	count, err := t.NotifyQueue(ctx, name)
	t.changes = append(t.changes, change{queue: name, notifyCount: count})
	return err
}

// watches are the queues that have workers to wake.
type watches struct {
	mu      sync.Mutex
	byQueue map[string]*watch
	probes  int64
	// commits counts the watches on every commit.
	commits atomic.Int32
}

type watch struct {
	users int
	// probe is the number of the last probe that saw the queue.
	probe int64
	// What the workers have been told already.
	notifyCount, nextDue, firstClosing int64
}

// unknownCount is a notify_count that has not been read, since only continuous workers watch the queue.
const unknownCount int64 = -1

// Watch announces changes to a queue until unwatch is called.
func (db *DB) Watch(ctx context.Context, name string, continuous bool) (unwatch func()) {
	notifyCount := unknownCount
	if !continuous {
		// If the read fails, the first poll is taken for a notification, which costs one fetch.
		notifyCount = 0
		_ = db.Read(ctx, func(ctx context.Context, tx *Tx) error {
			rows, err := tx.Probe(ctx, []string{name})
			if len(rows) > 0 {
				notifyCount = rows[0].NotifyCount
			}
			return err
		})
	}
	unwatch = db.watches.add(name, notifyCount)
	if o := db.current.Load(); o != nil {
		signal(o.writer.nudged)
	}
	return unwatch
}

// WatchCommits implements store.Database.
//
// addition: Await
func (db *DB) WatchCommits() (unwatch func()) {
	db.watches.commits.Add(1)
	if o := db.current.Load(); o != nil {
		signal(o.writer.nudged)
	}
	return sync.OnceFunc(func() { db.watches.commits.Add(-1) })
}

// Deaf implements store.Database. A notification is a stored count, which cannot be missed.
func (*DB) Deaf() bool { return false }

// addition: Await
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
		w.byQueue[name] = &watch{notifyCount: unknownCount}
	}
	seen := w.byQueue[name]
	if seen.users++; seen.notifyCount == unknownCount {
		seen.notifyCount = notifyCount
	}
	return sync.OnceFunc(func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		if w.byQueue[name].users--; w.byQueue[name].users == 0 {
			delete(w.byQueue, name)
		}
	})
}

func (w *watches) any() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return len(w.byQueue) > 0 || w.commits.Load() > 0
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
	// restRatio keeps probes to a tenth of the writer's time.
	restRatio = 9
)

// poller paces the writer's looks at what other connections have committed.
type poller struct {
	timer       *time.Timer
	lastWork    time.Time
	dataVersion int64
	conn        *conn // the connection that dataVersion belongs to
	slow        bool  // the timer is stopped, or further off than fastestPoll
	ration      clock.Ration
	notBefore   time.Time
}

func (p *poller) start() { p.timer = time.NewTimer(fastestPoll) }

func (p *poller) hurry() {
	p.lastWork = time.Now()
	if p.slow {
		p.rearm()
	}
}

func (p *poller) rearm() {
	interval := max(min(time.Since(p.lastWork)/backoff, slowestPoll), fastestPoll, time.Until(p.notBefore))
	p.slow = interval > fastestPoll
	p.timer.Reset(interval)
}

// poll announces the watched queues that another connection has given work. An error only delays that to the next
// look, and the workers' own polling stands behind it.
func (w *writer) poll() {
	if !w.watches.any() {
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
	_ = w.conn.runUntil(w.life, w.announceOthersWork)
}

func (w *writer) announceOthersWork() error {
	ctx, p := context.Background(), &w.poller
	var version int64
	if err := w.conn.QueryRowContext(ctx, "PRAGMA data_version").Scan(&version); err != nil {
		return err
	}
	// The version moves with other connections' commits, and means nothing across connections.
	sameConn := p.conn == w.conn
	if sameConn && version == p.dataVersion {
		return nil
	}
	w.watches.announceCommit(w.env)
	began := time.Now()
	rows, err := w.conn.begin(0).Probe(ctx, w.watches.names())
	if err != nil {
		return err
	}
	changes := w.watches.compare(rows)
	for _, change := range changes {
		w.env.OnChange(change)
	}
	if len(changes) > 0 && sameConn {
		p.lastWork = time.Now()
	}
	p.conn, p.dataVersion, p.notBefore = w.conn, version, time.Now().Add(p.ration.Rest(time.Since(began), restRatio))
	return nil
}

// Probe returns the state of the named queues. It may leave out those that have no queued job.
func (t *Tx) Probe(ctx context.Context, names []string) ([]*sqlitegen.ProbeQueuesRow, error) {
	names, err := store.WorthProbing(names, func(limit int) ([]string, error) { return t.QueuesWithJobs(ctx, int64(limit)) })
	if err != nil || len(names) == 0 {
		return nil, err
	}
	list, _ := json.Marshal(names) // strings always encode
	return t.ProbeQueues(ctx, string(list))
}

// compare returns the queues that have a ready job, a new notification, or a new first deferred job or window.
func (w *watches) compare(rows []*sqlitegen.ProbeQueuesRow) (changes []store.Change) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.probes++
	for _, row := range rows {
		seen := w.byQueue[row.Name]
		if seen == nil {
			continue
		}
		if seen.probe != w.probes-1 { // it has been empty since
			seen.nextDue, seen.firstClosing = 0, 0
		}
		notified := row.NotifyCount != seen.notifyCount && seen.notifyCount != unknownCount
		if row.Ready && !row.Paused || notified || row.NextDue != 0 && row.NextDue != seen.nextDue ||
			row.FirstClosing != 0 && row.FirstClosing != seen.firstClosing {
			changes = append(changes, store.Change{Queue: row.Name, Notified: notified})
		}
		seen.probe, seen.notifyCount, seen.nextDue, seen.firstClosing = w.probes, row.NotifyCount, row.NextDue, row.FirstClosing
	}
	return changes
}
