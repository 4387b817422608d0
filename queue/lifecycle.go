package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/run/recovery"
	"github.com/liteboss/liteboss/internal/run/registrar"
	"github.com/liteboss/liteboss/internal/run/worker"
)

// StartOptions are the options of [Boss.Start].
type StartOptions struct {
	// Attempts is how many times to try, with pauses that double from 1 to 30 seconds. Default 1.
	Attempts int
}

// StopOptions are the options of [Boss.Stop].
type StopOptions struct {
	// Timeout is how long running handlers may take to finish, at least 1 second. Default 30 seconds.
	Timeout time.Duration
	// NoGraceful gives them no time at all.
	NoGraceful bool
	// NoClose leaves the database open, so that jobs can still be sent. Another Stop closes it.
	NoClose bool

	// Release and Cleanup are additions to pg-boss. They apply to handlers that are still running after the Timeout.
	//
	// Release returns their jobs to the queue without counting the attempt. Without it the jobs are failed.
	Release bool
	// Cleanup is how long those handlers may still use the Boss after their contexts end. They keep their jobs until
	// they return or that time passes. Their results are discarded, except errors from [Snooze], [RetryAfter] and
	// [Permanent]. Default none.
	Cleanup time.Duration
}

// lifecycle lets one Start or Stop run at a time, and later calls of the same kind share it.
type lifecycle struct {
	mu      sync.Mutex
	current *transition
	// Only the current transition touches these.
	started   bool
	cacheLoop *clock.Loop
	registrar *registrar.Registrar
	recovery  *recovery.Recovery
}

type transition struct {
	stopping bool
	// hurry ends the transition's waiting: a start's retries, or a stop's grace period.
	hurried context.Context
	hurry   context.CancelFunc
	done    chan struct{}
	err     error
}

// begin returns a new transition that the caller must end, or the one in progress.
//
// pg-boss: index.js start, stop
func (l *lifecycle) begin(stopping bool) (t *transition, mine bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.current != nil {
		return l.current, false
	}
	l.current = &transition{stopping: stopping, done: make(chan struct{})}
	l.current.hurried, l.current.hurry = context.WithCancel(context.Background())
	return l.current, true
}

// pg-boss: index.js start, stop
func (l *lifecycle) end(err error) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	t := l.current
	t.err, l.current = err, nil
	t.hurry()
	close(t.done)
	return err
}

// Start opens the database, installs or repairs its tables, and starts the background maintenance and the schedules. It
// does nothing on a Boss that is started, and starts a stopped one again. ctx bounds only this call.
//
// pg-boss: index.js start
func (b *Boss) Start(ctx context.Context, options *StartOptions) error {
	attempts, err := attorney.StartAttempts(attorney.Int(orDefault(options).Attempts))
	for err == nil {
		t, mine := b.life.begin(false)
		if mine {
			return b.life.end(b.startAttempts(ctx, t, attempts))
		}
		select {
		case <-t.done:
			if gaveUp := errors.Is(t.err, context.Canceled) || errors.Is(t.err, context.DeadlineExceeded); !t.stopping && !gaveUp {
				return t.err
			}
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return err
}

// pg-boss: index.js #startAttempts
func (s *services) startAttempts(ctx context.Context, t *transition, attempts int) error {
	for attempt := 1; !s.life.started; attempt++ {
		err := s.startUnlessStuck(ctx, t, attempt)
		if err == nil || attempt == attempts || errors.Is(err, ErrInvalid) || ctx.Err() != nil || t.hurried.Err() != nil {
			return err
		}
		if attempt == 1 {
			message := fmt.Sprintf("start() failed and will try again, up to %d more times: %v", attempts-1, err)
			s.core.Announce(core.NewWarning(string(WarningStartRetry), message,
				core.Fields{"type": WarningStartRetry, "attempts": attempts, "error": err.Error()}))
		}
		select {
		case <-time.After(min(time.Second<<min(attempt-1, 5), 30*time.Second)):
		case <-t.hurried.Done():
			return err
		case <-ctx.Done():
			return errors.Join(ctx.Err(), err)
		}
	}
	return nil
}

// stopPatience is how long, past its grace period, a stop waits for the database before it ends every call.
const stopPatience = 4 * time.Second

// startUnlessStuck is start, which a Stop that is waiting for it ends in time.
//
// addition: StopDeadline
func (s *services) startUnlessStuck(ctx context.Context, t *transition, attempt int) error {
	patient, release := clock.Linger(t.hurried, stopPatience)
	defer release()
	starting, interrupt := context.WithCancel(ctx)
	defer interrupt()
	defer context.AfterFunc(patient, interrupt)()
	err := s.start(starting, attempt)
	if err != nil && patient.Err() != nil {
		return errs.New(ErrStopped, "", "Stop was called, and the database kept Start waiting for %v more", stopPatience)
	}
	return err
}

// pg-boss: index.js #doStart
func (s *services) start(ctx context.Context, attempt int) error {
	c := s.core
	if err := c.DB.Open(ctx); err != nil {
		return err
	}
	if err := c.Queues.Refresh(ctx, c.DB); err != nil {
		return errors.Join(err, c.DB.Close())
	}
	eager, err := recovery.Prepare(ctx, c)
	if err == nil {
		err = s.timekeeper.Start(ctx)
	}
	if err != nil {
		return errors.Join(err, c.DB.Close())
	}
	s.life.cacheLoop = clock.Every(c.Clock, c.Config.QueueCacheInterval.Duration(), func(ctx context.Context) {
		c.Report(ctx, c.Queues.Refresh(ctx, c.DB))
		c.Telemetry.Refresh()
	})
	c.Telemetry.Start(c.DB.Namespace())
	s.workers.Start()
	s.supervisor.Start()
	s.navigator.Start()
	s.life.registrar = registrar.Start(ctx, c, s.workers.Statuses, attempt)
	eager.Start(ctx)
	s.life.started, s.life.recovery = true, eager
	return nil
}

// Stop ends the workers and the background work, and closes the database. Running handlers get a grace period,
// [StopOptions].Timeout. After it their contexts end with [ErrStopped], and their jobs are failed, which counts as an
// attempt, or released.
//
// Cancelling ctx only cuts the grace period short. Stop always finishes, within 10 seconds after that period and any
// Cleanup. It does not wait for a handler that ignores its context, or for a database that does not answer: a job whose
// result could not be stored stays active until it expires.
//
// pg-boss: index.js stop
func (b *Boss) Stop(ctx context.Context, options *StopOptions) error {
	if err := attorney.Wait("stop() cleanup", attorney.Seconds(orDefault(options).Cleanup)); err != nil {
		return err
	}
	for {
		t, mine := b.life.begin(true)
		if !t.stopping {
			t.hurry()
			<-t.done
			continue
		}
		unhook := context.AfterFunc(ctx, t.hurry)
		if mine {
			wasStarted := b.life.started
			if _ = b.life.end(b.stop(t, orDefault(options))); wasStarted && b.onStopped != nil {
				b.core.Emit(b.onStopped)
			}
		}
		<-t.done
		unhook()
		return t.err
	}
}

// pg-boss: index.js #doStop, #closeDb
func (s *services) stop(t *transition, options *StopOptions) error {
	if options.NoGraceful {
		t.hurry()
	}
	grace, cancel := context.WithTimeout(t.hurried, max(cmp.Or(options.Timeout, 30*time.Second), time.Second))
	defer cancel()
	closeDB := sync.OnceValue(s.core.DB.Close)
	if options.NoClose {
		closeDB = func() error { return nil }
	}
	defer s.giveUpAfter(grace, options.Cleanup, closeDB)()

	s.workers.Stop()
	// An upkeep pass may be waiting for the lock that a handler holds, so the two end side by side.
	var upkeep sync.WaitGroup
	if s.life.started {
		upkeep.Go(s.stopUpkeep)
	}
	s.workers.Shutdown(grace, worker.Interruption{Release: options.Release, Cleanup: options.Cleanup})
	upkeep.Wait()
	if s.life.started {
		s.timekeeper.SendDue(s.core.Life())
	}
	upkeep.Go(s.waiters.Stop)
	upkeep.Go(s.life.recovery.Stop)
	s.life.registrar.Stop()
	upkeep.Wait()

	s.life.started, s.life.registrar, s.life.recovery = false, nil, nil
	return closeDB()
}

// giveUpAfter has all background work end, and the database close beside it, if a stop is not done soon after grace and cleanup.
//
// addition: StopDeadline
func (s *services) giveUpAfter(grace context.Context, cleanup time.Duration, closeDB func() error) (done func()) {
	patient, release := clock.Linger(grace, cleanup+stopPatience)
	gaveUp := make(chan struct{})
	unhook := context.AfterFunc(patient, func() {
		defer close(gaveUp)
		s.core.GiveUp()
		_ = closeDB() // whose error the stop gets from its own call
	})
	return func() {
		if !unhook() {
			<-gaveUp
		}
		release()
		s.core.Revive()
	}
}

// pg-boss: index.js #doStop
func (s *services) stopUpkeep() {
	// Each may take a while to leave a database that does not answer.
	var all sync.WaitGroup
	for _, stop := range []func(){s.life.cacheLoop.Stop, s.timekeeper.Stop, s.supervisor.Stop, s.navigator.Stop} {
		all.Go(stop)
	}
	all.Wait()
	s.core.Telemetry.Stop()
}
