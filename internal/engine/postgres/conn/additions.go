package conn

// addition (file): Seams

import (
	"context"
	"regexp"
	"sync"
	"sync/atomic"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	pgqueries "github.com/liteboss/liteboss/queries/postgres"
)

// additions is what an open database remembers for the sake of liteboss's additions.
type additions struct {
	// rights are kept once they are complete, until the server refuses a statement.
	rights   atomic.Pointer[knownRights]
	stamps   sync.Map // of a queue's name to its stamp
	lines    sync.Map // of a turn's task to its line
	watching sync.Once
}

// AdditionTables is a Postgres array literal with the names of the additions' tables.
var AdditionTables = func() string {
	first, _ := pgqueries.Schema.ReadFile(pgqueries.AdditionsFile) // the files are fixed
	later, _ := pgqueries.Schema.ReadFile(pgqueries.LaterAdditionsFile)
	found := regexp.MustCompile(`CREATE TABLE pgboss\.(\w+)`).FindAllStringSubmatch(string(first)+string(later), -1)
	return value.List(column.Mapped(found, func(match []string) string { return match[1] }))
}()

// Rights tell whether the additions' tables exist, and what the role may do with them.
type Rights = pggen.GetAdditionRightsRow

// Rights returns the role's rights on the additions' tables, and caches them once it may read and write. While the
// tables of the later additions are missing, it asks again once a minute, since another process may add them.
func (t *Tx) Rights(ctx context.Context) (Rights, error) {
	if known := t.open.additions.rights.Load(); known != nil && (known.UpToDate || time.Since(known.on) < time.Minute) {
		return known.Rights, nil
	}
	rights, err := t.ReadRights(ctx)
	if rights.Readable && rights.Writable {
		t.open.additions.rights.Store(&knownRights{rights, time.Now()})
	}
	return rights, err
}

// ReadRights is Rights without the cache.
func (t *Tx) ReadRights(ctx context.Context) (Rights, error) {
	rights, err := t.GetAdditionRights(ctx, pggen.GetAdditionRightsParams{Schema: t.Schema().Name(), Tables: AdditionTables})
	if err != nil {
		return Rights{}, err
	}
	return *rights, nil
}

type knownRights struct {
	Rights
	on time.Time
}

// Added reports whether the schema has the additions' tables, and the role may read them.
func (t *Tx) Added(ctx context.Context) (bool, error) {
	rights, err := t.Rights(ctx)
	return rights.Readable, err
}

// Stamp returns what KeepStamp was last given for a queue, or "".
func (t *Tx) Stamp(name string) string {
	stamp, _ := t.open.additions.stamps.Load(name)
	text, _ := stamp.(string)
	return text
}

// KeepStamp remembers a queue's stamp: the version of its row at which it was seen to have no features.
func (t *Tx) KeepStamp(name, stamp string) { t.open.additions.stamps.Store(name, stamp) }

// A completion notifies nobody, so the watch on commits looks at the server's snapshot: often at first, and then at a
// small part of the time that the newest watch has waited.
const (
	fastestCommitPoll = 2 * time.Millisecond
	slowestCommitPoll = 64 * time.Millisecond
)

// WatchCommits implements store.Database.
//
// addition: Await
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

// addition: Await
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
