package queue

// addition (file): Typed

import (
	"context"
	"database/sql"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/errs"
)

// Typed is a queue whose payloads are of type T.
type Typed[T any] struct {
	boss *Boss
	name string
}

// Of ties a queue's name to its payload type. It does not create the queue.
func Of[T any](boss *Boss, name string) Typed[T] { return Typed[T]{boss, name} }

// WithTx is [Boss.WithTx]. For a pgx.Tx, call [Of] on the Boss of postgres.WithTx.
func (q Typed[T]) WithTx(tx *sql.Tx) Typed[T] { return Typed[T]{q.boss.WithTx(tx), q.name} }

// Send is [Boss.Send].
func (q Typed[T]) Send(ctx context.Context, data T, options *SendOptions) (ID, error) {
	return q.boss.Send(ctx, q.name, data, options)
}

// Insert is [Boss.Insert] for jobs that share their options, which cannot have an ID or SingletonNextSlot. It returns the jobs' ids.
func (q Typed[T]) Insert(ctx context.Context, data []T, options *SendOptions) ([]ID, error) {
	given := options.given()
	if given.ID != "" || given.SingletonNextSlot {
		return nil, errs.New(ErrInvalid, "", "jobs that are inserted together can have neither one ID nor SingletonNextSlot")
	}
	var invalid error
	if len(data) > 0 {
		invalid = given.CheckGroup()
	}
	ids, err := q.boss.insertBatch(ctx, q.name, len(data), invalid, func(i int) (any, attorney.JobOptions) { return data[i], given })
	if len(ids) == 0 {
		return nil, err
	}
	return toIDs(ids), nil
}

// Fetch is [Boss.Fetch]. A job whose payload does not decode as T is failed and left out.
func (q Typed[T]) Fetch(ctx context.Context, options *FetchOptions) ([]*Job[T], error) {
	fetched, err := q.boss.fetch(ctx, q.name, options)
	jobs := make([]*Job[T], 0, len(fetched))
	for _, stored := range fetched {
		job, decodeErr := decodeJob[T](stored)
		if decodeErr == nil {
			jobs = append(jobs, job)
			continue
		}
		claimed, cancel := clock.Linger(ctx, time.Second)
		_, failErr := q.boss.Fail(claimed, q.name, toRawJob(stored), decodeErr)
		q.boss.core.Report(claimed, failErr)
		cancel()
	}
	return jobs, err
}

// FindJobs is [Boss.FindJobs]. A payload that does not decode as T is [ErrInvalid].
func (q Typed[T]) FindJobs(ctx context.Context, options *FindJobsOptions) ([]*Job[T], error) {
	found, err := q.boss.findJobs(ctx, q.name, orDefault(options))
	jobs := make([]*Job[T], len(found))
	for i, stored := range found {
		if jobs[i], err = decodeJob[T](stored); err != nil {
			return nil, err
		}
	}
	return jobs, err
}

// Work is [Boss.Work] with [Handle].
func (q Typed[T]) Work(ctx context.Context, fn func(context.Context, *Job[T]) error, options *WorkOptions) (WorkID, error) {
	return q.boss.Work(ctx, q.name, Handle(fn), options)
}
