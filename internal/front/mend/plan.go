// Package mend retries, resumes, cancels, deletes, redrives or unblocks many jobs. A Plan first lists them, with the
// action's side effects. It then acts on exactly those jobs, in small transactions, and counts what became of each.
package mend

// addition (package): Browse

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

// Action is what is done to the jobs.
type Action string

// The actions. Unblock has a stranded job run without its parents.
const (
	Retry   Action = "retry"
	Resume  Action = "resume"
	Cancel  Action = "cancel"
	Delete  Action = "delete"
	Redrive Action = "redrive"
	Unblock Action = "unblock"
)

// statesOf has the states that each action applies to.
var statesOf = map[Action][]store.State{
	Retry: {store.Failed}, Resume: {store.Cancelled}, Cancel: {store.Created, store.Retry, store.Active}, Delete: store.States,
	Redrive: {store.Created, store.Retry}, Unblock: {store.Created, store.Retry},
}

// Count is what a plan has found.
type Count struct {
	// Jobs counts those that the action applies to, and Unfit those that it does not. First is the first of the Jobs.
	Jobs, Unfit int
	First       inspect.Found
	Active      int
	// Doubled counts the jobs whose work may be done twice: failed ones that have made a dead letter, and dead letters whose
	// source is no longer failed, or has another letter among these.
	Doubled int
	// Children counts the other jobs that would go on waiting for these, or for these dead letters' sources, directly or not.
	Children int
}

// Plan is an action and its jobs.
type Plan struct {
	Action Action
	// WithChildren also cancels or deletes the jobs that the action would otherwise strand.
	WithChildren bool
	Count

	boss     *queue.Boss
	searches []*inspect.Search
	// batches are newest first within a queue.
	batches []batch
	sum     hash.Hash
	// These are only kept while it counts: the sources of its letters, the parents whose children are yet to be read, and those children.
	sources  map[uuid.UUID]bool
	parents  []store.JobRef
	children map[store.JobRef]bool
}

// batch is the jobs of one transaction, kept small: a plan may have millions.
type batch struct {
	queue string
	ids   []uuid.UUID
	// states are those that the jobs were counted in, as places in store.States.
	states []uint8
}

const batchSize = 500

// NewPlan returns the plan for the jobs that match any of some filters, which must not overlap.
func NewPlan(ctx context.Context, boss *queue.Boss, action Action, filters []inspect.Filter) (*Plan, error) {
	states := statesOf[action]
	if states == nil {
		return nil, errs.New(errs.ErrInvalid, "", "%q is not something that can be done to jobs", action)
	}
	p := &Plan{Action: action, boss: boss, sum: sha256.New(), sources: map[uuid.UUID]bool{}, children: map[store.JobRef]bool{}}
	for _, filter := range filters {
		if len(states) == 1 && filter.State == "" && filter.ID == "" {
			filter.State = string(states[0])
		}
		search, err := inspect.NewSearch(ctx, boss, filter, "")
		if err != nil {
			return nil, err
		}
		if !search.Done() {
			p.searches = append(p.searches, search)
		}
	}
	return p, nil
}

// Counted reports whether all the jobs have been listed.
func (p *Plan) Counted() bool { return p.children == nil }

// Fingerprint is the same for two counted plans only if they have the same jobs, in the same states.
func (p *Plan) Fingerprint() string { return hex.EncodeToString(p.sum.Sum(nil)[:12]) }

// Progress says how far the listing has come, while it is not Counted.
func (p *Plan) Progress() string {
	if len(p.searches) == 0 {
		return "their flows"
	}
	return p.searches[0].Progress()
}

// Queues lists the queues of the jobs, until the plan is run.
func (p *Plan) Queues() []string {
	return slices.Compact(column.Mapped(p.batches, func(b batch) string { return b.queue }))
}

// List goes on until the plan is Counted, or for as long as goOn allows. After an error the plan is of no use.
func (p *Plan) List(ctx context.Context, goOn func() bool) error {
	for first := true; !p.Counted() && (first || goOn()); first = false {
		if err := p.listMore(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (p *Plan) listMore(ctx context.Context) error {
	switch {
	case len(p.searches) > 0:
		found, err := p.searches[0].Next(ctx)
		if p.searches[0].Done() {
			p.searches = p.searches[1:]
		}
		return cmp.Or(err, p.add(ctx, found))
	case len(p.parents) > 0:
		return p.listChildren(ctx)
	}
	p.countChildren()
	p.sources, p.children = nil, nil
	return nil
}

func (p *Plan) listChildren(ctx context.Context) error {
	some := p.parents[:min(len(p.parents), batchSize)]
	p.parents = p.parents[len(some):]
	return store.EachQueue(some, func(name string, ids []string) error {
		children, err := core.StoreOf(p.boss).BlockedChildren(ctx, name, ids)
		for _, child := range children {
			if !p.children[child] {
				p.children[child], p.parents = true, append(p.parents, child)
			}
		}
		return err
	})
}

func (p *Plan) countChildren() {
	for i := 0; i < len(p.batches) && len(p.children) > 0; i++ {
		for _, id := range p.batches[i].ids {
			delete(p.children, store.JobRef{Name: p.batches[i].queue, ID: id.String()})
		}
	}
	if !p.WithChildren || p.Action == Redrive {
		p.Children = len(p.children)
		return
	}
	for _, child := range slices.SortedFunc(maps.Keys(p.children), func(a, b store.JobRef) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(b.ID, a.ID)) }) {
		p.keep(inspect.Found{Queue: child.Name, BrowsedJob: store.BrowsedJob{Position: store.Position{ID: child.ID}, State: store.Created}})
	}
}

// add takes jobs of one queue.
func (p *Plan) add(ctx context.Context, found []inspect.Found) error {
	var sources []store.JobRef
	for _, job := range found {
		if fits, err := p.fits(ctx, job); err != nil {
			return err
		} else if !fits {
			p.Unfit++
			continue
		}
		p.keep(job)
		switch {
		case p.Action == Retry && job.DeadLetter != "":
			p.Doubled++
		case p.Action == Redrive && p.sources[idOf(job.SourceID)]:
			p.Doubled++
		case p.Action == Redrive:
			p.sources[idOf(job.SourceID)] = true
			sources = append(sources, store.JobRef{Name: job.SourceName, ID: job.SourceID})
		case (p.Action == Cancel || p.Action == Delete) && job.Blocking:
			p.parents = append(p.parents, store.JobRef{Name: job.Queue, ID: job.ID})
		}
	}
	return store.EachQueue(sources, func(name string, ids []string) error {
		peeks, err := core.StoreOf(p.boss).PeekAtJobs(ctx, name, ids, 0)
		for _, source := range peeks {
			if source.State != store.Failed {
				p.Doubled++
			} else if source.Blocking {
				p.parents = append(p.parents, store.JobRef{Name: name, ID: source.ID})
			}
		}
		return err
	})
}

func (p *Plan) fits(ctx context.Context, job inspect.Found) (bool, error) {
	switch {
	case !slices.Contains(statesOf[p.Action], job.State):
		return false, nil
	case p.Action == Redrive:
		return job.SourceName != "" && job.SourceID != "", nil
	case p.Action == Unblock:
		lost, err := core.StoreOf(p.boss).GetLostParent(ctx, store.JobRef{Name: job.Queue, ID: job.ID})
		return lost != nil, err
	}
	return true, nil
}

func (p *Plan) keep(job inspect.Found) {
	if p.Jobs++; p.Jobs == 1 {
		p.First = job
	}
	if job.State == store.Active {
		p.Active++
	}
	if n := len(p.batches); n == 0 || p.batches[n-1].queue != job.Queue || len(p.batches[n-1].ids) == batchSize {
		p.batches = append(p.batches, batch{queue: job.Queue})
	}
	last := &p.batches[len(p.batches)-1]
	last.ids, last.states = append(last.ids, idOf(job.ID)), append(last.states, uint8(slices.Index(store.States, job.State)))
	p.sum.Write([]byte(job.Queue + " " + job.ID + string(job.State)))
}

// idOf gives an id that is no UUID as one that names no job, which then counts as changed.
func idOf(text string) uuid.UUID {
	id, _ := uuid.Parse(text)
	return id
}
