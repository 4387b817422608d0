package step

import (
	"context"

	"github.com/liteboss/liteboss/internal/store"
)

// wrapped has reads return progress, and updates by key pass over suspended jobs.
type wrapped struct {
	store.Store
	cipher Cipher
}

func (s wrapped) GetJob(ctx context.Context, name, id string) (*store.Job, error) {
	job, err := s.Store.GetJob(ctx, name, id)
	if job != nil {
		err = attachProgress(ctx, s.cipher, s, []*store.Job{job})
	}
	if err != nil {
		return nil, err
	}
	return job, nil
}

func (s wrapped) GetJobs(ctx context.Context, name string, ids []string) ([]*store.Job, error) {
	jobs, err := s.Store.GetJobs(ctx, name, ids)
	if len(jobs) > 0 {
		err = attachProgress(ctx, s.cipher, s, jobs)
	}
	if err != nil {
		return nil, err
	}
	return jobs, nil
}

func (s wrapped) FindJobs(ctx context.Context, name string, search *store.JobSearch) ([]*store.Job, error) {
	jobs, err := s.Store.FindJobs(ctx, name, search)
	if len(jobs) == 0 {
		return jobs, err
	}
	controls, err := store.ControlsOf(ctx, s, name)
	if err == nil && controls.Stepped {
		err = attachProgress(ctx, s.cipher, s, jobs)
	}
	if err != nil {
		return nil, err
	}
	return jobs, nil
}

func (s wrapped) UpdateJobs(ctx context.Context, name string, update *store.JobUpdate, notify bool) ([]string, error) {
	if update.ID != "" {
		return s.Store.UpdateJobs(ctx, name, update, notify)
	}
	if controls, err := store.ControlsOf(ctx, s, name); err != nil {
		return nil, err
	} else if !controls.Stepped {
		return s.Store.UpdateJobs(ctx, name, update, notify)
	}
	return store.Returning(ctx, s.Atomic, func(ctx context.Context, tx store.Store) (updated []string, _ error) {
		ids, err := tablesOf(tx).UnsuspendedJobsByKey(ctx, name, update.SingletonKey)
		if len(ids) > 1 && update.Match == store.Newest {
			ids = ids[len(ids)-1:]
		} else if len(ids) > 1 && update.Match == store.Oldest {
			ids = ids[:1]
		}
		for i := 0; i < len(ids) && err == nil; i++ {
			one := *update
			one.ID, one.SingletonKey = ids[i], ""
			var changed []string
			changed, err = tx.UpdateJobs(ctx, name, &one, notify)
			updated = append(updated, changed...)
		}
		return updated, err
	})
}
