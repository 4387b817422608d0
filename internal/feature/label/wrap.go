package label

import (
	"context"

	"github.com/liteboss/liteboss/internal/store"
)

// wrapped has reads return labels, and updates replace them.
type wrapped struct{ store.Store }

func (s wrapped) GetJob(ctx context.Context, name, id string) (*store.Job, error) {
	job, err := s.Store.GetJob(ctx, name, id)
	if job != nil {
		err = attach(ctx, s, name, []*store.Job{job})
	}
	if err != nil {
		return nil, err
	}
	return job, nil
}

func (s wrapped) GetJobs(ctx context.Context, name string, ids []string) ([]*store.Job, error) {
	jobs, err := s.Store.GetJobs(ctx, name, ids)
	if len(jobs) > 0 {
		err = attach(ctx, s, name, jobs)
	}
	if err != nil {
		return nil, err
	}
	return jobs, nil
}

func (s wrapped) FindJobs(ctx context.Context, name string, search *store.JobSearch) ([]*store.Job, error) {
	controls, err := store.ControlsOf(ctx, s, name)
	if err != nil || len(search.Labels) > 0 && !controls.Labelled {
		return nil, err
	}
	jobs, err := s.Store.FindJobs(ctx, name, search)
	if err == nil && controls.Labelled && len(jobs) > 0 {
		err = attach(ctx, s, name, jobs)
	}
	if err != nil {
		return nil, err
	}
	return jobs, nil
}

func (s wrapped) UpdateJobs(ctx context.Context, name string, update *store.JobUpdate, notify bool) ([]string, error) {
	if update.Labels == nil {
		return s.Store.UpdateJobs(ctx, name, update, notify)
	}
	return store.Returning(ctx, s.Atomic, func(ctx context.Context, tx store.Store) ([]string, error) {
		ids, err := tx.UpdateJobs(ctx, name, update, notify)
		if len(ids) == 0 {
			return nil, err
		}
		labels := make(map[string]store.Labels, len(ids))
		for _, id := range ids {
			labels[id] = update.Labels
		}
		return ids, tx.InStep(ctx, name, func(ctx context.Context, step *store.Step) error {
			if err := put(ctx, step, labels); err != nil || len(update.Labels) > 0 {
				return err
			}
			return shed(ctx, step)
		})
	})
}
