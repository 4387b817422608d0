package sqlite

import (
	"cmp"
	"context"
	"slices"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/litedb"
	"github.com/liteboss/liteboss/internal/store"
)

// bulkFrom is the batch size from which reading the jobs is worth taking off the writer. It is a quarter of their cost.
const bulkFrom = 100

func inBulk(request *store.FetchRequest) bool {
	return request.Limit >= bulkFrom && !request.IgnoreStartAfter && !restricted(request)
}

// claimInBulk has the writer claim jobs without reading them, and reads them after the commit. The reader is taken
// before the claim, so that neither other reads nor a Stop can keep claimed jobs from their caller. A job that another
// call has settled in between is left out.
func (d *database) claimInBulk(ctx context.Context, request *store.FetchRequest) (store.Fetched, error) {
	var (
		reader    *litedb.Spare
		claimed   string
		claimedOn int64
	)
	defer func() { reader.Release() }()
	fetched, err := d.claim(ctx, &claim{request: request, find: func(ctx context.Context, tx *litedb.Tx, limit int) (candidates, error) {
		claimed = ""
		seqs, err := tx.NextSeqs(ctx, sqlitegen.NextSeqsParams{
			Name: request.Name, Due: tx.Now, MinPriority: request.MinPriority, MaxPriority: request.MaxPriority, MaxRows: int64(limit),
		})
		if len(seqs) == 0 {
			return nil, err
		}
		if reader == nil && len(seqs) >= bulkFrom {
			reader = d.Spare()
		}
		list := jsonList(seqs)
		if reader == nil {
			rows, err := tx.StillQueuedJobs(ctx, list, request.Name, tx.Now)
			return asCandidates(rows), err
		}
		if err = tx.ClaimJobs(ctx, tx.Now, list); err == nil {
			claimed, claimedOn = list, tx.Now
		}
		return nil, err
	}})
	if err != nil || claimed == "" {
		return fetched, err
	}
	readClaimed := func(ctx context.Context, tx *litedb.Tx) ([]*sqlitegen.ClaimedJobsRow, error) {
		return tx.ClaimedJobs(ctx, claimed, request.Name, claimedOn)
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
