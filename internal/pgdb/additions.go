package pgdb

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// additions is what an open database remembers for the sake of liteboss's additions.
type additions struct {
	installed atomic.Bool
	stamps    sync.Map // of a queue's name to its stamp
	watching  sync.Once
}

// Added reports whether the schema has the additions' tables. Once it has, it is not asked again.
func (t *Tx) Added(ctx context.Context) (bool, error) {
	known := &t.open.additions.installed
	if known.Load() {
		return true, nil
	}
	added, err := t.HasAdditions(ctx, t.Schema().Name())
	if added {
		known.Store(true)
	}
	return added, err
}

// Stamp returns what KeepStamp was last given for a queue, or "".
func (t *Tx) Stamp(name string) string {
	stamp, _ := t.open.additions.stamps.Load(name)
	text, _ := stamp.(string)
	return text
}

// KeepStamp remembers a queue's stamp.
func (t *Tx) KeepStamp(name, stamp string) { t.open.additions.stamps.Store(name, stamp) }

// A completion notifies nobody, so the watch on commits looks at the server's snapshot: often at first, and then at a
// small part of the time that the newest watch has waited.
const (
	fastestCommitPoll = 2 * time.Millisecond
	slowestCommitPoll = 64 * time.Millisecond
)

// WatchCommits implements store.Database.
func (db *DB) WatchCommits() (unwatch func()) {
	db.watches.commits.Add(1)
	if o := db.current.Load(); o != nil {
		o.additions.watching.Do(func() { o.background(o.pollCommits) })
		select {
		case o.newCommitWatch <- struct{}{}:
		default:
		}
	}
	return sync.OnceFunc(func() { db.watches.commits.Add(-1) })
}

func (o *open) pollCommits() {
	var seen string
	var due <-chan time.Time
	for newest, hurried := time.Now(), false; ; {
		select {
		case <-o.closing.Done():
			return
		case <-o.newCommitWatch:
			if newest = time.Now(); hurried {
				continue
			}
		case <-due:
			var snapshot string
			// An error only delays the news to the next poll.
			if o.Run(o.closing, func(ctx context.Context, tx *Tx) (err error) {
				snapshot, err = tx.Kept().GetSnapshot(ctx)
				return err
			}) == nil && snapshot != seen {
				seen = snapshot
				o.env.OnCommit()
			}
		}
		if due, hurried = nil, false; o.watches.commits.Load() > 0 {
			interval := min(max(time.Since(newest)/backoff, fastestCommitPoll), slowestCommitPoll)
			due, hurried = time.After(interval), interval == fastestCommitPoll
		}
	}
}
