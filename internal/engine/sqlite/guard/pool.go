package guard

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/liteboss/liteboss/internal/engine/sqlite/result"
	"github.com/liteboss/liteboss/internal/errs"
)

// Driver is our copy of SQLite.
type Driver interface {
	driver.Driver
	// CountDescriptors returns how many descriptors it has of a file, if it can tell, and calls meanwhile while none can close.
	CountDescriptors(device, inode uint64, meanwhile func()) (count int, counted bool)
	// LocksDescriptions reports whether its locks are on open file descriptions, and not the process's.
	LocksDescriptions() bool
}

// File is a database that the queue opens itself.
type File struct {
	Own Driver
	// Label names it in errors, and Path is absolute.
	Label, Path string
	// Create lets the first connection create a missing file. Later connections never do.
	Create bool
	// Pragmas are set on every connection.
	Pragmas []string
	// CommitFailed words the error of a transaction's COMMIT.
	CommitFailed func(error) error
}

// URI returns the name by which SQLite opens path, whatever characters it has.
func URI(path string, settings url.Values) string {
	path = "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	return (&url.URL{Scheme: "file", Path: path, RawQuery: settings.Encode()}).String()
}

// Open returns a pool that only ever connects to one file, and whose transactions begin with the write lock.
func (f File) Open() (*sql.DB, *Guard) {
	c := &connector{File: f, guard: &Guard{label: f.Label, path: f.Path, noticed: make(chan struct{})}}
	return sql.OpenDB(c), c.guard
}

// connector opens a File's connections.
type connector struct {
	File
	guard *Guard

	// The mutex of connectors guards the rest.
	open int
	// keeper is a read-only connection that is open while any other is. The last connection to close copies the log into
	// the database and deletes whatever has the log's name, unless it is read-only.
	keeper *driverConn
}

// connectors are those of the process that have a connection.
var connectors = struct {
	sync.Mutex
	set map[*connector]bool
}{set: map[*connector]bool{}}

// driverConn is a connection of the Driver.
type driverConn struct{ fullConn }

type fullConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.ExecerContext
	driver.QueryerContext
	driver.SessionResetter
	driver.Validator
}

// dial opens a file, and reads nothing from it.
func (c *connector) dial(path, mode string) (*driverConn, error) {
	settings := url.Values{"mode": {mode}, "_txlock": {"exclusive"}}
	if c.guard.frozen.Load() != nil {
		settings.Set("mode", "ro")
		settings.Set("immutable", "1")
	}
	opened, err := c.Own.Open(URI(path, settings))
	if err != nil {
		return nil, err
	}
	return &driverConn{opened.(fullConn)}, nil
}

// pragma never waits for a lock, since no busy timeout is set.
func (c *driverConn) pragma(text string) error {
	_, err := c.ExecContext(context.Background(), "PRAGMA "+text, nil)
	return err
}

func (c *connector) Driver() driver.Driver { return c.Own }

func (c *connector) Connect(context.Context) (driver.Conn, error) {
	opened, err := c.connect()
	if code := result.Of(err).Primary(); (code == result.ReadOnly || code == result.CannotOpen) && !c.Create {
		if err = c.guard.freeze(err); err == nil {
			return c.connect()
		}
	}
	return opened, err
}

func (c *connector) connect() (driver.Conn, error) {
	opened, err := c.admit()
	if err != nil {
		return nil, err
	}
	for _, pragma := range c.Pragmas {
		if err == nil {
			err = opened.pragma(pragma)
		}
	}
	if err == nil {
		err = opened.pinLogs()
	}
	if err != nil {
		opened.Close()
		return nil, err
	}
	return opened, nil
}

// admit opens a connection that is known to be on the guarded file before it touches the logs.
func (c *connector) admit() (*conn, error) {
	connectors.Lock()
	defer connectors.Unlock()
	g := c.guard
	if err := g.Check(); err != nil {
		return nil, err
	}
	if c.open == 0 {
		if err := c.requireSafeCompany(); err != nil {
			return nil, err
		}
	}
	path, mode := g.resolved, "rw"
	if path == "" {
		if path = c.Path; c.Create {
			mode = "rwc"
		}
		g.noteFile() // if it exists, so that a swap during the opening is seen
	}
	opened, err := c.dial(path, mode)
	if err == nil && g.resolved == "" {
		g.noteFile()
	}
	if lost := g.Check(); lost != nil {
		if err == nil {
			opened.Close()
		}
		return nil, lost
	} else if err != nil {
		return nil, err
	}
	c.open++
	connectors.set[c] = true
	return &conn{driverConn: opened, connector: c}, nil
}

func (g *Guard) noteFile() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.resolved, _ = filepath.EvalSymlinks(g.path)
	g.file, _ = identify(g.path)
}

// requireSafeCompany fails if the process already has the file open in a way that makes a new connection unsafe.
func (c *connector) requireSafeCompany() error {
	file, _ := identify(c.Path)
	for _, other := range slices.Collect(maps.Keys(connectors.set)) {
		// One that has yet to notice a loss may have left its log at our path.
		lost := other.guard.Check()
		switch {
		case other.open == 0 && !hasOtherCopy(c.Own, other.guard.file):
			other.release(false)
		case file != (identity{}) && other.guard.file == file && errs.Code(lost) == errs.CodeFileGone && other.hasLostLogs():
			return lost
		}
	}
	if hasOtherCopy(c.Own, file) {
		return openElsewhere(c.Label)
	}
	return nil
}

func (c *connector) hasLostLogs() bool {
	g := c.guard
	return !g.log.isAt(g.log.path) || !g.index.isAt(g.index.path)
}

// release closes the keeper. If the connection that remains is to tidy the logs away, it must not be locked out.
func (c *connector) release(tidy bool) {
	g := c.guard
	g.mu.Lock()
	posted := g.sentry
	g.sentry = nil
	if tidy {
		g.log, g.index = companion{}, companion{}
	}
	g.mu.Unlock()
	delete(connectors.set, c)
	if posted != nil {
		posted.close(tidy)
		for other := range connectors.set {
			other.guard.withSentry((*sentry).holdOpen) // it may have shared a descriptor with ours
		}
	}
	if c.keeper != nil {
		c.keeper.Close()
		c.keeper = nil
	}
}
