package recovery

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/uuid"
)

// lifeLock is a lock on an empty file beside the database. The system frees it when its process dies, and not while that is
// only frozen. It is nil where there is no such file.
type lifeLock struct{ file *flock.Flock }

// lifeLockPath returns "" for a database with no file. The id comes from the database, so it is checked before it joins a path.
func lifeLockPath(database, instance string) string {
	if database == "" || uuid.Validate(instance) != nil {
		return ""
	}
	return database + "-eager-" + instance
}

func holdLifeLock(ctx context.Context, database, instance string) (*lifeLock, error) {
	path := lifeLockPath(database, instance)
	if path == "" {
		return nil, nil
	}
	// A probe may have the lock for a moment.
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	file := flock.New(path, flock.SetPermissions(0o644))
	if _, err := file.TryLockContext(ctx, 5*time.Millisecond); err != nil {
		_ = os.Remove(path) // or it would tell of a death
		return nil, err
	}
	// Should the file not outlast a power cut, the heartbeats tell.
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
	return &lifeLock{file}, nil
}

func (l *lifeLock) release(remove bool) {
	if l == nil {
		return
	}
	_ = l.file.Unlock() // which closes the file, and so frees it in any case
	if remove {
		_ = os.Remove(l.file.Path())
	}
}

// probeLifeLock shares the lock, so that two probes do not take each other for its holder.
func probeLifeLock(database, instance string) (held, known bool) {
	path := lifeLockPath(database, instance)
	if path == "" {
		return false, false
	}
	file := flock.New(path, flock.SetFlag(os.O_RDONLY))
	free, err := file.TryRLock()
	_ = file.Unlock()
	return !free, err == nil
}

func removeLifeLock(database, instance string) {
	if path := lifeLockPath(database, instance); path != "" {
		_ = os.Remove(path) // another process may have
	}
}
