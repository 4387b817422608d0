package parity

import (
	"fmt"
	"math"
	"time"
)

// setsStart lists the methods that move a waiting job's start without failing the job.
var setsStart = map[string]bool{"update": true, "upsert": true, "retry": true}

// pinBackoffs handles the random delay of each job that failed with backoff during a step. A start
// within pg-boss's range is moved to the range's end, in the database, so that the rest of the
// scenario is exact on both sides. A start outside the range stays, and fails the comparison.
func (p *Player) pinBackoffs(method string, began time.Time, outcome *Outcome) error {
	if setsStart[method] {
		return nil
	}
	for _, job := range outcome.Rows["job"] {
		start, _ := timeOf(job, "start_after")
		before := p.tables["job"][fmt.Sprint(job["name"], " ", p.labels.byID[fmt.Sprint(job["id"])])]
		failed := job["state"] == "retry" || job["state"] == "failed"
		if job["retry_backoff"] != true || !failed || before["start_after"] == sinceStart(start) {
			continue
		}
		// The job failed at some time in the step, and not before it was last started.
		earliest := began
		if started, ok := timeOf(job, "started_on"); ok && started.After(began) {
			earliest = started
		}
		least, most := backoffRange(job)
		latest := p.now.Add(most)
		if least == most || start.Before(earliest.Add(least)) || start.After(latest) {
			continue
		}
		pinned, err := p.side.Do(Call{Method: "db.postpone", Args: []any{job["name"], job["id"], latest.Format(instantLayout)}})
		if err != nil {
			return err
		}
		outcome.Rows = pinned.Rows
		outcome.Events = append(outcome.Events, pinned.Events...)
	}
	return nil
}

// backoffRange bounds the delay of a job's next try. The recordings hold pg-boss to it too.
// pg-boss: plans.js failJobsBody
func backoffRange(job Row) (least, most time.Duration) {
	delay, _ := job["retry_delay"].(float64)
	count, _ := job["retry_count"].(float64)
	limit, capped := job["retry_delay_max"].(float64)
	if !capped {
		limit = math.Inf(1)
	}
	seconds := max(delay, 1) * math.Exp2(min(16, count+1))
	return time.Duration(min(seconds/2, limit)) * time.Second, time.Duration(min(seconds, limit)) * time.Second
}
