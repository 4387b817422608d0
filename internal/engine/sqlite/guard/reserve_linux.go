package guard

// engine (file): on a full disk, SQLite needs room even to delete.

import "golang.org/x/sys/unix"

// freeSpace returns the bytes that are free on a file's disk.
func freeSpace(path string) (free int64, known bool) {
	var stat unix.Statfs_t
	if unix.Statfs(path, &stat) != nil || stat.Blocks == 0 {
		return 0, false
	}
	return int64(stat.Bavail) * int64(stat.Bsize), true //nolint:unconvert // the type differs between processors
}

// allocate gives a file its blocks without writing them, where the file system can.
func allocate(path string, size int64) {
	if file, err := unix.Open(path, unix.O_WRONLY|unix.O_CREAT|unix.O_NOFOLLOW|unix.O_NONBLOCK|unix.O_CLOEXEC, 0o600); err == nil {
		_ = unix.Fallocate(file, 0, 0, size)
		unix.Close(file)
	}
}
