//go:build unix

package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/liteboss/liteboss/queue"
)

// record is all that a run leaves to be checked.
type record struct {
	journals    [][]entry
	jobs        map[queue.ID]*storedJob
	scheduledOn time.Time
	onPostgres  bool
	// readable counts the encrypted queue's jobs that are stored in plain text.
	readable int

	releasedKills         int
	kills, stops, freezes int
	took                  time.Duration
	largestLog            int64
}

// storedJob is a job as the database holds it at the end. Times are in microseconds.
type storedJob struct {
	last       attempt
	queue, key string
	state      queue.State
	// origin is the job that this one is the dead letter, the effect or the child of.
	origin            queue.ID
	created, finished int64
	// result is the output. Its Attempt is -1 unless a handler gave it.
	result output
	// progress is an order's.
	progress string
	// runs is the history of a job of the limited queue.
	runs []queue.HistoryEntry
}

func (r *record) readJobs(ctx context.Context, boss *queue.Boss) error {
	r.jobs = map[queue.ID]*storedJob{}
	for _, name := range allQueues() {
		for page, more := (queue.FindJobsOptions{Limit: 10_000}), true; more; {
			jobs, err := queue.Of[payload](boss, name).FindJobs(ctx, &page)
			if err != nil {
				return err
			}
			for _, job := range jobs {
				r.jobs[job.ID], page.After = storedOf(name, job), job.ID
				if name != limited {
					continue
				}
				if r.jobs[job.ID].runs, err = boss.GetHistory(ctx, name, job.ID); err != nil {
					return err
				}
			}
			more = len(jobs) == page.Limit
		}
	}
	return nil
}

func storedOf(name string, job *job) *storedJob {
	result := output{Attempt: -1}
	_ = json.Unmarshal(job.Output, &result) // any other output is the result of no attempt
	return &storedJob{
		last: attemptOf(job), queue: name, key: cmp.Or(job.GroupID, job.SingletonKey), state: job.State,
		origin:  cmp.Or(job.SourceID, job.Data.Parent),
		created: job.CreatedOn.UnixMicro(), finished: job.CompletedOn.UnixMicro(), result: result, progress: string(job.Progress),
	}
}

// entries yields the entries of one kind.
func (r *record) entries(what event) func(func(entry) bool) {
	return func(yield func(entry) bool) {
		for _, journal := range r.journals {
			for _, e := range journal {
				if e.Event == what && !yield(e) {
					return
				}
			}
		}
	}
}

// count returns how many jobs or attempts the entries of one kind name.
func (r *record) count(what event) (total int) {
	for e := range r.entries(what) {
		total += len(e.IDs) + len(e.Attempts)
	}
	return total
}

func (r *record) summary() string {
	took := []time.Duration{0}
	for e := range r.entries(acknowledged) {
		took = append(took, e.Took.Round(time.Millisecond))
	}
	slices.Sort(took)
	stored := map[string]int{}
	for _, job := range r.jobs {
		stored[job.queue]++
	}
	return fmt.Sprintf("in %v: %d kills (%d of the last release), %d freezes, %d stops\n%d jobs acknowledged, %d declined, %d unanswered, %d attempts\n"+
		"stored: %v\nsends took %v at the median, %v at the 99th percentile and %v at most\nlargest write-ahead log %d MiB\n",
		r.took.Round(time.Second), r.kills, r.releasedKills, r.freezes, r.stops,
		r.count(acknowledged), r.count(declined), r.count(unanswered), r.count(started),
		stored, took[len(took)/2], took[len(took)*99/100], took[len(took)-1], r.largestLog>>20)
}
