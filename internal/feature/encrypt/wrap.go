package encrypt

import (
	"context"
	"slices"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// wrapped decrypts what is read, and encrypts outputs and updates.
type wrapped struct {
	store.Store
	*feature
}

// reveal decrypts jobs of one queue. It reads the queue's controls only if one of them may need it.
func (s wrapped) reveal(ctx context.Context, name string, jobs ...*store.Job) error {
	if !slices.ContainsFunc(jobs, func(job *store.Job) bool { return hasCiphertext(job) || isCiphertext(job.Output) }) {
		return nil
	}
	controls, err := store.ControlsOf(ctx, s, name)
	for i := 0; i < len(jobs) && err == nil; i++ {
		err = s.decrypt(ctx, s, controls, jobs[i])
	}
	return err
}

func (s wrapped) GetJob(ctx context.Context, name, id string) (*store.Job, error) {
	job, err := s.Store.GetJob(ctx, name, id)
	if job != nil {
		err = s.reveal(ctx, name, job)
	}
	if err != nil {
		return nil, err
	}
	return job, nil
}

func (s wrapped) GetRuns(ctx context.Context, job *store.Job, keep int, after int64, limit int) ([]store.Run, error) {
	runs, err := s.Store.GetRuns(ctx, job, keep, after, limit)
	for i := 0; i < len(runs) && err == nil; i++ {
		runs[i].Output, err = s.keys.open(runs[i].Output, outputOf(job.RootID()))
	}
	if err != nil {
		return nil, err
	}
	return runs, nil
}

func (s wrapped) GetJobs(ctx context.Context, name string, ids []string) ([]*store.Job, error) {
	jobs, err := s.Store.GetJobs(ctx, name, ids)
	if len(jobs) > 0 {
		err = s.reveal(ctx, name, jobs...)
	}
	if err != nil {
		return nil, err
	}
	return jobs, nil
}

func (s wrapped) PeekAtJobs(ctx context.Context, name string, ids []string, maxBytes int) ([]*store.Peek, error) {
	peeks, err := s.Store.PeekAtJobs(ctx, name, ids, maxBytes)
	if len(peeks) > 0 {
		err = s.reveal(ctx, name, column.Mapped(peeks, func(peek *store.Peek) *store.Job { return &peek.Job })...)
	}
	if err != nil {
		return nil, err
	}
	return peeks, nil
}

func (s wrapped) FindJobs(ctx context.Context, name string, search *store.JobSearch) ([]*store.Job, error) {
	find := func(search store.JobSearch) ([]*store.Job, error) {
		jobs, err := s.Store.FindJobs(ctx, name, &search)
		if err == nil {
			err = s.reveal(ctx, name, jobs...)
		}
		if err != nil {
			return nil, err
		}
		return jobs, nil
	}
	switch hidden, err := s.hidesData(ctx, name, search.Data != nil); {
	case err != nil:
		return nil, err
	case hidden:
		return store.FilterInGo(*search, find)
	}
	return find(*search)
}

// hidesData reports whether a call that filters by data would meet ciphertext.
func (s wrapped) hidesData(ctx context.Context, name string, filters bool) (bool, error) {
	if !filters {
		return false, nil
	}
	controls, err := store.ControlsOf(ctx, s, name)
	return controls.Ciphertext, err
}

// checkRedrive refuses what would take keys, and a scan under the lock.
func (s wrapped) checkRedrive(ctx context.Context, name string, filter *store.RedriveFilter) error {
	hidden, err := s.hidesData(ctx, name, filter.Data != nil)
	if hidden {
		return errs.New(errs.ErrInvalid, "",
			"Queue %s holds encrypted data, which a redrive cannot filter by: select the jobs with findJobs, and redrive their ids", name)
	}
	return err
}

func (s wrapped) RedriveJobs(ctx context.Context, name string, filter *store.RedriveFilter) (int, error) {
	if err := s.checkRedrive(ctx, name, filter); err != nil {
		return 0, err
	}
	return s.Store.RedriveJobs(ctx, name, filter)
}

func (s wrapped) PreviewRedrive(ctx context.Context, name string, filter *store.RedriveFilter) (map[string]int, error) {
	if err := s.checkRedrive(ctx, name, filter); err != nil {
		return nil, err
	}
	return s.Store.PreviewRedrive(ctx, name, filter)
}

func (s wrapped) CompleteJobs(ctx context.Context, name string, targets []store.Target, includeQueued bool) ([]string, error) {
	targets, err := s.sealOutputs(ctx, name, targets)
	if err != nil {
		return nil, err
	}
	return s.Store.CompleteJobs(ctx, name, targets, includeQueued)
}

func (s wrapped) FailJobs(ctx context.Context, name string, targets []store.Target, terminal bool) ([]string, error) {
	targets, err := s.sealOutputs(ctx, name, targets)
	if err != nil {
		return nil, err
	}
	return s.Store.FailJobs(ctx, name, targets, terminal)
}

// sealOutputs returns the targets with their outputs encrypted where their jobs are. For a worker's own jobs it reads nothing.
func (s wrapped) sealOutputs(ctx context.Context, name string, targets []store.Target) (sealed []store.Target, err error) {
	var controls store.Controls
	if slices.ContainsFunc(targets, func(target store.Target) bool { return target.Output != nil && target.Fetched == nil }) {
		if controls, err = store.ControlsOf(ctx, s, name); err != nil {
			return nil, err
		}
	}
	for i, target := range targets {
		job := target.Fetched
		if job == nil && controls.Ciphertext && target.Output != nil {
			if job, err = s.lookUp(ctx, s.Store, controls, name, target.ID); err != nil {
				return nil, err
			}
		}
		if job == nil || !job.Secret || target.Output == nil {
			continue
		}
		if err := s.keys.require(name); err != nil {
			return nil, err
		}
		if sealed == nil {
			sealed = slices.Clone(targets)
		}
		sealed[i].Output = s.keys.seal(target.Output, outputOf(job.RootID()))
	}
	if sealed == nil {
		return targets, nil
	}
	return sealed, nil
}

// lookUp returns as much of a job as encrypting a value for it needs.
func (f *feature) lookUp(ctx context.Context, s store.Store, controls store.Controls, name, id string) (*store.Job, error) {
	job, err := s.GetJob(ctx, name, id)
	if err != nil {
		return nil, err
	}
	if job == nil {
		job = &store.Job{ID: id} // it may be sent before the settling runs
	}
	return job, f.decrypt(ctx, s, controls, job)
}

func (s wrapped) UpdateJobs(ctx context.Context, name string, update *store.JobUpdate, notify bool) (ids []string, err error) {
	if update.Data == nil {
		return s.Store.UpdateJobs(ctx, name, update, notify)
	}
	err = s.InStep(ctx, name, func(ctx context.Context, step *store.Step) (err error) {
		if !step.Ciphertext {
			if ids, err = step.Tx.UpdateJobs(ctx, name, update, notify); err != nil {
				return err
			}
			return recordPlain(ctx, step.Tx, update.Data)
		}
		// Each job needs its own ciphertext, so the payload follows once the jobs are known.
		rest := *update
		rest.Data = nil
		ids, err = step.Tx.UpdateJobs(ctx, name, &rest, notify)
		for i := 0; i < len(ids) && err == nil; i++ {
			err = s.replaceData(ctx, step, ids[i], update.Data)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return ids, nil
}

func (f *feature) replaceData(ctx context.Context, step *store.Step, id string, data []byte) error {
	job, err := f.lookUp(ctx, step.Tx, step.Controls, step.Name, id)
	switch {
	case err != nil:
	case !job.Secret:
		err = recordPlain(ctx, step.Tx, data)
	default:
		if err = f.keys.require(step.Name); err == nil {
			data = f.keys.seal(data, dataOf(job.RootID()))
		}
	}
	if err == nil {
		_, err = step.Tx.UpdateJobs(ctx, step.Name, &store.JobUpdate{ID: id, Data: data}, false)
	}
	return err
}
