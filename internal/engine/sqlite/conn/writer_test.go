package conn

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/liteboss/liteboss/internal/engine/sqlite/builtin"
	"github.com/liteboss/liteboss/internal/engine/sqlite/guard"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

const deskTimeout = 5 * time.Second

var errRefused = errors.New("refused")

// desk makes calls of a writer, in a bubble. Each call stores its name. Those with the same first letter may share a run.
type desk struct {
	*DB
	t *testing.T
	// runs has the names of each run, and how many names had been committed by then: "a1+a2@0".
	runs []string
	// then is what a call does once its name is stored.
	then map[string]Op
}

func atDesk(t *testing.T, test func(*testing.T, *desk)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		file := guard.File{Own: builtin.Driver{}, Path: filepath.Join(t.TempDir(), "names.db"), Create: true, CommitFailed: func(err error) error { return err }}
		db := New(Source{WantWAL: true, Interrupter: builtin.Interrupter, BusyTimeout: deskTimeout, Open: func() (*sql.DB, *guard.Guard, error) {
			pool, guard := file.Open()
			return pool, guard, nil
		}}, store.Unattended(false, false))
		check(t, db.Open(t.Context(), func(ctx context.Context, db Opening) error {
			return db.Alter(ctx, run(`CREATE TABLE name (text PRIMARY KEY); CREATE TABLE liteboss_upkeep (id);
				CREATE TABLE mention (name REFERENCES name DEFERRABLE INITIALLY DEFERRED)`))
		}))
		defer func() { check(t, db.Close()) }()
		test(t, &desk{DB: db, t: t, then: map[string]Op{}})
	})
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func (d *desk) committed() []string {
	var names string
	if err := d.Read(context.Background(), func(ctx context.Context, tx *Tx) error {
		return tx.Raw.QueryRowContext(ctx, "SELECT coalesce(group_concat(text, ' ' ORDER BY rowid), '') FROM name").Scan(&names)
	}); err != nil {
		d.t.Error(err)
	}
	return strings.Fields(names)
}

func (d *desk) store(ctx context.Context, tx *Tx, items []*string) error {
	var names []string
	for _, item := range items {
		names = append(names, *item)
	}
	d.runs = append(d.runs, fmt.Sprint(strings.Join(names, "+"), "@", len(d.committed())))
	for _, name := range names {
		_, err := tx.Raw.ExecContext(ctx, "INSERT INTO name VALUES (?)", name)
		if then := d.then[name]; err == nil && then != nil {
			err = then(ctx, tx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// call returns once the call has been answered, or has to wait.
func (d *desk) call(ctx context.Context, name string) <-chan error {
	answer := make(chan error, 1)
	go func() { answer <- d.WriteMerged(ctx, NewShare(name[0], &name, d.store)) }()
	synctest.Wait()
	return answer
}

// lock holds up the writer until unlock.
func (d *desk) lock() (unlock func()) {
	tx, err := d.BeginTx(context.Background())
	check(d.t, err)
	return func() { check(d.t, tx.Rollback()) }
}

// together has calls wait in the order given, and returns the errors of those that failed.
func (d *desk) together(names ...string) map[string]error {
	unlock, answers, failed := d.lock(), map[string]<-chan error{}, map[string]error{}
	for _, name := range names {
		answers[name] = d.call(d.t.Context(), name)
	}
	unlock()
	for name, answer := range answers {
		if err := <-answer; err != nil {
			failed[name] = err
		}
	}
	return failed
}

func (d *desk) want(runs, committed string) {
	d.t.Helper()
	synctest.Wait()
	same(d.t, "runs", strings.Join(d.runs, " "), runs)
	same(d.t, "committed", strings.Join(d.committed(), " "), committed)
}

func wantAnswer(t *testing.T, answer <-chan error, want error) {
	t.Helper()
	if err := <-answer; !errors.Is(err, want) {
		t.Errorf("got %v, want %v", err, want)
	}
}

func taking(d time.Duration) Op {
	return func(context.Context, *Tx) error {
		time.Sleep(d)
		return nil
	}
}

func TestWaitingCallsShareACommitAndThoseOfAKeyARun(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		same(t, "failures", len(d.together("a1", "b1", "a2", "c1", "b2")), 0)
		d.want("a1+a2@0 b1+b2@0 c1@0", "a1 a2 b1 b2 c1")
	})
}

func TestARunServesABoundedNumberOfCalls(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		var names []string
		for i := range maxShares + 1 {
			names = append(names, fmt.Sprint("a", i))
		}
		same(t, "failures", len(d.together(names...)), 0)
		d.want(strings.Join(names[:maxShares], "+")+"@0 "+names[maxShares]+"@0", strings.Join(names, " "))
	})
}

func TestALongBatchTakesNoMoreCalls(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		d.then["a"], d.then["b"] = taking(batchTime/2), taking(batchTime/2)
		same(t, "failures", len(d.together("a", "b", "c")), 0)
		d.want("a@0 b@0 c@2", "a b c")
	})
}

func TestAFailedRunIsTriedAgainCallByCall(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		d.then["b2"] = func(context.Context, *Tx) error { return errRefused }
		same(t, "failures", fmt.Sprint(d.together("a", "b1", "b2", "b3", "c", "d")), "map[b2:refused]")
		d.want("a@0 b1+b2+b3@0 a@0 b1@1 b2@2 b3@2 c@3 d@3", "a b1 b3 c d")
	})
}

func TestARefusedCommitFailsOnlyTheCallThatCausedIt(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		check(t, d.Write(t.Context(), run("SELECT 1")))
		synctest.Wait()
		check(t, d.current.Load().writer.conn.exec("PRAGMA foreign_keys = ON"))
		d.then["b"] = run("INSERT INTO mention VALUES ('nobody')")
		if failed := d.together("a", "b", "c"); len(failed) != 1 || !strings.Contains(fmt.Sprint(failed["b"]), "FOREIGN KEY") {
			t.Errorf("failures: %v", failed)
		}
		d.want("a@0 b@0 c@0 a@0 b@1 c@1", "a c")
	})
}

func TestACallWhoseOutcomeIsUnknownIsNeverRunAgain(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		d.then["b"] = func(context.Context, *Tx) error { return errs.New(nil, errs.CodeOutcomeUnknown, "unknown") }
		same(t, "failures", fmt.Sprint(d.together("a", "b", "c")), "map[a:unknown b:unknown]")
		d.want("a@0 b@0 c@0", "c")
	})
}

func TestNoCallIsAnsweredBeforeItsBatchCommits(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		d.then["b"] = taking(time.Second)
		unlock := d.lock()
		a, b := d.call(t.Context(), "a"), d.call(t.Context(), "b")
		unlock()
		time.Sleep(time.Second / 2)
		d.want("a@0 b@0", "")
		same(t, "answers", len(a)+len(b), 0)
		wantAnswer(t, a, nil)
		same(t, "committed", d.committed(), []string{"a", "b"})
	})
}

func TestACallThatStopsWaitingIsNeverRun(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		unlock := d.lock()
		wantAnswer(t, d.call(t.Context(), "a1"), errs.ErrBusy)
		ctx, cancel := context.WithCancel(t.Context())
		first, cancelled, last := d.call(t.Context(), "a2"), d.call(ctx, "a3"), d.call(t.Context(), "a4")
		cancel()
		wantAnswer(t, cancelled, context.Canceled)
		unlock()
		wantAnswer(t, first, nil)
		wantAnswer(t, last, nil)
		wantAnswer(t, d.call(ctx, "a5"), context.Canceled)
		d.want("a2+a4@0", "a2 a4")
	})
}

func TestACallThatHasBegunIsToldItsTrueOutcome(t *testing.T) {
	for name, c := range map[string]struct {
		deadline, length time.Duration
		answer           error
		runs, committed  string
	}{
		"ending in its overtime":  {time.Second, overtime, nil, "a@0 b@0", "a b"},
		"outlasting its overtime": {time.Second, 2 * overtime, context.DeadlineExceeded, "a@0 b@0 a@0", "a"},
		"outlasting the timeout":  {time.Hour, deskTimeout + 2*overtime, nil, "a@0 b@0", "a b"},
	} {
		t.Run(name, func(t *testing.T) {
			atDesk(t, func(t *testing.T, d *desk) {
				ctx, cancel := context.WithTimeout(t.Context(), c.deadline)
				defer cancel()
				d.then["b"] = taking(c.length)
				unlock := d.lock()
				neighbour, slow := d.call(t.Context(), "a"), d.call(ctx, "b")
				unlock()
				wantAnswer(t, slow, c.answer)
				wantAnswer(t, neighbour, nil)
				d.want(c.runs, c.committed)
			})
		})
	}
}

func TestACallRunsOnItsOwnGoroutineOnlyAfterALoneOne(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		solo := func(name string) bool {
			synctest.Wait()
			c := &call{Share: NewShare(0, &name, d.store), answer: make(chan error, 1)}
			return d.current.Load().writer.runSolo(t.Context(), c) && <-c.answer == nil
		}
		d.together("a", "b")
		same(t, "after a batch", solo("x"), false)
		d.together("c")
		same(t, "after a lone call", solo("d"), true)
		unlock := d.lock()
		same(t, "beside a transaction", solo("y"), false)
		unlock()

		// The writer takes over a call that arrives meanwhile, and a solo run heeds its context as any other.
		ctx, cancel := context.WithCancel(t.Context())
		d.then["e"] = taking(2 * overtime)
		slow, next := d.call(ctx, "e"), d.call(t.Context(), "f")
		cancel()
		wantAnswer(t, slow, context.Canceled)
		wantAnswer(t, next, nil)
		d.want("a@0 b@0 c@2 d@3 e@4 f@4", "a b c d f")
	})
}

func TestTheLockIsLeftFreeForAShareOfTheTimeThatItWasHeld(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var f fairness
		hold := func(d time.Duration) {
			defer f.held(time.Now())
			time.Sleep(d)
		}
		hold(freeShare * quickRetry / 2)
		same(t, "too little for a waiter to try", f.due(), 0)
		hold(freeShare * quickRetry)
		same(t, "with what was unpaid", f.due(), 3*quickRetry/2)
		f.pay()
		same(t, "paid", f.due(), 0)
		time.Sleep(time.Hour)
		hold(freeShare * quickRetry)
		same(t, "with no credit for being idle", f.due(), quickRetry)
		hold(time.Hour)
		same(t, "the most", f.due(), slowRetry)
	})
}

func TestABusyWriterPausesBetweenBatches(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		var began time.Time
		d.then["a"] = func(ctx context.Context, tx *Tx) error {
			began = time.Now()
			return taking(time.Second)(ctx, tx)
		}
		d.together("a", "b")
		same(t, "the pause", time.Since(began)-time.Second, slowRetry)
	})
}
