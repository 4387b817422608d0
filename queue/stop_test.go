package queue_test

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
)

// silent is a database whose calls, once it has gone silent, take as long as an engine's may: until five seconds after
// their context ends.
type silent struct {
	store.Database
	gone *atomic.Bool
}

func (d silent) wait(ctx context.Context) error {
	if !d.gone.Load() || ctx.Err() != nil {
		return ctx.Err()
	}
	<-ctx.Done()
	time.Sleep(5 * time.Second)
	return ctx.Err()
}

func unlessSilent[T any](ctx context.Context, d silent, call func() (T, error)) (none T, _ error) {
	if err := d.wait(ctx); err != nil {
		return none, err
	}
	return call()
}

func (d silent) Open(ctx context.Context) error {
	if err := d.wait(ctx); err != nil {
		return err
	}
	return d.Database.Open(ctx)
}

func (d silent) Close() error {
	if d.gone.Load() {
		time.Sleep(5 * time.Second)
	}
	return d.Database.Close()
}

func (d silent) StopInstance(ctx context.Context, _ string) error { return d.wait(ctx) }

func (d silent) CompleteJobs(ctx context.Context, name string, targets []store.Target, queued bool) ([]string, error) {
	return unlessSilent(ctx, d, func() ([]string, error) { return d.Database.CompleteJobs(ctx, name, targets, queued) })
}

func (d silent) FailJobs(ctx context.Context, name string, targets []store.Target, terminal bool) ([]string, error) {
	return unlessSilent(ctx, d, func() ([]string, error) { return d.Database.FailJobs(ctx, name, targets, terminal) })
}

func (d silent) TouchJobs(ctx context.Context, name string, targets []store.Target) ([]string, error) {
	return unlessSilent(ctx, d, func() ([]string, error) { return d.Database.TouchJobs(ctx, name, targets) })
}

func (d silent) EndedJobs(ctx context.Context, jobs store.JobKeys) ([]int64, error) {
	return unlessSilent(ctx, d, func() ([]int64, error) { return d.Database.EndedJobs(ctx, jobs) })
}

func silentBoss(t *testing.T, config *queue.Config) (*queue.Boss, *atomic.Bool) {
	gone := new(atomic.Bool)
	db := wrapped(enginetest.OnSQLite()[1].New(t), func(inner store.Database) store.Database { return silent{inner, gone} })
	return must(queue.New(db.Engine(), config))(t), gone
}

// The time here is synctest's, which moves only when everything waits.
func TestStopReturnsWithinTenSecondsOfItsGraceOnASilentDatabase(t *testing.T) {
	for _, options := range []queue.StopOptions{{Timeout: 20 * time.Second}, {Timeout: 20 * time.Second, NoClose: true}, {NoGraceful: true}} {
		synctest.Test(t, func(t *testing.T) {
			errs, ctx := make(chan error, 100), t.Context()
			boss, gone := silentBoss(t, &queue.Config{Events: queue.Events{Error: func(err error) { errs <- err }}})
			check(t, boss.Start(ctx, nil))
			check(t, boss.CreateQueue(ctx, "q", &queue.QueueOptions{Heartbeat: 10 * time.Second}))
			must(boss.Send(ctx, "q", "quick", nil))(t)
			slow := must(boss.Send(ctx, "q", "slow", nil))(t)
			must(boss.Work(ctx, "q", queue.Handle(func(ctx context.Context, job *queue.Job[string]) error {
				if time.Sleep(2 * time.Second); job.Data == "slow" {
					<-ctx.Done()
				}
				return nil
			}), &queue.WorkOptions{LocalConcurrency: 2}))(t)
			awaited := make(chan error, 1)
			go func() { _, err := boss.Await(ctx, "q", slow); awaited <- err }()
			time.Sleep(time.Second)
			gone.Store(true)
			time.Sleep(10 * time.Second)

			began := time.Now()
			check(t, boss.Stop(ctx, &options))
			if took := time.Since(began); took < options.Timeout || took > options.Timeout+10*time.Second {
				t.Errorf("Stop with %+v took %v", options, took)
			}
			wantError(t, receive(t, awaited), queue.ErrStopped)
			wantMatch(t, receive(t, errs).Error(), "Stop gave up on storing")

			gone.Store(false)
			check(t, boss.Start(ctx, nil))
			id := must(boss.Send(ctx, "q", "quick", nil))(t)
			must(boss.Work(ctx, "q", queue.Handle(func(context.Context, *rawJob) error { return nil }), nil))(t)
			equal(t, "a job after the next start", must(boss.Await(ctx, "q", id))(t).State, queue.StateCompleted)
			check(t, boss.Stop(ctx, nil))
		})
	}
}

func TestStopEndsAStartThatIsStuck(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		boss, gone := silentBoss(t, nil)
		gone.Store(true)
		started := make(chan error, 1)
		go func() { started <- boss.Start(t.Context(), nil) }()
		synctest.Wait()
		check(t, boss.Stop(t.Context(), nil))
		wantError(t, <-started, queue.ErrStopped)
	})
}
