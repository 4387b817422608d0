package queue

// pg-boss (file): manager.js #toJobPayload, #createJob

import (
	"context"
	"errors"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/pgcompat/starttime"
	"github.com/liteboss/liteboss/internal/store"
)

// Group puts a job in a group, whose concurrency workers can limit.
type Group struct {
	ID string
	// Tier picks the limit among [GroupConcurrency].Tiers. It is optional.
	Tier string
}

// SendOptions are the options of [Boss.Send].
type SendOptions struct {
	// ID is the job's id, a UUID. A job whose id is taken is refused. Default a new UUIDv7.
	ID ID
	// Priority orders a queue's jobs, highest first. Default 0.
	Priority int
	// StartAfter defers the job. Default now.
	StartAfter StartAfter
	// SingletonKey scopes the queue's policy and SingletonSlot to the jobs with this key, instead of the whole queue.
	// By itself it removes no duplicates: that takes a policy, such as [PolicyExclusive], or a SingletonSlot.
	SingletonKey string
	// SingletonSlot throttles: time is cut into slots this long, and each takes one job.
	SingletonSlot time.Duration
	// SingletonNextSlot debounces: if the current slot is taken, the job is deferred to the next, if that is free.
	SingletonNextSlot bool
	Group             Group
	// Labels let workers and searches select the job. They are an addition to pg-boss.
	Labels Labels

	// The rest default to the queue's settings. See [QueueOptions].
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

func (o *SendOptions) given() attorney.JobOptions {
	if o == nil {
		return attorney.JobOptions{}
	}
	return attorney.JobOptions{
		ID:                string(o.ID),
		Priority:          attorney.Int(o.Priority),
		StartAfter:        o.StartAfter.given,
		SingletonKey:      o.SingletonKey,
		SingletonSlot:     attorney.Seconds(o.SingletonSlot),
		SingletonNextSlot: o.SingletonNextSlot,
		Group:             o.Group.given(),
		Labels:            o.Labels,
		Settings:          settings(o.RetryLimit, o.RetryDelay, o.RetryBackoff, o.RetryDelayMax, o.ExpireIn, o.Retention, o.DeleteAfter, o.Heartbeat, o.DeadLetter),
	}
}

// settings converts the options that jobs and queues share. The public structs each spell them out, so that a literal can
// name them. They are parameters here so that no struct's converter compiles until it passes a new one.
func settings(
	retryLimit *int, retryDelay *time.Duration, retryBackoff *bool, retryDelayMax *time.Duration,
	expireIn, retention time.Duration, deleteAfter *time.Duration, heartbeat time.Duration, deadLetter string,
) attorney.Settings {
	return attorney.Settings{
		RetryLimit:    attorney.IntAt(retryLimit),
		RetryDelay:    attorney.SecondsAt(retryDelay),
		RetryBackoff:  attorney.BoolAt(retryBackoff),
		RetryDelayMax: attorney.SecondsAt(retryDelayMax),
		ExpireIn:      attorney.Seconds(expireIn),
		Retention:     attorney.Seconds(retention),
		DeleteAfter:   attorney.SecondsAt(deleteAfter),
		Heartbeat:     attorney.Seconds(heartbeat),
		DeadLetter:    deadLetter,
	}
}

func (g Group) given() *attorney.Group {
	switch {
	case g == Group{}:
		return nil
	case g.Tier == "":
		return &attorney.Group{ID: g.ID}
	}
	return &attorney.Group{ID: g.ID, Tier: new(g.Tier)}
}

// Send stores a job, with data encoded as JSON, and returns its id once that is committed. It returns "" and no error
// if the queue's policy, a throttling slot or a job with the same id refuses it.
//
// pg-boss: manager.js send
func (b *Boss) Send(ctx context.Context, name string, data any, options *SendOptions) (ID, error) {
	return b.send(ctx, name, data, options.given())
}

// SendAfter is Send with a start time.
//
// pg-boss: manager.js sendAfter
func (b *Boss) SendAfter(ctx context.Context, name string, data any, after StartAfter, options *SendOptions) (ID, error) {
	given := options.given()
	given.StartAfter = after.given
	return b.send(ctx, name, data, given)
}

// SendThrottled sends at most one job in each slot of time, for each key. The key may be empty.
//
// pg-boss: manager.js sendThrottled
func (b *Boss) SendThrottled(ctx context.Context, name string, data any, slot time.Duration, key string, options *SendOptions) (ID, error) {
	given := options.given()
	given.SingletonSlot, given.SingletonKey, given.SingletonNextSlot = attorney.SecondsAt(&slot), key, false
	return b.send(ctx, name, data, given)
}

// SendDebounced is SendThrottled, except that a job that its slot refuses is deferred to the next, if that is free.
//
// pg-boss: manager.js sendDebounced
func (b *Boss) SendDebounced(ctx context.Context, name string, data any, slot time.Duration, key string, options *SendOptions) (ID, error) {
	given := options.given()
	given.SingletonSlot, given.SingletonKey, given.SingletonNextSlot = attorney.SecondsAt(&slot), key, true
	return b.send(ctx, name, data, given)
}

// pg-boss: manager.js #createJob, createJob
func (b *Boss) send(ctx context.Context, name string, data any, options attorney.JobOptions) (id ID, err error) {
	if err := options.CheckSend(name); err != nil {
		return "", err
	}
	ctx, operation := b.core.Telemetry.Send(ctx, "send", name)
	defer func() { operation.Sent(1, string(id), err) }()

	queue, err := b.queue(ctx, name)
	if err != nil {
		return "", err
	}
	if err := options.CheckKey(queue.Policy); err != nil {
		return "", err
	}
	job, err := b.newJob(data, &options)
	if err != nil {
		return "", err
	}
	ids, err := b.insert(ctx, queue, []store.NewJob{job})
	if err == nil && len(ids) == 0 && options.SingletonNextSlot {
		job.Start, job.SingletonOffset = starttime.In(untilNextSlot(b.core.DatabaseNow(), job.SingletonSlot)), job.SingletonSlot
		ids, err = b.insert(ctx, queue, []store.NewJob{job})
	}
	if len(ids) == 0 {
		return "", err
	}
	return ID(ids[0]), nil
}

func (b *Boss) newJob(data any, options *attorney.JobOptions) (store.NewJob, error) {
	payload, err := b.core.Payloads.Data(data)
	if err != nil {
		return store.NewJob{}, err
	}
	return options.NewJob(payload)
}

func (b *Boss) insert(ctx context.Context, queue *store.Queue, jobs []store.NewJob) ([]string, error) {
	b.core.Telemetry.Stamp(ctx, jobs)
	ids, err := b.store.InsertJobs(ctx, queue.Name, jobs, queue.Notify)
	b.forgetIfGone(queue.Name, err)
	b.core.Spies.Created(queue.Name, jobs, ids, b.joined)
	return ids, err
}

// forgetIfGone drops from the cache a queue that another process may have deleted.
//
// pg-boss: manager.js #throwQueueNotFound
func (b *Boss) forgetIfGone(name string, err error) {
	if errors.Is(err, ErrQueueNotFound) {
		b.core.Queues.Evict(name)
	}
}

// untilNextSlot returns the delay of a debounced job: to the end of the slot, and a second more.
//
// pg-boss: manager.js getDebounceStartAfter
func untilNextSlot(now time.Time, slotSeconds int64) time.Duration {
	if slotSeconds <= 1 {
		return time.Second
	}
	return time.Duration(slotSeconds-now.Unix()%slotSeconds+1) * time.Second
}
