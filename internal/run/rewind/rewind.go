// Package rewind lets upkeep go on after the clock has stepped back. pg-boss compares stored times with the present, so
// one that a wrong clock left in the future stops its work until the clock gets there. This is our addition.
package rewind

// addition (package): ClockSteps

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/store"
)

const (
	// correction is the step from which, as in cron, occurrences that came early are sent again at their true time.
	correction = 3 * time.Hour
	// lostDate is the step from which the present is the likelier to be wrong, as on a machine that boots in 1970.
	lostDate = 10 * 365 * 24 * time.Hour
	// shortDelay is the longest wait of a new job that is taken for a delay, and not for a time that its sender named.
	shortDelay = time.Hour
	// warningInterval keeps the several passes that find one step to one warning.
	warningInterval = 5 * time.Minute
	batchSize       = 1000
)

// Rewinder moves stored times back to the present. Any number of processes may do so at once.
type Rewinder struct {
	core *core.Core

	mu       sync.Mutex
	warnedOn time.Time
}

// New returns the rewinder that a Core's passes share.
func New(c *core.Core) *Rewinder { return &Rewinder{core: c} }

// Passes rewinds the stored times of the cron and flow passes, and reports whether it had to.
func (r *Rewinder) Passes(ctx context.Context) (rewound bool, _ error) {
	stamp, err := r.core.DB.PassStamp(ctx)
	if err != nil || stamp.Ahead() <= clock.SmallStep {
		return false, err
	}
	r.warn(ctx, stamp)
	return true, r.core.DB.RewindPasses(ctx, stamp.Ahead() >= correction)
}

// Queues rewinds those of the named queues that need it.
func (r *Rewinder) Queues(ctx context.Context, names []string) error {
	stamps, err := r.core.DB.QueueStamps(ctx, names)
	for _, name := range names {
		if stamp := stamps[name]; err == nil && stamp.Ahead() > clock.SmallStep {
			r.warn(ctx, stamp)
			err = r.queue(ctx, name, stamp)
		}
	}
	return err
}

// queue rewinds one queue. It moves the queue's own times last, so that the next pass notices a rewind that was cut short.
func (r *Rewinder) queue(ctx context.Context, name string, stamp store.Stamp) error {
	if stamp.Ahead() < lostDate {
		if err := r.core.DB.RewindStarted(ctx, name, stamp.Latest.Add(clock.SmallStep)); err != nil {
			return err
		}
		if err := r.sentJobs(ctx, name, stamp.Now); err != nil {
			return err
		}
	}
	return r.core.DB.RewindQueue(ctx, name)
}

// sentJobs has the jobs that were sent in the future sent now, a microsecond apart so that they keep their order.
func (r *Rewinder) sentJobs(ctx context.Context, name string, now time.Time) error {
	db := r.core.DB
	controls, err := store.ControlsOf(ctx, db, name)
	longestDelay := shortDelay + max(controls.Delay, controls.Window)
	for last := now; err == nil; {
		var jobs []store.SentJob
		if jobs, err = db.JobsSentAfter(ctx, name, last, batchSize); len(jobs) == 0 {
			break
		}
		redated := make([]store.Redated, len(jobs))
		for i, job := range jobs {
			last = last.Add(time.Microsecond)
			redated[i] = store.Redated{SentJob: job, NewCreatedOn: last, NewStartAfter: job.StartAfter}
			if delay := job.StartAfter.Sub(job.CreatedOn); delay >= 0 && delay <= longestDelay {
				redated[i].NewStartAfter = now.Add(delay)
			}
		}
		if err = db.RedateJobs(ctx, name, redated); err != nil || len(jobs) < batchSize {
			break
		}
	}
	return err
}

func (r *Rewinder) warn(ctx context.Context, stamp store.Stamp) {
	r.mu.Lock()
	repeats := stamp.Now.Sub(r.warnedOn).Abs() < warningInterval
	if !repeats {
		r.warnedOn = stamp.Now
	}
	r.mu.Unlock()
	if repeats {
		return
	}
	now, latest := attorney.Instant(stamp.Now), attorney.Instant(stamp.Latest)
	message := fmt.Sprintf("Warning: the clock has gone back: it is %s, and the database has records from %s. "+
		"Upkeep and schedules go on from the present", now, latest)
	r.core.Warn(ctx, core.NewWarning("clock_step", message, core.Fields{"now": now, "latest": latest, "seconds": stamp.Ahead().Seconds()}))
}
