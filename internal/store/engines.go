package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"

	"github.com/liteboss/liteboss/internal/column"
)

// This file holds the steps that every engine takes alike around its generated queries.

// Returning has an engine's run function run an operation with a result, which counts only if the run succeeds.
func Returning[T, Tx any, Op ~func(context.Context, Tx) error](
	ctx context.Context, run func(context.Context, Op) error, op func(context.Context, Tx) (T, error),
) (result T, err error) {
	err = run(ctx, func(ctx context.Context, tx Tx) (err error) {
		result, err = op(ctx, tx)
		return err
	})
	if err != nil {
		var zero T
		return zero, err
	}
	return result, nil
}

// BatchEdge takes the last id of a full batch, if there was one, and returns the next cursor and the batch's bound.
func BatchEdge(last string, err error) (cursor, edge string, _ error) {
	_, err = column.Found(err)
	return last, cmp.Or(last, MaxID), err
}

// FindReferrer asks for a queue that names a dead letter queue and, failing that, for one with a job that does.
func FindReferrer(ctx context.Context, name string, byQueue, byJob func(context.Context, string) (string, error)) (*Referrer, error) {
	referrer, err := byQueue(ctx, name)
	noQueue := errors.Is(err, sql.ErrNoRows)
	if noQueue {
		referrer, err = byJob(ctx, name)
	}
	if ok, err := column.Found(err); !ok {
		return nil, err
	}
	return &Referrer{Name: referrer, ByJob: noQueue}, nil
}

// GaugesOf reads the six counts of a queue or of a snapshot.
func GaugesOf(deferred, queued, ready, active, failed, total int64) Gauges {
	return Gauges{
		Deferred: int(deferred), Queued: int(queued), Ready: int(ready), Active: int(active), Failed: int(failed), Total: int(total),
	}
}
