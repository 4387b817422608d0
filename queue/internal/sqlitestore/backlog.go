package sqlitestore

// engine (file): deferred jobs are kept out of the fetch's index until they fall due, for speed.

import (
	"context"
	"math"
	"slices"
	"sync"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

// A queue has a backlog when more jobs have fallen due than one transaction should promote. Each claim then promotes the jobs
// that it would take if the deferred ones were the whole queue. Whatever it would take from the true queue is among those
// and the ones promoted before, so it need not wait for the rest.
const (
	// backlogLife is how long a backlog's place is trusted. Only an older release or a rewind can put a due job ahead of it.
	backlogLife = 5 * time.Second
	// searchInterest is the time spent promoting for each unit spent searching, so that slow searches soon end.
	searchInterest = 3
)

// backlog remembers how far promotion has come, so that no claim passes again over the jobs that are not due. Only the
// holder of the write lock touches it.
type backlog struct {
	// asOf is when it began. No job that was due by then, and comes before last, is still deferred.
	asOf int64
	last dueJob
	// debt is the time to be spent promoting before the next claim.
	debt time.Duration
}

type dueJob = sqlitegen.DueJobsOfPriorityRow

// backlogs has the backlog of each queue that has had one.
type backlogs struct{ byQueue sync.Map }

// current returns a queue's backlog, or nil.
func (all *backlogs) current(ctx context.Context, tx *conn.Tx, name string) (*backlog, error) {
	found, _ := all.byQueue.Load(name)
	b, ok := found.(*backlog)
	if !ok {
		return nil, nil
	}
	rolledBack, err := tx.IsDeferred(ctx, b.last.Seq)
	if err != nil || rolledBack || tx.Now < b.asOf || tx.Now-b.asOf > backlogLife.Microseconds() {
		all.byQueue.Delete(name)
		return nil, err
	}
	return b, nil
}

// promoteNewlyDue promotes a batch of the due jobs that no backlog accounts for, and returns the backlog if one is left.
func (all *backlogs) promoteNewlyDue(ctx context.Context, tx *conn.Tx, name string) (*backlog, error) {
	b, err := all.current(ctx, tx, name)
	if err != nil {
		return nil, err
	}
	params := sqlitegen.PromoteDueJobsParams{Name: name, Since: math.MinInt64, Now: tx.Now, MaxRows: promotionBatch}
	if b != nil {
		params.Since = b.asOf
	}
	promoted, err := tx.PromoteDueJobs(ctx, params)
	if promoted == promotionBatch {
		b = &backlog{asOf: tx.Now, last: dueJob{Priority: math.MaxInt64}}
		all.byQueue.Store(name, b)
	}
	return b, err
}

// before returns a taker that first promotes the jobs that take may need.
func (b *backlog) before(take taker) taker {
	return func(ctx context.Context, tx *conn.Tx, step *store.Step, request *store.FetchRequest) (candidates, bool, error) {
		ready, err := b.promoteFor(ctx, tx, request)
		if err == nil && !ready {
			began := time.Now()
			var more bool
			more, err = b.promoteNext(ctx, tx, request.Name, promotionBatch)
			b.debt, ready = b.debt-time.Since(began), !more
		}
		if err != nil || !ready {
			return nil, err == nil, err
		}
		return take(ctx, tx, step, request)
	}
}

// promoteFor reports whether it has promoted all that a request may take.
func (b *backlog) promoteFor(ctx context.Context, tx *conn.Tx, request *store.FetchRequest) (bool, error) {
	switch {
	case request.IgnoreStartAfter || b.exhausted():
		return true, nil
	case takesTheFront(request):
		_, err := b.promoteNext(ctx, tx, request.Name, request.Limit)
		return true, err
	case b.debt > 0:
		return false, nil
	case request.Fill && request.Policy.LimitsKeys() && request.Groups.Default > 0:
		// A promoted job that takes another's key leaves room in that one's group, for a job that no search would find.
		return false, nil
	}
	began := time.Now()
	rows, err := nextInLane(ctx, tx, request, nil, true)
	if b.debt += searchInterest * time.Since(began); err != nil {
		return false, err
	}
	return !slices.ContainsFunc(rows, overdueFor(request)), tx.PromoteJobs(ctx, seqsOf(rows))
}

// takesTheFront reports whether a request takes the first jobs, whatever they are.
func takesTheFront(request *store.FetchRequest) bool {
	return !passesOver(request) && request.OverdueBy.IsZero() && request.MinPriority <= math.MinInt32 && request.MaxPriority >= math.MaxInt32
}

// exhausted reports whether only blocked jobs are left.
func (b *backlog) exhausted() bool { return b.last.Priority == math.MinInt64 }

// promoteNext promotes the next jobs in the order of a fetch, and reports whether there may be more.
func (b *backlog) promoteNext(ctx context.Context, tx *conn.Tx, name string, limit int) (more bool, _ error) {
	jobs, err := tx.DueJobsOfPriority(ctx, sqlitegen.DueJobsOfPriorityParams{
		Name: name, Priority: b.last.Priority, CreatedOn: b.last.CreatedOn, Now: tx.Now, MaxRows: int64(limit),
	})
	if err == nil && len(jobs) < limit {
		var lower []*sqlitegen.DueJobsBelowPriorityRow
		lower, err = tx.DueJobsBelowPriority(ctx, sqlitegen.DueJobsBelowPriorityParams{
			Name: name, Priority: b.last.Priority, Now: tx.Now, MaxRows: int64(limit - len(jobs)),
		})
		for _, job := range lower {
			jobs = append(jobs, (*dueJob)(job))
		}
	}
	if err == nil && len(jobs) > 0 {
		b.last = *jobs[len(jobs)-1]
		err = tx.PromoteJobs(ctx, jsonList(column.Mapped(jobs, func(job *dueJob) int64 { return job.Seq })))
	}
	if err == nil && len(jobs) < limit {
		b.last.Priority = math.MinInt64
	}
	return len(jobs) == limit, err
}
