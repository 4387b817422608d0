package conn

import (
	"context"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/internal/testkit/pgtest"
)

func wantPanicError(t *testing.T, err error) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), "panicked: boom") {
		t.Errorf("got %v, want the panic as an error", err)
	}
}

func TestAPanicInAMergedStatementAnswersEveryCaller(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var merger Merger[string, int, int]
		var callers sync.WaitGroup
		for range 5 {
			callers.Go(func() {
				_, err := merger.Do(t.Context(), "q", 0, func(context.Context, []int) ([]int, error) {
					time.Sleep(time.Millisecond) // the others get in line
					panic("boom")
				})
				wantPanicError(t, err)
			})
		}
		callers.Wait()
	})
}

func TestAPanicInAnOperationIsRolledBack(t *testing.T) {
	pool, ctx := pgtest.Open(t, pgtest.URL(t)), t.Context()
	pool.SetMaxOpenConns(1)
	db := New(Source{
		Schema: DefaultSchema, ConnectTimeout: time.Minute,
		Open: func() (Pools, error) { return Pools{Calls: pool, Transactions: pool}, nil },
	}, store.Unattended(true, true))
	if err := db.Open(ctx, func(context.Context, Runner) error { return nil }); err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	// Each run would fail otherwise, had the one before it left its table.
	op := func(ctx context.Context, tx *Tx) error {
		if err := tx.Exec(ctx, "CREATE TABLE half_done ()"); err != nil {
			return err
		}
		panic("boom")
	}
	wantPanicError(t, db.Transact(ctx, op))
	tx, err := db.BeginTx(ctx)
	if err != nil {
		t.Fatal(err)
	}
	wantPanicError(t, db.In(tx).Transact(ctx, op))
	wantPanicError(t, db.In(tx).Transact(ctx, op))
	if err := tx.Commit(); err != nil {
		t.Error(err)
	}
}
