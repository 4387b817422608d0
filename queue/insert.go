package queue

import (
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// JobInsert is one job of [Boss.Insert]. Beside Data, its fields are those of [SendOptions].
type JobInsert struct {
	Data any

	ID            ID
	Priority      int
	StartAfter    StartAfter
	SingletonKey  string
	SingletonSlot time.Duration
	Group         Group
	Labels        Labels
	RetryLimit    *int
	RetryDelay    *time.Duration
	RetryBackoff  *bool
	RetryDelayMax *time.Duration
	ExpireIn      time.Duration
	Retention     time.Duration
	DeleteAfter   *time.Duration
	Heartbeat     time.Duration
	DeadLetter    string
}

func (j *JobInsert) given() attorney.JobOptions {
	return (&SendOptions{
		ID: j.ID, Priority: j.Priority, StartAfter: j.StartAfter,
		SingletonKey: j.SingletonKey, SingletonSlot: j.SingletonSlot, Group: j.Group, Labels: j.Labels,
		RetryLimit: j.RetryLimit, RetryDelay: j.RetryDelay, RetryBackoff: j.RetryBackoff, RetryDelayMax: j.RetryDelayMax,
		ExpireIn: j.ExpireIn, Retention: j.Retention, DeleteAfter: j.DeleteAfter, Heartbeat: j.Heartbeat, DeadLetter: j.DeadLetter,
	}).given()
}

// InsertOptions are the options of [Boss.Insert].
type InsertOptions struct {
	// ReturnID has Insert return the ids of the jobs that it stored, ordered by singleton key. Default none.
	ReturnID bool
}

// Insert stores many jobs in one transaction. It skips those that Send would refuse with "", and on an error stores
// none. As in pg-boss, it does not check the range of the jobs' settings.
//
// pg-boss: manager.js insert, #insert
func (b *Boss) Insert(ctx context.Context, name string, jobs []JobInsert, options *InsertOptions) (_ []ID, err error) {
	ctx, operation := b.core.Telemetry.Send(ctx, "insert", name)
	count := len(jobs) // The deferred call must not keep the jobs in memory beside their stored form.
	defer func() { operation.Sent(count, "", err) }()

	if err := checkBatch(jobs); err != nil {
		return nil, err
	}
	queue, err := b.queue(ctx, name)
	if err != nil {
		return nil, err
	}
	batch := make([]store.NewJob, len(jobs))
	for i := range jobs {
		given := jobs[i].given()
		if err := given.CheckKey(queue.Policy); err != nil {
			return nil, err
		}
		if batch[i], err = b.newJob(jobs[i].Data, &given); err != nil {
			return nil, err
		}
	}
	ids, err := b.insert(ctx, queue, batch)
	if len(ids) == 0 || !orDefault(options).ReturnID {
		return nil, err
	}
	return toIDs(ids), nil
}

func checkBatch(jobs []JobInsert) error {
	seen := map[ID]bool{}
	for i := range jobs {
		if id := jobs[i].ID; seen[id] {
			return errs.New(ErrInvalid, "", "duplicate job id in insert batch: %s", id)
		} else if id != "" {
			seen[id] = true
		}
		if err := (&attorney.JobOptions{Group: jobs[i].Group.given()}).CheckGroup(); err != nil {
			return err
		}
	}
	return nil
}
