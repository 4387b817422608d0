// Package pause lets a schedule be paused. It touches neither seam.
package pause

// addition (package): SchedulePause

import (
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/store"
)

// Feature returns the feature.
func Feature() store.Feature {
	return store.Feature{Wrap: func(s store.Store) store.Store { return wrapped{s} }}
}

// wrapped has reads tell of a pause, and keeps a paused schedule from sending.
type wrapped struct{ store.Store }

func (s wrapped) GetSchedule(ctx context.Context, ref store.ScheduleRef) (*store.Schedule, error) {
	schedule, err := s.Store.GetSchedule(ctx, ref)
	if schedule != nil {
		err = s.attach(ctx, schedule)
	}
	if err != nil {
		return nil, err
	}
	return schedule, nil
}

func (s wrapped) GetSchedules(ctx context.Context, name string, after store.ScheduleRef, limit int) ([]*store.Schedule, error) {
	schedules, err := s.Store.GetSchedules(ctx, name, after, limit)
	if len(schedules) > 0 {
		err = s.attach(ctx, schedules...)
	}
	if err != nil {
		return nil, err
	}
	return schedules, nil
}

func (s wrapped) attach(ctx context.Context, inOrder ...*store.Schedule) error {
	paused, err := s.GetPausedSchedules(ctx, inOrder[0].ScheduleRef, inOrder[len(inOrder)-1].ScheduleRef)
	for _, schedule := range inOrder {
		schedule.Paused = paused[schedule.ScheduleRef]
	}
	return err
}

// MoveCursor treats a schedule that was paused after it was read as changed, so that nothing is sent. It checks while
// it holds the lock on the schedule's row, which pausing needs too.
func (s wrapped) MoveCursor(ctx context.Context, schedule *store.Schedule, through time.Time) (store.Cursor, error) {
	cursor, err := s.Store.MoveCursor(ctx, schedule, through)
	if !cursor.Moved {
		return cursor, err
	}
	if paused, err := s.GetPausedSchedules(ctx, schedule.ScheduleRef, schedule.ScheduleRef); err != nil || len(paused) > 0 {
		return store.Cursor{}, err
	}
	return cursor, nil
}
