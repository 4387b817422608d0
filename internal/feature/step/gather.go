package step

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// Children are the jobs of a gather, ready to store.
type Children struct {
	Queue *store.Queue
	Jobs  []store.NewJob
}

// Gather sends the jobs that prepare makes, unless an earlier run has. Once all have ended it returns their ids, with "" for one
// that was refused.
func (r *Run) Gather(ctx context.Context, name string, prepare func() (Children, error)) (ids []string, _ Counts, _ error) {
	gather, stored, err := r.begin(ctx, name, KindGather)
	if err == nil && !stored {
		var children Children
		if children, err = prepare(); err == nil {
			err = r.send(ctx, gather, children)
		}
	}
	if err == nil && stored && !gather.ended() {
		gather, err = r.read(ctx, gather.Key)
	}
	switch {
	case err != nil:
		return nil, Counts{}, err
	case !gather.ended():
		return nil, gather.Counts, r.await(gather, true)
	}
	children, err := r.read(ctx, Key{r.job.ID, OfChildren, name})
	if err == nil {
		err = json.Unmarshal(children.Output, &ids)
	}
	return ids, gather.Counts, err
}

// send stores the children, their watches and the gather in one transaction.
func (r *Run) send(ctx context.Context, gather *Record, children Children) error {
	name, asked := children.Queue.Name, column.Mapped(children.Jobs, func(job store.NewJob) string { return job.ID })
	r.core.Telemetry.Stamp(ctx, children.Jobs)
	var ids []string
	err := r.persist(ctx, func(ctx context.Context) error {
		return r.core.DB.Bare().Atomic(ctx, func(ctx context.Context, tx store.Store) (err error) {
			if len(asked) > 0 {
				ids, err = tx.InsertJobs(ctx, name, children.Jobs, children.Queue.Notify)
			}
			if err == nil {
				err = r.putIn(ctx, tx, r.recordsOf(gather, asked, ids)...)
			}
			if err != nil || len(ids) == 0 {
				return err
			}
			if err := mark(ctx, tx, name, watched); err != nil {
				return err
			}
			return tablesOf(tx).AddWatches(ctx, name, ids, r.ref(), gather.Step)
		})
	})
	if err == nil {
		r.core.Spies.Created(name, children.Jobs, ids, false)
	}
	return err
}

// recordsOf sets a gather's counts from the jobs that were asked for and stored. It returns the gather, and a record of its
// jobs' ids.
func (r *Run) recordsOf(gather *Record, asked, stored []string) []*Record {
	if gather.Children, gather.Dropped = len(asked), len(asked)-len(stored); len(stored) == 0 {
		gather.EndedOn = gather.StartedOn
	}
	stored = slices.Sorted(slices.Values(stored))
	ids, _ := json.Marshal(column.Mapped(asked, func(id string) string { // strings always encode
		if _, found := slices.BinarySearch(stored, id); !found {
			return ""
		}
		return id
	}))
	return []*Record{gather, {Key: Key{r.job.ID, OfChildren, gather.Step}, StartedOn: gather.StartedOn, Output: ids}}
}

// read returns a record that the run knows to have been stored.
func (r *Run) read(ctx context.Context, key Key) (*Record, error) {
	record, err := getRecord(ctx, r.core.DB, r.job.Name, key)
	if record == nil && err == nil {
		return nil, errs.ErrClaimLost // its job has been deleted
	}
	return record, err
}

func getRecord(ctx context.Context, db store.Store, name string, key Key) (*Record, error) {
	records, err := tablesOf(db).GetRecords(ctx, name, []Key{key})
	return records[key], err
}

type gatherRef struct {
	store.JobRef
	step string
}

func (c Counts) plus(ended store.State) Counts {
	switch ended {
	case store.Completed:
		c.Completed++
	case store.Failed:
		c.Failed++
	case store.Cancelled:
		c.Cancelled++
	default:
		c.Dropped++
	}
	return c
}

// countChildren wakes a gathering job with its last child.
func countChildren(ctx context.Context, tx store.Store, gather gatherRef, more Counts) error {
	if ended, err := tablesOf(tx).CountChildren(ctx, gather.JobRef, gather.step, more); !ended {
		return err
	}
	ids := []string{gather.ID}
	return tx.InStep(ctx, gather.Name, func(ctx context.Context, step *store.Step) error {
		if _, err := step.Tx.GetStandings(ctx, gather.Name, ids); err != nil {
			return err
		}
		return tablesOf(tx).WakeJobs(ctx, gather.Name, ids)
	})
}

// cancelChildren cancels the watched jobs that belong to a gather. It leaves those of a flow.
func cancelChildren(ctx context.Context, tx store.Store, watches []Watch) error {
	gathered := slices.DeleteFunc(watches, func(w Watch) bool { return w.Step == "" })
	return store.EachQueue(column.Mapped(gathered, Watch.job), func(name string, ids []string) error {
		_, err := tx.CancelJobs(ctx, name, store.TargetsOf(ids, nil))
		return err
	})
}
