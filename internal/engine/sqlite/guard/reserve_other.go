//go:build !linux

package guard

func freeSpace(string) (free int64, known bool) { return 0, false }

func allocate(string, int64) {}
