package faults

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

func seeded(t *testing.T) *rand.Rand {
	const seed = 20260114
	t.Log("seed", seed)
	return rand.New(rand.NewPCG(seed, 0))
}

// killAtRandom runs a script again and again, and kills it each time at some point of its work. It returns the lines.
func killAtRandom(t *testing.T, s script, path string, meanwhile func(round int, lines []string)) (lines []string) {
	t.Helper()
	random := seeded(t)
	for round := range 10 {
		p := spawn(t, s, path)
		for range 1 + random.IntN(30) {
			lines = append(lines, p.hear())
		}
		meanwhile(round, lines)
		time.Sleep(time.Duration(random.IntN(2000)) * time.Microsecond)
		lines = append(lines, p.kill()...)
	}
	return lines
}

func sendUntilKilled(c *child, path string) {
	r := start(c, sqlite.File(path, &sqlite.Options{BusyTimeout: patience}), quiet())
	r.work(func(context.Context, *rawJob) error { return nil }, queue.WorkOptions{LocalConcurrency: 2})
	for range 2 {
		go func() {
			for ; ; time.Sleep(time.Millisecond) {
				c.say("sent", r.send(make([]int, 1000), nil))
			}
		}()
	}
	c.awaitCue()
}

func TestKillsUnderLoadLoseNothingInTheFileOrItsBackups(t *testing.T) {
	t.Parallel()
	path, folder := enginetest.TempFile(t), t.TempDir()
	check(t, startFile(t, path, nil).Stop(t.Context(), nil))
	holdsAll := func(path string, lines []string) {
		enginetest.CheckIntegrity(t, path)
		states := start(t, file(path), quiet()).states()
		for _, id := range idsAfter("sent", lines) {
			if states[id] == "" {
				t.Fatalf("%s lacks the acknowledged job %s", path, id)
			}
		}
	}

	// Even rounds leave no process on the file, so that the next must recover the log.
	backups, done := map[string][]string{}, make(chan error, 10)
	lines := killAtRandom(t, sendUntilKilled, path, func(round int, lines []string) {
		if round%2 == 1 {
			backup := filepath.Join(folder, fmt.Sprint(round))
			backups[backup] = lines
			go func() { done <- sqlite.Backup(t.Context(), file(path), backup) }()
		}
	})
	for range backups {
		check(t, receive(t, done))
	}
	for backup, before := range backups {
		holdsAll(backup, before)
	}
	holdsAll(path, lines)
}

func compactUntilKilled(c *child, path string) {
	go func() {
		for {
			// ErrBusy says that a read kept the file from shrinking.
			if err := sqlite.Compact(context.Background(), file(path)); !errors.Is(err, queue.ErrBusy) {
				check(c, err)
			}
			c.say("compacted")
		}
	}()
	c.awaitCue()
}

func TestKillsDuringCompactionLoseNothing(t *testing.T) {
	t.Parallel()
	path, random := enginetest.TempFile(t), seeded(t)
	r := startFile(t, path, nil)
	r.fill(200, 5000)
	want := r.states()
	for range 6 {
		p := spawn(t, compactUntilKilled, path)
		p.expect("compacted")
		want[r.send(nil, nil)] = queue.StateCreated
		time.Sleep(time.Duration(random.IntN(20_000)) * time.Microsecond)
		p.kill()
		equal(t, "the child's errors", p.stderr.String(), "")
	}
	equal(t, "jobs", r.states(), want)
	enginetest.CheckIntegrity(t, path)
}

func commitEffectsUntilKilled(c *child, path string) {
	r := start(c, file(path), quiet())
	must(r.Work(r.ctx, "q", queue.HandleTx(func(_ context.Context, tx *sql.Tx, jobs []*rawJob) (any, error) {
		_, err := tx.Exec("INSERT INTO effects VALUES (?)", jobs[0].ID)
		c.say("ran", jobs[0].ID)
		time.Sleep(time.Millisecond)
		return nil, err
	}), &queue.WorkOptions{Continuous: true, LocalConcurrency: 2}))(c)
	c.awaitCue()
}

func TestATransactionalHandlersEffectsHappenOnceThroughKills(t *testing.T) {
	t.Parallel()
	path := enginetest.TempFile(t)
	r, pool := startFile(t, path, &queue.QueueOptions{RetryLimit: new(100)}), enginetest.Open(t, path, "busy_timeout(60000)")
	must(pool.Exec("CREATE TABLE effects (job)"))(t)
	r.fill(50, 1)
	killAtRandom(t, commitEffectsUntilKilled, path, func(int, []string) { r.fill(50, 1) })

	// An attempt that a kill cut short has left no effect.
	wantEffects := func(want int) {
		var effects, jobs, completed int
		check(t, pool.QueryRow(`SELECT count(*), count(DISTINCT job), count(*) FILTER (WHERE state = 3)
			FROM effects JOIN liteboss_job ON name = 'q' AND id = job`).Scan(&effects, &jobs, &completed))
		equal(t, "effects, their jobs, and those that are completed", []int{effects, jobs, completed}, []int{want, want, want})
	}
	states := r.countStates()
	wantEffects(states[queue.StateCompleted])
	equal(t, "a kill hit a job", states[queue.StateActive] > 0, true)

	r.superviseAfter(time.Hour)
	must(r.Work(r.ctx, "q", queue.HandleTx(func(_ context.Context, tx *sql.Tx, jobs []*rawJob) (any, error) {
		return nil, errorOf(tx.Exec("INSERT INTO effects VALUES (?)", jobs[0].ID))
	}), &queue.WorkOptions{Continuous: true}))(t)
	must(r.Drain(r.ctx, "q", nil))(t)
	wantEffects(len(r.states()))
}

func hangInHandler(c *child, path string) {
	start(c, file(path), quiet()).work(func(ctx context.Context, job *rawJob) error {
		c.say("ran", job.ID)
		<-ctx.Done()
		return nil
	}, queue.WorkOptions{})
	c.awaitCue()
}

func killInHandler(t *testing.T, options *queue.QueueOptions) (*rig, queue.ID) {
	t.Helper()
	path := enginetest.TempFile(t)
	r := startFile(t, path, options)
	id := r.send(nil, nil)
	p := spawn(t, hangInHandler, path)
	p.expect("ran " + string(id))
	p.kill()
	return r, id
}

func TestAKilledWorkersLongJobIsRetriedAfterItsHeartbeat(t *testing.T) {
	t.Parallel()
	r, id := killInHandler(t, &queue.QueueOptions{ExpireIn: 2 * time.Hour, Heartbeat: 5 * time.Minute})
	r.superviseAfter(time.Minute)
	equal(t, "state within the heartbeat", r.job(id).State, queue.StateActive)
	r.superviseAfter(5 * time.Minute)
	equal(t, "next attempt", queue.AttemptsOf(r.fetch(1)), queue.Attempts{{ID: id, RetryCount: 1}})
}

func TestAKilledWorkersJobWithNoRetriesNeverRunsAgain(t *testing.T) {
	t.Parallel()
	r, id := killInHandler(t, &queue.QueueOptions{RetryLimit: new(0)})
	r.superviseAfter(time.Hour)
	equal(t, "state", r.job(id).State, queue.StateFailed)
	equal(t, "jobs to fetch", len(r.fetch(1)), 0)
}

func TestEveryOrphanBehindManyLiveJobsIsRecovered(t *testing.T) {
	t.Parallel()
	const live, orphans = 1100, 2200
	r := startFile(t, enginetest.TempFile(t), &queue.QueueOptions{ExpireIn: 2 * time.Hour, Heartbeat: 10 * time.Minute})
	r.fill(live, 1)
	alive := queue.AttemptsOf(r.fetch(live))
	r.fill(orphans, 1)
	r.fetch(orphans)
	r.clock.jump(time.Hour)
	must(r.Touch(r.ctx, "q", alive))(t)

	r.superviseAfter(0)
	equal(t, "jobs", r.countStates(), map[queue.State]int{queue.StateActive: live, queue.StateRetry: orphans})
	equal(t, "live claims", must(r.Touch(r.ctx, "q", alive))(t).Affected, live)
}

// answerLate works one job, whose payload says how to answer.
func answerLate(c *child, path string) {
	r := start(c, file(path), quiet())
	answered := make(chan bool)
	must(r.Work(r.ctx, "q", queue.HandleEach(func(ctx context.Context, jobs []*queue.Job[queue.JobStatus]) ([]queue.JobResult, error) {
		defer close(answered)
		c.say("ran", jobs[0].ID)
		c.awaitCue()
		return []queue.JobResult{{ID: jobs[0].ID, Status: jobs[0].Data, Output: "late"}}, r.OffWork(ctx, "q", nil)
	}), nil))(c)
	<-answered
	check(c, r.Stop(r.ctx, &queue.StopOptions{Timeout: patience}))
}

func TestAFrozenWorkersLateResultTouchesNothing(t *testing.T) {
	t.Parallel()
	for _, status := range []queue.JobStatus{queue.StatusCompleted, queue.StatusFailed, queue.StatusDeadLetter} {
		path := enginetest.TempFile(t)
		r := startFile(t, path, nil)
		id := r.send(status, nil)
		frozen := spawn(t, answerLate, path)
		frozen.expect("ran " + string(id))
		frozen.freeze()
		frozen.cue()

		r.superviseAfter(time.Hour)
		equal(t, "the attempt that takes over", queue.AttemptsOf(r.fetch(1)), queue.Attempts{{ID: id, RetryCount: 1}})
		before := r.job(id)
		frozen.thaw()
		frozen.finish()
		after := r.job(id)
		equal(t, "the job after a late "+string(status),
			[]any{after.State, after.RetryCount, after.Output}, []any{queue.StateActive, 1, before.Output})
	}
}

// A worker gives back a job whose group is full. It may be frozen or locked out between the claim and that.
func TestALateGiveBackTouchesNothing(t *testing.T) {
	t.Parallel()
	r := startFile(t, enginetest.TempFile(t), nil)
	cancelled, takenOver := r.send(nil, nil), r.send(nil, nil)
	r.fetch(2)
	must(r.Cancel(r.ctx, "q", cancelled))(t)
	r.superviseAfter(time.Hour)
	r.fetch(1)
	mine := r.send(nil, nil)
	r.fetch(1)

	var claims []store.Target
	for _, id := range []queue.ID{cancelled, takenOver, mine} {
		claims = append(claims, store.Target{ID: string(id), Attempt: new(int64(0))})
	}
	check(t, core.Of(r.Boss).DB.RestoreJobs(r.ctx, "q", claims))
	equal(t, "jobs", r.states(),
		map[queue.ID]queue.State{cancelled: queue.StateCancelled, takenOver: queue.StateActive, mine: queue.StateCreated})
}
