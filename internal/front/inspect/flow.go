package inspect

import (
	"context"
	"slices"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

// Flow is the part of a flow around one job, which is the first.
type Flow struct {
	Jobs []FlowJob
	// Partial is set if the flow has more jobs.
	Partial bool
}

// FlowJob is a job in a flow.
type FlowJob struct {
	store.JobRef
	// State is "" if it has been deleted.
	State store.State
	// Parents are indexes into Flow.Jobs.
	Parents []int
}

// FlowAround follows a job's dependencies both ways, nearest first, up to limit jobs.
func FlowAround(ctx context.Context, boss *queue.Boss, job store.JobRef, limit int) (*Flow, error) {
	db, f := core.StoreOf(boss), &Flow{Jobs: []FlowJob{{JobRef: job}}}
	// A job with very many parents or children leaves room for the others.
	most := limit / 3
	for i := 0; i < len(f.Jobs); i++ { //nolint:intrange // the list grows
		parents, err := db.GetDependencies(ctx, f.Jobs[i].JobRef, store.JobRef{}, limit)
		if err != nil {
			return nil, err
		}
		children, err := db.GetDependents(ctx, f.Jobs[i].JobRef, store.JobRef{}, limit)
		if err != nil {
			return nil, err
		}
		for n, ref := range parents {
			if parent := f.placeOf(ref, n < most && len(f.Jobs) < limit); parent >= 0 {
				f.join(parent, i)
			}
		}
		for n, ref := range children {
			if child := f.placeOf(ref, n < most && len(f.Jobs) < limit); child >= 0 {
				f.join(i, child)
			}
		}
	}
	refs := make([]store.JobRef, len(f.Jobs))
	for i, job := range f.Jobs {
		refs[i] = job.JobRef
	}
	return f, store.EachQueue(refs, func(name string, ids []string) error {
		peeks, err := db.PeekAtJobs(ctx, name, ids, 0)
		for _, peek := range peeks {
			f.Jobs[f.placeOf(store.JobRef{Name: name, ID: peek.ID}, false)].State = peek.State
		}
		return err
	})
}

// placeOf returns -1 for a job that is new, if there is no room for it.
func (f *Flow) placeOf(ref store.JobRef, room bool) int {
	place := slices.IndexFunc(f.Jobs, func(job FlowJob) bool { return job.JobRef == ref })
	if place < 0 && room {
		f.Jobs = append(f.Jobs, FlowJob{JobRef: ref})
		return len(f.Jobs) - 1
	}
	f.Partial = f.Partial || place < 0
	return place
}

func (f *Flow) join(parent, child int) {
	if !slices.Contains(f.Jobs[child].Parents, parent) {
		f.Jobs[child].Parents = append(f.Jobs[child].Parents, parent)
	}
}
