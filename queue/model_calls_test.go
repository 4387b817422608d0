package queue_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/liteboss/liteboss/queue"
)

// chance is true one time in n.
func (m *modelRun) chance(n int) bool { return m.random.IntN(n) == 0 }

func (m *modelRun) boss() *queue.Boss { return m.bosses[m.random.IntN(2)] }

func (m *modelRun) anyQueue() *modelQueue { return m.queues[m.random.IntN(len(m.queues))] }

func (m *modelRun) seconds(most int) time.Duration {
	return time.Duration(1+m.random.IntN(most)) * time.Second
}

func (m *modelRun) someLabels() queue.Labels {
	return []queue.Labels{nil, nil, nil, {"region": "eu"}, {"region": "us"}, {"region": "eu", "gpu": "yes"}}[m.random.IntN(6)]
}

func (m *modelRun) step() {
	switch q, roll := m.anyQueue(), m.random.IntN(100); {
	case roll < 22:
		m.sendSome(q)
	case roll < 25:
		m.sendAtOnce(q)
	case roll < 30:
		m.sendFlow(q, m.anyQueue())
	case roll < 54:
		m.fetch(q, 1+m.random.IntN(3), &queue.FetchOptions{BatchSize: []int{1, 1, 3, 200}[m.random.IntN(4)], Labels: m.someLabels()})
	case roll < 72:
		m.settleSome(q)
	case roll < 74:
		m.cancelOne(q)
	case roll < 88:
		m.reconfigure(q)
	case roll < 92:
		m.supervise(q)
	default:
		m.clock.Tick(m.seconds(6))
	}
}

// perhapsInTx makes a call by itself, or in a transaction, and reports whether its effect stands.
func (m *modelRun) perhapsInTx(call func(*queue.Boss)) (stands bool) {
	boss := m.boss()
	if !m.chance(3) {
		call(boss)
		return true
	}
	tx := must(boss.BeginTx(m.ctx))(m.t)
	defer func() { _ = tx.Rollback() }()
	call(boss.WithTx(tx))
	if m.chance(2) {
		m.seen["rolled back"]++
		m.journal = append(m.journal, "rolled back")
		return false
	}
	check(m.t, tx.Commit())
	return true
}

// newJob returns a job and its options. With no key, it gets one of its own.
func (m *modelRun) newJob(key string) (*modelJob, *queue.SendOptions) {
	m.made++
	if key == "" {
		key = fmt.Sprint("own", m.made)
	}
	job := &modelJob{key: key, data: fmt.Sprint(modelSecret, m.made), labels: m.someLabels(), group: []string{"", "g", "h"}[m.random.IntN(3)]}
	options := &queue.SendOptions{SingletonKey: key, Labels: job.labels, Group: queue.Group{ID: job.group}}
	if m.chance(10) {
		job.data += strings.Repeat(".", 3000)
	}
	if m.chance(5) {
		job.start = m.clock.Now().Add(m.seconds(10))
		options.StartAfter = queue.At(job.start)
	}
	return job, options
}

// wantRoom fails unless a send was refused exactly if it does not fit.
func (m *modelRun) wantRoom(fits bool, err error) {
	m.t.Helper()
	if fits {
		check(m.t, err)
		return
	}
	m.seen["full"]++
	wantError(m.t, err, queue.ErrQueueFull)
}

func (m *modelRun) accept(q *modelQueue, job *modelJob) {
	m.seen["stored"]++
	q.add(job, m.clock.Now())
	m.note(q, "stored %s, key %s, due at %s", job.id, job.key, job.due().Sub(epoch))
}

// sendSome sends one job, or inserts several, with keys that other jobs have too.
func (m *modelRun) sendSome(q *modelQueue) {
	var (
		kept    []*modelJob
		inserts []queue.JobInsert
		options *queue.SendOptions
		job     *modelJob
	)
	for _, key := range m.random.Perm(4)[:1+m.random.IntN(3)] {
		job, options = m.newJob(fmt.Sprint("k", key))
		job.id = queue.ID(fmt.Sprintf("00000000-0000-4000-8000-%012d", m.made))
		inserts = append(inserts, queue.JobInsert{
			ID: job.id, Data: job.data, SingletonKey: job.key, Labels: job.labels, StartAfter: options.StartAfter, Group: options.Group,
		})
		if !q.drops(job.key) {
			kept = append(kept, job)
		}
	}
	fits := q.fits(len(kept))
	m.note(q, "send %d, of which the policy keeps %d", len(inserts), len(kept))
	if m.perhapsInTx(func(boss *queue.Boss) {
		var ids []queue.ID
		var err error
		if len(inserts) > 1 {
			ids, err = boss.Insert(m.ctx, q.name, inserts, &queue.InsertOptions{ReturnID: true})
		} else if job.id, err = boss.Send(m.ctx, q.name, job.data, options); job.id != "" {
			ids = []queue.ID{job.id}
		}
		if m.wantRoom(fits, err); fits {
			equal(m.t, "the jobs stored", len(ids), len(kept))
		}
	}) && fits {
		for _, job := range kept {
			m.accept(q, job)
		}
	}
}

// sendAtOnce has both Bosses compete for the room in a queue.
func (m *modelRun) sendAtOnce(q *modelQueue) {
	const senders = 4
	var jobs [senders]*modelJob
	var options [senders]*queue.SendOptions
	for i := range senders {
		jobs[i], options[i] = m.newJob("")
	}
	refusals := together(m.t, senders, func(i int) (refusal, err error) {
		if jobs[i].id, err = m.bosses[i%2].Send(m.ctx, q.name, jobs[i].data, options[i]); errors.Is(err, queue.ErrQueueFull) {
			return err, nil
		}
		return nil, err
	})
	for i, job := range jobs {
		if refusals[i] == nil {
			m.require(q.fits(1), job, "MaxSize is exceeded")
			m.accept(q, job)
		}
	}
	refusal := errors.Join(refusals...)
	m.wantRoom(refusal == nil || q.fits(1), refusal)
}

func (m *modelRun) sendFlow(first, second *modelQueue) {
	parent, parentOptions := m.newJob("")
	child, childOptions := m.newJob("")
	child.parent = parent
	fits := first.fits(1) && second.fits(1) && (first != second || first.fits(2))
	m.note(first, "a flow to %s", second.name)
	if m.perhapsInTx(func(boss *queue.Boss) {
		ids, err := boss.Flow(m.ctx, []queue.FlowJob{
			{Ref: "parent", Name: first.name, Data: parent.data, Options: parentOptions},
			{Ref: "child", Name: second.name, Data: child.data, Options: childOptions, DependsOn: []string{"parent"}},
		})
		m.wantRoom(fits, err)
		parent.id, child.id = ids["parent"], ids["child"]
	}) && fits {
		m.seen["flow"]++
		m.accept(first, parent)
		m.accept(second, child)
	}
}

// owed is the least that a fetch has room for, where no key holds a job back.
func (q *modelQueue) owed(now time.Time, labels queue.Labels) (owed int) {
	byGroup := map[string]int{}
	for _, job := range q.where(func(j *modelJob) bool { return j.ready(now, labels) && !q.overdue(j, j.start, now) }) {
		byGroup[job.group]++
	}
	for group, jobs := range byGroup {
		if group != "" && q.GroupRateLimit.Count > 0 {
			jobs = min(jobs, max(q.GroupRateLimit.Count-q.groupStartsWithin(group, 0, now), 0))
		}
		owed += jobs
	}
	if q.RateLimit.Count > 0 {
		owed = min(owed, q.RateLimit.Count-q.startsWithin(0, now))
	}
	if q.MaxActive > 0 {
		owed = min(owed, q.MaxActive-len(q.where((*modelJob).running)))
	}
	return owed
}

// fetch has several callers fetch at once, or one in a transaction.
func (m *modelRun) fetch(q *modelQueue, callers int, options *queue.FetchOptions) {
	now := m.clock.Now()
	m.note(q, "%d fetch %d with %v", callers, options.BatchSize, options.Labels)
	owed := q.owed(now, options.Labels)
	var claimed []*rawJob
	if callers == 1 && options.BatchSize < 200 {
		if !m.perhapsInTx(func(boss *queue.Boss) { claimed = must(boss.Fetch(m.ctx, q.name, options))(m.t) }) {
			return
		}
	} else {
		first := m.random.IntN(2)
		claimed = slices.Concat(together(m.t, callers, func(i int) ([]*rawJob, error) {
			return m.bosses[(first+i)%2].Fetch(m.ctx, q.name, options)
		})...)
	}
	for _, got := range claimed {
		m.claim(q, got, options.Labels)
	}
	// Where no key holds a job back, a lone caller gets all that is ready.
	keysLimit := slices.Contains([]queue.Policy{queue.PolicySingleton, queue.PolicyStately, queue.PolicyKeyStrictFIFO}, q.Policy)
	if len(claimed) > callers*options.BatchSize || callers == 1 && !keysLimit && len(claimed) < min(owed, options.BatchSize) {
		m.t.Fatalf("fetched %d jobs of %s, where %d were ready", len(claimed), q.name, owed)
	}
}

func (m *modelRun) claim(q *modelQueue, got *rawJob, labels queue.Labels) {
	now := m.clock.Now()
	m.note(q, "claimed %s", got.ID)
	known := q.where(func(j *modelJob) bool { return j.id == got.ID })
	equal(m.t, "acknowledged jobs with the claimed id", len(known), 1)
	job := known[0]
	m.intact(got, job)
	m.require(job.ready(now, labels), job, "a job is claimed that is not ready")
	m.require(!q.overdue(job, job.due(), now), job, "MaxWait is exceeded")
	m.require(got.RetryCount == job.attempts, job, fmt.Sprint("the retry count is ", got.RetryCount))
	job.state, job.claim, q.starts = queue.StateActive, got.Claim(), append(q.starts, now)
	job.parked, q.groups = false, append(q.groups, job.group)
	job.attempts++
	m.seen["claimed"]++
	m.require(!q.overPolicy(job.key), job, "the policy is exceeded")
	m.require(q.RateLimit.Count == 0 || q.startsWithin(q.limitedFrom, now) <= q.RateLimit.Count, job, "the rate is exceeded")
	m.require(q.MaxActive == 0 || len(q.where((*modelJob).running)) <= q.MaxActive, job, "MaxActive is exceeded")
	if limit := q.GroupRateLimit.Count; limit > 0 && job.group != "" {
		m.require(q.groupStartsWithin(job.group, q.groupsLimitedFrom, now) <= limit, job, "the group's rate is exceeded")
	}
}

func (m *modelRun) settleSome(q *modelQueue) {
	active := q.where((*modelJob).running)
	for _, job := range active[:min(len(active), 3)] {
		[]func(*modelQueue, *modelJob){m.complete, m.fail, m.snooze}[m.random.IntN(3)](q, job)
	}
}

func (m *modelRun) snooze(q *modelQueue, job *modelJob) {
	wait := m.seconds(5) - time.Second
	m.note(q, "snooze %s for %s", job.id, wait)
	if !m.change(job, func(boss *queue.Boss) (queue.CommandResponse, error) {
		return boss.Snooze(m.ctx, q.name, job.claim, wait)
	}) {
		return
	}
	q.record(job, queue.OutcomeSnoozed)
	m.seen["snoozed"]++
	job.attempts--
	if job.state, job.start, job.snoozed = queue.StateRetry, m.clock.Now().Add(wait), true; q.overPolicy(job.key) {
		job.state, job.parked = queue.StateActive, true
		m.seen["parked"]++
	}
}

// change runs a command that must affect a job, and reports whether that stands.
func (m *modelRun) change(job *modelJob, command func(*queue.Boss) (queue.CommandResponse, error)) bool {
	return m.perhapsInTx(func(boss *queue.Boss) {
		m.require(must(command(boss))(m.t).Affected == 1, job, "a command has no effect")
	})
}

func (m *modelRun) complete(q *modelQueue, job *modelJob) {
	output := fmt.Sprint(modelSecret, " done ", job.id)
	for done := false; !done; {
		m.note(q, "complete %s", job.id)
		done = m.change(job, func(boss *queue.Boss) (queue.CommandResponse, error) {
			return boss.Complete(m.ctx, q.name, job.claim, output, nil)
		})
	}
	job.state, job.output = queue.StateCompleted, output
	q.record(job, queue.OutcomeCompleted)
	for _, other := range m.queues {
		for _, child := range other.where(func(j *modelJob) bool { return j.parent == job }) {
			check(m.t, m.boss().ResolveFlow(m.ctx))
			if now := m.clock.Now(); child.start.Before(now) {
				child.start = now
			}
		}
	}
}

func (m *modelRun) fail(q *modelQueue, job *modelJob) {
	output := fmt.Sprint(modelSecret, " failed ", job.attempts)
	failure, wait, permanent := errors.New(output), time.Duration(0), m.chance(8)
	if permanent {
		failure = queue.Permanent(failure)
	} else if m.chance(3) {
		wait = m.seconds(5)
		failure = queue.RetryAfter(failure, wait)
	}
	m.note(q, "fail %s, for good: %t, retry after %s", job.id, permanent, wait)
	if !m.change(job, func(boss *queue.Boss) (queue.CommandResponse, error) {
		return boss.Fail(m.ctx, q.name, job.claim, failure)
	}) {
		return
	}
	// A retry that the policy has no room for fails for good.
	job.state, job.output, job.start = queue.StateRetry, output, m.clock.Now().Add(wait)
	if permanent || job.attempts > *q.RetryLimit || q.overPolicy(job.key) {
		job.state = queue.StateFailed
		m.seen["failed"]++
	}
	q.record(job, queue.Outcome(job.state))
}

func (m *modelRun) cancelOne(q *modelQueue) {
	open := q.where(func(j *modelJob) bool { return j.queued() || j.state == queue.StateActive })
	if len(open) == 0 {
		return
	}
	job := open[m.random.IntN(len(open))]
	m.note(q, "cancel %s", job.id)
	if m.change(job, func(boss *queue.Boss) (queue.CommandResponse, error) { return boss.Cancel(m.ctx, q.name, job.id) }) {
		if job.running() {
			q.record(job, queue.OutcomeCancelled)
		}
		job.state, job.parked = queue.StateCancelled, false
	}
}

// reconfigure turns one addition on, or off, or turns them all off.
func (m *modelRun) reconfigure(q *modelQueue) {
	next := q.QueueOptions
	switch m.random.IntN(11) {
	case 0:
		next.MaxSize = 1 + m.random.IntN(8)
	case 1:
		next.RateLimit = queue.RateLimit{Count: 1 + m.random.IntN(3), Per: m.seconds(10)}
	case 2:
		next.Delay = m.seconds(5)
	case 3:
		next.Window = m.seconds(8)
	case 4:
		next.MaxWait = m.seconds(15)
	case 5:
		next.MaxActive = 1 + m.random.IntN(4)
	case 6:
		next.GroupRateLimit = queue.RateLimit{Count: 1 + m.random.IntN(2), Per: m.seconds(10)}
	case 7:
		next.History = 1 + m.random.IntN(3)
	case 8:
		next.MaxSize, next.Delay, next.MaxWait, next.MaxActive = 0, 0, 0, 0
	case 9:
		next.RateLimit, next.GroupRateLimit, next.Window = queue.RateLimit{}, queue.RateLimit{}, 0
	default:
		next = queue.QueueOptions{Policy: next.Policy, Encrypt: next.Encrypt, RetryLimit: next.RetryLimit}
	}
	m.note(q, "active %d, group rate %v, history %d", next.MaxActive, next.GroupRateLimit, next.History)
	m.note(q, "size %d, rate %v, delay %s, window %s, wait %s", next.MaxSize, next.RateLimit, next.Delay, next.Window, next.MaxWait)
	check(m.t, m.boss().UpdateQueue(m.ctx, q.name, &queue.UpdateQueueOptions{
		MaxSize: &next.MaxSize, RateLimit: &next.RateLimit, Delay: &next.Delay, Window: &next.Window, MaxWait: &next.MaxWait,
		MaxActive: &next.MaxActive, GroupRateLimit: &next.GroupRateLimit, History: &next.History,
	}))
	if next.GroupRateLimit != q.GroupRateLimit {
		q.groupsLimitedFrom = len(q.starts)
	}
	if next.RateLimit != q.RateLimit {
		q.limitedFrom = len(q.starts)
	}
	q.QueueOptions = next
}

// supervise may fail the jobs that are overdue, and no others.
func (m *modelRun) supervise(q *modelQueue) {
	m.note(q, "supervise")
	check(m.t, m.boss().Supervise(m.ctx, q.name))
	now, stored := m.clock.Now(), m.stored(q)
	for _, job := range q.where((*modelJob).queued) {
		if got := stored[job.id]; got != nil && got.State == queue.StateFailed {
			m.require(job.ready(now, nil) && q.overdue(job, job.due(), now), job, "a job is failed that is not overdue")
			m.require(bytes.Contains(got.Output, []byte("max_wait")), job, "the output is "+string(got.Output))
			job.state = queue.StateFailed
			m.seen["overdue"]++
			m.require(!q.overPolicy(job.key), job, "the policy is exceeded")
		}
	}
}
