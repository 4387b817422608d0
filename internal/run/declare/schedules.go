package declare

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/pgcompat/jsonb"
	"github.com/liteboss/liteboss/internal/run/timekeeper"
	"github.com/liteboss/liteboss/internal/store"
)

// schedule is a declared schedule, as it would be stored.
type schedule struct {
	*store.Schedule
	definition *timekeeper.Definition
}

// checkSchedules lets a rule pass that has run out, so that a program which has declared it still starts.
func checkSchedules(c *core.Core, definitions []timekeeper.Definition) ([]schedule, error) {
	var schedules []schedule
	seen := map[store.ScheduleRef]bool{}
	for _, definition := range definitions {
		ref := store.ScheduleRef{Name: definition.Name, Key: definition.Options.Key}
		stored, err := definition.Check(c, false)
		if seen[ref] {
			err = errs.New(errs.ErrInvalid, "", "it is declared twice: give each of a queue's schedules a key of its own")
		}
		if seen[ref] = true; err != nil {
			return nil, aboutSchedule(ref, err)
		}
		schedules = append(schedules, schedule{stored, &definition})
	}
	return schedules, nil
}

// scheduleChanges come in the order in which the cron pass locks schedules.
func (w *wanted) scheduleChanges(ctx context.Context, from store.Store) ([]change, error) {
	owned, err := from.GetOwnedSchedules(ctx, w.owner)
	if err != nil {
		return nil, err
	}
	stored, err := w.storedSchedules(ctx, from)
	if err != nil {
		return nil, err
	}
	changes := map[store.ScheduleRef]change{}
	for ref := range owned {
		changes[ref] = func(ctx context.Context, tx store.Store) error { return tx.DeleteSchedule(ctx, ref) }
	}
	for _, want := range w.schedules {
		if same := want.matches(stored[want.ScheduleRef]); same && owned[want.ScheduleRef] {
			delete(changes, want.ScheduleRef)
		} else {
			changes[want.ScheduleRef] = w.set(want, !same)
		}
	}
	var inOrder []change
	for _, ref := range slices.SortedFunc(maps.Keys(changes), store.ScheduleRef.Compare) {
		inOrder = append(inOrder, changes[ref])
	}
	return inOrder, nil
}

// fewSchedules is the most that are read one by one. Others may have set any number beside them.
const fewSchedules = 16

func (w *wanted) storedSchedules(ctx context.Context, from store.Store) (map[store.ScheduleRef]*store.Schedule, error) {
	stored := map[store.ScheduleRef]*store.Schedule{}
	if len(w.schedules) > fewSchedules {
		all, err := from.GetSchedules(ctx, "", store.ScheduleRef{}, store.NoLimit)
		for _, schedule := range all {
			stored[schedule.ScheduleRef] = schedule
		}
		return stored, err
	}
	for _, want := range w.schedules {
		var err error
		if stored[want.ScheduleRef], err = from.GetSchedule(ctx, want.ScheduleRef); err != nil {
			return nil, err
		}
	}
	return stored, nil
}

func (s schedule) matches(have *store.Schedule) bool {
	return have != nil && have.Unreadable == nil && !have.OldKey && have.Cron == s.Cron && have.Timezone == s.Timezone &&
		jsonb.Equal(have.Data, s.Data) && jsonb.Equal(have.Options, s.Options)
}

// set makes a schedule the owner's.
func (w *wanted) set(s schedule, changed bool) change {
	return func(ctx context.Context, tx store.Store) (err error) {
		if changed {
			if _, err = s.definition.Check(w.core, true); err == nil {
				err = tx.PutSchedule(ctx, s.Schedule)
			}
		}
		if err == nil {
			err = tx.OwnSchedule(ctx, s.ScheduleRef, w.owner)
		}
		return aboutSchedule(s.ScheduleRef, err)
	}
}

func aboutSchedule(ref store.ScheduleRef, err error) error {
	return about(fmt.Sprintf("the schedule of queue %q with key %q", ref.Name, ref.Key), err)
}
