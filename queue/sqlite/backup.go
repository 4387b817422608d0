package sqlite

// addition (file): Backup

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/builtin"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/engine/sqlite/guard"
	"github.com/liteboss/liteboss/internal/engine/sqlite/result"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/internal/sqlitestore"
)

// Backup copies an engine's whole database, as it was at one moment, to a new file that only its owner can read. It
// needs no Start, and any process may go on using the database. In WAL mode, which [File] uses, it blocks no writes.
// Otherwise, as with [Memory], writes wait while the pages are read.
//
// The file appears at path complete and synced, or not at all. If something is there already, the error matches both
// [queue.ErrConflict] and [fs.ErrExist]. To restore a backup, start a Boss on that file, or on a Backup of it.
func Backup(ctx context.Context, engine queue.Engine, path string) error {
	destination, err := absolutePath(path)
	if err != nil {
		return err
	}
	// SQLite would replay another database's log into the copy.
	for _, suffix := range []string{"", "-wal", "-journal"} {
		if err := requireAbsent(destination + suffix); err != nil {
			return cannotBackUp(path, err)
		}
	}
	partial, err := os.CreateTemp(filepath.Dir(destination), ".liteboss-backup-*")
	if err != nil {
		return cannotBackUp(path, err)
	}
	defer os.Remove(partial.Name())
	defer partial.Close()

	if err := withSnapshot(ctx, engine, func(_ string, conn *sql.Conn) error {
		return cannotBackUp(path, copyDatabase(ctx, conn, partial.Name()))
	}); err != nil {
		return err
	}
	return cannotBackUp(path, publish(ctx, partial, destination))
}

// withSnapshot opens an engine's database as it is, and runs fn in a read transaction.
func withSnapshot(ctx context.Context, engine queue.Engine, fn func(label string, conn *sql.Conn) error) error {
	return sqlitestore.AsFound(ctx, store.Engine(engine), func(d *conn.DB, label string) error {
		file, err := fileBehindOneConnection(ctx, d)
		if err != nil {
			return err
		}
		if file != "" {
			return withSnapshot(ctx, File(file, nil), fn)
		}
		return d.Snapshot(ctx, func(conn *sql.Conn) error { return fn(label, conn) })
	})
}

// fileBehindOneConnection returns the file of a borrowed pool on which only the lack of a second connection would keep
// writes waiting, or "". A connection of the same driver shares the pool's locks; any other would drop them on closing.
func fileBehindOneConnection(ctx context.Context, d *conn.DB) (file string, err error) {
	if !d.HasOneConnection() {
		return "", nil
	}
	err = d.Snapshot(ctx, func(conn *sql.Conn) error {
		var sameDriver bool
		if err := conn.Raw(func(raw any) error { _, sameDriver = raw.(builtin.PageCopier); return nil }); err != nil || !sameDriver {
			return err
		}
		_, err := column.Found(conn.QueryRowContext(ctx, `SELECT file FROM pragma_database_list, pragma_journal_mode, pragma_locking_mode
			WHERE name = 'main' AND journal_mode = 'wal' AND locking_mode = 'normal'`).Scan(&file))
		return err
	})
	return file, err
}

// copyDatabase fills the empty file at path from a connection that is in a read transaction.
func copyDatabase(ctx context.Context, conn *sql.Conn, path string) error {
	var copied bool
	if err := conn.Raw(func(source any) error {
		copier, ok := guard.Unwrap(source).(builtin.PageCopier)
		if copied = ok; !ok {
			return nil
		}
		return copyPages(ctx, copier, path)
	}); err != nil || copied {
		return err
	}
	// Any driver can do this, though not inside a transaction.
	_, err := conn.ExecContext(ctx, "COMMIT")
	if err == nil {
		_, err = conn.ExecContext(ctx, "VACUUM INTO ?", path)
	}
	if err == nil {
		_, err = conn.ExecContext(ctx, "BEGIN")
	}
	return err
}

// pagesPerStep is how much is copied between looks at the context.
const pagesPerStep = 256

// copyPages needs its connection to be in a read transaction, without which each commit of another's would restart it.
func copyPages(ctx context.Context, copier builtin.PageCopier, path string) error {
	// A copy that fails is thrown away, and one that succeeds is synced once the source is let go.
	backup, err := copier.NewBackup(guard.URI(path, url.Values{"_pragma": {"journal_mode(OFF)", "synchronous(OFF)"}}))
	if err != nil {
		return err
	}
	for more := true; more && err == nil; {
		if err = ctx.Err(); err == nil {
			more, err = backup.Step(pagesPerStep)
		}
	}
	if finishErr := backup.Finish(); err == nil {
		return finishErr
	}
	return err
}

// publish syncs a file and gives it its name, which nothing else may have.
func publish(ctx context.Context, partial *os.File, destination string) error {
	if err := errors.Join(partial.Sync(), partial.Close(), ctx.Err()); err != nil {
		return err
	}
	// A link, unlike a rename, refuses a name that is taken. Some file systems have none.
	if os.Link(partial.Name(), destination) != nil {
		if err := requireAbsent(destination); err != nil {
			return err
		}
		if err := os.Rename(partial.Name(), destination); err != nil {
			return err
		}
	}
	if err := syncFolder(filepath.Dir(destination)); err != nil {
		return errors.Join(err, os.Remove(destination))
	}
	return nil
}

func syncFolder(path string) error {
	if runtime.GOOS == "windows" { // which cannot sync a folder
		return nil
	}
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	defer folder.Close()
	return folder.Sync()
}

func requireAbsent(path string) error {
	_, err := os.Lstat(path)
	switch {
	case err == nil:
		return &fs.PathError{Op: "will not replace", Path: path, Err: fs.ErrExist}
	case errors.Is(err, fs.ErrNotExist):
		return nil
	}
	return err
}

func cannotBackUp(path string, cause error) error {
	var kind error
	code := errs.CodeIO
	switch {
	case cause == nil:
		return nil
	case errors.Is(cause, fs.ErrExist):
		kind, code = errs.ErrConflict, ""
	case result.Of(cause).Primary() == result.Full:
		code = errs.CodeDiskFull
	}
	return errs.Wrap(cause, kind, code, "cannot back up to %s: %v", path, cause)
}
