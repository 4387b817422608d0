package store

import (
	"cmp"
	"context"

	"github.com/liteboss/liteboss/internal/column"
	"github.com/liteboss/liteboss/internal/seal"
)

// RootID returns the id of the first job in this one's chain of dead letters and redrives.
func (j *Job) RootID() string { return cmp.Or(j.SourceRootID, j.ID) }

// HasCiphertext reports whether the job carries encrypted JSON from the queue that it was first sent to.
func (j *Job) HasCiphertext() bool {
	return seal.IsCiphertext(j.Data) || seal.IsCiphertext(j.SourceOutput)
}

// Heir is a dead letter or a redriven job, and the id of the job that it is a copy of.
type Heir struct {
	JobRef
	SourceID string
}

// Inherit gives the copies of a queue's jobs what pg-boss's statements know nothing of: their labels, and what their
// ciphertext needs to be read. An engine calls it in the transaction that made them, while the sources are still there.
func Inherit(ctx context.Context, tx Controlled, source string, heirs []Heir) error {
	if len(heirs) == 0 {
		return nil
	}
	controls, err := ControlsOf(ctx, tx, source)
	var labels map[string]Labels
	if controls.Labelled {
		labels, err = tx.GetLabels(ctx, source, column.Mapped(heirs, func(heir Heir) string { return heir.SourceID }))
	}
	if err != nil || controls.Marks == (Marks{}) {
		return err
	}
	marked := map[string]Marks{}
	for _, heir := range heirs {
		marks := Marks{Labelled: labels[heir.SourceID] != nil}
		if controls.Sealed {
			marks.Sealed, err = keepRoot(ctx, tx, heir)
		}
		if err == nil && !marked[heir.Name].Has(marks) {
			marked[heir.Name], err = Mark(ctx, tx, heir.Name, marks)
		}
		if err == nil && marks.Labelled {
			err = tx.PutLabels(ctx, heir.Name, map[string]Labels{heir.ID: labels[heir.SourceID]})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// keepRoot reports whether a copy has ciphertext. That is bound to a root id, and pg-boss gives none to the redriven
// copy of a job that was no dead letter.
func keepRoot(ctx context.Context, tx Controlled, heir Heir) (sealed bool, err error) {
	job, err := tx.GetJob(ctx, heir.Name, heir.ID)
	if job == nil || !job.HasCiphertext() {
		return false, err
	}
	if job.SourceRootID == "" {
		err = tx.SetRootID(ctx, heir.JobRef, heir.SourceID)
	}
	return true, err
}

// Mark adds marks to a queue, and returns all that it has. It writes, and so locks the queue, only if one is new.
func Mark(ctx context.Context, tx Controlled, name string, marks Marks) (Marks, error) {
	controls, err := ControlsOf(ctx, tx, name)
	if err != nil || controls.Has(marks) {
		return controls.Marks, err
	}
	if controls, err = tx.LockControls(ctx, name); err != nil {
		return Marks{}, err
	}
	controls.Marks, controls.Enforced = Marks{controls.Labelled || marks.Labelled, controls.Sealed || marks.Sealed}, true
	return controls.Marks, tx.PutControls(ctx, name, controls)
}
