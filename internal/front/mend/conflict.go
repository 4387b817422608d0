package mend

import (
	"context"
	"fmt"
	"time"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

// RefusedLetters is in the output of each dead letter that a redrive has refused.
const RefusedLetters = `"reason":"redrive_conflict"`

// Conflict is why a job could not be retried or resumed.
type Conflict struct {
	Job store.JobRef
	// Rule is a sentence that states the limit, such as a policy, which refused the job.
	Rule string
	// Other is the job in the way, or "" if that has left since.
	Other      string
	OtherState store.State
}

func (c Conflict) String() string {
	if c.Other == "" {
		return c.Rule
	}
	return fmt.Sprintf("%s Job %s (%s) is in the way of job %s: wait for it, or cancel it.", c.Rule, c.Other, c.OtherState, c.Job.ID)
}

// FindConflict looks for what keeps a job from a state.
func FindConflict(ctx context.Context, boss *queue.Boss, ref store.JobRef, to store.State) (c Conflict, _ error) {
	c.Job = ref
	err := inspect.VisitJob(ctx, boss, ref.Name, ref.ID, func(job inspect.Job) {
		key := "with no singleton key"
		if job.SingletonKey != "" {
			key = fmt.Sprintf("of the key %q", display.Cut(job.SingletonKey, 100))
		}
		room := map[queue.Policy]string{
			queue.PolicyShort: "one waiting job", queue.PolicyStately: "one job in each state", queue.PolicyExclusive: "one unfinished job",
		}[job.Policy]
		switch {
		case room != "":
			c.Rule = fmt.Sprintf("The %s policy of queue %s has room for %s %s.", job.Policy, ref.Name, room, key)
		case !job.SingletonOn.IsZero():
			c.Rule = fmt.Sprintf("Queue %s has room for one job %s in each time slot.", ref.Name, key)
		default:
			c.Rule = fmt.Sprintf("Queue %s has room for one upserted job %s.", ref.Name, key)
		}
	})
	if err == nil {
		c.Other, c.OtherState, err = core.StoreOf(boss).GetJobInTheWay(ctx, ref, to)
	}
	if inspect.IsGone(err) {
		return c, nil
	}
	return c, err
}

// LetterOf returns the dead letter that a failed job has made, or nil if that is gone. It was created as the job failed.
func LetterOf(ctx context.Context, boss *queue.Boss, job inspect.Job) (*store.BrowsedJob, error) {
	filter := &store.JobFilter{SourceName: job.Name, Since: job.CompletedOn.Add(-time.Second)}
	for from := (&store.Position{CreatedOn: job.CompletedOn.Add(time.Second)}); from != nil; {
		stretch, err := core.StoreOf(boss).BrowseJobs(ctx, job.DeadLetter, filter, *from, 4*batchSize)
		for _, letter := range stretch.Jobs {
			if letter.SourceID == string(job.ID) {
				return &letter, nil
			}
		}
		if from = stretch.End; err != nil {
			return nil, err
		}
	}
	return nil, nil
}
