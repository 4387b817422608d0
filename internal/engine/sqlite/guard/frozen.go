package guard

import (
	"os"
)

// To read a database that is in WAL mode, SQLite makes files beside it, which a read-only folder does not allow. With no log there,
// the file is whole and no process has it open. So it can be read with no locks, for as long as nothing else opens it.

// freeze has further connections read the file so, if that is safe.
func (g *Guard) freeze() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	info, err := os.Stat(g.resolved)
	if err != nil || g.hasLog() || g.frozen.Load() != nil {
		return false
	}
	g.frozen.Store(new(info.ModTime()))
	return true
}

func (g *Guard) hasLog() bool {
	for _, suffix := range []string{"-wal", "-journal"} {
		if _, err := os.Lstat(g.resolved + suffix); !isMissing(err) {
			return true
		}
	}
	return false
}

func (g *Guard) hasThawed() bool {
	written := g.frozen.Load()
	if written == nil {
		return false
	}
	info, err := os.Stat(g.resolved)
	return g.hasLog() || err == nil && !info.ModTime().Equal(*written)
}
