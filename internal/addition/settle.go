package addition

import (
	"context"
	"slices"

	"github.com/liteboss/liteboss/internal/seal"
	"github.com/liteboss/liteboss/internal/store"
)

func (s wrapped) CompleteJobs(ctx context.Context, name string, targets []store.Target, includeQueued bool) ([]string, error) {
	if slices.ContainsFunc(targets, func(target store.Target) bool { return target.Output != nil }) {
		var err error
		if targets, _, err = s.sealOutputs(ctx, name, targets); err != nil {
			return nil, err
		}
	}
	return s.Store.CompleteJobs(ctx, name, targets, includeQueued)
}

func (s wrapped) FailJobs(ctx context.Context, name string, targets []store.Target, terminal bool) ([]string, error) {
	targets, enforced, err := s.sealOutputs(ctx, name, targets)
	if err != nil {
		return nil, err
	}
	if !enforced {
		return s.Store.FailJobs(ctx, name, targets, terminal)
	}
	// A dead letter may have something to inherit, which takes a transaction.
	return control(ctx, s, name, func(ctx context.Context, s step) ([]string, error) {
		return s.tx.FailJobs(ctx, name, targets, terminal)
	})
}

// sealOutputs returns the targets with their outputs encrypted where their jobs are, and whether the queue has controls
// to enforce. For a worker's own jobs it reads nothing.
func (s wrapped) sealOutputs(ctx context.Context, name string, targets []store.Target) (_ []store.Target, enforced bool, err error) {
	controls := store.Controls{Enforced: s.isEnforced(name)}
	if slices.ContainsFunc(targets, func(target store.Target) bool { return target.Fetched == nil }) {
		if controls, err = store.ControlsOf(ctx, s, name); err != nil {
			return nil, false, err
		}
	}
	var sealed []store.Target
	for i, target := range targets {
		job := target.Fetched
		if job == nil && controls.Sealed && target.Output != nil {
			if job, err = s.lookUp(ctx, controls, name, target.ID); err != nil {
				return nil, false, err
			}
		}
		if job == nil || !job.Secret || target.Output == nil {
			continue
		}
		if err := s.keys.Require(name); err != nil {
			return nil, false, err
		}
		if sealed == nil {
			sealed = slices.Clone(targets)
		}
		sealed[i].Output = s.keys.Seal(target.Output, seal.Output(job.RootID()))
	}
	if sealed == nil {
		return targets, controls.Enforced, nil
	}
	return sealed, controls.Enforced, nil
}

// lookUp returns as much of a job as sealing its output needs.
func (s wrapped) lookUp(ctx context.Context, controls store.Controls, name, id string) (*store.Job, error) {
	job, err := s.Store.GetJob(ctx, name, id)
	if job == nil {
		job = &store.Job{ID: id} // it may be sent before the settling runs
	}
	job.Secret = isSecret(controls, job)
	return job, err
}
