//go:build !linux

package guard

// engine (file): on a full disk, SQLite needs room even to delete.

func freeSpace(string) (free int64, known bool) { return 0, false }

func allocate(string, int64) {}
