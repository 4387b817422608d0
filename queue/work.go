package queue

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/run/worker"
)

// WorkID names the workers of one call of [Boss.Work], or one of them.
type WorkID string

// WorkOptions are the options of [Boss.Work].
type WorkOptions struct {
	// LocalConcurrency is the number of workers, each with one handler call at a time. Default 1.
	LocalConcurrency int
	// BatchSize is the most jobs in one handler call. Above 1 it needs a batch handler. Default 1.
	BatchSize int
	// Continuous makes a worker fetch again as soon as it has handled a job, and wake when any process sends one or a
	// deferred one falls due. Without it a worker fetches once per PollingInterval, as pg-boss's does, however many
	// jobs wait. [Config].Eager sets it.
	Continuous bool
	// Middleware wraps the handler, outermost first.
	Middleware []Middleware

	// PollingInterval is the time from one fetch to the next, at least 500 milliseconds. Default 2 seconds.
	PollingInterval time.Duration
	// NotifyPollingInterval replaces it while notifications wake the worker; see [QueueOptions].Notify.
	// Default 30 seconds, or PollingInterval if that is longer.
	NotifyPollingInterval time.Duration
	// BurstWhenReadyExceeds skips the wait after a full batch while the queue's last ready count is above it. Default off.
	BurstWhenReadyExceeds int
	// BurstWhenBatchFull skips the wait after any full batch, if BatchSize is above 1.
	BurstWhenBatchFull bool

	// MinPriority and MaxPriority bound the jobs' priority. Default no bound.
	MinPriority *int
	MaxPriority *int
	// GroupConcurrency limits each group over all processes, and LocalGroupConcurrency within this one. Set one at most.
	GroupConcurrency      GroupConcurrency
	LocalGroupConcurrency GroupConcurrency
	// Labels selects the jobs that have all of these labels. Default any job.
	Labels Labels

	// HeartbeatRefresh is the time between heartbeats. Default half the jobs' Heartbeat.
	HeartbeatRefresh time.Duration
	// TransactionTimeout is how long a [HandleTx] transaction may stay open, with 0 for no limit. The jobs' expiration
	// ends it in any case. It must be set if that expiration is above 24 hours. Default the expiration.
	TransactionTimeout *time.Duration

	// IgnoreStartAfter has no effect on a worker, as in pg-boss, and only shows in its reported options. To take a job
	// early, use [Boss.Fetch].
	IgnoreStartAfter bool
}

// pg-boss: manager.js work
func (o *WorkOptions) given(handler Handler) attorney.WorkOptions {
	return attorney.WorkOptions{
		FetchOptions: (&FetchOptions{
			BatchSize: o.BatchSize, MinPriority: o.MinPriority, MaxPriority: o.MaxPriority, GroupConcurrency: o.GroupConcurrency,
			IgnoreStartAfter: o.IgnoreStartAfter, Labels: maps.Clone(o.Labels),
		}).given(),
		LocalConcurrency:      attorney.Int(o.LocalConcurrency),
		Continuous:            o.Continuous,
		PollingInterval:       attorney.Seconds(o.PollingInterval),
		NotifyPollingInterval: attorney.Seconds(o.NotifyPollingInterval),
		BurstWhenReadyExceeds: attorney.Int(o.BurstWhenReadyExceeds),
		BurstWhenBatchFull:    attorney.Bool(o.BurstWhenBatchFull),
		LocalGroupConcurrency: o.LocalGroupConcurrency.given(),
		HeartbeatRefresh:      attorney.Seconds(o.HeartbeatRefresh),
		TransactionTimeout:    attorney.SecondsAt(o.TransactionTimeout),
		PerJobResults:         attorney.Bool(handler.perJob),
		Transactional:         attorney.Bool(handler.transactional),
	}
}

// Work starts workers that run handler on a queue's jobs, until OffWork or Stop. ctx bounds only this call, but
// handlers see its values. The queue need not exist yet: until it does, each fetch reports an error to [Events].Error.
func (b *Boss) Work(ctx context.Context, name string, handler Handler, options *WorkOptions) (WorkID, error) {
	// pg-boss: manager.js work
	handler, err := handler.only(name)
	if err != nil {
		return "", err
	}
	return b.work(ctx, name, false, handler, orDefault(options))
}

// pg-boss: manager.js work
func (b *Boss) work(ctx context.Context, name string, namespace bool, handler Handler, options *WorkOptions) (WorkID, error) {
	options = new(*options)
	options.Continuous = options.Continuous || b.core.Config.Eager.Value
	given := options.given(handler)
	if name != "" && handler.run == nil {
		return "", errs.Assert("expected callback to be a function")
	}
	kinds, kindsErr := handler.kinds(options.BatchSize)
	if err := cmp.Or(given.Check(name), kindsErr, checkMiddleware("WorkOptions", options.Middleware), ctx.Err()); err != nil {
		return "", err
	}
	if handler.oneJob && options.BatchSize > 1 {
		return "", errs.New(ErrInvalid, "", "batchSize is %d, but the handler takes one job: use HandleBatch or HandleEach", options.BatchSize)
	}
	if handler.transactional && !namespace {
		if queue, err := core.ReadQueue(ctx, b.store, name); err == nil {
			if err := given.CheckExpiry(queue.ExpireIn); err != nil {
				return "", err
			}
		}
	}
	run := func(ctx context.Context, call *worker.Call) error { return handler.run(ctx, call, b.core.Payloads) }
	id, err := b.workers.Work(ctx, worker.Spec{
		Name: name, Namespace: namespace, Options: given, Kinds: kinds, Source: *options, Steps: b.steps,
		Handler: withMiddleware(slices.Concat(b.middleware, options.Middleware), run),
	})
	return WorkID(id), err
}

// OffWorkOptions are the options of [Boss.OffWork].
type OffWorkOptions struct {
	// ID selects the workers of one call of Work. Default all of the queue's.
	ID WorkID
	// NoWait returns without waiting for their running handlers.
	NoWait bool
}

// OffWork stops a queue's workers in this process. Running handlers finish undisturbed; ctx bounds the wait for them.
// It is safe to call from a handler: it then waits neither for that handler nor for one that is waiting for it. Called
// from a [HandleTx] handler, it does not wait at all.
func (b *Boss) OffWork(ctx context.Context, name string, options *OffWorkOptions) error {
	// pg-boss: manager.js offWork
	if err := attorney.Required(name, "queue name is required"); err != nil {
		return err
	}
	options = orDefault(options)
	return b.workers.OffWork(ctx, name, string(options.ID), !options.NoWait)
}

// NotifyWorker makes a worker fetch now. The id that Work returned wakes only the first of its workers.
//
// pg-boss: manager.js notifyWorker
func (b *Boss) NotifyWorker(id WorkID) { b.workers.NotifyWorker(string(id)) }

// WorkerState is whether a worker still fetches.
type WorkerState string

// The states of a worker.
const (
	WorkerActive   WorkerState = "active"
	WorkerStopping WorkerState = "stopping"
)

// WIPData is what one worker is doing. Each time is zero until its event has happened.
type WIPData struct {
	// ID is the worker's own, and WorkID the one that Work returned. They are the same for its first worker.
	ID     WorkID
	WorkID WorkID
	// Name is the worker's queue.
	Name    string
	Options WorkOptions
	State   WorkerState
	// Count is the number of jobs in its handler.
	Count     int
	CreatedOn time.Time
	// As in pg-boss, these describe the last fetch, even if it found no job.
	LastFetchedOn    time.Time
	LastJobStartedOn time.Time
	LastJobEndedOn   time.Time
	LastJobDuration  *time.Duration
	// LastError is the last error that the worker reported to [Events].Error.
	LastError   error
	LastErrorOn time.Time
}

// GetWIPData returns what each of this process's workers is doing.
func (b *Boss) GetWIPData() []WIPData { return column.Mapped(b.workers.Statuses(), toWIPData) } // pg-boss: manager.js getWipData

// pg-boss: worker.js toWipData
func toWIPData(s worker.Status) WIPData {
	data := WIPData{
		ID: WorkID(s.ID), WorkID: WorkID(s.WorkID), Name: s.Spec.Name, Options: s.Spec.Source.(WorkOptions),
		State: WorkerActive, Count: s.Count, CreatedOn: s.CreatedOn,
		LastFetchedOn: s.LastFetchedOn, LastJobStartedOn: s.LastJobStartedOn, LastJobEndedOn: s.LastJobEndedOn,
		LastJobDuration: s.LastJobDuration, LastError: s.LastError, LastErrorOn: s.LastErrorOn,
	}
	if s.Stopping {
		data.State = WorkerStopping
	}
	return data
}
