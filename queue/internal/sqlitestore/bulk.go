package sqlitestore

// engine (file): a large batch is read after its claim, to keep the one writer's turn short.

import (
	"cmp"
	"context"
	"slices"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

// bulkFrom is the batch size from which reading the jobs is worth taking off the writer. It is a quarter of their cost.
const bulkFrom = 100

func (t tables) bulkFrom() int {
	if t.env.Strategy == store.Bulk {
		return 1
	}
	return bulkFrom
}

func (t tables) inBulk(request *store.FetchRequest) bool {
	return request.Limit >= t.bulkFrom() && t.env.Strategy != store.Merged && !request.IgnoreStartAfter && !request.Restricted() && len(request.Labels) == 0
}

// claimInBulk has the writer claim jobs without reading them, and reads them after the commit. The reader is taken
// before the claim, so that neither other reads nor a Stop can keep claimed jobs from their caller. A job that another
// call has settled in between is left out.
func (d *database) claimInBulk(ctx context.Context, request *store.FetchRequest) (store.Fetched, error) {
	var (
		reader    *conn.FreeReader
		claimed   string
		claimedOn int64
	)
	defer func() { reader.Release() }()
	c := &claim{request: request}
	c.take = func(ctx context.Context, tx *conn.Tx, step *store.Step, admitted *store.FetchRequest) (candidates, bool, error) {
		// A feature may have to see the jobs before the commit.
		if step.ReadsClaimed() || !admitted.OverdueBy.IsZero() {
			return finder(d.find).take(ctx, tx, step, admitted)
		}
		seqs, err := tx.NextSeqs(ctx, sqlitegen.NextSeqsParams{
			Name: request.Name, Due: tx.Now, MinPriority: request.MinPriority, MaxPriority: request.MaxPriority, MaxRows: int64(admitted.Limit),
		})
		if len(seqs) == 0 {
			return nil, false, err
		}
		if reader == nil && len(seqs) >= d.bulkFrom() {
			reader = d.FreeReader()
		}
		list := jsonList(seqs)
		if reader == nil {
			return stillQueued(list).take(ctx, tx, step, admitted)
		}
		claimed, claimedOn = list, tx.Now
		rows, err := claimUnread(ctx, tx, request.Name, list, step.Follows(store.Claimed) || admitted.Claimant.Instance != "")
		return rows, false, err
	}
	fetched, err := d.claim(ctx, c, conn.NewShare(c, c, func(ctx context.Context, tx *conn.Tx, claims []*claim) error {
		claimed = "" // by an earlier run, which was rolled back
		return d.claimTogether(ctx, tx, claims)
	}), true)
	if err != nil || claimed == "" {
		return fetched, err
	}
	readClaimed := func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.ClaimedJobsRow, error) {
		return tx.ClaimedJobs(ctx, sqlitegen.ClaimedJobsParams{Seqs: claimed, Name: request.Name, ClaimedOn: claimedOn})
	}
	ctx = context.WithoutCancel(ctx)
	rows, err := readClaimed(ctx, reader.Tx)
	if reader.Release(); err != nil {
		rows, err = read(ctx, d.tables, readClaimed) // which waits out a lock, and words an error
	}
	fetched.Jobs = toJobs(rows)
	slices.SortStableFunc(fetched.Jobs, func(a, b *store.Job) int {
		return cmp.Or(cmp.Compare(b.Priority, a.Priority), a.CreatedOn.Compare(b.CreatedOn), a.StartAfter.Compare(b.StartAfter))
	})
	return fetched, err
}

// stillQueued finds those of a list of jobs that a claim may still take.
func stillQueued(seqs string) finder {
	return func(ctx context.Context, tx *conn.Tx, request *store.FetchRequest) (candidates, error) {
		rows, err := tx.StillQueuedJobs(ctx, sqlitegen.StillQueuedJobsParams{Seqs: seqs, Name: request.Name, Due: dueBy(tx, request)})
		return asCandidates(rows), err
	}
}

// claimUnread claims jobs. With identify, it returns what their transitions and the claim log need of them.
func claimUnread(ctx context.Context, tx *conn.Tx, name, seqs string, identify bool) (candidates, error) {
	if err := tx.ClaimJobs(ctx, sqlitegen.ClaimJobsParams{Now: tx.Now, Seqs: seqs}); err != nil || !identify {
		return nil, err
	}
	rows, err := tx.AttemptsBySeq(ctx, seqs)
	now := tx.Now
	return column.Mapped(rows, func(row *sqlitegen.AttemptsBySeqRow) *sqlitegen.NextJobsRow {
		return &sqlitegen.NextJobsRow{LitebossJob: sqlitegen.LitebossJob{ID: row.ID, Name: name, State: stateActive, RetryCount: row.RetryCount, StartedOn: &now}}
	}), err
}
