//go:build unix

package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/liteboss/liteboss/queue"
)

// rule names a guarantee by its breach.
type rule string

const (
	lostJob        rule = "lost job"
	phantomJob     rule = "phantom job"
	doubledAttempt rule = "doubled attempt"
	falseResult    rule = "false result"
	wrongEffects   rule = "wrong effects"
	wrongTicks     rule = "wrong ticks"
	brokenPolicy   rule = "broken policy"
	brokenOrder    rule = "broken order"
	brokenLimit    rule = "broken limit"
	wrongHistory   rule = "wrong history"
	wrongSteps     rule = "wrong steps"
	plainText      rule = "plain text"
	seenError      rule = "error"
)

type violation struct {
	rule   rule
	detail string
}

func (v violation) String() string { return string(v.rule) + ": " + v.detail }

type checker struct {
	*record
	// attempts holds, by job, those that reached a handler.
	attempts map[queue.ID][]attempt
	// sentBy and startedBy hold when the conductor learned of a job, and of a run.
	sentBy     map[queue.ID]int64
	startedBy  map[runKey]int64
	violations []violation
}

type runKey struct {
	id    queue.ID
	start int64
}

// never is later than every time of a run.
const never = math.MaxInt64

// surelyStored returns a time by which a job was stored. On SQLite a stored time is taken under the write lock, and so is exact.
// On Postgres it is when the transaction began, and the change may come later, so only a journal bounds it.
func (c *checker) surelyStored(job *storedJob) int64 {
	if !c.onPostgres {
		return job.created
	}
	return cmp.Or(c.sentBy[job.last.ID], never)
}

// surelyStarted is surelyStored for the claim that has a start time.
func (c *checker) surelyStarted(id queue.ID, start int64) int64 {
	if !c.onPostgres {
		return start
	}
	return cmp.Or(c.startedBy[runKey{id, start}], never)
}

func (c *checker) report(broken rule, format string, args ...any) {
	c.violations = append(c.violations, violation{broken, fmt.Sprintf(format, args...)})
}

// check returns every way in which the run broke a guarantee.
func (r *record) check() []violation {
	c := &checker{record: r, attempts: map[queue.ID][]attempt{}, sentBy: map[queue.ID]int64{}, startedBy: map[runKey]int64{}}
	for e := range r.entries(failure) {
		c.report(seenError, "%s", e.Error)
	}
	c.checkSends()
	c.checkAttempts()
	c.checkResults()
	c.checkEffects()
	c.checkTicks()
	c.checkPolicies()
	c.checkOrder()
	c.checkLimited()
	c.checkSized()
	c.checkWindowed()
	c.checkOrders()
	c.checkRecalled()
	return c.violations
}

// checkSends holds the database to what senders were told. A send that a kill cut short may have gone either way.
func (c *checker) checkSends() {
	for e := range c.entries(acknowledged) {
		for _, id := range e.IDs {
			if c.sentBy[id] = e.Seen; c.jobs[id] == nil {
				c.report(lostJob, "%s of %s was acknowledged, and is not stored", id, e.Queue)
			}
		}
	}
	for e := range c.entries(declined) {
		for _, id := range e.IDs {
			if c.jobs[id] != nil {
				c.report(phantomJob, "%s of %s was declined, and is stored", id, e.Queue)
			}
		}
	}
}

func (c *checker) checkAttempts() {
	for e := range c.entries(started) {
		for _, a := range e.Attempts {
			c.startedBy[runKey{a.ID, a.Start}] = e.Seen
			switch job := c.jobs[a.ID]; {
			case job == nil:
				c.report(lostJob, "%s of %s reached a handler, and is not stored", a.ID, e.Queue)
			case slices.ContainsFunc(c.attempts[a.ID], func(other attempt) bool {
				return other.Number == a.Number && (!slices.Contains(served(), job.queue) || other.Start == a.Start)
			}):
				c.report(doubledAttempt, "attempt %d of %s reached two handlers", a.Number, a.ID)
			case a.Number > job.last.Number, a.Number > 0 && job.queue == once:
				c.report(doubledAttempt, "%s of %s ran again, as attempt %d, after its last", a.ID, job.queue, a.Number)
			default:
				c.attempts[a.ID] = append(c.attempts[a.ID], a)
			}
		}
	}
}

// checkResults requires a final state, and that a completion came from the job's last attempt.
func (c *checker) checkResults() {
	done := map[attempt]bool{}
	for e := range c.entries(succeeded) {
		for _, a := range e.Attempts {
			done[a] = true
		}
	}
	for id, job := range c.jobs {
		switch {
		case job.state == queue.StateCompleted:
			if !done[job.last] || job.result.Attempt != job.last.Number {
				c.report(falseResult, "%s is completed, but not by its last attempt, %d", id, job.last.Number)
			}
		case job.state == queue.StateFailed && (job.queue == once || job.queue == string(queue.PolicyStately)):
			// These may run out of retries, or of room for one.
		case job.state == queue.StateFailed && job.queue == limited && job.origin != "":
			// Its handler fails some children for good.
		case job.state == queue.StateFailed && job.queue == windowed && job.result.Reason == "max_wait":
			// checkWindowed looks at these.
		case job.state == queue.StateCancelled && job.queue == recalled:
			// A kill may have kept the cancel out of the journal.
		default:
			c.report(lostJob, "%s of %s is left %s", id, job.queue, job.state)
		}
	}
}

// checkEffects requires one effect of each order and each transactional completion, one dead letter of each failure, and no others.
func (c *checker) checkEffects() {
	made := map[queue.ID]int{}
	for id, job := range c.jobs {
		if job.queue != effects && job.queue != deadLetters {
			continue
		}
		if made[job.origin]++; c.jobs[job.origin] == nil {
			c.report(wrongEffects, "%s of %s comes from no job", id, job.queue)
		}
	}
	for id, job := range c.jobs {
		want := 0
		if (job.queue == transactional || job.queue == orders) && job.state == queue.StateCompleted ||
			job.queue == once && job.state == queue.StateFailed {
			want = 1
		}
		if made[id] != want {
			c.report(wrongEffects, "%s of %s is %s, and gave rise to %d jobs", id, job.queue, job.state, made[id])
		}
	}
}

// checkTicks requires that the schedule was at no time ahead of its occurrences, since a job does not name its own, and
// that it was never silent for long.
func (c *checker) checkTicks() {
	var times []int64
	for _, job := range c.jobs {
		if job.queue == ticks {
			times = append(times, job.created)
		}
	}
	slices.Sort(times)
	previous := c.scheduledOn.UnixMicro()
	for _, at := range append(slices.Clone(times), c.scheduledOn.Add(c.took).UnixMicro()) {
		if silence := time.Duration(at-previous) * time.Microsecond; silence > patience {
			c.report(wrongTicks, "the schedule sent nothing for %v", silence)
		}
		previous = at
	}
	for sent, at := range times {
		if due := time.UnixMicro(at).Unix() - c.scheduledOn.Unix() + 1; int64(sent) >= due {
			c.report(wrongTicks, "the schedule had sent %d jobs for %d occurrences", sent+1, due)
			return
		}
	}
}
