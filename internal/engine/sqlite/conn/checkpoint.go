package conn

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
)

// checkpointer bounds the log. SQLite starts it again only if a write finds it all copied into the database and no read
// using it, which never happens while reads overlap, or while other processes write during each checkpoint.
type checkpointer struct {
	nextLook time.Time
	pageSize int64
	// stuck is set if the last restart failed, with stuckAt pages copied.
	stuck   bool
	stuckAt int64
}

// tend follows a commit. An error only leaves the log to the next look.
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
	if size <= LogLimit {
		p.stuck = false
		return
	}
	if p.stuck && copied == p.stuckAt {
		return // the same long read is still open
	}
	patience := min(readPatience*time.Duration(size/LogLimit), longestReadPatience, busyTimeout/4)
	if c.setBusyTimeout(patience) != nil {
		return
	}
	done, _, copied := c.checkpoint("RESTART")
	_ = c.setBusyTimeout(0)
	if p.stuck, p.stuckAt = !done, copied; p.stuck {
		p.nextLook = time.Now().Add(4 * time.Since(began))
	}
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
