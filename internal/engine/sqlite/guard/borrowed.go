package guard

import (
	"slices"
)

// Borrow returns the guard of the file that a pool says it has open. One of its connections must be in use, and have read.
// It returns nil if the system cannot look at the file, as when SQLite keeps it somewhere else.
func Borrow(path string) *Guard {
	file, err := identify(path)
	if err != nil {
		return nil
	}
	g := &Guard{label: path, path: path, resolved: path, borrowed: true, file: file, noticed: make(chan struct{})}
	g.noteLogs()
	return g
}

// MayBeStale reports whether a pool that names path as its file may have connections to one that is no longer there.
// One of them must be in use.
func MayBeStale(path string) bool {
	open := descriptors()
	if len(open) == 0 {
		return false
	}
	file, err := identify(path)
	if err != nil {
		return isMissing(err)
	}
	return !slices.ContainsFunc(open, func(d descriptor) bool { return d.identity == file }) ||
		slices.ContainsFunc(open, func(d descriptor) bool {
			return d.deleted && slices.Contains([]string{path, path + "-wal", path + "-shm"}, formerPath(d))
		})
}
