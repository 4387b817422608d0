// Package history is QueueOptions.History: a record of each job's latest runs.
package history

// addition (package): History

import (
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/store"
)

// Tables are the feature's queries.
type Tables interface {
	// AddRuns adds to jobs' histories, and cuts each to its latest keep runs.
	AddRuns(ctx context.Context, name string, runs []Run, keep int) error
	// DropRuns deletes the histories of some deleted jobs or, with nil, of all the queue's.
	DropRuns(ctx context.Context, name string, ids []string) error
	// SweepRuns deletes the runs that DropRuns missed: of jobs deleted while History was off, or by a process that
	// bypasses the seams.
	SweepRuns(ctx context.Context) error
}

// Run is a run that has just ended. The rest of its entry comes from its job.
type Run struct {
	ID string
	End
}

// End is what the runs of a batch have in common.
type End struct {
	Outcome   store.Outcome
	StartedOn time.Time
	Instance  string
	// HasOutput is set if the job's output is this run's.
	HasOutput bool
}

type feature struct{ instance string }

// Feature returns the feature. instance is this process's id in the registry.
func Feature(instance string) store.Feature {
	f := feature{instance}
	return store.Feature{
		Applies:    func(c store.Controls) bool { return c.History > 0 },
		AdmitClaim: f.admit,
		Causes:     store.Endings | store.Expiration | store.Cancellation | store.Redrive | store.Deletion,
		Follow:     f.follow,
		Upkeep: func(ctx context.Context, db store.Store, name string, c store.Controls) error {
			if c.History == 0 {
				return nil
			}
			return db.PruneClaimsOfQueue(ctx, name)
		},
		Maintain: func(ctx context.Context, db store.Store) error { return store.TablesOf[Tables](db).SweepRuns(ctx) },
	}
}

// admit has the claim logged with its instance, since another process may be the one to end these runs.
func (f feature) admit(_ context.Context, _ *store.Step, claim *store.Claim) error {
	claim.Claimant.Instance = f.instance
	return nil
}

func (f feature) follow(ctx context.Context, step *store.Step, transitions []store.Transition) error {
	tables := store.TablesOf[Tables](step.Tx)
	if transitions[0].ID == "" {
		return tables.DropRuns(ctx, step.Name, nil)
	}
	var gone []string
	var runs []Run
	claimants := claimants{}
	for _, t := range transitions {
		switch {
		case t.To == "":
			gone = append(gone, t.ID)
		case !t.StartedOn.IsZero():
			end := End{Outcome: outcomeOf(t), StartedOn: t.StartedOn, Instance: f.instance, HasOutput: t.Output != nil}
			if t.Claimed == nil {
				if err := claimants.read(ctx, step, t.StartedOn); err != nil {
					return err
				}
				end.Instance = claimants[t.StartedOn.UnixMicro()][t.ID]
			}
			runs = append(runs, Run{t.ID, end})
		}
	}
	switch {
	case gone != nil:
		return tables.DropRuns(ctx, step.Name, gone)
	case runs != nil:
		return tables.AddRuns(ctx, step.Name, runs, step.History)
	}
	return nil
}

func outcomeOf(t store.Transition) store.Outcome {
	switch t.Cause {
	case store.Snoozing:
		return store.OutcomeSnoozed
	case store.Suspension:
		return store.OutcomeSuspended
	case store.Release:
		return store.OutcomeReleased
	}
	return store.Outcome(t.To) // the other outcomes are named after their states
}

// claimants has, by the microsecond of a claim and a job's id, the instance that made it.
type claimants map[int64]map[string]string

func (c claimants) read(ctx context.Context, step *store.Step, startedOn time.Time) error {
	if c[startedOn.UnixMicro()] != nil {
		return nil
	}
	claims, err := step.Tx.GetClaimsAt(ctx, step.Name, startedOn)
	byID := map[string]string{}
	for _, claim := range claims {
		for _, id := range claim.IDs {
			byID[id] = claim.Instance
		}
	}
	c[startedOn.UnixMicro()] = byID
	return err
}
