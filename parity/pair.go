package parity

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// ErrDiverged marks an error of a [Pair] that is the two sides' disagreement, not a broken step or side.
var ErrDiverged = errors.New("the sides diverge")

// Job is what a generator of steps needs to know of a stored job.
type Job struct {
	// Ref stands for the job's id in a step.
	Ref string
	// Random says that the id was generated, and so sorts differently on the two sides.
	Random                       bool
	Queue, State, Key, CreatedOn string
	Priority, RetryCount         int
	// Blocked and DeadLettered say that the job waits for a parent, and that it is the copy of a failed job.
	Blocked, DeadLettered bool
}

// Pair makes each step on liteboss and on pg-boss. It compares every reply and event, but the rows, which cost more
// than the call, only when asked to or when there is a new random id to label.
type Pair struct {
	pgBoss, liteboss *Player
	// jobs holds liteboss's jobs by queue and id. Their Ref is the id itself.
	jobs map[[2]string]Job
	// withRows and storedJob describe the current step.
	withRows, storedJob bool
}

type sideFunc func(Call) (Outcome, error)

func (f sideFunc) Do(call Call) (Outcome, error) { return f(call) }

// NewPair returns a pair of sides that have had no call yet.
func NewPair(pgBoss, liteboss Side) *Pair {
	p := &Pair{}
	p.liteboss = NewPlayer(sideFunc(func(call Call) (Outcome, error) {
		call.NoRows = call.NoRows || !p.withRows && onlyReads(call.Method)
		outcome, err := liteboss.Do(call)
		if !call.NoRows {
			p.track(outcome.Rows["job"])
		}
		if !p.withRows {
			outcome.Rows = nil
		}
		return outcome, err
	}))
	p.pgBoss = NewPlayer(sideFunc(func(call Call) (Outcome, error) {
		call.NoRows = call.NoRows || !p.withRows
		return pgBoss.Do(call)
	}))
	return p
}

func onlyReads(method string) bool {
	return strings.HasPrefix(method, "get") || method == "findJobs" || method == "previewRedrive"
}

// Step returns pg-boss's observation, and [ErrDiverged] if liteboss's is another.
func (p *Pair) Step(step Step, withRows bool) (Observation, error) {
	p.withRows, p.storedJob = withRows, false
	got, err := p.liteboss.Step(step)
	if err != nil {
		return Observation{}, err
	}
	want, err := p.pgBoss.Step(step)
	if err != nil {
		return Observation{}, err
	}
	// A player that skipped some rows cannot tell which step stored a job.
	p.liteboss.storedJob, p.pgBoss.storedJob = p.storedJob, p.storedJob
	maskReferrer(want)
	maskReferrer(got)
	if err := Compare(want, got, nil); err != nil {
		return want, fmt.Errorf("%w at %s: %w", ErrDiverged, step.Text, err)
	}
	return want, nil
}

var referrer = regexp.MustCompile(`(was not deleted: (?:jobs in )?queue|"dlq_fkey" on table) \S+`)

// maskReferrer drops the queue or table that stops a deleteQueue. Of several, pg-boss names the first on disk.
func maskReferrer(observation Observation) {
	found, _ := lookup(observation.Reply, "error")
	if refusal, ok := found.(map[string]any); ok {
		refusal["message"] = referrer.ReplaceAllString(fmt.Sprint(refusal["message"]), "$1")
	}
}

func (p *Pair) track(rows []Row) {
	jobs := make(map[[2]string]Job, len(rows))
	for _, row := range rows {
		text := func(column string) string { value, _ := row[column].(string); return value }
		number := func(column string) int { value, _ := row[column].(float64); return int(value) }
		job := Job{
			Ref: text("id"), Random: !strings.HasPrefix(text("id"), givenPrefix),
			Queue: text("name"), State: text("state"), Key: text("singleton_key"), CreatedOn: text("created_on"),
			Priority: number("priority"), RetryCount: number("retry_count"),
			Blocked: row["blocked"] == true, DeadLettered: row["source_id"] != nil,
		}
		key := [2]string{job.Queue, job.Ref}
		if _, known := p.jobs[key]; !known {
			p.storedJob = true
			p.withRows = p.withRows || job.Random
		}
		jobs[key] = job
	}
	p.jobs = jobs
}

// Jobs returns the jobs that liteboss has now, in an order that is the same in every run.
func (p *Pair) Jobs() []Job {
	jobs := make([]Job, 0, len(p.jobs))
	for _, job := range p.jobs {
		job.Ref = "$" + strings.TrimPrefix(p.liteboss.labels.byID[job.Ref], "$")
		jobs = append(jobs, job)
	}
	slices.SortFunc(jobs, func(a, b Job) int { return cmp.Or(cmp.Compare(a.Ref, b.Ref), cmp.Compare(a.Queue, b.Queue)) })
	return jobs
}
