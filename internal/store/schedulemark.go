package store

// addition (file): SchedulePause, Declare

import (
	"context"

	"github.com/liteboss/liteboss/internal/errs"
)

// ScheduleMarks keeps what liteboss adds to a schedule: its pause, and who declared it. Both go when the schedule goes.
type ScheduleMarks interface {
	// GetPausedSchedules returns the paused ones from first to last, in the order of GetSchedules.
	GetPausedSchedules(ctx context.Context, first, last ScheduleRef) (map[ScheduleRef]bool, error)
	// SetSchedulePaused waits for a transaction that is sending the schedule's jobs. The end of a pause moves the cursor to now.
	SetSchedulePaused(ctx context.Context, ref ScheduleRef, paused bool) error
	GetOwnedSchedules(ctx context.Context, owner string) (map[ScheduleRef]bool, error)
	// OwnSchedule takes a schedule, which must exist, from any other owner.
	OwnSchedule(ctx context.Context, ref ScheduleRef, owner string) error
}

// NoSuchSchedule is the error of a call that needs one.
func NoSuchSchedule(ref ScheduleRef) error {
	return errs.New(errs.ErrNotFound, "", "Queue %s has no schedule with key %q", ref.Name, ref.Key)
}

// RefSet reads the result of a query for schedules' names and keys.
func RefSet[Row ~struct{ Name, Key string }](rows []*Row, err error) (map[ScheduleRef]bool, error) {
	refs := make(map[ScheduleRef]bool, len(rows))
	for _, row := range rows {
		refs[ScheduleRef(*row)] = true
	}
	return refs, err
}
