package sqlitestore

// addition (file): Browse

import (
	"context"
	"math"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

const (
	// fewJobs is how many jobs an index may select for them all to be one stretch.
	fewJobs = 5000
	// skipAfter is the length of a stretch with no match, after which it is worth a pass over a state's jobs to find the next.
	skipAfter = 512
	anyState  = -1
)

func numberOf(wanted store.State) int64 {
	for number, state := range states {
		if state == wanted {
			return number
		}
	}
	return anyState
}

// BrowseJobs picks the jobs from an index and then filters them by row number, which reads the table forwards. That is several
// times quicker than backwards.
func (t tables) BrowseJobs(ctx context.Context, name string, f *store.JobFilter, from store.Position, length int) (store.Stretch, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (stretch store.Stretch, err error) {
		params := sqlitegen.BrowseJobsParams{
			Name: name, Now: tx.Now, Since: f.Since.UnixMicro(), BeforeCreatedOn: from.CreatedOn.UnixMicro(), State: numberOf(f.State),
			SingletonKey: column.OrNull(f.SingletonKey), GroupID: column.OrNull(f.GroupID), SourceName: column.OrNull(f.SourceName),
			Queued: f.Queued, OnlyBlocked: f.Blocked, OnlyDeferred: f.Deferred, OnlyStranded: f.Stranded, OnlyPostponed: f.Postponed,
			Fragment: f.Fragment,
		}
		if params.BeforeSeq, err = seqAt(ctx, tx, name, from); err != nil {
			return stretch, err
		}
		seqs, few, err := fewCandidates(ctx, tx, f.IDs, &params)
		if err == nil && !few {
			seqs, stretch.End, err = nextStretch(ctx, tx, &params, length)
		}
		if err != nil || len(seqs) == 0 {
			return stretch, err
		}
		params.Seqs = jsonList(seqs)
		rows, err := tx.BrowseJobs(ctx, params)
		if err == nil && len(rows) == 0 && stretch.End != nil && length >= skipAfter && f.State.Final() && f.OnlyByState() {
			stretch.End, err = skipToState(ctx, tx, name, params.State, *stretch.End)
		}
		stretch.Jobs = column.Mapped(rows, func(row *sqlitegen.BrowseJobsRow) store.BrowsedJob {
			return store.BrowsedJob{
				Position: store.Position{CreatedOn: instant(row.CreatedOn), ID: row.ID, Seq: row.Seq}, State: states[row.State], Blocking: row.Blocking,
				DeadLetter: column.OrZero(row.DeadLetter), SourceName: column.OrZero(row.SourceName), SourceID: column.OrZero(row.SourceID),
			}
		})
		return stretch, err
	})
}

// seqAt returns a position's row number. One that has only the id of a deleted job is before the jobs of its instant.
func seqAt(ctx context.Context, tx *conn.Tx, name string, position store.Position) (int64, error) {
	if position.Seq != 0 || position.ID == "" {
		return position.Seq, nil
	}
	seqs, err := tx.GetJobSeqs(ctx, sqlitegen.GetJobSeqsParams{Name: name, Ids: jsonList([]string{position.ID})})
	return append(seqs, math.MaxInt64)[0], err
}

// skipToState returns where the next job of a final state is, such as of old failures below a deep queue, or nil if there is none.
func skipToState(ctx context.Context, tx *conn.Tx, name string, state int64, from store.Position) (*store.Position, error) {
	createdOn, err := tx.NewestFinished(ctx, sqlitegen.NewestFinishedParams{Name: name, State: state, BeforeCreatedOn: from.CreatedOn.UnixMicro()})
	if found, err := column.Found(err); !found {
		return nil, err
	}
	if createdOn == from.CreatedOn.UnixMicro() {
		return &from, nil
	}
	return &store.Position{CreatedOn: instant(createdOn + 1)}, nil
}

// fewCandidates returns all the jobs that a filter may select, if they are few.
func fewCandidates(ctx context.Context, tx *conn.Tx, ids []string, p *sqlitegen.BrowseJobsParams) (seqs []int64, few bool, err error) {
	if ids != nil {
		seqs, err = tx.GetJobSeqs(ctx, sqlitegen.GetJobSeqsParams{Name: p.Name, Ids: jsonList(ids)})
		return seqs, true, err
	}
	if p.OnlyBlocked || p.OnlyDeferred {
		seqs, err = tx.SomeWaitingJobs(ctx, sqlitegen.SomeWaitingJobsParams{Name: p.Name, OnlyBlocked: p.OnlyBlocked, MaxRows: fewJobs})
		return seqs, len(seqs) < fewJobs, err
	}
	state := p.State
	if state == anyState && p.Queued {
		state = stateCreated
	}
	if state != anyState {
		if seqs, err = tx.SomeJobsInState(ctx, sqlitegen.SomeJobsInStateParams{MaxRows: fewJobs, State: state, Name: p.Name}); len(seqs) < fewJobs {
			return seqs, true, err
		}
	}
	// The index of the queued jobs does not tell a retry from the rest.
	if p.SingletonKey == nil && p.State != stateRetry {
		return nil, false, nil
	}
	seqs, err = tx.SomeMatchingJobs(ctx, sqlitegen.SomeMatchingJobsParams{
		Name: p.Name, State: p.State, SingletonKey: p.SingletonKey, MaxRows: fewJobs,
	})
	return seqs, len(seqs) < fewJobs, err
}

func nextStretch(ctx context.Context, tx *conn.Tx, p *sqlitegen.BrowseJobsParams, length int) (seqs []int64, end *store.Position, _ error) {
	rows, err := tx.StretchOfJobs(ctx, sqlitegen.StretchOfJobsParams{
		Name: p.Name, Since: p.Since, BeforeCreatedOn: p.BeforeCreatedOn, BeforeSeq: p.BeforeSeq, MaxRows: int64(length),
	})
	if len(rows) == length {
		end = &store.Position{CreatedOn: instant(rows[length-1].CreatedOn), Seq: rows[length-1].Seq}
	}
	return column.Mapped(rows, func(row *sqlitegen.StretchOfJobsRow) int64 { return row.Seq }), end, err
}

func (t tables) PeekAtJobs(ctx context.Context, name string, ids []string, maxBytes int) ([]*store.Peek, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.PeekAtJobsRow, error) {
		return tx.PeekAtJobs(ctx, sqlitegen.PeekAtJobsParams{Name: name, Ids: jsonList(ids), MaxBytes: int64(maxBytes)})
	})
	return column.Mapped(rows, func(row *sqlitegen.PeekAtJobsRow) *store.Peek {
		return &store.Peek{Cut: row.Cut, Job: store.Job{
			Name: name, ID: row.ID, State: states[row.State], Blocking: row.Blocking,
			GroupID: column.OrZero(row.GroupID), SourceRootID: column.OrZero(row.SourceRootID),
			Data: store.JSONOf(row.Data), Output: store.JSONOf(row.Output), SourceOutput: store.JSONOf(row.SourceOutput),
		}}
	}), err
}

func (t tables) QueuesWithJob(ctx context.Context, id string) ([]string, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]string, error) { return tx.QueuesWithJob(ctx, id) })
}

func (t tables) CountStates(ctx context.Context, name string) (store.StateCounts, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (store.StateCounts, error) {
		row, err := tx.CountStates(ctx, name)
		return store.StateCounts(*row), err
	})
}

func (t tables) BlockedChildren(ctx context.Context, name string, ids []string) ([]store.JobRef, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.BlockedChildrenRow, error) {
		return tx.BlockedChildren(ctx, sqlitegen.BlockedChildrenParams{Name: name, Ids: jsonList(ids)})
	})
	return column.Mapped(rows, func(row *sqlitegen.BlockedChildrenRow) store.JobRef { return store.JobRef(*row) }), err
}

func (t tables) GetJobInTheWay(ctx context.Context, job store.JobRef, to store.State) (string, store.State, error) {
	row, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) (*sqlitegen.GetJobInTheWayRow, error) {
		return tx.GetJobInTheWay(ctx, sqlitegen.GetJobInTheWayParams{Name: job.Name, ID: job.ID, State: numberOf(to)})
	})
	if found, err := column.Found(err); !found {
		return "", "", err
	}
	return row.ID, states[row.State], nil
}
