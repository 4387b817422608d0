package sqlitestore

// pg-boss (file): plans.js fetchNextJob

import (
	"context"
	"database/sql"
	"maps"
	"slices"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

// walk goes along a queue's index, counting places, until it has found as many jobs as a request wants.
type walk struct {
	*places
	ignoreKeys []string
	deferred   bool

	found []int64
	// crowding is the group of the last job that had no place.
	crowding string
}

func newWalk(tx *conn.Tx, request *store.FetchRequest, ignoreKeys []string, deferred bool) *walk {
	return &walk{places: newPlaces(tx, request), ignoreKeys: ignoreKeys, deferred: deferred}
}

// run returns the seqs of the jobs. After a crowd's worth in a row with no place it starts again, with their keys and groups
// listed, since SQLite passes over those several times faster than it hands them out.
func (w *walk) run(ctx context.Context) ([]int64, error) {
	for patience := smallestCrowd; ; patience *= 2 {
		if done, err := w.fromTheFront(ctx, patience); done || err != nil {
			return w.found, err
		}
	}
}

func (w *walk) fromTheFront(ctx context.Context, patience int) (done bool, _ error) {
	rows, err := w.start(ctx)
	if err != nil {
		return false, err
	}
	defer rows.Close()
	var (
		seq              int64
		key, group, tier sql.NullString
		columns          = []any{&seq, &key, &group, &tier}
		earlier          = slices.Sorted(slices.Values(w.found))
	)
	for refused := 0; len(w.found) < w.request.Limit && rows.Next(); {
		if err := rows.Scan(columns...); err != nil {
			return false, err
		}
		if _, again := slices.BinarySearch(earlier, seq); again {
			continue
		}
		switch ok, err := w.admit(ctx, key.String, group.String, tier.String); {
		case err != nil:
			return false, err
		case ok:
			w.found, refused = append(w.found, seq), 0
		case refused == patience:
			w.crowding = group.String
			return false, nil
		default:
			refused++
		}
	}
	return true, rows.Err()
}

func (w *walk) start(ctx context.Context) (*sql.Rows, error) {
	r := w.request
	ignoreGroups := slices.Concat(r.IgnoreGroups, w.fullGroups())
	params := sqlitegen.WalkJobsParams{
		Name: r.Name, Policy: string(r.Policy), Deferred: w.deferred, Due: dueBy(w.tx, r), MaxRows: int64(r.Limit),
		MinPriority: r.MinPriority, MaxPriority: r.MaxPriority,
		IgnoreKeys: jsonList(slices.AppendSeq(slices.Concat(r.IgnoreKeys, w.ignoreKeys), maps.Keys(w.takenKeys))), IgnoreGroups: jsonList(ignoreGroups),
		Tiered: len(r.Groups.Tiers) > 0, LocalTiers: jsonList(r.FullTiers.Tiers), FullTiers: jsonList(r.FullTiers.Full),
		SkipPrefixes:      jsonList(r.SkipPrefixes),
		FirstIgnoredGroup: "\x00", // which no group can be
	}
	if r.Fill || r.Groups.Default > 0 || r.Quota != nil {
		params.MaxRows = -1 // since some may have no place
	}
	if len(r.Labels) > 0 {
		return startLabelledWalk(ctx, w.tx, r.Labels, params)
	}
	if len(ignoreGroups) > 0 {
		params.FirstIgnoredGroup = ignoreGroups[max(slices.Index(ignoreGroups, w.crowding), 0)]
	}
	return conn.Cursor(w.tx, func(q *sqlitegen.Queries) ([]*sqlitegen.WalkJobsRow, error) { return q.WalkJobs(ctx, params) })
}
