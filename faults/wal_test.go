package faults

import (
	"database/sql"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
)

// logLimit is the size that the write-ahead log returns to.
const logLimit = 16 << 20

func beginRead(t *testing.T, pool *sql.DB) (end func()) {
	t.Helper()
	tx := must(pool.Begin())(t)
	must(tx.Exec("SELECT count(*) FROM liteboss_queue"))(t)
	return func() { _ = tx.Rollback() }
}

// growLog writes behind a read until the log is well past its limit, and returns that read.
func growLog(t *testing.T) (r *rig, pool *sql.DB, logSize func() int64, endRead func()) {
	t.Helper()
	path := enginetest.TempFile(t)
	r, pool = startFile(t, path, nil), enginetest.Open(t, path, "busy_timeout(60000)")
	logSize, endRead = func() int64 { return sizeOf(t, path+"-wal") }, beginRead(t, pool)
	until(t, "the log has grown", func() bool {
		r.fill(10, 200_000)
		return logSize() > 3*logLimit/2
	})
	return r, pool, logSize, endRead
}

func TestTheLogShrinksWhenALongReadEnds(t *testing.T) {
	t.Parallel()
	r, _, logSize, endRead := growLog(t)
	endRead()
	until(t, "the log has shrunk", func() bool {
		r.send(nil, nil)
		return logSize() <= logLimit
	})
}

// SQLite by itself starts the log again only at a moment when no read uses it.
func TestTheLogShrinksThoughShortReadsNeverPause(t *testing.T) {
	t.Parallel()
	r, pool, logSize, endRead := growLog(t)
	for began := time.Now(); logSize() > logLimit; {
		if time.Since(began) > patience/4 {
			t.Fatalf("the log has reached %d bytes", logSize())
		}
		sent := make(chan error, 1)
		go func() { sent <- errorOf(r.Send(r.ctx, "q", nil, nil)) }()
		// Each read begins before the last has ended, and ends only after a commit, unless the writer waits for it.
		for waiting := true; waiting; {
			endNext := beginRead(t, pool)
			select {
			case err := <-sent:
				check(t, err)
				waiting = false
			case <-time.After(10 * time.Millisecond):
			}
			endRead()
			endRead = endNext
		}
	}
	endRead()
}
