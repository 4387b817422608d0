// Package maxsize is QueueOptions.MaxSize: the most jobs that may wait in a queue.
package maxsize

// addition (package): MaxSize

import (
	"context"
	"slices"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// Tables are the feature's queries.
type Tables interface {
	// CountWaiting counts the queued jobs, and may stop at maxSize. It may overcount, as long as that leaves room for wanted more.
	CountWaiting(ctx context.Context, name string, maxSize, wanted int) (int, error)
	// CountMoves updates the counters that CountWaiting reads.
	CountMoves(ctx context.Context, name string, maxSize int, moves Moves) error
	// TidyCounts drops what CountMoves has kept and CountWaiting no longer needs.
	TidyCounts(ctx context.Context, name string) error
}

// Moves count the jobs that are new, that were claimed, and that had finished and are queued again.
type Moves struct{ Arrived, Claimed, Revived int }

// Feature returns the feature.
func Feature() store.Feature {
	return store.Feature{
		Applies:     func(c store.Controls) bool { return c.MaxSize > 0 },
		SendsInTurn: true,
		AdmitSends:  admit,
		Causes:      store.Sent | store.Claimed | store.DeadLettering | store.Redrive | store.Resumption | store.Retrial,
		Follow:      follow,
		Binding:     binding,
		Upkeep: func(ctx context.Context, db store.Store, name string, c store.Controls) error {
			if c.MaxSize == 0 {
				return nil
			}
			return store.TablesOf[Tables](db).TidyCounts(ctx, name)
		},
	}
}

// admit refuses a send that cannot fit. One that fits only if an id, a slot or a policy drops enough jobs is tried.
func admit(ctx context.Context, step *store.Step, sends []*store.Send) error {
	wanted := 0
	for _, send := range sends {
		wanted += len(send.Jobs)
	}
	waiting, err := store.TablesOf[Tables](step.Tx).CountWaiting(ctx, step.Name, step.MaxSize, wanted)
	room := max(step.MaxSize-waiting, 0)
	if err != nil || wanted <= room {
		return err
	}
	queues, err := step.Tx.GetQueues(ctx, []string{step.Name}, "", 1)
	if len(queues) == 0 {
		return err
	}
	full := errs.New(errs.ErrQueueFull, errs.CodeQueueFull, "Queue %s is full: it takes at most %d waiting jobs (maxSize)", step.Name, step.MaxSize)
	mayDrop := slices.Contains([]store.Policy{store.Short, store.Stately, store.Exclusive}, queues[0].Policy)
	for _, send := range sends {
		mayDrop = mayDrop || slices.ContainsFunc(send.Jobs, func(job store.NewJob) bool { return job.NamedID || job.SingletonSlot > 0 || job.UpsertByKey })
		if len(send.Jobs) > room && !mayDrop {
			send.Refusal = full
			continue
		}
		send.Room, send.Overflow = room, full
		room = max(room-len(send.Jobs), 0)
	}
	return nil
}

func follow(ctx context.Context, step *store.Step, transitions []store.Transition) error {
	var moves Moves
	for _, t := range transitions {
		switch {
		case t.From == "":
			moves.Arrived++
		case t.To == store.Active:
			moves.Claimed++
		case t.From.Final():
			moves.Revived++
		}
	}
	return store.TablesOf[Tables](step.Tx).CountMoves(ctx, step.Name, step.MaxSize, moves)
}

func binding(_ context.Context, _ store.Store, _ string, c store.Controls, s *store.Sample) (string, error) {
	if s.Ready+s.Deferred+s.Blocked < c.MaxSize {
		return "", nil
	}
	return "maxSize", nil
}
