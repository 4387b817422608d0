package sqlite

import (
	"cmp"
	"context"
	"database/sql"
	"math"
	"slices"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

// dueBy returns the latest start time that a fetch takes.
func dueBy(tx *conn.Tx, request *store.FetchRequest) int64 {
	if request.IgnoreStartAfter {
		return math.MaxInt64
	}
	return tx.Now
}

func findNext(ctx context.Context, tx *conn.Tx, request *store.FetchRequest) (candidates, error) {
	return nextJobs(ctx, tx, request, nil)
}

func nextJobs(ctx context.Context, tx *conn.Tx, request *store.FetchRequest, ignoreKeys []string) (candidates, error) {
	due, err := nextInLane(ctx, tx, request, ignoreKeys, false)
	if err != nil || !request.IgnoreStartAfter {
		return due, err
	}
	// Due and deferred jobs are two runs of the index, each in order.
	deferred, err := nextInLane(ctx, tx, request, ignoreKeys, true)
	rows := slices.Concat(due, deferred)
	slices.SortStableFunc(rows, func(a, b *sqlitegen.NextJobsRow) int {
		return cmp.Or(
			cmp.Compare(b.LitebossJob.Priority, a.LitebossJob.Priority),
			cmp.Compare(a.LitebossJob.CreatedOn, b.LitebossJob.CreatedOn))
	})
	return rows[:min(len(rows), request.Limit)], err
}

func nextInLane(ctx context.Context, tx *conn.Tx, request *store.FetchRequest, ignoreKeys []string, deferred bool) (candidates, error) {
	if !passesOver(request) {
		return tx.NextJobs(ctx, sqlitegen.NextJobsParams{
			Name: request.Name, Deferred: deferred, Due: dueBy(tx, request),
			MinPriority: request.MinPriority, MaxPriority: request.MaxPriority, MaxRows: int64(request.Limit),
		})
	}
	seqs, err := walk(ctx, tx, request, ignoreKeys, deferred)
	if err != nil || len(seqs) == 0 {
		return nil, err
	}
	rows, err := tx.JobsBySeq(ctx, jsonList(seqs))
	return asCandidates(rows), err
}

// passesOver reports whether a request may not want the jobs at the front of the queue.
func passesOver(request *store.FetchRequest) bool {
	return request.Restricted() || len(request.Labels) > 0 || len(request.SkipPrefixes) > 0
}

// walk goes once along the queue, until it has seen as many jobs with a place as the request wants.
func walk(ctx context.Context, tx *conn.Tx, request *store.FetchRequest, ignoreKeys []string, deferred bool) (seqs []int64, _ error) {
	rows, err := startWalk(ctx, tx, request, ignoreKeys, deferred)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var (
		room             = newPlaces(tx, request)
		seq              int64
		key, group, tier sql.NullString
	)
	for columns := []any{&seq, &key, &group, &tier}; len(seqs) < request.Limit && rows.Next(); {
		if err := rows.Scan(columns...); err != nil {
			return nil, err
		}
		if ok, err := room.admit(ctx, key.String, group.String, tier.String); err != nil {
			return nil, err
		} else if ok {
			seqs = append(seqs, seq)
		}
	}
	return seqs, rows.Err()
}

func startWalk(ctx context.Context, tx *conn.Tx, request *store.FetchRequest, ignoreKeys []string, deferred bool) (*sql.Rows, error) {
	params := sqlitegen.WalkJobsParams{
		Name: request.Name, Policy: string(request.Policy), Deferred: deferred, Due: dueBy(tx, request), MaxRows: int64(request.Limit),
		MinPriority: request.MinPriority, MaxPriority: request.MaxPriority, IgnoreKeys: jsonList(ignoreKeys),
		IgnoreGroups: jsonList(request.IgnoreGroups), Tiered: len(request.Groups.Tiers) > 0,
		LocalTiers: jsonList(request.FullTiers.Tiers), FullTiers: jsonList(request.FullTiers.Full), SkipPrefixes: jsonList(request.SkipPrefixes),
		FirstIgnoredGroup: "\x00", // which no group can be
	}
	if request.Fill || request.Groups.Default > 0 {
		params.MaxRows = -1 // since some may have no place
	}
	if len(request.Labels) > 0 {
		return startLabelledWalk(ctx, tx, request.Labels, params)
	}
	if len(request.IgnoreGroups) > 0 {
		params.FirstIgnoredGroup = request.IgnoreGroups[0]
	}
	return conn.Cursor(tx, func(q *sqlitegen.Queries) ([]*sqlitegen.WalkJobsRow, error) { return q.WalkJobs(ctx, params) })
}
