package queue

// pg-boss (file): manager.js #insert

import (
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// JobInsert is one job of [Boss.Insert]. Apart from Data, its fields are those of [SendOptions].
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

func (o *JobInsert) given() attorney.JobOptions {
	return attorney.JobOptions{
		ID: string(o.ID), Priority: attorney.Int(o.Priority), StartAfter: o.StartAfter.given,
		SingletonKey: o.SingletonKey, SingletonSlot: attorney.Seconds(o.SingletonSlot), Group: o.Group.given(), Labels: o.Labels,
		Settings: settings(o.RetryLimit, o.RetryDelay, o.RetryBackoff, o.RetryDelayMax, o.ExpireIn, o.Retention, o.DeleteAfter, o.Heartbeat, o.DeadLetter),
	}
}

// InsertOptions are the options of [Boss.Insert].
type InsertOptions struct {
	// ReturnID makes Insert return the ids of the jobs that it stored, ordered by singleton key. Otherwise it returns nil.
	ReturnID bool
}

// Insert stores many jobs in one transaction. It skips those for which Send would return "". On an error it stores
// none. As in pg-boss, it does not check the range of the jobs' settings.
//
// pg-boss: manager.js insert, #insert
func (b *Boss) Insert(ctx context.Context, name string, jobs []JobInsert, options *InsertOptions) ([]ID, error) {
	ids, err := b.insertBatch(ctx, name, len(jobs), checkBatch(jobs), func(i int) (any, attorney.JobOptions) {
		return jobs[i].Data, jobs[i].given()
	})
	if len(ids) == 0 || !orDefault(options).ReturnID {
		return nil, err
	}
	return toIDs(ids), nil
}

// insertBatch stores count jobs, unless the batch has been found invalid, which it then reports as any other failure.
func (b *Boss) insertBatch(
	ctx context.Context, name string, count int, invalid error, job func(i int) (data any, _ attorney.JobOptions),
) (_ []string, err error) {
	ctx, operation := b.core.Telemetry.Send(ctx, "insert", name)
	defer func() { operation.Sent(count, "", err) }()

	if invalid != nil {
		return nil, invalid
	}
	queue, batch, err := b.newBatch(ctx, name, count, job)
	if err != nil {
		return nil, err
	}
	return b.insert(ctx, queue, batch)
}

// newBatch checks and encodes count jobs for a queue.
func (b *Boss) newBatch(
	ctx context.Context, name string, count int, job func(i int) (data any, _ attorney.JobOptions),
) (*store.Queue, []store.NewJob, error) {
	queue, err := b.queue(ctx, name)
	if err != nil {
		return nil, nil, err
	}
	batch := make([]store.NewJob, count)
	for i := range batch {
		data, given := job(i)
		if err := given.CheckKey(queue.Policy); err != nil {
			return nil, nil, err
		}
		if batch[i], err = b.newJob(data, &given); err != nil {
			return nil, nil, err
		}
	}
	return queue, batch, nil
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
