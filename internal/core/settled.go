package core

// addition (file): Settled

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/liteboss/liteboss/internal/errs/usercode"
	"github.com/liteboss/liteboss/internal/store"
)

// Settlement is the end of an attempt. queue.Settlement documents the fields.
type Settlement struct {
	Job     *store.Job
	Outcome store.Outcome
	Err     error
	Took    time.Duration
}

// Settled raises the event or, with no listener, logs a panic or a job's last failure.
func (c *Core) Settled(s Settlement) {
	var failure usercode.Failure
	if s.Err != nil {
		failure = *usercode.Read(s.Err)
	}
	switch s.Err = failure.Original; {
	case c.OnSettled != nil:
		c.Emit(func() { c.OnSettled(s) })
	case failure.Stack != "":
		c.logFailure("a handler panicked", s, &failure, "stack", failure.Stack)
	case s.Outcome == store.OutcomeFailed:
		c.logFailure("a job failed, and will not be retried", s, &failure)
	}
}

// SettledByUpkeep is Settled for the jobs whose attempts upkeep has failed.
func (c *Core) SettledByUpkeep(ctx context.Context, jobs []store.Ended, cause error) {
	for _, ended := range jobs {
		job := &store.Job{ID: ended.ID, Name: ended.Name}
		if c.OnSettled != nil {
			// The event is due even if the job cannot be read, or has been deleted since.
			if stored, _ := c.DB.GetJob(ctx, ended.Name, ended.ID); stored != nil {
				job = stored
			}
		}
		job.State, job.RetryCount, job.StartedOn = ended.State, ended.Attempt, ended.StartedOn
		c.Settled(Settlement{Job: job, Outcome: store.Outcome(ended.State), Err: cause, Took: max(c.DatabaseNow().Sub(ended.StartedOn), 0)})
	}
}

// The log takes a burst of failures, and then one a second.
const (
	failureBurst    = 20
	failureInterval = time.Second
	maxLoggedError  = 2000
)

type failureLog struct {
	begin   sync.Once
	limiter *rate.Limiter
	skipped atomic.Int64
}

func (c *Core) logFailure(message string, s Settlement, failure *usercode.Failure, more ...any) {
	l := &c.failureLog
	l.begin.Do(func() { l.limiter = rate.NewLimiter(rate.Every(failureInterval), failureBurst) })
	if !l.limiter.AllowN(c.Clock.Now(), 1) {
		l.skipped.Add(1)
		return
	}
	text := failure.Message[:min(len(failure.Message), maxLoggedError)]
	args := withHint(failure, "queue", s.Job.Name, "id", s.Job.ID, "error", text, "retryCount", s.Job.RetryCount)
	if skipped := l.skipped.Swap(0); skipped > 0 {
		args = append(args, "notLoggedBefore", skipped)
	}
	c.Log(slog.LevelError, message, append(args, more...)...)
}

// Ended calls OnEnded, if there is one.
func (c *Core) Ended(name string, ids []string) {
	if c.OnEnded != nil {
		c.OnEnded(name, ids)
	}
}
