// Package guard guards the files under a SQLite database. SQLite goes on writing to a file that has been deleted or
// replaced, and cannot see the locks of a second copy of itself in the process. A Guard notices both, and from then on
// refuses every use of the database.
//
// Nothing here opens the database or its logs, since closing such a descriptor drops all the process's locks on the file.
package guard

// engine (package): SQLite loses commits silently if its file is moved or deleted, or is opened by a second copy of SQLite.

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
)

// identity tells one file from another while either is open. The zero value stands for none.
type identity struct{ device, inode uint64 }

// descriptor is a file that the process has open.
type descriptor struct {
	identity
	number  int
	deleted bool
}

// companion is the write-ahead log, or its index in shared memory.
type companion struct {
	identity
	// path is "" if the database has no such file.
	path string
}

// Guard watches one opening of a database. All methods work on nil, which stands for a database with no file.
type Guard struct {
	// label names the database in errors, and path is where it is expected.
	label, path string
	borrowed    bool
	lost        atomic.Pointer[errs.Error]
	noticed     chan struct{}
	// frozen is when a file that is read with no locks was last written.
	frozen atomic.Pointer[time.Time]

	mu sync.Mutex
	// resolved is path with no symbolic links, beside which SQLite keeps its logs.
	resolved   string
	file       identity
	log, index companion
	sentry     *sentry
	// confirmed is when Confirm last found the files in place.
	confirmed time.Time
}

// Resolved returns the file's path with no symbolic links.
func (g *Guard) Resolved() string { return g.resolved }

// Lost returns what the guard has found wrong, if anything, without looking again.
func (g *Guard) Lost() error {
	if g != nil {
		if err := g.lost.Load(); err != nil {
			return err
		}
	}
	return nil
}

// Noticed is closed once Lost returns an error.
func (g *Guard) Noticed() <-chan struct{} {
	if g == nil {
		return nil
	}
	return g.noticed
}

// Check looks at the files now. The caller needs no connection.
func (g *Guard) Check() error { return g.look(false, true) }

// Locked must follow the taking of the write lock, and precede any write. Unlocked must follow the transaction's end.
func (g *Guard) Locked() error {
	if g == nil {
		return nil
	}
	g.mu.Lock()
	fresh := g.sentry == nil && time.Since(g.confirmed) < freshTime
	if g.sentry != nil {
		g.sentry.excludeWriters()
	}
	g.mu.Unlock()
	if fresh {
		return g.Lost()
	}
	return g.look(true, true)
}

// freshTime is how long the look after one commit serves as the look before the next, which halves a busy sender's cost.
const freshTime = 200 * time.Microsecond

// Unlocked ends what Locked began.
func (g *Guard) Unlocked() {
	if g != nil {
		g.withSentry((*sentry).admitWriters)
	}
}

// Confirm returns an error unless what a connection has just written is in the files at their paths.
func (g *Guard) Confirm() error {
	if err := g.look(true, false); errs.Code(err) == errs.CodeFileGone {
		return err
	}
	return nil
}

func (g *Guard) withSentry(fn func(*sentry)) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.sentry != nil {
		fn(g.sentry)
	}
}

// look records the first thing that it finds wrong. The caller is connected if it has the logs open.
func (g *Guard) look(connected, forOtherCopy bool) error {
	if g == nil {
		return nil
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if err := g.Lost(); errs.Code(err) == errs.CodeFileGone {
		return err
	}
	switch {
	case !g.file.isAt(g.path):
		g.removeOrphanedLogs()
		g.lose(g.gone("%s has been deleted, moved or replaced"))
	case g.hasThawed():
		g.lose(errs.New(nil, errs.CodeFileGone, "%s has been opened for writing while it was read from a read-only folder: open it again", g.label))
	case g.parted(&g.log, connected):
		g.lose(g.gone("the write-ahead log of %s (its -wal file) has been deleted, moved or replaced"))
	// A pool's last connection deletes the index a moment before it closes it.
	case (connected || !g.borrowed) && g.parted(&g.index, connected):
		g.lose(g.gone("the index of the log of %s (its -shm file) has been deleted, moved or replaced"))
	case forOtherCopy && g.Lost() == nil && g.sentry != nil && g.sentry.seesOtherCopy():
		g.lose(openElsewhere(g.label))
	case connected && !forOtherCopy:
		g.confirmed = time.Now()
	}
	return g.Lost()
}

func (g *Guard) lose(err *errs.Error) {
	if g.lost.Swap(err) == nil {
		close(g.noticed)
	}
}

func (g *Guard) gone(what string) *errs.Error {
	return errs.New(nil, errs.CodeFileGone, what+" while it was open, so nothing more is stored: "+
		"stop every process that uses it, put the right file in place, and start again", g.label)
}

// isAt reports false only if path is known to lead elsewhere. A path that the process may no longer look at tells nothing.
func (id identity) isAt(path string) bool {
	if id == (identity{}) {
		return true
	}
	found, err := identify(path)
	return found == id || err != nil && !isMissing(err)
}

func isMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.ELOOP)
}

// parted reports whether connections have a companion open that is no longer at its path.
func (g *Guard) parted(c *companion, connected bool) bool {
	if c.path == "" {
		return false
	}
	found, err := identify(c.path)
	switch {
	case err != nil && !isMissing(err), err == nil && found == c.identity:
		return false
	case !g.borrowed, err != nil && connected:
		return true
	}
	// SQLite itself deletes both files with a pool's last connection, and makes them again with the next.
	if c.identity != (identity{}) &&
		slices.ContainsFunc(descriptors(), func(d descriptor) bool { return d.identity == c.identity && d.deleted }) {
		return true
	}
	c.identity = found
	return false
}

// noteLogs records the companions that exist, while a connection has them open.
func (g *Guard) noteLogs() {
	g.log, g.index = findCompanion(g.resolved+"-wal"), findCompanion(g.resolved+"-shm")
}

func findCompanion(path string) companion {
	if id, err := identify(path); err == nil {
		return companion{id, path}
	}
	return companion{}
}

// removeOrphanedLogs unlinks the logs of a database that has left them, which SQLite would replay into the next file at
// its path. Open connections can still read them.
func (g *Guard) removeOrphanedLogs() {
	if g.file.isAt(g.resolved) {
		return // only a symbolic link has changed
	}
	// A pool with no connection has no logs, and the next database's may have been given their inodes.
	if g.borrowed && !slices.ContainsFunc(descriptors(), func(d descriptor) bool { return d.identity == g.file }) {
		return
	}
	for _, c := range []companion{g.log, g.index} {
		if found, err := identify(c.path); err == nil && found == c.identity {
			_ = os.Remove(c.path)
		}
	}
}

// smallestLog is the size in bytes of a log with one commit: two headers and the smallest page.
const smallestLog = 32 + 24 + 512

// NeedsCheckpoint reports whether the log is cut off from its database, so that its commits survive only if they are
// copied there. It is false if another log with commits has taken its place, since the two would ruin the file.
func (g *Guard) NeedsCheckpoint() bool {
	if errs.Code(g.Lost()) != errs.CodeFileGone {
		return false
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.file.isAt(g.resolved) {
		return true
	}
	successor, err := os.Stat(g.log.path)
	return !g.log.isAt(g.log.path) && (err != nil || successor.Size() < smallestLog)
}
