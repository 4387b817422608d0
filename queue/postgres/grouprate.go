package postgres

// addition (file): GroupRateLimit

import (
	"context"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/feature/grouprate"
	"github.com/liteboss/liteboss/internal/store"
)

var _ grouprate.Tables = tables{}

func (t tables) GetGroupStarts(ctx context.Context, name string, from int64) ([]grouprate.Entry, error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.GetGroupStartsRow, error) {
		return tx.GetGroupStarts(ctx, pggen.GetGroupStartsParams{Name: name, Number: from})
	})
	return column.Mapped(rows, func(row *pggen.GetGroupStartsRow) grouprate.Entry {
		return grouprate.Entry{Number: row.Number, Token: row.Token, StartedOn: row.StartedOn.Time, ByGroup: row.ByGroup}
	}), err
}

func (t tables) AddGroupStarts(ctx context.Context, name string, entry grouprate.Entry, since time.Time) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.AddGroupStarts(ctx, pggen.AddGroupStartsParams{
			Name: name, Token: entry.Token, Now: value.At(entry.StartedOn), ByGroup: entry.ByGroup, Since: value.At(since),
		})
	})
}

func (t tables) RewindGroupStarts(ctx context.Context, name string, now time.Time) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.RewindGroupStarts(ctx, pggen.RewindGroupStartsParams{Now: value.At(now), Name: name})
	})
}

// slowPick is the time that makes a pick worth a shortcut.
const slowPick = 8 * time.Millisecond

// claimWithinQuotas picks the first jobs whose groups may start, and claims among those.
func (t tables) claimWithinQuotas(ctx context.Context, tx *conn.Tx, r *store.FetchRequest, c pggen.ClaimLimitedJobsParams) ([]*pggen.PgbossJob, error) {
	var p *picks
	filled, err := t.shortcuts.Take(r, func(from store.Place) (_ int, _ store.Place, err error) {
		p, err = pickWithinQuotas(ctx, tx, r, c, from)
		return len(p.ids), p.last, err
	})
	if began := time.Now(); !filled && err == nil {
		p, err = pickWithinQuotas(ctx, tx, r, c, store.Place{})
		if took := time.Since(began); took > slowPick && len(p.spent) > 0 && len(p.ids) == r.Limit {
			t.shortcuts.Note(r, p.last, took)
		}
	}
	if err != nil || len(p.ids) == 0 {
		return nil, err
	}
	c.Every, c.Ids = false, value.List(p.ids)
	return unlimited(tx)(ctx, c) // the turn keeps the picks true
}

// pickWithinQuotas looks further for as long as it meets groups that have no quota left. The zero place is the front.
func pickWithinQuotas(ctx context.Context, tx *conn.Tx, r *store.FetchRequest, c pggen.ClaimLimitedJobsParams, from store.Place) (*picks, error) {
	p := &picks{request: r, picked: map[string]bool{}, keys: map[string]bool{}, ofGroup: map[string]int{}, spent: map[string]bool{}}
	for depth := 2 * c.MaxRows; ; depth = min(8*depth, max(depth, maxDepth)) {
		spent := len(p.spent)
		rows, err := tx.NextClaimableJobs(ctx, pggen.NextClaimableJobsParams{
			Name: c.Name, Policy: c.Policy, IgnoreStartAfter: c.IgnoreStartAfter, MinPriority: c.MinPriority, MaxPriority: c.MaxPriority, Now: c.Now,
			IgnoreGroups: c.IgnoreGroups, IgnoreKeys: c.IgnoreKeys, GroupLimit: c.GroupLimit, Tiers: c.Tiers, LocalTiers: c.LocalTiers, FullTiers: c.FullTiers,
			SkipPrefixes: c.SkipPrefixes, OverdueBy: c.OverdueBy, Labels: jsonOf(r.Labels), SpentGroups: value.JSON(jsonOf(p.spent)), MaxRows: depth,
			Priority: from.Priority, Since: value.AtOrNull(from.CreatedOn),
		})
		for i := 0; i < len(rows) && len(p.ids) < r.Limit; i++ {
			p.consider(rows[i])
		}
		if len(p.ids) == r.Limit || int64(len(rows)) < depth || len(p.spent) == spent {
			return p, err
		}
	}
}

// picks are the jobs that one claim has room for together.
type picks struct {
	request      *store.FetchRequest
	ids          []string
	last         store.Place
	picked, keys map[string]bool
	ofGroup      map[string]int
	// spent holds the groups that have been met, and have no quota left.
	spent map[string]bool
}

func (p *picks) consider(job *pggen.NextClaimableJobsRow) {
	r, key, group := p.request, column.OrZero(job.SingletonKey), column.OrZero(job.GroupID)
	switch {
	case p.picked[job.ID], r.Policy.LimitsKeys() && p.keys[key]:
	case group != "" && p.ofGroup[group] >= r.Quota(group):
		p.spent[group] = true
	case group != "" && r.Groups.Default > 0 && int(job.Active)+p.ofGroup[group] >= r.Groups.For(column.OrZero(job.GroupTier)):
	default:
		p.ids, p.picked[job.ID], p.keys[key] = append(p.ids, job.ID), true, true
		p.last = store.Place{Priority: job.Priority, CreatedOn: job.CreatedOn.Time}
		p.ofGroup[group]++
	}
}
