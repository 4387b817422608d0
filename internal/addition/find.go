package addition

import (
	"cmp"
	"context"

	"github.com/liteboss/liteboss/internal/column"
	"github.com/liteboss/liteboss/internal/fault"
	"github.com/liteboss/liteboss/internal/seal"
	"github.com/liteboss/liteboss/internal/store"
)

// isSecret reports whether a stored job's JSON is encrypted. In a queue that is not, that holds only for a dead letter
// or a redriven job, so a payload that merely looks like ciphertext stays as it was sent.
func isSecret(controls store.Controls, job *store.Job) bool {
	return controls.Encrypt || controls.Sealed && job.SourceRootID != "" && job.HasCiphertext()
}

// describe gives one queue's jobs their labels, and decrypts them.
func (s *shared) describe(ctx context.Context, from store.Controlling, controls store.Controls, jobs []*store.Job) (err error) {
	var labels map[string]store.Labels
	if controls.Labelled && len(jobs) > 0 {
		labels, err = from.GetLabels(ctx, jobs[0].Name, column.Mapped(jobs, func(job *store.Job) string { return job.ID }))
	}
	for _, job := range jobs {
		if job.Labels, job.Secret = labels[job.ID], isSecret(controls, job); job.Secret {
			s.decrypt(job)
		}
	}
	return err
}

func (s *shared) decrypt(job *store.Job) {
	var dataErr, outputErr, sourceErr error
	job.Data, dataErr = s.keys.Open(job.Data, seal.Data(job.RootID()))
	job.Output, outputErr = s.keys.Open(job.Output, seal.Output(job.RootID()))
	job.SourceOutput, sourceErr = s.keys.Open(job.SourceOutput, seal.Output(job.RootID()))
	job.Unreadable = cmp.Or(dataErr, outputErr, sourceErr)
}

func (s wrapped) GetJob(ctx context.Context, name, id string) (*store.Job, error) {
	job, err := s.Store.GetJob(ctx, name, id)
	if job == nil {
		return nil, err
	}
	controls, err := store.ControlsOf(ctx, s, name)
	if err == nil {
		err = s.describe(ctx, s, controls, []*store.Job{job})
	}
	if err != nil {
		return nil, err
	}
	return job, nil
}

func (s wrapped) FindJobs(ctx context.Context, name string, search *store.JobSearch) ([]*store.Job, error) {
	controls, err := store.ControlsOf(ctx, s, name)
	if err != nil || len(search.Labels) > 0 && !controls.Labelled {
		return nil, err
	}
	find := func(search store.JobSearch) ([]*store.Job, error) {
		jobs, err := s.Store.FindJobs(ctx, name, &search)
		if err == nil {
			err = s.describe(ctx, s, controls, jobs)
		}
		if err != nil {
			return nil, err
		}
		return jobs, nil
	}
	if controls.Sealed {
		return store.FilterInGo(*search, find)
	}
	return find(*search)
}

// errFilteredRedrive refuses what would take keys, and a scan under the lock.
func errFilteredRedrive(name string) error {
	return fault.New(fault.ErrInvalid, "",
		"Queue %s holds encrypted data, which a redrive cannot filter by: select the jobs with findJobs, and redrive their ids", name)
}

func (s wrapped) checkRedrive(ctx context.Context, name string, filter *store.RedriveFilter) error {
	if filter.Data == nil {
		return nil
	}
	controls, err := store.ControlsOf(ctx, s, name)
	if controls.Sealed {
		return errFilteredRedrive(name)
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
