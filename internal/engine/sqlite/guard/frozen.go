package guard

import (
	"os"

	"github.com/liteboss/liteboss/internal/errs"
)

// To read a database that is in WAL mode, SQLite makes files beside it, which a read-only folder does not allow. With no log there,
// the file is whole and no process has it open. So it can be read with no locks, for as long as nothing else opens it.

// freeze makes later connections read the file with no locks, if that is safe. Otherwise it returns why a connection has
// failed.
func (g *Guard) freeze(cause error) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	info, err := os.Stat(g.resolved)
	switch {
	case err != nil || g.frozen.Load() != nil || hasContent(g.resolved+"-shm") || hasContent(g.resolved+"-journal"):
		return cause
	case hasContent(g.resolved + "-wal"):
		return errs.Wrap(cause, nil, errs.CodeIO, "%s has a log (its -wal file), which cannot be read in a read-only folder: copy both to one that is writable", g.label)
	}
	g.frozen.Store(new(info.ModTime()))
	return nil
}

func hasContent(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Size() > 0 || err != nil && !isMissing(err)
}

func (g *Guard) hasThawed() bool {
	written := g.frozen.Load()
	if written == nil {
		return false
	}
	info, err := os.Stat(g.resolved)
	return hasContent(g.resolved+"-shm") || hasContent(g.resolved+"-wal") || err == nil && !info.ModTime().Equal(*written)
}
