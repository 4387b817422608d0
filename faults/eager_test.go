package faults

import (
	"context"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
)

func eagerly() queue.Config {
	config := quiet()
	config.Eager, config.InstanceHeartbeat = true, time.Second
	return config
}

func hangEagerly(c *child, path string) {
	start(c, file(path), eagerly()).work(func(ctx context.Context, job *rawJob) error {
		c.say("ran", job.ID, job.RetryCount)
		<-ctx.Done()
		return nil
	}, queue.WorkOptions{})
	c.awaitCue()
}

func TestAnEagerProcessIsDeadWhenKilledAndNotWhenFrozen(t *testing.T) {
	t.Parallel()
	path := enginetest.TempFile(t)
	r := startFile(t, path, &queue.QueueOptions{RetryLimit: new(1), History: 5})
	id := r.send(nil, nil)
	first := spawn(t, hangEagerly, path)
	first.expect("ran " + string(id) + " 0")
	// With the lock held here, the child cannot be frozen in the middle of a write.
	tx := must(r.BeginTx(r.ctx))(t)
	first.freeze()
	check(t, tx.Rollback())

	settled := make(chan queue.Settlement, 1)
	config := eagerly()
	config.Events.Settled = func(s queue.Settlement) { settled <- s }
	survivor := start(t, file(path), config)
	survivor.clock.jump(time.Minute) // past any number of its heartbeats
	time.Sleep(3500 * time.Millisecond)
	equal(t, "the state while it is frozen", r.job(id).State, queue.StateActive)
	survivor.clock.jump(-time.Minute)
	first.kill()
	equal(t, "the outcome once it is killed", receive(t, settled).Outcome, queue.OutcomeRetry)
	check(t, survivor.Stop(r.ctx, nil))

	// With no survivor, the next process does it. Each crash spends an attempt.
	second := spawn(t, hangEagerly, path)
	second.expect("ran " + string(id) + " 1")
	second.kill()
	next := start(t, file(path), config)
	equal(t, "the outcome of the last attempt", receive(t, settled).Outcome, queue.OutcomeFailed)
	until(t, "only a live process has a lock file", func() bool { return len(must(filepath.Glob(path+"-eager-*"))(t)) == 1 })
	check(t, next.Stop(r.ctx, nil))
	equal(t, "lock files after a stop", must(filepath.Glob(path+"-eager-*"))(t), nil)
	runs := must(r.GetHistory(r.ctx, "q", id))(t)
	equal(t, "each run has an instance of its own", len(runs) == 2 && runs[0].Instance != runs[1].Instance, true)
}

func TestADeadProcessLosesItsLockFileBeforeItsPlaceOnTheList(t *testing.T) {
	t.Parallel()
	path := enginetest.TempFile(t)
	r := startFile(t, path, &queue.QueueOptions{RetryLimit: new(0)})
	id := r.send(nil, nil)
	child := spawn(t, hangEagerly, path)
	child.expect("ran " + string(id) + " 0")
	child.kill()

	// The trigger stops the next process where a kill might.
	pool := enginetest.Open(t, path, "busy_timeout(10000)")
	must(pool.Exec("CREATE TRIGGER stop BEFORE DELETE ON liteboss_eager BEGIN SELECT RAISE(ABORT, 'stopped here'); END"))(t)
	next := start(t, file(path), eagerly())
	equal(t, "it was stopped", strings.Contains(receive(t, next.errors).Error(), "stopped here"), true)
	equal(t, "the job", r.job(id).State, queue.StateFailed)
	equal(t, "lock files", len(must(filepath.Glob(path+"-eager-*"))(t)), 1)

	must(pool.Exec("DROP TRIGGER stop"))(t)
	until(t, "heartbeats have taken it off the list", func() bool {
		var listed int
		check(t, pool.QueryRow("SELECT count(*) FROM liteboss_eager").Scan(&listed))
		return listed == 1
	})
	for len(next.errors) > 0 {
		equal(t, "it was stopped again", strings.Contains((<-next.errors).Error(), "stopped here"), true)
	}
}
