package sqlitestore

// engine (file): jobs that are alike share a statement, and a large payload is kept apart from its row, for speed.

import (
	"cmp"
	"context"
	"database/sql"
	"math"
	"slices"
	"strings"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/pgcompat/starttime"
	"github.com/liteboss/liteboss/internal/store"
)

// maxInlinePayload is the size above which a payload is cheaper beside its job than rewritten with it.
const maxInlinePayload = 1024

// inline returns a payload that belongs in the job's own row, or nil.
func inline(data []byte) *string {
	if len(data) > maxInlinePayload {
		return nil
	}
	return column.TextOf(data)
}

// insertKey is what sends must have in common to be merged.
type insertKey struct {
	name   string
	notify bool
}

// pending is a job on its way in, and the call that it belongs to.
type pending struct {
	*store.NewJob
	call *store.Send
}

// pg-boss: plans.js insertJobs
func (t tables) InsertJobs(ctx context.Context, name string, jobs []store.NewJob, notify bool) ([]string, error) {
	if !slices.IsSortedFunc(jobs, bySingletonKey) {
		slices.SortStableFunc(jobs, bySingletonKey)
	}
	call, key := &store.Send{Jobs: jobs}, insertKey{name, notify}
	if err := t.merge(ctx, conn.NewShare(key, call, func(ctx context.Context, tx *conn.Tx, calls []*store.Send) error {
		return t.sendTogether(ctx, tx, key, calls)
	}), len(jobs) > 1); err != nil {
		return nil, err
	}
	return call.IDs, call.Refusal
}

// sendTogether first takes the queue for plain, in which case it reads nothing. The statement stores no job if it is not.
func (t tables) sendTogether(ctx context.Context, tx *conn.Tx, key insertKey, calls []*store.Send) error {
	stored := false
	send := func(step *store.Step) error {
		return step.Send(ctx, calls, func(admitted []*store.Send) (err error) {
			stored, err = key.insert(ctx, tx, admitted, step != nil)
			return err
		})
	}
	tried := t.env.Seams.LikelyPlain(key.name, calls...)
	if tried {
		if err := send(nil); err != nil || stored {
			return err
		}
	}
	step, err := t.open(ctx, tx, key.name)
	if err == nil && (step.Featured || !tried) {
		err = send(step)
	}
	if err != nil || stored || len(calls[0].Jobs) == 0 {
		return err
	}
	return requireQueue(ctx, tx, &key.name, func() error { return errs.QueueNotFound(key.name) })
}

// pg-boss: plans.js insertJobs
func (key insertKey) insert(ctx context.Context, tx *conn.Tx, calls []*store.Send, admitted bool) (anyStored bool, _ error) {
	tx.Wake(key.name)
	jobs := make([]pending, 0, len(calls)*len(calls[0].Jobs))
	for _, call := range calls {
		call.IDs = make([]string, 0, len(call.Jobs))
		for i := range call.Jobs {
			jobs = append(jobs, pending{&call.Jobs[i], call})
		}
	}
	anyDue := false
	for run := range runs(jobs, shareAStatement) {
		start, err := resolve(run[0].Start, tx.Now)
		if err != nil {
			return false, err
		}
		stored, err := key.insertRun(ctx, tx, run, start, admitted)
		if err != nil {
			return false, violation(ctx, tx, key.name, err)
		}
		anyStored, anyDue = anyStored || stored, anyDue || stored && start <= tx.Now
	}
	if key.notify && anyDue {
		return true, tx.Notify(ctx, key.name)
	}
	return anyStored, nil
}

// shareAStatement reports whether two jobs differ only in their ids and small payloads.
func shareAStatement(a, b pending) bool {
	return max(len(a.Data), len(b.Data)) <= maxInlinePayload && a.SameOptions(b.NewJob)
}

// bySingletonKey is the order in which pg-boss inserts a batch: by key, and jobs with none last.
//
// pg-boss: plans.js insertJobs
func bySingletonKey(a, b store.NewJob) int {
	if a.SingletonKey == "" || b.SingletonKey == "" {
		return cmp.Compare(len(b.SingletonKey), len(a.SingletonKey))
	}
	return strings.Compare(a.SingletonKey, b.SingletonKey)
}

// pg-boss: plans.js jobStartAfter
func resolve(start starttime.Start, now int64) (int64, error) {
	if start == (starttime.Start{}) {
		return now, nil
	}
	at, err := start.Resolve(instant(now))
	return at.UnixMicro(), err
}

// insertRun stores jobs that share a statement, tells their calls, and reports whether it stored any.
func (key insertKey) insertRun(ctx context.Context, tx *conn.Tx, run []pending, start int64, admitted bool) (bool, error) {
	job := run[0].NewJob
	result, err := tx.InsertJobs(ctx, sqlitegen.InsertJobsParams{
		Name: key.name, Admitted: admitted, Jobs: payloadsByID(run), Priority: job.Priority, StartAfter: start, Now: tx.Now,
		SingletonKey: column.OrNull(job.SingletonKey), SingletonOn: singletonOn(job, tx.Now), UpsertByKey: job.UpsertByKey,
		GroupID: column.OrNull(job.GroupID), GroupTier: column.OrNull(job.GroupTier),
		ExpireSeconds: job.ExpireIn, DeletionSeconds: job.DeleteAfter, RetentionSeconds: job.Retention,
		RetryLimit: job.RetryLimit, RetryDelay: job.RetryDelay, RetryBackoff: job.RetryBackoff, RetryDelayMax: job.RetryDelayMax,
		DeadLetter: job.DeadLetter, HeartbeatSeconds: job.Heartbeat,
		PendingDependencies: job.PendingDependencies, Blocking: job.Blocking, TraceContext: column.TextOf(job.TraceContext),
	})
	lastSeq, err := insertedSeq(result, err)
	if lastSeq == 0 {
		return false, err
	}
	var stored []string // nil for all
	count, _ := result.RowsAffected()
	if int(count) < len(run) {
		stored, err = tx.JobsInsertedSince(ctx, lastSeq-count)
	} else if len(job.Data) > maxInlinePayload {
		err = tx.SetPayload(ctx, sqlitegen.SetPayloadParams{Seq: lastSeq, Data: string(job.Data)})
	}
	if err != nil {
		return false, err
	}
	for _, p := range run {
		if stored != nil {
			if len(stored) == 0 || stored[0] != p.ID {
				continue
			}
			stored = stored[1:]
		}
		p.call.IDs = append(p.call.IDs, p.ID)
	}
	return true, requireQueue(ctx, tx, job.DeadLetter, func() error { return store.MissingDeadLetter(*job.DeadLetter) })
}

// payloadsByID returns a JSON object of each job's id and inline payload. A payload goes as a string, so that
// SQLite hands back its very text.
func payloadsByID(run []pending) string {
	var object strings.Builder
	object.Grow(len(run) * (min(len(run[0].Data), maxInlinePayload) + 64))
	separator := `{"`
	for _, job := range run {
		object.WriteString(separator)
		object.WriteString(job.ID)
		separator = `,"`
		if job.Data == nil || len(job.Data) > maxInlinePayload {
			object.WriteString(`":null`)
			continue
		}
		object.WriteString(`":"`)
		for _, c := range job.Data {
			if escape := escapes[c]; escape != 0 {
				object.WriteByte('\\')
				c = escape
			}
			object.WriteByte(c)
		}
		object.WriteByte('"')
	}
	object.WriteByte('}')
	return object.String()
}

// escapes has the bytes of valid JSON that need a backslash inside a JSON string.
var escapes = [256]byte{'"': '"', '\\': '\\', '\n': 'n', '\r': 'r', '\t': 't'}

// insertedSeq returns the seq of the last job that an INSERT stored, or 0 if it stored none.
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
