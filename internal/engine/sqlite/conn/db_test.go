package conn

import (
	"context"
	"database/sql"
	"errors"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/engine/sqlite/builtin"
	"github.com/liteboss/liteboss/internal/engine/sqlite/guard"
	"github.com/liteboss/liteboss/internal/store"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func run(query string) Op {
	return func(ctx context.Context, tx *Tx) error {
		_, err := tx.Raw.ExecContext(ctx, query)
		return err
	}
}

var insert = run("INSERT INTO item VALUES (1)")

// each runs a test on an open database with the table item, in a file of our own and on a borrowed pool.
func each(t *testing.T, test func(*testing.T, *DB)) {
	for name, borrowed := range map[string]bool{"file": false, "borrowed": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "items.db")
			db := New(Source{Borrowed: borrowed, WantWAL: true, BusyTimeout: time.Minute, Open: func() (*sql.DB, *guard.Guard, error) {
				if !borrowed {
					pool, guard := guard.File{Own: builtin.Driver{}, Path: path, Create: true, CommitFailed: func(err error) error { return err }}.Open()
					return pool, guard, nil
				}
				pool, err := sql.Open("sqlite", path)
				t.Cleanup(func() { pool.Close() })
				return pool, nil, err
			}}, store.Unattended(false, false))
			check(t, db.Open(t.Context(), func(ctx context.Context, db Opening) error {
				return db.Alter(ctx, run("CREATE TABLE item (n); CREATE TABLE liteboss_upkeep (id)"))
			}))
			defer func() { check(t, db.Close()) }()
			test(t, db)
		})
	}
}

func wantItems(t *testing.T, db *DB, want int) {
	t.Helper()
	var got int
	check(t, db.Read(t.Context(), func(ctx context.Context, tx *Tx) error {
		return tx.Raw.QueryRowContext(ctx, "SELECT count(*) FROM item").Scan(&got)
	}))
	if got != want {
		t.Fatalf("%d items, want %d", got, want)
	}
}

// merged is a write that may share a run, in which each call's own op is run.
func merged(ctx context.Context, db Runner, op Op) error {
	return db.WriteMerged(ctx, NewShare("key", &op, func(ctx context.Context, tx *Tx, ops []*Op) (err error) {
		for _, op := range ops {
			err = errors.Join(err, (*op)(ctx, tx))
		}
		return err
	}))
}

// wantBroken requires that a call fails as its operation did, or else ends its goroutine.
func wantBroken(t *testing.T, call func() error) {
	ended := make(chan error)
	go func() {
		err := errGoexit
		defer func() { ended <- err }()
		err = call()
	}()
	if err := <-ended; !errors.Is(err, errGoexit) && (err == nil || !strings.Contains(err.Error(), "panicked, and was rolled back: boom")) {
		t.Errorf("got %v", err)
	}
}

func TestAnOperationThatPanicsOrExitsIsRolledBackAlone(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(){"panic": func() { panic("boom") }, "Goexit": runtime.Goexit} {
		t.Run(name, func(t *testing.T) {
			each(t, func(t *testing.T, db *DB) {
				ctx, o, items := t.Context(), db.current.Load(), 0
				broken := func(ctx context.Context, tx *Tx) error {
					defer end()
					return insert(ctx, tx)
				}
				for range 2 * maxReaders {
					// A call that closely follows a lone one runs on its caller's goroutine.
					check(t, merged(ctx, db, insert))
					items++
					wantBroken(t, func() error { return merged(ctx, db, broken) })
					wantBroken(t, func() error { return db.Write(ctx, broken) })
					wantBroken(t, func() error { return o.Alter(ctx, broken) })
					wantBroken(t, func() error { return db.Read(ctx, func(context.Context, *Tx) error { end(); return nil }) })
					wantBroken(t, func() error { return db.Snapshot(ctx, func(*sql.Conn) error { end(); return nil }) })
				}

				tx, err := db.BeginTx(ctx)
				check(t, err)
				wantBroken(t, func() error { return db.In(tx).Write(ctx, broken) })
				check(t, db.In(tx).Write(ctx, insert))
				// These wait for the transaction, and so share a batch.
				var calls sync.WaitGroup
				calls.Go(func() { wantBroken(t, func() error { return merged(ctx, db, broken) }) })
				for range 8 {
					calls.Go(func() {
						if err := merged(ctx, db, insert); err != nil {
							t.Error(err)
						}
					})
				}
				for waiting := 0; waiting < 9; time.Sleep(time.Millisecond) {
					o.writer.mu.Lock()
					waiting = len(o.writer.waiting)
					o.writer.mu.Unlock()
				}
				check(t, tx.Commit())
				calls.Wait()
				wantItems(t, db, items+9)
			})
		})
	}
}

// endless returns an operation whose last statement never ends, and a channel that tells when that is about to begin.
func endless(first Op) (Op, <-chan struct{}) {
	begun := make(chan struct{}, 1)
	return func(ctx context.Context, tx *Tx) error {
		if err := first(ctx, tx); err != nil {
			return err
		}
		signal(begun)
		// A generated query's way to the connection.
		_, err := tx.statements.ExecContext(ctx, "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n")
		return err
	}, begun
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("a write has two seconds of overtime")
	}
}

func TestAnEndlessOperationEndsWithItsContext(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	for name, call := range map[string]func(context.Context, *DB, Op) error{
		"read":  func(ctx context.Context, db *DB, op Op) error { return db.Read(ctx, op) },
		"write": func(ctx context.Context, db *DB, op Op) error { return merged(ctx, db, op) },
		"in a transaction": func(ctx context.Context, db *DB, op Op) error {
			tx, err := db.BeginTx(context.Background())
			if err != nil {
				return err
			}
			return db.In(tx).Write(ctx, op) // which must end the transaction
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			each(t, func(t *testing.T, db *DB) {
				op, begun := endless(insert)
				if name == "read" {
					op, begun = endless(run("SELECT 1"))
				}
				ctx, cancel := context.WithCancel(t.Context())
				go func() { <-begun; cancel() }()
				check(t, merged(ctx, db, insert))
				if err := call(ctx, db, op); !errors.Is(err, context.Canceled) {
					t.Fatalf("got %v", err)
				}
				check(t, db.Write(t.Context(), insert))
				wantItems(t, db, 2)
			})
		})
	}
}

func TestCloseEndsWhatRunsAndLeavesATransactionToItsCaller(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	each(t, func(t *testing.T, db *DB) {
		tx, err := db.BeginTx(t.Context())
		check(t, err)
		read, begun := endless(run("SELECT 1"))
		ended := make(chan error)
		go func() { ended <- db.Write(context.Background(), insert) }()
		go func() { ended <- db.Read(context.Background(), read) }()
		<-begun
		check(t, db.Close())
		for range 2 {
			if err := <-ended; err == nil || err.Error() != store.NotOpen().Error() {
				t.Errorf("got %v", err)
			}
		}
		check(t, tx.Commit())
	})
}
