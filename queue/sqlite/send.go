package sqlite

import (
	"cmp"
	"context"
	"database/sql"
	"math"
	"slices"
	"strings"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/fault"
	"github.com/liteboss/liteboss/internal/litedb"
	"github.com/liteboss/liteboss/internal/starttime"
	"github.com/liteboss/liteboss/internal/store"
)

// maxInlinePayload is the size above which a payload is cheaper beside its job than rewritten with it.
const maxInlinePayload = 1024

// inline returns a payload that belongs in the job's own row, or nil.
func inline(data []byte) *string {
	if len(data) > maxInlinePayload {
		return nil
	}
	return textOf(data)
}

func (t tables) InsertJobs(ctx context.Context, name string, jobs []store.NewJob, notify bool) ([]string, error) {
	if !slices.IsSortedFunc(jobs, bySingletonKey) {
		slices.SortStableFunc(jobs, bySingletonKey)
	}
	return writeJobs(ctx, t, name, func(ctx context.Context, tx *litedb.Tx) ([]string, error) {
		ids := make([]string, 0, len(jobs))
		anyDue := false
		for i := range jobs {
			start, err := resolve(jobs[i].Start, tx.Now)
			if err != nil {
				return nil, err
			}
			inserted, err := insertJob(ctx, tx, name, &jobs[i], start)
			if err != nil {
				return nil, err
			}
			if inserted {
				ids = append(ids, jobs[i].ID)
				anyDue = anyDue || start <= tx.Now
			}
		}
		if len(ids) == 0 && len(jobs) > 0 {
			return nil, requireQueue(ctx, tx, &name, func() error { return fault.QueueNotFound(name) })
		}
		if notify && anyDue {
			return ids, tx.Notify(ctx, name)
		}
		return ids, nil
	})
}

// bySingletonKey is the order in which pg-boss inserts a batch: by key, and jobs with none last.
func bySingletonKey(a, b store.NewJob) int {
	if a.SingletonKey == "" || b.SingletonKey == "" {
		return cmp.Compare(len(b.SingletonKey), len(a.SingletonKey))
	}
	return strings.Compare(a.SingletonKey, b.SingletonKey)
}

func resolve(start starttime.Start, now int64) (int64, error) {
	if start == (starttime.Start{}) {
		return now, nil
	}
	at, err := start.Resolve(instant(now))
	return at.UnixMicro(), err
}

func insertJob(ctx context.Context, tx *litedb.Tx, name string, job *store.NewJob, start int64) (bool, error) {
	seq, err := insertedSeq(tx.InsertJob(ctx, sqlitegen.InsertJobParams{
		Name: name, ID: job.ID, Data: inline(job.Data), Priority: job.Priority, StartAfter: start, Now: tx.Now,
		SingletonKey: orNull(job.SingletonKey), SingletonOn: singletonOn(job, tx.Now), UpsertByKey: job.UpsertByKey,
		GroupID: orNull(job.GroupID), GroupTier: orNull(job.GroupTier),
		ExpireSeconds: job.ExpireIn, DeletionSeconds: job.DeleteAfter, RetentionSeconds: job.Retention,
		RetryLimit: job.RetryLimit, RetryDelay: job.RetryDelay, RetryBackoff: job.RetryBackoff, RetryDelayMax: job.RetryDelayMax,
		DeadLetter: job.DeadLetter, HeartbeatSeconds: job.Heartbeat,
		PendingDependencies: job.PendingDependencies, Blocking: job.Blocking, TraceContext: textOf(job.TraceContext),
	}))
	if seq == 0 {
		return false, err
	}
	if len(job.Data) > maxInlinePayload {
		if err := tx.SetPayload(ctx, seq, string(job.Data)); err != nil {
			return false, err
		}
	}
	return true, requireQueue(ctx, tx, job.DeadLetter, func() error { return store.MissingDeadLetter(*job.DeadLetter) })
}

// insertedSeq returns the seq of the job that an INSERT stored, or 0 if it stored none.
func insertedSeq(result sql.Result, err error) (int64, error) {
	if err != nil {
		return 0, err
	}
	if inserted, err := result.RowsAffected(); inserted == 0 {
		return 0, err
	}
	return result.LastInsertId()
}

// singletonOn returns the start of the job's throttling slot, or nil.
//
// pg-boss: plans.js jobInsertValues
func singletonOn(job *store.NewJob, now int64) *int64 {
	if job.SingletonSlot == 0 {
		return nil
	}
	slot := math.Floor((float64(now)/1e6 + float64(job.SingletonOffset)) / float64(job.SingletonSlot))
	return new(int64(slot) * job.SingletonSlot * 1e6)
}
