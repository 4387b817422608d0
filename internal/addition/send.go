package addition

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/liteboss/liteboss/internal/fault"
	"github.com/liteboss/liteboss/internal/seal"
	"github.com/liteboss/liteboss/internal/starttime"
	"github.com/liteboss/liteboss/internal/store"
)

func anyLabelled(jobs []store.NewJob) bool {
	for i := range jobs {
		if len(jobs[i].Labels) > 0 {
			return true
		}
	}
	return false
}

// sent is the outcome of a send. A refusal that has written nothing is no error to its transaction, which other calls
// may share.
type sent struct {
	ids     []string
	refusal error
}

func (s wrapped) InsertJobs(ctx context.Context, name string, jobs []store.NewJob, notify bool) ([]string, error) {
	if len(jobs) == 0 || !s.isEnforced(name) && !anyLabelled(jobs) {
		if ids, err := s.Store.InsertJobs(ctx, name, jobs, notify); !errors.Is(err, store.ErrControlled) {
			return ids, err
		}
	}
	outcome, err := control(ctx, s, name, func(ctx context.Context, s step) (sent, error) {
		return s.send(ctx, slices.Clone(jobs), notify)
	})
	return outcome.ids, cmp.Or(err, outcome.refusal)
}

func (s step) send(ctx context.Context, jobs []store.NewJob, notify bool) (_ sent, err error) {
	var now time.Time
	if s.MaxSize > 0 || s.Window > 0 {
		if now, err = s.tx.TakeTurn(ctx, s.name, store.SendTurn); err != nil {
			return sent{}, err
		}
	}
	room, hopeless, err := s.roomFor(ctx, jobs)
	if hopeless {
		return sent{refusal: s.full()}, nil
	}
	for i := 0; i < len(jobs) && err == nil; i++ {
		err = s.prepare(&jobs[i], now)
	}
	if err != nil {
		return sent{}, err
	}
	ids, err := s.tx.InsertJobs(ctx, s.name, jobs, notify)
	if err != nil || len(ids) == 0 {
		return sent{}, err
	}
	if len(ids) > room {
		return sent{}, s.full()
	}
	stored := storedOf(jobs, ids)
	if err := s.label(ctx, stored); err != nil {
		return sent{}, err
	}
	return sent{ids: ids}, s.hold(ctx, stored, now)
}

// roomFor returns how many of the jobs fit. Too many are hopeless unless an id, a slot or a policy may drop some.
func (s step) roomFor(ctx context.Context, jobs []store.NewJob) (room int, hopeless bool, err error) {
	if s.MaxSize == 0 {
		return len(jobs), false, nil
	}
	waiting, err := s.tx.CountWaiting(ctx, s.name, s.MaxSize)
	room = max(s.MaxSize-waiting, 0)
	if err != nil || len(jobs) <= room ||
		slices.ContainsFunc(jobs, func(job store.NewJob) bool { return job.NamedID || job.SingletonSlot > 0 || job.UpsertByKey }) {
		return room, false, err
	}
	queues, err := s.tx.GetQueues(ctx, []string{s.name}, "", 1)
	return room, len(queues) > 0 && slices.Contains([]store.Policy{store.Standard, store.Singleton, store.KeyStrictFIFO}, queues[0].Policy), err
}

func (s step) full() error {
	return fault.New(fault.ErrQueueFull, fault.CodeQueueFull, "Queue %s is full: it takes at most %d waiting jobs (maxSize)", s.name, s.MaxSize)
}

// prepare gives a job the queue's delay, window and encryption.
func (s step) prepare(job *store.NewJob, now time.Time) error {
	if !job.NamedStart && job.Start == (starttime.Start{}) {
		job.Start = starttime.In(s.Delay)
	}
	if s.windowed(job) {
		start, err := job.Start.Resolve(now)
		if err != nil {
			return err
		}
		if closing := now.Add(s.Window); start.Before(closing) {
			job.Start = starttime.At(closing)
		}
	}
	if s.Encrypt {
		if err := s.keys.Require(s.name); err != nil {
			return err
		}
		job.Data = s.keys.Seal(job.Data, seal.Data(job.ID))
	}
	return nil
}

func storedOf(jobs []store.NewJob, ids []string) []store.NewJob {
	if len(ids) == len(jobs) {
		return jobs
	}
	sorted := slices.Sorted(slices.Values(ids))
	return slices.DeleteFunc(jobs, func(job store.NewJob) bool {
		_, stored := slices.BinarySearch(sorted, job.ID)
		return !stored
	})
}

// label stores new jobs' labels. A job with none may have the id of a deleted one, whose labels must not pass to it.
func (s step) label(ctx context.Context, jobs []store.NewJob) error {
	labels := map[string]store.Labels{}
	for _, job := range jobs {
		if len(job.Labels) > 0 || job.NamedID && s.Labelled {
			labels[job.ID] = job.Labels
		}
	}
	return s.putLabels(ctx, labels)
}

func (s step) putLabels(ctx context.Context, labels map[string]store.Labels) error {
	if len(labels) == 0 {
		return nil
	}
	if !s.Labelled {
		if _, err := store.Mark(ctx, s.tx, s.name, store.Marks{Labelled: true}); err != nil {
			return err
		}
	}
	return s.tx.PutLabels(ctx, s.name, labels)
}

func (s wrapped) UpdateJobs(ctx context.Context, name string, update *store.JobUpdate, notify bool) ([]string, error) {
	if update.Data == nil && update.Labels == nil {
		return s.Store.UpdateJobs(ctx, name, update, notify)
	}
	return control(ctx, s, name, func(ctx context.Context, s step) ([]string, error) {
		// Each job needs its own ciphertext, so the payload follows once the jobs are known.
		first := *update
		if s.Sealed {
			first.Data = nil
		}
		ids, err := s.tx.UpdateJobs(ctx, name, &first, notify)
		labels := map[string]store.Labels{}
		for _, id := range ids {
			if update.Labels != nil {
				labels[id] = update.Labels
			}
			if err == nil && s.Sealed && update.Data != nil {
				err = s.replaceData(ctx, id, update.Data)
			}
		}
		if err != nil {
			return nil, err
		}
		return ids, s.putLabels(ctx, labels)
	})
}

func (s step) replaceData(ctx context.Context, id string, data []byte) error {
	job, err := s.tx.GetJob(ctx, s.name, id)
	if job == nil {
		return err
	}
	if isSecret(s.Controls, job) {
		if err := s.keys.Require(s.name); err != nil {
			return err
		}
		data = s.keys.Seal(data, seal.Data(job.RootID()))
	}
	_, err = s.tx.UpdateJobs(ctx, s.name, &store.JobUpdate{ID: id, Data: data}, false)
	return err
}
