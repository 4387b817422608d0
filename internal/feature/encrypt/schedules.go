package encrypt

import (
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/store"
)

func placeOf(schedule *store.Schedule) place { return scheduleOf(schedule.Name, schedule.Key) }

func (s wrapped) PutSchedule(ctx context.Context, schedule *store.Schedule) error {
	return s.InStep(ctx, schedule.Name, func(ctx context.Context, step *store.Step) error {
		stored := *schedule
		if step.Encrypt {
			if err := s.keys.require(step.Name); err != nil {
				return err
			}
			stored.Data = s.keys.seal(stored.Data, placeOf(schedule))
		}
		return step.Tx.PutSchedule(ctx, &stored)
	})
}

func (s wrapped) GetSchedule(ctx context.Context, ref store.ScheduleRef) (*store.Schedule, error) {
	schedule, err := s.Store.GetSchedule(ctx, ref)
	if schedule != nil {
		err = s.decryptSchedules(ctx, schedule)
	}
	if err != nil {
		return nil, err
	}
	return schedule, nil
}

func (s wrapped) GetSchedules(ctx context.Context, name string, after store.ScheduleRef, limit int) ([]*store.Schedule, error) {
	schedules, err := s.Store.GetSchedules(ctx, name, after, limit)
	if err == nil {
		err = s.decryptSchedules(ctx, schedules...)
	}
	if err != nil {
		return nil, err
	}
	return schedules, nil
}

func (s wrapped) decryptSchedules(ctx context.Context, schedules ...*store.Schedule) error {
	var names []string
	for _, schedule := range schedules {
		if isCiphertext(schedule.Data) {
			names = append(names, schedule.Name)
		}
	}
	if names == nil {
		return nil
	}
	controls, err := s.GetControls(ctx, names)
	for _, schedule := range schedules {
		if controls[schedule.Name].Encrypt {
			schedule.Ciphertext = schedule.Data
			schedule.Data, schedule.Unreadable = s.keys.open(schedule.Data, placeOf(schedule))
			schedule.OldKey = s.keys.isOld(schedule.Ciphertext)
		}
	}
	return err
}

// MoveCursor compares a schedule with what is stored, so it is given the ciphertext.
func (s wrapped) MoveCursor(ctx context.Context, schedule *store.Schedule, through time.Time) (store.Cursor, error) {
	stored := *schedule
	if stored.Ciphertext != nil {
		stored.Data = stored.Ciphertext
	}
	return s.Store.MoveCursor(ctx, &stored, through)
}
