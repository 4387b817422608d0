//go:build unix

package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/internal/testkit/pgtest"
	"github.com/liteboss/liteboss/queue"
)

var beside = flag.Bool("beside", false, "add a process of the last release, which is built from git")

func TestMain(m *testing.M) {
	playIfChild()
	os.Exit(m.Run())
}

func TestAShortSoak(t *testing.T) {
	folder := t.TempDir()
	p := plan{
		Database: database{Address: filepath.Join(folder, "jobs.db")}, LastRelease: *beside,
		Kills: 15, Jobs: 600, Batch: 25, Pause: 150 * time.Millisecond, Expiry: time.Second, Seed: 20260114,
		BusyTimeout: patience, // an overloaded machine can keep a process from the lock for longer than the default
	}
	if pgtest.Available() {
		p.Database = database{pgtest.URL(t), pgtest.Schema(t)}
	}
	t.Log("seed", p.Seed)
	r, err := conduct(t.Context(), p, folder, t.Logf)
	if err != nil {
		t.Fatal(err)
	}
	t.Log(r.summary())
	for _, violation := range r.check() {
		t.Error(violation)
	}
	if r.kills < p.Kills || r.freezes == 0 || r.stops == 0 || r.count(acknowledged) < p.Jobs {
		t.Error("the run fell short of its plan")
	}

	// The checker sees what a real run leaves, too.
	for e := range r.entries(acknowledged) {
		delete(r.jobs, e.IDs[0])
	}
	if !slices.Contains(rulesBroken(r), lostJob) {
		t.Error("deleted jobs went unnoticed")
	}
}

func rulesBroken(r *record) (rules []rule) {
	for _, violation := range r.check() {
		rules = append(rules, violation.rule)
	}
	slices.Sort(rules)
	return slices.Compact(rules)
}

// story makes up a record with one journal.
type story struct{ record }

func (s *story) log(e entry) { s.journals[0] = append(s.journals[0], e) }

// job adds one that is created at the first time, and then starts and ends an attempt at each further pair.
func (s *story) job(id queue.ID, name string, times ...int64) *storedJob {
	s.log(entry{Event: acknowledged, Queue: name, IDs: []queue.ID{id}})
	job := &storedJob{queue: name, key: "key", state: queue.StateCompleted, created: times[0], finished: times[len(times)-1]}
	for i := 1; i < len(times); i += 2 {
		job.last, job.result.Attempt = attempt{ID: id, Number: i / 2, Due: times[i-1], Start: times[i]}, i/2
		s.log(entry{Event: started, Queue: name, Attempts: []attempt{job.last}})
	}
	s.log(entry{Event: succeeded, Queue: name, Attempts: []attempt{job.last}})
	for i := 1; i < len(times); i += 2 {
		job.runs = append(job.runs, queue.HistoryEntry{
			RetryCount: i / 2, Outcome: queue.OutcomeRetry, StartedOn: time.UnixMicro(times[i]), EndedOn: time.UnixMicro(times[i+1]), Instance: "worker",
		})
	}
	job.runs[len(job.runs)-1].Outcome = queue.OutcomeCompleted
	s.jobs[id] = job
	return job
}

// order adds one whose steps each ran twice, and were stored the second time.
func (s *story) order() {
	job := s.job("order", orders, 1, 2, 9)
	job.progress, job.result.Signalled, job.result.Parcels = shipped, true, parcelsOfAnOrder
	for _, name := range orderSteps {
		job.result.Steps = append(job.result.Steps, stepRun{Job: "order", Name: name, Began: 2})
		s.log(entry{Event: stepped, Step: stepRun{Job: "order", Name: name, Began: 1}})
		s.log(entry{Event: stepped, Step: stepRun{Job: "order", Name: name, Began: 2}})
	}
	for i := range parcelsOfAnOrder {
		s.job(queue.ID(fmt.Sprint("parcel-", i)), parcels, 3, 4, 9).origin = "order"
	}
	s.job("charge", effects, 3, 4, 5).origin = "order"
	s.log(entry{Event: signalled, IDs: []queue.ID{"order"}, Seen: 2})
	s.log(entry{Event: answered, IDs: []queue.ID{"order"}, Seen: 9})
}

// faultless returns a story that comes as near as it may to breaking each rule.
func faultless() *story {
	s := &story{record{journals: make([][]entry, 1), jobs: map[queue.ID]*storedJob{}, scheduledOn: time.UnixMicro(0)}}
	s.job("retried", bulk, 1, 2, 3, 4, 5)
	for _, policy := range policies {
		s.job(queue.ID(policy+"-1"), string(policy), 10, 20, 30, 40, 50)
		s.job(queue.ID(policy+"-2"), string(policy), 50, 50, 70)
	}
	s.job("grouped-1", grouped, 1, 10, 20)
	s.job("grouped-2", grouped, 1, 10, 20)
	s.job("limited-1", limited, 1, 10, 20, 30, 40)
	s.job("limited-2", limited, 1, 10, 20)
	s.job("limited-3", limited, 1, 10, 20).key = "other"
	s.job("parent", transactional, 1, 2, 3)
	s.job("effect", effects, 3, 4, 5).origin = "parent"
	s.job("failed", once, 1, 2, 3).state = queue.StateFailed
	s.job("letter", deadLetters, 3, 4, 5).origin = "failed"
	for i := range int64(maxSize) {
		// Each starts as soon as the delay and the rate let it.
		start := 1 + delay.Microseconds() + i/int64(rate.Count)*rate.Per.Microseconds()
		s.job(queue.ID(fmt.Sprint("sized-", i)), sized, 1, start, start+1)
	}
	s.job("windowed", windowed, 1, 1+window.Microseconds(), 1e6)
	s.jobs["overdue"] = &storedJob{queue: windowed, state: queue.StateFailed, finished: maxWait.Microseconds(), result: output{Reason: "max_wait"}}
	s.order()
	s.job("tick", ticks, 1, 2, 3)
	s.job("recalled", recalled, 1, 2, 3).state = queue.StateCancelled
	s.log(entry{Event: cancelled, IDs: []queue.ID{"recalled"}})
	s.log(entry{Event: declined, Queue: bulk, IDs: []queue.ID{"declined"}})
	return s
}

func TestTheCheckerNamesEachBreach(t *testing.T) {
	if violations := faultless().check(); violations != nil {
		t.Fatal(violations)
	}
	const fifo = string(queue.PolicyKeyStrictFIFO)
	for name, c := range map[string]struct {
		want   rule
		breach func(*story)
	}{
		"a job is gone":          {lostJob, func(s *story) { s.log(entry{Event: acknowledged, IDs: []queue.ID{"gone"}}) }},
		"a job that ran is gone": {lostJob, func(s *story) { s.log(entry{Event: started, Attempts: []attempt{{ID: "gone"}}}) }},
		"a job is left waiting":  {lostJob, func(s *story) { s.jobs["retried"].state = queue.StateRetry }},
		"a job is left active":   {lostJob, func(s *story) { s.jobs["retried"].state = queue.StateActive }},
		"a job is given up":      {lostJob, func(s *story) { s.jobs["retried"].state = queue.StateFailed }},
		"a declined job exists":  {phantomJob, func(s *story) { s.job("declined", bulk, 1, 2, 3) }},
		"an attempt runs twice": {doubledAttempt, func(s *story) {
			s.log(entry{Event: started, Attempts: []attempt{{ID: "retried", Number: 0, Start: 9}}})
		}},
		"a completed job runs again": {doubledAttempt, func(s *story) {
			s.log(entry{Event: started, Attempts: []attempt{{ID: "retried", Number: 2}}})
		}},
		"a job with no retries is retried": {doubledAttempt, func(s *story) { s.job("twice", once, 1, 2, 3, 4, 5) }},
		"a late result lands":              {falseResult, func(s *story) { s.jobs["retried"].result.Attempt = 0 }},
		"a result undoes a cancel":         {falseResult, func(s *story) { s.jobs["recalled"].state = queue.StateCompleted }},
		"no handler finished a job":        {falseResult, func(s *story) { s.jobs["retried"].last.Start++ }},
		"an effect happens twice":          {wrongEffects, func(s *story) { s.job("again", effects, 3, 4, 5).origin = "parent" }},
		"an effect is missing":             {wrongEffects, func(s *story) { s.job("idle", transactional, 1, 2, 3) }},
		"an effect comes from no job":      {wrongEffects, func(s *story) { s.job("stray", effects, 3, 4, 5).origin = "gone" }},
		"the schedule sends nothing":       {wrongTicks, func(s *story) { s.jobs["tick"].queue, s.took = bulk, time.Hour }},
		"a dead letter is missing":         {wrongEffects, func(s *story) { s.job("dropped", once, 1, 2, 3).state = queue.StateFailed }},
		"an occurrence is sent twice":      {wrongTicks, func(s *story) { s.job("again", ticks, 2, 3, 4) }},
		"short has two waiting":            {brokenPolicy, func(s *story) { s.job("x", "short", 19, 80, 90) }},
		"singleton has two active":         {brokenPolicy, func(s *story) { s.job("x", "singleton", 1, 29, 31) }},
		"stately has two waiting":          {brokenPolicy, func(s *story) { s.job("x", "stately", 19, 80, 90) }},
		"stately has two in retry":         {brokenPolicy, func(s *story) { s.job("x", "stately", 1, 2, 3, 80, 90) }},
		"stately has two active":           {brokenPolicy, func(s *story) { s.job("x", "stately", 21, 49, 50) }},
		"exclusive has two":                {brokenPolicy, func(s *story) { s.job("x", "exclusive", 69, 80, 90) }},
		"a group has three active":         {brokenPolicy, func(s *story) { s.job("x", grouped, 1, 19, 30) }},
		"too many are active":              {brokenLimit, func(s *story) { s.job("x", limited, 1, 19, 25).key = "other" }},
		"a group starts too often":         {brokenLimit, func(s *story) { s.job("x", limited, 1, 50, 60) }},
		"a run has no entry":               {wrongHistory, func(s *story) { s.jobs["limited-2"].runs[0].StartedOn = time.UnixMicro(11) }},
		"a snooze spends an attempt":       {wrongHistory, func(s *story) { s.jobs["limited-1"].runs[0].Outcome = queue.OutcomeSnoozed }},
		"a child overtakes its parent":     {brokenOrder, func(s *story) { s.jobs["limited-3"].origin = "limited-2" }},
		"a later send overtakes":           {brokenOrder, func(s *story) { s.job("x", fifo, 1, 2, 3) }},
		"another producer's job overtakes a retry": {brokenOrder, func(s *story) {
			s.journals = slices.Insert(s.journals, 0, nil)
			s.job("x", fifo, 11, 32, 38)
		}},
		"too many wait":              {brokenLimit, func(s *story) { s.job("x", sized, 1, 1e6, 2e6) }},
		"a queue starts too often":   {brokenLimit, func(s *story) { s.job("x", sized, 300_000, 400_000, 1e6) }},
		"a delay is cut short":       {brokenLimit, func(s *story) { s.job("x", sized, 1e6, 1e6+1, 2e6) }},
		"a window is cut short":      {brokenLimit, func(s *story) { s.jobs["windowed"].created++ }},
		"a job is overdue too soon":  {brokenLimit, func(s *story) { s.jobs["overdue"].created++ }},
		"a payload is not encrypted": {plainText, func(s *story) { s.readable = 1 }},
		"a stored step runs again": {wrongSteps, func(s *story) {
			s.log(entry{Event: stepped, Step: stepRun{Job: "order", Name: "ship", Attempt: 1}})
		}},
		"a step's effect happens twice": {wrongEffects, func(s *story) { s.job("again", effects, 3, 4, 5).origin = "order" }},
		"a parcel is sent twice":        {wrongSteps, func(s *story) { s.job("again", parcels, 3, 4, 5).origin = "order" }},
		"a gather ends early":           {wrongSteps, func(s *story) { s.jobs["parcel-0"].finished++ }},
		"a signal is missed":            {wrongSteps, func(s *story) { s.jobs["order"].result.Signalled = false }},
		"progress is lost":              {wrongSteps, func(s *story) { s.jobs["order"].progress = "" }},
		"an order is answered early":    {falseResult, func(s *story) { s.jobs["order"].finished++ }},
		"a caller meets the lock":       {seenError, func(s *story) { s.log(entry{Event: failure, Error: "locked"}) }},
	} {
		s := faultless()
		c.breach(s)
		if got := rulesBroken(&s.record); !slices.Equal(got, []rule{c.want}) {
			t.Errorf("%s: got %v, want only %q", name, s.check(), c.want)
		}
	}
}

func TestOnPostgresAStartCountsFromWhenItWasSeen(t *testing.T) {
	for seen, want := range map[int64][]rule{29: {brokenPolicy}, 30: nil} {
		s := &story{record{journals: make([][]entry, 1), jobs: map[queue.ID]*storedJob{}, scheduledOn: time.UnixMicro(0), onPostgres: true}}
		s.job("first", "singleton", 1, 20, 30)
		s.job("second", "singleton", 1, 25, 40)
		for i, e := range s.journals[0] {
			if e.Event == started {
				s.journals[0][i].Seen = map[queue.ID]int64{"first": 21, "second": seen}[e.Attempts[0].ID]
			}
		}
		if got := rulesBroken(&s.record); !slices.Equal(got, want) {
			t.Errorf("seen at %d: got %v, want %v", seen, got, want)
		}
	}
}

func TestTheIntegrityCheckFindsAnIndexThatHasLostItsRows(t *testing.T) {
	db := database{Address: filepath.Join(t.TempDir(), "jobs.db")}
	pool := enginetest.Open(t, db.Address)
	if _, err := pool.Exec(`CREATE TABLE t (n); INSERT INTO t VALUES (1); CREATE INDEX i ON t (n) WHERE n = 2;
		PRAGMA writable_schema = ON; UPDATE sqlite_schema SET sql = 'CREATE INDEX i ON t (n)' WHERE name = 'i'`); err != nil {
		t.Fatal(err)
	}
	p := plan{Database: db, Kills: 1, Jobs: 1, Batch: 1, Pause: time.Millisecond, Expiry: time.Second, BusyTimeout: patience}
	_, err := conduct(t.Context(), p, t.TempDir(), t.Logf)
	if err == nil || !strings.Contains(err.Error(), "fails its integrity check") {
		t.Fatal(err)
	}
}

func TestAChildsErrorOrCrashIsAViolation(t *testing.T) {
	c := &conductor{plan: plan{Database: database{Address: filepath.Join(t.TempDir(), "missing", "jobs.db")}}, folder: t.TempDir()}
	if err := c.engage(worker); err != nil {
		t.Fatal(err)
	}
	c.running.Wait()
	c.Database = database{Address: filepath.Join(t.TempDir(), "jobs.db")}
	if err := c.engage(supervisor); err != nil {
		t.Fatal(err)
	}
	c.processes[1].signal(os.Kill) // not through kill, so the conductor does not expect it
	c.running.Wait()
	if got := fmt.Sprint(c.record.check()); !strings.Contains(got, "cannot be opened") || !strings.Contains(got, "signal: killed") {
		t.Fatal(got)
	}
}

func TestNoDeadlineExcusesALockError(t *testing.T) {
	var lines strings.Builder
	c := &child{journal: &journal{to: json.NewEncoder(&lines)}}
	c.failed(context.DeadlineExceeded)
	c.failed(errors.Join(queue.ErrBusy, context.DeadlineExceeded))
	if strings.Count(lines.String(), string(failure)) != 1 {
		t.Fatal(lines.String())
	}
}

func TestAJournalMayEndInMidLine(t *testing.T) {
	var events []event
	err := readJournal(strings.NewReader(`{"Event":"started"}`+"\n"+`{"Event":"succ`), func(e entry) { events = append(events, e.Event) })
	if err != nil || !slices.Equal(events, []event{started}) {
		t.Fatal(events, err)
	}
}
