package conn

// engine (file): SQLite's log grows until it is checkpointed.

import (
	"context"
	"fmt"
	"time"
)

// LogLimit is the size in bytes past which the write-ahead log is made to start again.
const LogLimit = 16 << 20

const (
	logLookInterval = 10 * time.Millisecond
	// readPatience is how long writes wait for reads to leave the log, for each LogLimit that it has grown to.
	readPatience        = 100 * time.Millisecond
	longestReadPatience = time.Second
	// hugeLog is the size past which writes wait even for long reads, if those do end. Litestream restarts a smaller log itself.
	hugeLog = 32 * LogLimit
)

// checkpointer bounds the log. SQLite starts it again only if a write finds it all copied into the database and no read
// using it, which never happens while reads overlap, or while other processes write during each checkpoint.
type checkpointer struct {
	nextLook time.Time
	pageSize int64
	// Reads have held the copying at heldAt pages since heldSince.
	heldAt    int64
	heldSince time.Time
	// noRestartUntil puts off a restart that a long read would only make writes wait for.
	noRestartUntil time.Time
}

// tend runs after a commit, and restarts the log if it has grown too large. After an error it tries again at a later commit.
func (p *checkpointer) tend(c *conn, busyTimeout time.Duration) {
	began := time.Now()
	if began.Before(p.nextLook) {
		return
	}
	p.nextLook = began.Add(logLookInterval)
	if p.pageSize == 0 && c.raw.QueryRowContext(context.Background(), "PRAGMA page_size").Scan(&p.pageSize) != nil {
		return
	}
	_, pages, copied := c.checkpoint("NOOP")
	size := pages * p.pageSize
	patience := min(readPatience*time.Duration(max(size/LogLimit, 1)), longestReadPatience, busyTimeout/4)
	if p.noteReads(began, copied, patience); !p.worthRestarting(began, size) || c.setBusyTimeout(patience) != nil {
		return
	}
	done, _, _ := c.checkpoint("RESTART")
	_ = c.setBusyTimeout(0)
	if !done {
		p.nextLook = time.Now().Add(4 * time.Since(began))
	}
}

// noteReads detects a long read, during which checkpoints copy nothing, and holds off restarts of the log. A restart must wait
// for two reads in a row, and a long one may be followed at once by another, as Litestream's is. So restarts stay off for long
// enough to see whether it is.
func (p *checkpointer) noteReads(now time.Time, copied int64, patience time.Duration) {
	if copied != p.heldAt || p.heldSince.IsZero() {
		p.heldAt, p.heldSince = copied, now
	}
	if held := now.Sub(p.heldSince); 2*held > patience {
		p.noRestartUntil = now.Add(min(held, longestReadPatience))
	}
}

func (p *checkpointer) worthRestarting(now time.Time, size int64) bool {
	if size > hugeLog {
		return now.Sub(p.heldSince) < longestReadPatience
	}
	return size > LogLimit && !now.Before(p.noRestartUntil)
}

// checkpoint returns the pages in the log, and how many of them have been copied into the database.
func (c *conn) checkpoint(mode string) (done bool, pages, copied int64) {
	var busy bool
	err := c.QueryRowContext(context.Background(), "PRAGMA wal_checkpoint("+mode+")").Scan(&busy, &pages, &copied)
	return err == nil && !busy, pages, copied
}

func (c *conn) setBusyTimeout(d time.Duration) error {
	// Not a kept statement: this PRAGMA acts when it is prepared.
	_, err := c.raw.ExecContext(context.Background(), fmt.Sprint("PRAGMA busy_timeout = ", d.Milliseconds()))
	return err
}
