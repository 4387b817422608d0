// Package label gives jobs labels, by which a fetch or a search can select them. A queue has the feature for as long as
// one of its jobs has any.
package label

// addition (package): Labels

import (
	"context"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/store"
)

// Tables are the feature's queries. An engine's claim and search also take labels to select by.
type Tables interface {
	// GetLabels returns, by id, the labels of those jobs that have any.
	GetLabels(ctx context.Context, name string, ids []string) (map[string]store.Labels, error)
	// PutLabels replaces the labels of each job, by id.
	PutLabels(ctx context.Context, name string, labels map[string]store.Labels) error
	// UnlistLabels removes claimed jobs from the index that a claim by label reads.
	UnlistLabels(ctx context.Context, name string, ids []string) error
	// DropLabels deletes the labels of some deleted jobs or, with nil, of all the queue's.
	DropLabels(ctx context.Context, name string, ids []string) error
	// SomeLabelledJobs lists up to limit of the jobs that have a label. A nil value is any.
	SomeLabelledJobs(ctx context.Context, name, label string, value *string, limit int) ([]string, error)
	HasLabels(ctx context.Context, name string) (bool, error)
}

// ByID reads the result of GetLabels.
func ByID[Row ~struct{ ID, Label, Value string }](rows []*Row, err error) (map[string]store.Labels, error) {
	byID := map[string]store.Labels{}
	for _, row := range rows {
		r := struct{ ID, Label, Value string }(*row)
		if byID[r.ID] == nil {
			byID[r.ID] = store.Labels{}
		}
		byID[r.ID][r.Label] = r.Value
	}
	return byID, err
}

var labelled = store.Marks{Labelled: true}

// Feature returns the feature.
func Feature() store.Feature {
	return store.Feature{
		Applies:      func(c store.Controls) bool { return c.Labelled },
		Brings:       func(job *store.NewJob) bool { return len(job.Labels) > 0 },
		ReadsClaimed: true,
		Causes:       store.Sent | store.Claimed | store.Redrive | store.Deletion,
		Follow:       follow,
		Bequeath:     bequeath,
		Upkeep:       reconcile,
		Wrap:         func(s store.Store) store.Store { return wrapped{s} },
	}
}

func follow(ctx context.Context, step *store.Step, transitions []store.Transition) error {
	switch transitions[0].Cause {
	case store.Sent:
		return followSent(ctx, step, transitions)
	case store.Claimed:
		jobs := column.Mapped(transitions, func(t store.Transition) *store.Job { return t.Claimed })
		if err := attach(ctx, step.Tx, step.Name, jobs); err != nil {
			return err
		}
		return store.TablesOf[Tables](step.Tx).UnlistLabels(ctx, step.Name, idsOf(jobs))
	}
	return followGone(ctx, step, transitions)
}

// followSent stores new jobs' labels. A job with none may have the id of one that was deleted past the seams, whose
// labels must not pass to it.
func followSent(ctx context.Context, step *store.Step, sent []store.Transition) error {
	labels := map[string]store.Labels{}
	for _, t := range sent {
		if len(t.Sent.Labels) > 0 || t.Sent.NamedID && step.Labelled {
			labels[t.ID] = t.Sent.Labels
		}
	}
	return put(ctx, step, labels)
}

func followGone(ctx context.Context, step *store.Step, transitions []store.Transition) error {
	var ids []string
	for _, t := range transitions {
		if t.To == "" && t.ID != "" {
			ids = append(ids, t.ID)
		}
	}
	if ids == nil && transitions[0].ID != "" {
		return nil
	}
	if err := store.TablesOf[Tables](step.Tx).DropLabels(ctx, step.Name, ids); err != nil {
		return err
	}
	return shed(ctx, step)
}

func put(ctx context.Context, step *store.Step, labels map[string]store.Labels) error {
	adds := false
	for _, pairs := range labels {
		adds = adds || len(pairs) > 0
	}
	if adds {
		if err := step.Mark(ctx, labelled); err != nil {
			return err
		}
	}
	if len(labels) == 0 || !step.Labelled {
		return nil
	}
	return store.TablesOf[Tables](step.Tx).PutLabels(ctx, step.Name, labels)
}

func shed(ctx context.Context, step *store.Step) error {
	return step.Shed(ctx, labelled, func(ctx context.Context) (bool, error) {
		return store.TablesOf[Tables](step.Tx).HasLabels(ctx, step.Name)
	})
}

func bequeath(ctx context.Context, source, heir *store.Step, copies []store.Copy) error {
	ids := column.Mapped(copies, func(made store.Copy) string { return made.SourceID })
	bySource, err := store.TablesOf[Tables](source.Tx).GetLabels(ctx, source.Name, ids)
	if err != nil {
		return err
	}
	labels := map[string]store.Labels{}
	for _, made := range copies {
		if pairs := bySource[made.SourceID]; pairs != nil {
			labels[made.ID] = pairs
		}
	}
	return put(ctx, heir, labels)
}

// reconcile sets or clears the queue's mark, by whether any job has labels. The first release never clears the mark, and may
// send labels just as it is cleared.
func reconcile(ctx context.Context, db store.Store, name string, c store.Controls) error {
	has, err := store.TablesOf[Tables](db).HasLabels(ctx, name)
	if err != nil || has == c.Labelled {
		return err
	}
	return db.InStep(ctx, name, func(ctx context.Context, step *store.Step) error {
		if has {
			return step.Mark(ctx, labelled)
		}
		return shed(ctx, step)
	})
}

func idsOf(jobs []*store.Job) []string {
	return column.Mapped(jobs, func(job *store.Job) string { return job.ID })
}

// attach gives jobs their labels.
func attach(ctx context.Context, s store.Store, name string, jobs []*store.Job) error {
	labels, err := store.TablesOf[Tables](s).GetLabels(ctx, name, idsOf(jobs))
	for _, job := range jobs {
		job.Labels = labels[job.ID]
	}
	return err
}
