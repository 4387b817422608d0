package queue

// pg-boss (file): manager.js findJobs

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/memory"
	"github.com/liteboss/liteboss/internal/pgcompat/jsonb"
	"github.com/liteboss/liteboss/internal/store"
)

// FindJobsOptions are the options of [Boss.FindJobs]. A job must match every field that is set.
type FindJobsOptions struct {
	ID ID
	// Key is a singleton key.
	Key string
	// Data is a value that the payload must contain, in the sense of Postgres's @> operator.
	Data any
	// Queued leaves out the jobs that are active or finished.
	Queued bool
	// States selects the jobs in any of these states. It is an addition to pg-boss.
	States []State
	// Labels selects the jobs that have all of these labels.
	Labels Labels
	// Limit is the size of a page, at most 100,000. Default 1,000.
	Limit int
	// After is the ID of the last job of the previous page.
	After ID
}

// ListOptions page through a list.
type ListOptions struct {
	// Limit is the size of a page, at most 100,000. Default 1,000.
	Limit int
	// After is the name or ID of the last item of the previous page.
	After string
}

// FindJobs lists a queue's jobs, oldest first, without claiming them. It stops at 1,000 with no error: set Limit, or go on with After.
func (b *Boss) FindJobs(ctx context.Context, name string, options *FindJobsOptions) ([]*Job[json.RawMessage], error) {
	jobs, err := b.findJobs(ctx, name, orDefault(options))
	return column.Mapped(jobs, toRawJob), err
}

// pg-boss: manager.js findJobs
func (b *Boss) findJobs(ctx context.Context, name string, options *FindJobsOptions) ([]*store.Job, error) {
	limit, limitErr := attorney.ListLimit("findJobs", attorney.Int(options.Limit))
	after, afterErr := attorney.AfterID("findJobs", "after", string(options.After))
	states, statesErr := attorney.States(options.States)
	if err := cmp.Or(attorney.QueueName(name), limitErr, afterErr, statesErr, attorney.CheckLabels(options.Labels)); err != nil {
		return nil, err
	}
	_, err := b.queue(ctx, name)
	if err != nil {
		return nil, err
	}
	search := store.JobSearch{SingletonKey: options.Key, Queued: options.Queued, States: states, Labels: options.Labels, Limit: limit}
	if after != "" {
		last, err := b.getJob(ctx, name, after)
		if last == nil {
			return nil, cmp.Or(err, attorney.AfterIsGone("findJobs"))
		}
		search.After = &store.Job{ID: last.ID, CreatedOn: last.CreatedOn}
	}
	var idErr, dataErr error
	if options.ID != "" {
		search.ID, idErr = attorney.UUID(string(options.ID))
	}
	if options.Data != nil {
		search.Data, dataErr = b.dataFilter(options.Data)
	}
	if err := cmp.Or(idErr, attorney.Text(options.Key), dataErr); err != nil {
		return nil, err
	}
	if sink := memory.SinkOf[*Job[json.RawMessage]](ctx); sink != nil {
		return nil, memory.Search(ctx, b.store, name, search, func(job *store.Job) error { return sink(toRawJob(job)) })
	}
	jobs, err := b.store.FindJobs(ctx, name, &search)
	for _, job := range jobs {
		if job.Unreadable != nil {
			return nil, job.Unreadable
		}
	}
	return jobs, err
}

// getJob reads a job once there is room for it, which only a server ever lacks.
//
// addition: MemoryBound
func (b *Boss) getJob(ctx context.Context, name, id string) (*store.Job, error) {
	held, err := memory.ReserveJob(ctx, b.store, name, id)
	if err != nil {
		return nil, err
	}
	defer held.Release()
	return b.store.GetJob(ctx, name, id)
}

// requireJob reads a job, which need not be one that this process can decrypt.
//
// addition: Steps, History
func (b *Boss) requireJob(ctx context.Context, name string, id ID) (*store.Job, error) {
	ref, err := b.jobRef(ctx, name, id)
	if err != nil {
		return nil, err
	}
	job, err := b.getJob(ctx, name, ref.ID)
	if job == nil {
		return nil, cmp.Or(err, errs.JobNotFound(name, ref.ID))
	}
	return job, nil
}

// jobRef checks a job's id, and that its queue exists.
//
// addition: Await, Steps, History
func (b *Boss) jobRef(ctx context.Context, name string, id ID) (store.JobRef, error) {
	canonical, err := attorney.UUID(string(id))
	if err = cmp.Or(attorney.QueueName(name), err); err == nil {
		_, err = b.queue(ctx, name)
	}
	return store.JobRef{Name: name, ID: canonical}, err
}

func (b *Boss) dataFilter(data any) (*jsonb.Filter, error) {
	text, err := b.core.Payloads.Data(data)
	if err != nil {
		return nil, err
	}
	if text == nil {
		text = []byte("null")
	}
	return jsonb.NewFilter(text)
}

// GetJobByID returns a job in any state, or [ErrNotFound].
//
// pg-boss: manager.js getJobById
func (b *Boss) GetJobByID(ctx context.Context, name string, id ID) (*Job[json.RawMessage], error) {
	if _, err := b.queue(ctx, name); err != nil {
		return nil, err
	}
	canonical, err := attorney.UUID(string(id))
	if err != nil {
		return nil, err
	}
	job, err := b.store.GetJob(ctx, name, canonical)
	if job == nil {
		return nil, cmp.Or(err, error(errs.New(ErrNotFound, "", "Job %s does not exist in queue %s", id, name)))
	}
	if job.Unreadable != nil {
		return nil, &core.UnreadableJob{Err: job.Unreadable, Job: toRawJob(job)}
	}
	return toRawJob(job), nil
}

// GetBlockedKeys lists the keys of a [PolicyKeyStrictFIFO] queue that a failed job holds up. Retry or delete that job
// to free its key. It stops at 1,000 with no error: see [ListOptions].
//
// pg-boss: manager.js getBlockedKeys
func (b *Boss) GetBlockedKeys(ctx context.Context, name string, options *ListOptions) ([]string, error) {
	options = orDefault(options)
	limit, err := attorney.ListLimit("getBlockedKeys", attorney.Int(options.Limit))
	if err = cmp.Or(attorney.QueueName(name), err); err != nil {
		return nil, err
	}
	queue, err := b.queue(ctx, name)
	if err != nil {
		return nil, err
	}
	if queue.Policy != store.KeyStrictFIFO {
		return nil, errs.New(ErrInvalid, "", "getBlockedKeys is only available for key_strict_fifo queues")
	}
	if err := attorney.Text(options.After); err != nil {
		return nil, err
	}
	return b.store.GetBlockedKeys(ctx, name, options.After, limit)
}
