package queue_test

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"

	"github.com/liteboss/liteboss/queue"
)

func TestEachOfManyConcurrentFailuresGetsItsOwnOutcome(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		const count = 24
		r.create("dead", queue.QueueOptions{})
		r.recreate(queue.QueueOptions{DeadLetter: "dead"})
		jobs := make([]queue.JobInsert, count)
		for i := range jobs {
			jobs[i] = queue.JobInsert{Data: strings.Repeat("x", 100*i), Priority: -i, RetryLimit: new(i / 4 % 2)}
		}
		must(r.Insert(r.ctx, "q", jobs, nil))(t)
		fetched := must(r.Fetch(r.ctx, "q", &queue.FetchOptions{BatchSize: count}))(t)
		affected := together(t, 2*count, func(i int) (int, error) {
			response, err := r.Fail(r.ctx, "q", fetched[i%count], strconv.Itoa(i%count/2))
			return response.Affected, err
		})
		letters := map[queue.ID]json.RawMessage{}
		for _, letter := range r.jobs("dead") {
			letters[letter.SourceID] = letter.Data
		}
		for i, job := range fetched {
			state, letter := queue.StateFailed, job.Data
			if i/4%2 == 1 {
				state, letter = queue.StateRetry, nil
			}
			equal(t, "calls that failed it", affected[i]+affected[count+i], 1)
			equal(t, "state", r.job(job.ID).State, state)
			equal(t, "output", r.failure(job.ID).Value, strconv.Itoa(i/2))
			equal(t, "dead letter", letters[job.ID], letter)
		}
	})
}
