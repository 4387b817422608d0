package inspect

import (
	"context"
	"slices"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/feature/step"
	"github.com/liteboss/liteboss/internal/run/trouble"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

// Standing is what a job waits for, beyond what its own row says.
type Standing struct {
	// LostParent is set if it is stranded.
	LostParent *store.LostParent
	// HeldKey is its FIFO key, if the job holds up others with it or is held up.
	HeldKey              *store.HeldKey
	Suspended, Abandoned bool
	// Steps counts its steps, and Waits are the first of those that have not ended.
	Steps int
	Waits []*step.Record
	// LastStepsAfter names the step before the last few, or is "".
	LastStepsAfter string
}

// StandingOf finds out what a job waits for. few is how many waits, and how many last steps, are wanted.
func StandingOf(ctx context.Context, boss *queue.Boss, job Job, few int) (s Standing, _ error) {
	db, ref := core.StoreOf(boss), store.JobRef{Name: job.Name, ID: string(job.ID)}
	controls, err := store.ControlsOf(ctx, db, job.Name)
	if err == nil && controls.Stepped {
		err = s.readSteps(ctx, db, ref, job.State, few)
	}
	switch {
	case err != nil:
	case job.Blocked:
		s.LostParent, err = db.GetLostParent(ctx, ref)
	case job.State == queue.StateActive && !job.StartedOn.IsZero():
		s.Abandoned, err = trouble.IsAbandoned(ctx, core.Of(boss), db, job.Name, job.StartedOn)
	case job.Policy == queue.PolicyKeyStrictFIFO:
		var keys []store.HeldKey
		keys, err = db.HeldKeys(ctx, job.Name)
		if i := slices.IndexFunc(keys, func(key store.HeldKey) bool { return key.Key == job.SingletonKey }); i >= 0 {
			s.HeldKey = &keys[i]
		}
	}
	return s, err
}

func (s *Standing) readSteps(ctx context.Context, db store.Store, job store.JobRef, state queue.State, few int) error {
	var names []string
	err := step.Outline(ctx, db, job, func(record *step.Record) {
		if names = append(names, record.Step); record.EndedOn.IsZero() && len(s.Waits) < few {
			s.Waits = append(s.Waits, record)
		}
	})
	if s.Steps = len(names); err != nil {
		return err
	}
	if s.Steps > few {
		s.LastStepsAfter = names[s.Steps-few-1]
	}
	// A resumed job is due at once, though the record of its suspension stays until its next claim.
	if state == queue.StateCreated {
		return nil
	}
	suspended, err := step.SuspendedAmong(ctx, db, job.Name, []string{job.ID})
	s.Suspended = suspended[job.ID]
	return err
}
