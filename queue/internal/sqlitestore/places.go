package sqlitestore

// pg-boss (file): plans.js fetchNextJob

import (
	"context"
	"encoding/json"
	"slices"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

// places is the room that keys and groups have for one claim.
type places struct {
	tx      *conn.Tx
	request *store.FetchRequest
	// active counts the jobs of each group that has been met. With Fill, it and takenKeys include the jobs admitted so far.
	active    map[string]int
	takenKeys map[string]bool
	// quotas has what is left of the quota of each group that has been met.
	quotas map[string]int
}

func newPlaces(tx *conn.Tx, request *store.FetchRequest) *places {
	return &places{tx: tx, request: request, active: map[string]int{}, takenKeys: map[string]bool{}, quotas: map[string]int{}}
}

// admit reports whether there is a place for a job whose key no active job has. With Fill, the job takes that place.
func (p *places) admit(ctx context.Context, key, group, tier string) (bool, error) {
	if p.takenKeys[key] || !p.hasQuota(group) {
		return false, nil
	}
	if group != "" && p.request.Groups.Default > 0 {
		active, err := p.activeIn(ctx, group)
		if err != nil || active >= p.request.Groups.For(tier) {
			return false, err
		}
		if p.request.Fill {
			p.active[group]++
		}
	}
	if p.request.Fill && p.request.Policy.LimitsKeys() {
		p.takenKeys[key] = true
	}
	p.spendQuota(group)
	return true, nil
}

// addition: GroupRateLimit
func (p *places) hasQuota(group string) bool {
	if group == "" || p.request.Quota == nil {
		return true
	}
	if _, met := p.quotas[group]; !met {
		p.quotas[group] = p.request.Quota(group)
	}
	return p.quotas[group] > 0
}

// addition: GroupRateLimit
func (p *places) spendQuota(group string) {
	if _, limited := p.quotas[group]; limited {
		p.quotas[group]--
	}
}

func (p *places) activeIn(ctx context.Context, group string) (int, error) {
	if active, met := p.active[group]; met {
		return active, nil
	}
	active, err := p.tx.CountActiveInGroup(ctx, sqlitegen.CountActiveInGroupParams{Name: p.request.Name, GroupID: group})
	p.active[group] = int(active)
	return int(active), err
}

// fullGroups returns the groups that have been met, and have no place for any tier or no quota left.
func (p *places) fullGroups() (full []string) {
	highest := p.request.Groups.Highest()
	for group, active := range p.active {
		if active >= highest {
			full = append(full, group)
		}
	}
	for group, left := range p.quotas {
		if left == 0 {
			full = append(full, group)
		}
	}
	return full
}

// admitted returns the first of rows that have a place, as many as the request wants.
func (p *places) admitted(ctx context.Context, rows candidates) (kept candidates, _ error) {
	for i := 0; i < len(rows) && len(kept) < p.request.Limit; i++ {
		job := &rows[i].LitebossJob
		if ok, err := p.admit(ctx, column.OrZero(job.SingletonKey), column.OrZero(job.GroupID), column.OrZero(job.GroupTier)); err != nil {
			return nil, err
		} else if ok {
			kept = append(kept, rows[i])
		}
	}
	return kept, nil
}

// narrowBatch keeps those of a batch, each of which has a place, that their keys and groups have room for together.
func narrowBatch(ctx context.Context, tx *conn.Tx, request *store.FetchRequest, rows candidates) (candidates, error) {
	if len(rows) > 1 && (request.Policy == store.Singleton || request.Policy == store.Stately) {
		first, err := tx.FirstJobOfEachKey(ctx, seqsOf(rows))
		if err != nil {
			return nil, err
		}
		rows = only(first, rows)
	}
	if len(rows) < 2 || request.Groups.Default == 0 {
		return rows, nil
	}
	room, active := newPlaces(tx, request), make(map[int64]int, len(rows))
	for _, row := range rows {
		count, err := room.activeIn(ctx, column.OrZero(row.LitebossJob.GroupID))
		if err != nil {
			return nil, err
		}
		active[row.LitebossJob.Seq] = count
	}
	within, err := tx.JobsWithinGroupLimits(ctx, sqlitegen.JobsWithinGroupLimitsParams{
		Active: jsonObject(active), Tiers: jsonObject(request.Groups.Tiers), GroupLimit: int64(request.Groups.Default),
	})
	return only(within, rows), err
}

// withinLimits reports whether a claim under the write lock cannot take a group over its limit. A batch that mixes tiers can.
func withinLimits(request *store.FetchRequest) bool {
	return request.Limit == 1 || request.Fill || len(request.Groups.Tiers) == 0
}

// only keeps, in order, the rows that have one of some seqs.
func only(seqs []int64, rows candidates) candidates {
	slices.Sort(seqs)
	return slices.DeleteFunc(rows, func(row *sqlitegen.NextJobsRow) bool {
		_, ok := slices.BinarySearch(seqs, row.LitebossJob.Seq)
		return !ok
	})
}

// jsonObject is how a map becomes one parameter, for json_each.
func jsonObject[K string | int64, V string | int](entries map[K]V) string {
	if len(entries) == 0 {
		return "{}"
	}
	text, _ := json.Marshal(entries)
	return string(text)
}
