package mend

import (
	"context"
	"errors"
	"slices"

	"github.com/google/uuid"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/feature/step"
	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

// Outcome is what has become of a plan's jobs.
type Outcome struct {
	Done int
	// Refused are those that a policy had no room for. A dead letter that is refused is marked failed.
	Refused int
	// Stayed are dead letters whose source queue is gone, or whose FIFO key is held.
	Stayed int
	// Changed are those that something else has moved or deleted since they were counted.
	Changed int
	// Conflicts explain the first few refusals of a retry or a resume, and RefusedIn is a queue that has refused dead letters.
	Conflicts []Conflict
	RefusedIn string
}

// Handled counts the jobs that have had their turn.
func (o Outcome) Handled() int { return o.Done + o.Refused + o.Stayed + o.Changed }

const mostConflicts = 10

// Run acts on the jobs, oldest first within a queue, and reports after each transaction. If ctx ends, it stops between two.
func (p *Plan) Run(ctx context.Context, report func(Outcome)) error {
	var outcome Outcome
	batches := p.batches
	p.batches = nil
	for _, b := range slices.Backward(batches) {
		if err := ctx.Err(); err != nil {
			return err
		}
		err := p.runBatch(context.WithoutCancel(ctx), b, &outcome)
		if inspect.IsGone(err) {
			outcome.Changed, err = outcome.Changed+len(b.ids), nil
		}
		if report(outcome); err != nil {
			return err
		}
	}
	return nil
}

func (p *Plan) runBatch(ctx context.Context, b batch, o *Outcome) error {
	ids := column.Mapped(b.ids, uuid.UUID.String)
	before := o.Handled()
	var err error
	switch p.Action {
	case Retry:
		err = p.revive(ctx, b.queue, ids, o, p.boss.Retry, store.Retry)
	case Resume:
		err = p.revive(ctx, b.queue, ids, o, p.boss.Resume, store.Created)
	case Cancel:
		err = p.unlessChanged(ctx, p.boss.Cancel, b, ids, o)
	case Delete:
		err = p.unlessChanged(ctx, p.boss.DeleteJob, b, ids, o)
	case Redrive:
		err = p.redrive(ctx, b.queue, ids, o)
	case Unblock:
		for i := 0; i < len(ids) && err == nil; i++ {
			var was bool
			if was, err = step.Unstrand(ctx, core.StoreOf(p.boss), store.JobRef{Name: b.queue, ID: ids[i]}); was && err == nil {
				o.Done++
			}
		}
	}
	if err == nil {
		o.Changed += len(ids) - (o.Handled() - before)
	}
	return err
}

type method func(context.Context, string, queue.Target) (queue.CommandResponse, error)

func asIDs(ids []string) queue.IDs {
	return column.Mapped(ids, func(id string) queue.ID { return queue.ID(id) })
}

func command(ctx context.Context, call method, name string, ids []string, o *Outcome) error {
	response, err := call(ctx, name, asIDs(ids))
	o.Done += response.Affected
	return err
}

// revive falls back to one job at a time, oldest first, since a policy's refusal of one undoes the whole call.
func (p *Plan) revive(ctx context.Context, name string, ids []string, o *Outcome, call method, to store.State) error {
	if err := command(ctx, call, name, ids, o); !errors.Is(err, queue.ErrConflict) {
		return err
	}
	for _, id := range slices.Backward(ids) {
		err := command(ctx, call, name, []string{id}, o)
		if errors.Is(err, queue.ErrConflict) {
			if o.Refused, err = o.Refused+1, nil; len(o.Conflicts) < mostConflicts {
				var conflict Conflict
				conflict, err = FindConflict(ctx, p.boss, store.JobRef{Name: name, ID: id}, to)
				o.Conflicts = append(slices.Clip(o.Conflicts), conflict)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// unlessChanged spares a job that has started since it was counted. A delete spares one that has changed in any way, such as by a retry.
func (p *Plan) unlessChanged(ctx context.Context, call method, b batch, ids []string, o *Outcome) error {
	counted := make(map[string]store.State, len(ids))
	for i, id := range ids {
		counted[id] = store.States[b.states[i]]
	}
	peeks, err := core.StoreOf(p.boss).PeekAtJobs(ctx, b.queue, ids, 0)
	if peeks = slices.DeleteFunc(peeks, func(peek *store.Peek) bool {
		return peek.State != counted[peek.ID] && (p.Action == Delete || peek.State == store.Active)
	}); len(peeks) == 0 {
		return err
	}
	return command(ctx, call, b.queue, column.Mapped(peeks, func(peek *store.Peek) string { return peek.ID }), o)
}

// redrive tells what became of the letters that were not moved by the states that they are left in.
func (p *Plan) redrive(ctx context.Context, name string, ids []string, o *Outcome) error {
	moved, err := p.boss.Redrive(ctx, name, &queue.RedriveOptions{IDs: asIDs(ids), Limit: len(ids)})
	if o.Done += moved; err != nil || moved == len(ids) {
		return err
	}
	left, err := core.StoreOf(p.boss).PeekAtJobs(ctx, name, ids, 0)
	for _, letter := range left {
		switch letter.State {
		case store.Failed:
			o.Refused, o.RefusedIn = o.Refused+1, name
		case store.Created, store.Retry:
			o.Stayed++
		}
	}
	return err
}
