package queue

// pg-boss (file): manager.js #toUpdatePayload

import (
	"cmp"
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// Match picks among the queued jobs that share a singleton key.
type Match string

// The ways to match.
const (
	MatchNewest Match = "newest"
	MatchOldest Match = "oldest"
	MatchAll    Match = "all"
)

// UpdateOptions name the jobs that [Boss.Update] and [Boss.Upsert] change, and the changes. A zero field changes nothing.
type UpdateOptions struct {
	// Exactly one of ID and SingletonKey must be set.
	ID           ID
	SingletonKey string
	// Match goes with SingletonKey. Default MatchNewest.
	Match Match

	// These are as in [SendOptions].
	Priority      *int
	StartAfter    StartAfter
	Group         Group
	RetryLimit    *int
	RetryDelay    *time.Duration
	RetryBackoff  *bool
	RetryDelayMax *time.Duration
	ExpireIn      time.Duration
	Retention     time.Duration
	DeleteAfter   *time.Duration
	Heartbeat     time.Duration
	DeadLetter    string

	// Labels, unless nil, replace the job's.
	Labels Labels

	// These clear the job's payload or a setting, which nil data or a zero field would leave unchanged.
	ClearData          bool
	ClearRetryDelayMax bool
	ClearHeartbeat     bool
	ClearDeadLetter    bool
}

func (o *UpdateOptions) given() attorney.JobOptions {
	given := attorney.JobOptions{
		ID: string(o.ID), SingletonKey: o.SingletonKey, Match: store.Match(o.Match),
		Priority: attorney.IntAt(o.Priority), StartAfter: o.StartAfter.given, Group: o.Group.given(), Labels: o.Labels,
		Settings: settings(o.RetryLimit, o.RetryDelay, o.RetryBackoff, o.RetryDelayMax, o.ExpireIn, o.Retention, o.DeleteAfter, o.Heartbeat, o.DeadLetter),
	}
	given.Clear(o.ClearRetryDelayMax, o.ClearHeartbeat, o.ClearDeadLetter)
	return given
}

// UpdateResponse tells which jobs were changed.
type UpdateResponse struct {
	Jobs    []ID
	Updated int
}

// UpsertResponse tells which jobs were changed, or which one was stored.
type UpsertResponse struct {
	Jobs     []ID
	Updated  int
	Inserted int
}

// Update changes jobs that are still queued. Nil data keeps their payload.
//
// pg-boss: manager.js update
func (b *Boss) Update(ctx context.Context, name string, data any, options *UpdateOptions) (UpdateResponse, error) {
	options = orDefault(options)
	given := options.given()
	if err := given.CheckUpdate("update", name); err != nil {
		return UpdateResponse{}, err
	}
	queue, err := b.queue(ctx, name)
	if err != nil {
		return UpdateResponse{}, err
	}
	update, _, err := b.jobUpdate(data, options.ClearData, &given)
	if err != nil {
		return UpdateResponse{}, err
	}
	ids, err := b.store.UpdateJobs(ctx, name, &update, queue.Notify)
	return UpdateResponse{Jobs: toIDs(ids), Updated: len(ids)}, err
}

// jobUpdate returns the change to make, and the payload that a new job would have.
func (b *Boss) jobUpdate(data any, clearData bool, given *attorney.JobOptions) (update store.JobUpdate, payload []byte, err error) {
	if !clearData {
		if payload, err = b.core.Payloads.Data(data); err != nil {
			return update, nil, err
		}
	}
	update, err = given.Update(payload)
	if payload == nil && (clearData || data != nil) {
		update.Data = []byte("null")
	}
	return update, payload, err
}

// Upsert is Update, except that it sends a new job if none is queued.
//
// pg-boss: manager.js upsert, #upsert
func (b *Boss) Upsert(ctx context.Context, name string, data any, options *UpdateOptions) (response UpsertResponse, err error) {
	options = orDefault(options)
	given := options.given()
	if err := given.CheckUpdate("upsert", name); err != nil {
		return UpsertResponse{}, err
	}
	ctx, operation := b.core.Telemetry.Send(ctx, "upsert", name)
	defer func() { operation.Sent(response.Inserted, string(cmp.Or(response.Jobs...)), err) }()

	queue, err := b.queue(ctx, name)
	if err != nil {
		return UpsertResponse{}, err
	}
	if err := given.CheckKey(queue.Policy); err != nil {
		return UpsertResponse{}, err
	}
	update, payload, err := b.jobUpdate(data, options.ClearData, &given)
	if err != nil {
		return UpsertResponse{}, err
	}
	job, err := given.NewJob(payload)
	if err != nil {
		return UpsertResponse{}, err
	}
	job.UpsertByKey = update.ID == ""
	return b.upsert(ctx, queue, &update, []store.NewJob{job})
}

// pg-boss: manager.js #upsert, ensureTransaction
func (b *Boss) upsert(ctx context.Context, queue *store.Queue, update *store.JobUpdate, job []store.NewJob) (UpsertResponse, error) {
	b.core.Telemetry.Stamp(ctx, job)
	var updated, inserted []string
	err := b.store.Atomic(ctx, func(ctx context.Context, s store.Store) (err error) {
		inserted = nil
		if updated, err = s.UpdateJobs(ctx, queue.Name, update, queue.Notify); err != nil || len(updated) > 0 {
			return err
		}
		if inserted, err = s.InsertJobs(ctx, queue.Name, job, queue.Notify); err != nil || len(inserted) > 0 {
			return err
		}
		// Another transaction may have stored the job since we looked.
		updated, err = s.UpdateJobs(ctx, queue.Name, update, queue.Notify)
		return err
	})
	if errs.Code(err) == errs.CodeForeignKey && update.DeadLetter != nil {
		err = store.MissingDeadLetter(*update.DeadLetter)
	}
	if b.forgetIfGone(queue.Name, err); err != nil {
		return UpsertResponse{}, err
	}
	b.core.Spies.Created(queue.Name, job, inserted, b.joined)
	return UpsertResponse{Jobs: toIDs(append(updated, inserted...)), Updated: len(updated), Inserted: len(inserted)}, nil
}
