package step

import (
	"cmp"
	"context"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// MaxSignals is the most signals of a job.
const MaxSignals = 100_000

// withSecrecy reads a job, or nil, with Secret set even if it has nothing encrypted yet.
func withSecrecy(ctx context.Context, db store.Store, name, id string) (*store.Job, error) {
	job, err := db.GetJob(ctx, name, id)
	if job == nil {
		return nil, err
	}
	controls, err := store.ControlsOf(ctx, db, name)
	job.Secret = job.Secret || controls.Encrypt
	return job, err
}

// Signal stores a job's signal, unless it has one of that name already, and wakes the job if it is waiting for it.
func (s *Steps) Signal(ctx context.Context, db store.Store, to store.JobRef, name string, json []byte) error {
	if err := checkName("signal", name); err != nil {
		return err
	}
	job, err := withSecrecy(ctx, db, to.Name, to.ID)
	if job == nil || err != nil {
		return cmp.Or(err, errs.JobNotFound(to.Name, to.ID))
	}
	now := s.core.DatabaseNow()
	signal := Record{Key: Key{to.ID, OfSignal, name}, StartedOn: now, EndedOn: now}
	if err := signal.setOutput(s.cipher, job, json); err != nil {
		return err
	}
	return db.Bare().InStep(ctx, to.Name, func(ctx context.Context, step *store.Step) error {
		switch standings, err := step.Tx.GetStandings(ctx, to.Name, []string{to.ID}); {
		case len(standings) == 0:
			return cmp.Or(err, errs.JobNotFound(to.Name, to.ID))
		case standings[0].State.Final():
			return errs.New(errs.ErrConflict, errs.CodeJobFinished, "Job %s is %s, and takes no signal", to.ID, standings[0].State)
		}
		return deliver(ctx, step, signal)
	})
}

// deliver stores a signal for a job that the transaction has locked.
func deliver(ctx context.Context, step *store.Step, signal Record) error {
	tables := tablesOf(step.Tx)
	count, wait := Record{Key: Key{ID: signal.ID, Scope: OfSignalCount}, StartedOn: signal.StartedOn}, Key{signal.ID, OfStep, signal.Step}
	records, err := tables.GetRecords(ctx, step.Name, []Key{signal.Key, count.Key, wait})
	if err != nil || records[signal.Key] != nil {
		return err
	}
	if count.Number = cmp.Or(records[count.Key], &count).Number + 1; count.Number > MaxSignals {
		return errs.SQLState(errs.CodeLimitExceeded, "job %s has reached the limit of %d signals", signal.ID, MaxSignals)
	}
	if _, err := tables.PutRecords(ctx, step.Name, []Put{{Record: signal}, {Record: count}}); err != nil {
		return err
	}
	if err := step.Mark(ctx, stepped); err != nil || records[wait] == nil || records[wait].ended() {
		return err
	}
	return tables.WakeJobs(ctx, step.Name, []string{signal.ID})
}
