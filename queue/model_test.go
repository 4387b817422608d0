package queue_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

// Two Bosses, one of them eager, make random calls on queues of every policy, while the additions go on and off. A model, which shares no code
// with the queue, says what each call may return and what the database must hold. model_calls_test.go has the calls.

var (
	modelSeed  = flag.Uint64("model.seed", 1, "the first seed of the model test")
	modelRuns  = flag.Uint64("model.runs", 1, "how many seeds the model test runs on each kind of database")
	modelSteps = flag.Int("model.steps", 400, "the calls in each run of the model test")
)

// modelSecret is in every payload and output, and must not be at rest for an encrypted queue.
const modelSecret = "for your eyes only"

type modelQueue struct {
	name string
	queue.QueueOptions
	jobs []*modelJob
	// windows holds each key's latest closing time, which the jobs that it holds share.
	windows map[string]*time.Time
	// starts are the times of all claims, and those from limitedFrom on were under the present rate limit.
	starts      []time.Time
	limitedFrom int
	// groups has the group of each start, and groupsLimitedFrom is as limitedFrom.
	groups            []string
	groupsLimitedFrom int
}

type modelJob struct {
	id           queue.ID
	key, group   string
	data, output string
	labels       queue.Labels
	state        queue.State
	attempts     int
	start        time.Time
	heldUntil    *time.Time
	parent       *modelJob
	claim        queue.Target
	// A parked job is active with no worker. runs is its history.
	snoozed, parked bool
	runs            []string
}

func (j *modelJob) running() bool { return j.state == queue.StateActive && !j.parked }

func (j *modelJob) queued() bool { return j.state == queue.StateCreated || j.state == queue.StateRetry }

func (j *modelJob) blocked() bool { return j.parent != nil && j.parent.state != queue.StateCompleted }

// due is the earliest that the job may start.
func (j *modelJob) due() time.Time {
	if j.heldUntil != nil && j.heldUntil.After(j.start) {
		return *j.heldUntil
	}
	return j.start
}

func (j *modelJob) ready(now time.Time, labels queue.Labels) bool {
	for name, value := range labels {
		if j.labels[name] != value {
			return false
		}
	}
	return (j.queued() || j.parked) && !j.blocked() && !j.due().After(now)
}

func (q *modelQueue) where(match func(*modelJob) bool) []*modelJob {
	return slices.DeleteFunc(slices.Clone(q.jobs), func(j *modelJob) bool { return !match(j) })
}

func (q *modelQueue) count(key string, states ...queue.State) int {
	return len(q.where(func(j *modelJob) bool { return j.key == key && slices.Contains(states, j.state) }))
}

// drops reports whether the policy has no room for a new job of a key.
func (q *modelQueue) drops(key string) bool {
	if q.Policy == queue.PolicyExclusive {
		return q.count(key, queue.StateCreated, queue.StateRetry, queue.StateActive) > 0
	}
	return (q.Policy == queue.PolicyShort || q.Policy == queue.PolicyStately) && q.count(key, queue.StateCreated) > 0
}

// fits reports whether MaxSize has room for more jobs.
func (q *modelQueue) fits(jobs int) bool {
	return q.MaxSize == 0 || jobs == 0 || len(q.where((*modelJob).queued))+jobs <= q.MaxSize
}

// add stores a job. One with a zero start names none.
func (q *modelQueue) add(job *modelJob, now time.Time) {
	if job.start.IsZero() {
		job.start = now.Add(q.Delay)
	}
	if closing := now.Add(q.Window); q.Window > 0 && job.parent == nil {
		if open := q.windows[job.key]; open == nil || !open.After(now) {
			q.windows[job.key] = new(time.Time)
		}
		job.heldUntil = q.windows[job.key]
		if *job.heldUntil = closing; closing.After(job.start) {
			job.start = closing
		}
	}
	job.state, q.jobs = queue.StateCreated, append(q.jobs, job)
}

// overdue reports whether a job that has never started has been due, since some time, for MaxWait.
func (q *modelQueue) overdue(job *modelJob, since, now time.Time) bool {
	return q.MaxWait > 0 && job.attempts == 0 && !job.snoozed && now.Sub(since) >= q.MaxWait
}

// startsWithin counts the claims, from some index on, in the rate limit's span.
func (q *modelQueue) startsWithin(from int, now time.Time) int {
	return len(slices.DeleteFunc(slices.Clone(q.starts[from:]), func(at time.Time) bool { return now.Sub(at) >= q.RateLimit.Per }))
}

// groupStartsWithin is startsWithin, for one group and its limit.
func (q *modelQueue) groupStartsWithin(group string, from int, now time.Time) (starts int) {
	for i := from; i < len(q.starts); i++ {
		if q.groups[i] == group && now.Sub(q.starts[i]) < q.GroupRateLimit.Per {
			starts++
		}
	}
	return starts
}

// record ends a job's run.
func (q *modelQueue) record(job *modelJob, outcome queue.Outcome) {
	if q.History > 0 {
		job.runs = append(job.runs, fmt.Sprint(job.attempts-1, " ", outcome))
		job.runs = job.runs[max(len(job.runs)-q.History, 0):]
	}
}

// overPolicy reports whether a key has more jobs under way than the policy allows.
func (q *modelQueue) overPolicy(key string) bool {
	switch q.Policy {
	case queue.PolicySingleton:
		return q.count(key, queue.StateActive) > 1
	case queue.PolicyStately:
		return q.count(key, queue.StateActive) > 1 || q.count(key, queue.StateRetry) > 1
	case queue.PolicyKeyStrictFIFO:
		return q.count(key, queue.StateActive, queue.StateRetry, queue.StateFailed) > 1
	}
	return false
}

type modelRun struct {
	*rig
	random *rand.Rand
	bosses [2]*queue.Boss
	below  store.Database
	queues []*modelQueue
	made   int
	// seen counts what has happened, so that a run cannot pass by doing nothing.
	seen    map[string]int
	journal []string
}

func TestRandomCallsAgreeWithAModelOfTheAdditions(t *testing.T) {
	config := queue.Config{Keys: []queue.Key{oldKey}, NoSupervise: true, NoSchedule: true, NoRegisterInstance: true, MonitorInterval: time.Second}
	for seed := *modelSeed; seed < *modelSeed+*modelRuns; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			eachWith(t, config, func(_ *testing.T, r *rig) {
				second := config
				second.Eager, second.NoRegisterInstance = true, false
				m := &modelRun{rig: r, random: rand.New(rand.NewPCG(seed, 0)), below: r.atRest(), seen: map[string]int{}}
				m.bosses = [2]*queue.Boss{r.Boss, r.another(second).Boss}
				m.run()
			})
		})
	}
}

func (m *modelRun) run() {
	defer func() {
		if m.t.Failed() {
			m.t.Log("the last calls:\n" + strings.Join(m.journal[max(0, len(m.journal)-40):], "\n"))
		}
	}()
	m.createQueues()
	for step := range *modelSteps {
		m.step()
		if step%100 == 99 {
			m.audit()
		}
	}
	m.drainAll()
	m.audit()
	m.t.Log(m.seen)
	for _, event := range []string{"stored", "rolled back", "full", "claimed", "failed", "flow", "snoozed"} {
		if m.seen[event] == 0 {
			m.t.Errorf("the run was too short for anything to be %s", event)
		}
	}
}

func (m *modelRun) createQueues() {
	check(m.t, m.CreateQueue(m.ctx, "dead", nil))
	policies := []queue.Policy{
		queue.PolicyStandard, queue.PolicyStandard, queue.PolicyShort, queue.PolicySingleton, queue.PolicyStately,
		queue.PolicyExclusive, queue.PolicyKeyStrictFIFO,
	}
	parity := m.random.IntN(2)
	for i, policy := range policies {
		q := &modelQueue{name: fmt.Sprint(policy, i), windows: map[string]*time.Time{}, QueueOptions: queue.QueueOptions{
			Policy: policy, Encrypt: i%2 == parity, Partition: m.chance(4), RetryLimit: new(1), DeadLetter: "dead", ExpireIn: 24 * time.Hour,
		}}
		check(m.t, m.boss().CreateQueue(m.ctx, q.name, &q.QueueOptions))
		m.queues = append(m.queues, q)
	}
}

func (m *modelRun) note(q *modelQueue, format string, args ...any) {
	m.journal = append(m.journal, fmt.Sprintf("%s %s: ", m.clock.Now().Sub(epoch), q.name)+fmt.Sprintf(format, args...))
}

func (m *modelRun) require(ok bool, job *modelJob, what string) {
	m.t.Helper()
	if !ok {
		m.t.Fatalf("at %s, %s: %+v, due at %s", m.clock.Now().Sub(epoch), what, job, job.due().Sub(epoch))
	}
}

// intact fails unless a job, or its dead letter, has the payload and the labels that were sent.
func (m *modelRun) intact(got *rawJob, job *modelJob) {
	m.t.Helper()
	var data string
	check(m.t, json.Unmarshal(got.Data, &data))
	m.require(data == job.data, job, "the payload is "+data)
	m.require(maps.Equal(got.Labels, job.labels), job, fmt.Sprint("the labels are ", got.Labels))
}

func modelIndex(jobs []*rawJob, id func(*rawJob) queue.ID) map[queue.ID]*rawJob {
	byID := map[queue.ID]*rawJob{}
	for _, job := range jobs {
		byID[id(job)] = job
	}
	return byID
}

func (m *modelRun) stored(q *modelQueue) map[queue.ID]*rawJob {
	return modelIndex(must(m.boss().FindJobs(m.ctx, q.name, &queue.FindJobsOptions{Limit: 100_000}))(m.t), func(j *rawJob) queue.ID { return j.ID })
}

// audit fails unless the database holds exactly the model's jobs, and a dead letter for each that failed.
func (m *modelRun) audit() {
	letters, failures := m.jobs("dead"), 0
	bySource := modelIndex(letters, func(j *rawJob) queue.ID { return j.SourceID })
	for _, q := range m.queues {
		stored := m.stored(q)
		for _, job := range q.jobs {
			got := stored[job.id]
			m.require(got != nil, job, "an acknowledged job is lost")
			m.require(got.State == job.state, job, "the state is "+string(got.State))
			m.require(bytes.Contains(got.Output, []byte(job.output)), job, "the output is "+string(got.Output))
			m.intact(got, job)
			m.auditHistory(q, job)
		}
		equal(m.t, "the jobs of "+q.name, len(stored), len(q.jobs))
		for _, job := range q.where(func(j *modelJob) bool { return j.state == queue.StateFailed }) {
			failures++
			m.require(bySource[job.id] != nil, job, "there is no dead letter")
			m.intact(bySource[job.id], job)
		}
		m.auditAtRest(q)
	}
	equal(m.t, "dead letters", len(letters), failures)
}

func (m *modelRun) auditHistory(q *modelQueue, job *modelJob) {
	if q.History == 0 || job.claim == nil {
		return
	}
	var runs []string
	for _, run := range must(m.boss().GetHistory(m.ctx, q.name, job.id))(m.t) {
		runs = append(runs, fmt.Sprint(run.RetryCount, " ", run.Outcome))
	}
	m.require(slices.Equal(runs, job.runs[max(len(job.runs)-q.History, 0):]), job, fmt.Sprint("the history is ", runs))
}

func (m *modelRun) auditAtRest(q *modelQueue) {
	found := 0
	for _, name := range []string{q.name, "dead"} {
		for _, job := range must(m.below.FindJobs(m.ctx, name, &store.JobSearch{Limit: 100_000}))(m.t) {
			if name != q.name && job.SourceName != q.name {
				continue
			}
			found++
			if readable := bytes.Contains(slices.Concat(job.Data, job.Output, job.SourceOutput), []byte(modelSecret)); readable == q.Encrypt {
				m.t.Fatalf("a job of %s is at rest in %s as %s, with the outputs %s and %s", q.name, name, job.Data, job.Output, job.SourceOutput)
			}
		}
	}
	if found < len(q.jobs) {
		m.t.Fatalf("%d of the %d jobs of %s are at rest", found, len(q.jobs), q.name)
	}
}

// drainAll works every job, under the limits that the run has left on. Only a failure may hold any back.
func (m *modelRun) drainAll() {
	for _, q := range m.queues {
		q.MaxWait = 0
		check(m.t, m.boss().UpdateQueue(m.ctx, q.name, &queue.UpdateQueueOptions{MaxWait: &q.MaxWait}))
	}
	for before := -1; before < m.seen["claimed"]; {
		for _, q := range m.queues {
			for _, job := range q.where((*modelJob).running) {
				m.complete(q, job)
			}
		}
		before = m.seen["claimed"]
		m.clock.Tick(time.Minute)
		for _, q := range m.queues {
			m.fetch(q, 1, &queue.FetchOptions{BatchSize: 200})
		}
	}
	for _, q := range m.queues {
		for _, job := range q.where(func(j *modelJob) bool { return j.queued() || j.parked }) {
			m.require(job.blocked() || q.Policy == queue.PolicyKeyStrictFIFO && q.count(job.key, queue.StateFailed) > 0, job, "a job never ran")
		}
	}
}
