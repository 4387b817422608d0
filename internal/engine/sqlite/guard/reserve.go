package guard

// engine (file): on a full disk, SQLite needs room even to delete.

import "os"

// reserveSize is twice what the log holds between two of SQLite's own checkpoints, in bytes.
const reserveSize = 8 << 20

// reservePath returns the file that sets disk space aside for a File's database, or "". A delete is a write to the log,
// which can start again only when all of it is in the database, and that needs room too.
func (g *Guard) reservePath() string {
	if g == nil || g.borrowed || g.Check() != nil {
		return ""
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.resolved == "" {
		return ""
	}
	return g.resolved + "-reserve"
}

// Reserve sets disk space aside, so that deletes still work on a full disk. It takes at most half of what is free.
func (g *Guard) Reserve() {
	path := g.reservePath()
	if path == "" {
		return
	}
	var held int64
	if info, err := os.Lstat(path); err == nil {
		held = info.Size()
	}
	if free, known := freeSpace(g.path); known && min(reserveSize, (free+held)/2) > held {
		allocate(path, min(reserveSize, (free+held)/2))
	}
}

// SpendReserve gives the space back to the disk.
func (g *Guard) SpendReserve() {
	if path := g.reservePath(); path != "" {
		_ = os.Remove(path) // another process may have
	}
}

// DropReserve is SpendReserve for a closed pool. It keeps the reserve if the write-ahead log still exists.
func (g *Guard) DropReserve() {
	if g == nil || g.borrowed {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if _, err := os.Lstat(g.resolved + "-wal"); g.resolved != "" && isMissing(err) {
		_ = os.Remove(g.resolved + "-reserve")
	}
}

// IsShortOfSpace reports whether the disk may be too full to checkpoint the log.
func (g *Guard) IsShortOfSpace() bool {
	if g == nil {
		return false
	}
	free, known := freeSpace(g.path)
	return known && free < reserveSize
}
