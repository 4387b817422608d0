package sqlitestore

// engine (file): a long search past busy keys and groups runs on a reader, to keep the one writer's turn short.

import (
	"cmp"
	"context"
	"slices"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

func (d *database) claimInCrowd(ctx context.Context, request *store.FetchRequest, crowd *crowd) (store.Fetched, error) {
	// Only the writer can promote the jobs that have fallen due, and admit the request. Doing so first also meets any lock
	// outside the turn.
	var admitted *store.FetchRequest
	empty, err := d.claimAlone(ctx, request, func(_ context.Context, _ *conn.Tx, _ *store.Step, r *store.FetchRequest) (candidates, bool, error) {
		admitted = cmp.Or(admitted, new(*r))
		return nil, false, nil
	})
	if err != nil || admitted == nil {
		return empty, err
	}
	for {
		fetched, again, err := d.claimInParty(ctx, request, admitted, crowd)
		if err != nil || !again {
			fetched.NextDue = cmp.Or(fetched.NextDue, empty.NextDue)
			return fetched, err
		}
	}
}

func (d *database) claimInParty(ctx context.Context, request, admitted *store.FetchRequest, crowd *crowd) (_ store.Fetched, again bool, _ error) {
	p, leads := crowd.join(admitted)
	defer p.leave()
	if leads {
		p.lead(ctx, d.searchFor)
	}
	select {
	case <-p.searched:
	case <-ctx.Done():
		return store.Fetched{}, false, ctx.Err()
	}
	switch {
	case p.abandoned:
		return store.Fetched{}, true, ctx.Err()
	case p.err != nil || !p.speakFor(admitted.Limit):
		return store.Fetched{}, false, p.err
	}
	return d.claimFrom(ctx, p, request)
}

func (d *database) searchFor(ctx context.Context, request *store.FetchRequest) (candidates, error) {
	return read(ctx, d.tables, func(ctx context.Context, tx *conn.Tx) (candidates, error) {
		// An open cursor keeps the later statements on one snapshot, in which a seq stays the same job's.
		snapshot, err := conn.Cursor(tx, func(q *sqlitegen.Queries) ([]*sqlitegen.ProbeQueuesRow, error) {
			return q.ProbeQueues(ctx, jsonList([]string{request.Name}))
		})
		if err != nil {
			return nil, err
		}
		defer snapshot.Close()
		if !snapshot.Next() {
			return nil, snapshot.Err()
		}
		seen, err := d.searchPastTheBusy(ctx, tx, *request)
		if err != nil || len(seen) > 0 || len(request.SkipPrefixes) == 0 {
			return seen, err
		}
		unskipping := *request
		unskipping.SkipPrefixes = nil // as in Step.Claim
		return d.searchPastTheBusy(ctx, tx, unskipping)
	})
}

// claimFrom claims one fetch's share of the jobs that a shared search found. stale is set if they have all been changed or
// taken since.
func (d *database) claimFrom(ctx context.Context, p *party, request *store.FetchRequest) (_ store.Fetched, stale bool, _ error) {
	c := &claim{request: request}
	fetched, err := d.claim(ctx, c, conn.NewShare(p, c, func(ctx context.Context, tx *conn.Tx, claims []*claim) error {
		short := false
		claims[0].take = finder(func(ctx context.Context, tx *conn.Tx, r *store.FetchRequest) (candidates, error) {
			rows, err := stillQueued(seqsOf(p.seen))(ctx, tx, r)
			if err == nil {
				rows, err = newPlaces(tx, r).admitted(ctx, unchanged(rows, p.seen))
			}
			short = len(rows) < r.Limit
			return rows, err
		}).take
		err := d.claimTogether(ctx, tx, claims)
		for _, c := range claims {
			c.short = short && err == nil
		}
		return err
	}), len(p.requests) == 1)
	return fetched, c.short && len(fetched.Jobs) == 0 && fetched.Refusal == nil, err
}

// unchanged keeps the rows that are still what a search saw. An update may have changed one, and a new job may have the
// seq of a deleted one.
func unchanged(rows, seen candidates) candidates {
	type selected struct {
		id, group, key string
		priority       int64
	}
	selectedBy := func(j *sqlitegen.LitebossJob) selected {
		return selected{j.ID, column.OrZero(j.GroupID), column.OrZero(j.SingletonKey), j.Priority}
	}
	saw := make(map[selected]bool, len(seen))
	for _, row := range seen {
		saw[selectedBy(&row.LitebossJob)] = true
	}
	return slices.DeleteFunc(rows, func(row *sqlitegen.NextJobsRow) bool { return !saw[selectedBy(&row.LitebossJob)] })
}

// searchPastTheBusy lists the busy keys and full groups first, since passing over a listed one is many times cheaper.
//
// pg-boss: plans.js fetchNextJob
func (d *database) searchPastTheBusy(ctx context.Context, tx *conn.Tx, request store.FetchRequest) (candidates, error) {
	stands, err := d.crowds.stands(ctx, tx, request.Name)
	if err != nil {
		return nil, err
	}
	if onlyKeysMatter(request) && d.env.Strategy != store.Crowded && (stands || d.env.Strategy == store.Heads) {
		if rows, done, err := searchByKey(ctx, tx, &request); done {
			return rows, err
		}
	}
	var busyKeys, fullGroups []string
	if request.Policy.LimitsKeys() {
		busyKeys, err = tx.BusyKeys(ctx, sqlitegen.BusyKeysParams{Name: request.Name, Policy: string(request.Policy), Due: dueBy(tx, &request)})
	}
	if err == nil && request.Groups.Default > 0 {
		fullGroups, err = tx.FullGroups(ctx, sqlitegen.FullGroupsParams{Name: request.Name, GroupLimit: int64(request.Groups.Highest())})
	}
	if err != nil {
		return nil, err
	}
	request.IgnoreGroups = slices.Concat(fullGroups, request.IgnoreGroups)
	return d.crowds.search(ctx, tx, &request, busyKeys)
}

// onlyKeysMatter reports whether a request is for a FIFO queue, and passes over no job for any other reason than its key.
func onlyKeysMatter(request store.FetchRequest) bool {
	fifo := request.Policy == store.KeyStrictFIFO
	request.Policy = store.Standard
	return fifo && !passesOver(&request)
}

// fewKeys is the most keys for which a step to each beats a walk through a crowd.
const fewKeys = 200

// searchByKey searches a FIFO queue by the first job of each key, unless it has many keys.
//
// pg-boss: plans.js fetchNextJob
func searchByKey(ctx context.Context, tx *conn.Tx, request *store.FetchRequest) (_ candidates, done bool, _ error) {
	var heads []int64
	for key := ""; len(heads) <= fewKeys; {
		head, err := tx.NextHead(ctx, sqlitegen.NextHeadParams{Name: request.Name, AfterKey: key, Due: dueBy(tx, request)})
		if more, err := column.Found(err); err != nil {
			return nil, true, err
		} else if !more {
			rows, err := tx.NextJobsAmongHeads(ctx, sqlitegen.NextJobsAmongHeadsParams{
				Seqs: jsonList(heads), MinPriority: request.MinPriority, MaxPriority: request.MaxPriority, MaxRows: int64(request.Limit),
			})
			return asCandidates(rows), true, err
		}
		heads, key = append(heads, head.Seq), head.SingletonKey
	}
	return nil, false, nil
}
