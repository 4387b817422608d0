package faults

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

func holdTheLock(c *child, path string) {
	r := start(c, file(path), quiet())
	tx := must(r.BeginTx(r.ctx))(c)
	c.say("locked")
	c.awaitCue()
	check(c, tx.Commit())
}

// lock has another process hold the write lock until it finishes.
func lock(t *testing.T, path string) *process {
	t.Helper()
	holder := spawn(t, holdTheLock, path)
	holder.expect("locked")
	return holder
}

// startImpatient returns a rig whose calls soon give up on the lock, which may then show as a background error too.
func startImpatient(t *testing.T, engine func(*sqlite.Options) queue.Engine) *rig {
	t.Helper()
	config := quiet()
	config.Events.Error = func(err error) {
		if !errors.Is(err, queue.ErrBusy) {
			t.Errorf("background error: %v", err)
		}
	}
	return start(t, engine(&sqlite.Options{BusyTimeout: 100 * time.Millisecond}), config)
}

const sendsEach = 100

func sendAndDrain(c *child, path string) {
	r := start(c, sqlite.File(path, nil), quiet())
	r.work(func(_ context.Context, job *rawJob) error {
		c.say("ran", job.ID)
		return nil
	}, queue.WorkOptions{LocalConcurrency: 4})
	c.say("ready")
	c.awaitCue()
	for range sendsEach / 2 {
		c.say("sent", r.send(nil, nil))
		tx := must(r.BeginTx(r.ctx))(c)
		must(tx.Exec("INSERT INTO orders VALUES (1)"))(c)
		id := must(r.WithTx(tx).Send(r.ctx, "q", nil, nil))(c)
		check(c, tx.Commit())
		c.say("sent", id)
	}
	must(r.Drain(r.ctx, "q", nil))(c)
}

func TestFourProcessesSendAndDrainWithNoLockError(t *testing.T) {
	t.Parallel()
	path := enginetest.TempFile(t)
	r := startFile(t, path, nil)
	must(enginetest.Open(t, path).Exec("CREATE TABLE orders (n)"))(t)
	var lines []string
	for _, p := range spawnTogether(t, 4, sendAndDrain, path) {
		lines = append(lines, p.finish()...)
	}
	sent, ran := idsAfter("sent", lines), idsAfter("ran", lines)
	slices.Sort(sent)
	slices.Sort(ran)
	equal(t, "the jobs that ran", ran, sent)
	equal(t, "jobs", r.countStates(), map[queue.State]int{queue.StateCompleted: 4 * sendsEach})
}

// spawnTogether waits until all the children are ready, and then cues them.
func spawnTogether(t *testing.T, count int, s script, path string) (processes []*process) {
	t.Helper()
	for range count {
		processes = append(processes, spawn(t, s, path))
	}
	for _, p := range processes {
		p.expect("ready")
	}
	for _, p := range processes {
		p.cue()
	}
	return processes
}

func startAndCreate(c *child, path string) {
	c.say("ready")
	c.awaitCue()
	r := start(c, file(path), queue.Config{})
	check(c, r.CreateQueue(r.ctx, "q", nil))
	r.send(nil, nil)
}

func TestSixteenProcessesStartOnAMissingFile(t *testing.T) {
	t.Parallel()
	path, alone := enginetest.TempFile(t), enginetest.TempFile(t)
	for _, p := range spawnTogether(t, 16, startAndCreate, path) {
		p.finish()
	}
	equal(t, "jobs", start(t, file(path), quiet()).countStates(), map[queue.State]int{queue.StateCreated: 16})

	startFile(t, alone, nil)
	schemaChanges := func(path string) (count int) {
		check(t, enginetest.Open(t, path).QueryRow("PRAGMA schema_version").Scan(&count))
		return count
	}
	equal(t, "changes to the schema, against one install", schemaChanges(path), schemaChanges(alone))
}

func TestACompletionOutlastsALock(t *testing.T) {
	t.Parallel()
	path := enginetest.TempFile(t)
	r := startFile(t, path, nil)
	id := r.send(nil, nil)
	worker := startImpatient(t, func(options *sqlite.Options) queue.Engine { return sqlite.File(path, options) })
	var runs atomic.Int32
	started, locked := make(chan bool, 10), make(chan bool)
	worker.work(func(context.Context, *rawJob) error {
		runs.Add(1)
		started <- true
		<-locked
		return nil
	}, queue.WorkOptions{})
	receive(t, started)

	holder := lock(t, path)
	close(locked)
	for range 3 {
		wantError(t, errorOf(worker.Send(r.ctx, "q", nil, nil)), errs.CodeLockNotAvailable, "stayed locked")
	}
	equal(t, "state behind the lock", r.job(id).State, queue.StateActive)
	holder.finish()

	equal(t, "retries", r.awaitState(id, queue.StateCompleted).RetryCount, 0)
	equal(t, "runs", runs.Load(), 1)
}

// lockOut leaves some running jobs behind a lock for an hour, and then has supervisors race their workers for it.
// A job with no heartbeat has finished by then. It returns the jobs' states.
func lockOut(t *testing.T, options *queue.QueueOptions, workOptions queue.WorkOptions) map[queue.State]int {
	t.Helper()
	const workers = 3
	path := enginetest.TempFile(t)
	r := startFile(t, path, options)
	r.fill(workers, 1)
	started, finish := make(chan bool, 100), make(chan bool)
	var clocks []*wallClock
	for range workers {
		worker := start(t, file(path), quiet())
		worker.work(func(ctx context.Context, _ *rawJob) error {
			started <- true
			select {
			case <-finish:
			case <-ctx.Done():
			}
			return nil
		}, workOptions)
		receive(t, started)
		clocks = append(clocks, worker.clock)
	}

	holder := lock(t, path)
	if options.Heartbeat == 0 {
		close(finish)
	}
	for _, clock := range append(clocks, r.clock) {
		clock.jump(time.Hour)
	}
	soon, cancel := context.WithTimeout(r.ctx, 300*time.Millisecond)
	defer cancel()
	equal(t, "a sender's deadline", errors.Is(errorOf(r.Send(soon, "q", nil, nil)), context.DeadlineExceeded), true)
	equal(t, "a read behind the lock", r.countStates(), map[queue.State]int{queue.StateActive: workers})

	// A whole pass would queue for the lock first, and so seldom be ahead of the workers.
	var supervising sync.WaitGroup
	for _, reason := range []store.Expiry{store.TimedOut, store.HeartbeatLost} {
		supervising.Go(func() {
			if expired, err := core.Of(r.Boss).DB.ExpireJobs(r.ctx, []string{"q"}, reason, nil, 1000); len(expired) > 0 || err != nil {
				t.Errorf("%d jobs were taken for dead; error %v", len(expired), err)
			}
		})
	}
	holder.finish()
	supervising.Wait()
	r.superviseAfter(0)
	return r.countStates()
}

func TestALockedOutHeartbeatIsNotADeath(t *testing.T) {
	t.Parallel()
	states := lockOut(t, &queue.QueueOptions{Heartbeat: 10 * time.Minute, ExpireIn: 2 * time.Hour},
		queue.WorkOptions{HeartbeatRefresh: 20 * time.Millisecond})
	equal(t, "jobs", states, map[queue.State]int{queue.StateActive: 3})
}

func TestAJobThatFinishedInTimeDoesNotExpireBehindALock(t *testing.T) {
	t.Parallel()
	equal(t, "jobs", lockOut(t, &queue.QueueOptions{}, queue.WorkOptions{}), map[queue.State]int{queue.StateCompleted: 3})
}

// A process that takes the lock again as soon as it has let go of it.
func TestABusyProcessLetsOthersWrite(t *testing.T) {
	t.Parallel()
	for name, hog := range map[string]func(ctx context.Context, r *rig, hogs *sync.WaitGroup, hold func()){
		"writes back to back": func(ctx context.Context, r *rig, hogs *sync.WaitGroup, hold func()) {
			for range 3 {
				hogs.Go(func() {
					for ctx.Err() == nil {
						_ = core.Of(r.Boss).DB.Atomic(ctx, func(context.Context, store.Store) error { hold(); return nil })
					}
				})
			}
		},
		"transactional handlers": func(_ context.Context, r *rig, _ *sync.WaitGroup, hold func()) {
			r.fill(2000, 1)
			must(r.Work(r.ctx, "q", queue.HandleTx(func(context.Context, *sql.Tx, []*rawJob) (any, error) {
				hold()
				return nil, nil
			}), &queue.WorkOptions{Continuous: true}))(r.t)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := enginetest.TempFile(t)
			busy, other := startFile(t, path, nil), start(t, file(path), quiet())
			var holds atomic.Int64
			var hogs sync.WaitGroup
			defer hogs.Wait()
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			hog(ctx, busy, &hogs, func() {
				holds.Add(1)
				time.Sleep(50 * time.Millisecond)
			})

			const sends = 10
			var waited int64
			for range sends {
				before := holds.Load()
				until(t, "the lock is taken", func() bool { return holds.Load() > before })
				before = holds.Load()
				other.send(nil, nil)
				waited += holds.Load() - before
			}
			if t.Logf("%d sends waited for %d transactions", sends, waited); waited > 5*sends {
				t.Fail()
			}
		})
	}
}

func TestASendBesideAHandlersOnlyConnectionFailsAndNamesTheCause(t *testing.T) {
	t.Parallel()
	path := enginetest.TempFile(t)
	r := startFile(t, path, nil)
	id := r.send(nil, nil)
	pool := enginetest.Open(t, path)
	pool.SetMaxOpenConns(1)
	worker := startImpatient(t, func(options *sqlite.Options) queue.Engine { return sqlite.DB(pool, options) })
	check(t, r.CreateQueue(r.ctx, "uncached", nil))
	results := make(chan error, 10)
	must(worker.Work(r.ctx, "q", queue.HandleTx(func(context.Context, *sql.Tx, []*rawJob) (any, error) {
		// Not the handler's context, by which the library would know at once.
		results <- errorOf(worker.Send(r.ctx, "q", nil, nil))
		results <- errorOf(worker.Send(r.ctx, "uncached", nil, nil))
		results <- errorOf(worker.BeginTx(r.ctx))
		return nil, nil
	}), nil))(t)
	for range 3 {
		wantError(t, receive(t, results), errs.CodeLockNotAvailable, "WithTx")
	}
	r.awaitState(id, queue.StateCompleted)
	equal(t, "jobs", len(r.states()), 1)
}
