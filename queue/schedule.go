package queue

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/run/timekeeper"
	"github.com/liteboss/liteboss/internal/store"
)

// ScheduleKind is the format of a schedule's expression.
type ScheduleKind string

// The formats.
const (
	ScheduleCron  ScheduleKind = "cron"
	ScheduleRRule ScheduleKind = "rrule"
)

// Schedule is a stored schedule.
type Schedule struct {
	// Name is the queue, and Key tells its schedules apart.
	Name, Key string
	Kind      ScheduleKind
	// Cron is the expression, of either kind.
	Cron     string
	Timezone string
	// Data is the payload of each job, or nil.
	Data    json.RawMessage
	Options ScheduleOptions
	// RawOptions are the options as they are stored, in pg-boss's spelling.
	RawOptions           json.RawMessage
	CreatedOn, UpdatedOn time.Time
	// LastJobID is the job that it sent last, or "".
	LastJobID ID
	// Paused is set by [Boss.PauseSchedule].
	Paused bool
}

// pg-boss: plans.js SCHEDULE_COLUMNS
func toSchedule(s *store.Schedule) *Schedule {
	return &Schedule{
		Name: s.Name, Key: s.Key, Kind: ScheduleKind(s.Kind), Cron: s.Cron, Timezone: s.Timezone,
		Data: s.Data, Options: toScheduleOptions(s.Options), RawOptions: s.Options,
		CreatedOn: s.CreatedOn, UpdatedOn: s.UpdatedOn, LastJobID: ID(s.LastJobID), Paused: s.Paused,
	}
}

// Schedule sends a job to a queue, with data encoded as JSON, at each occurrence of a cron expression or an RFC 5545
// rule. One of the processes that run schedules sends it, up to Config.CronMonitorInterval late, or within a second
// under [Config].Eager.
//
// It replaces the queue's schedule with the same key. Unless the expression, zone or precision changes, no occurrence
// is skipped or repeated by that, so a program may call Schedule each time it starts.
//
// pg-boss: index.js schedule
func (b *Boss) Schedule(ctx context.Context, name, cron string, data any, options *ScheduleOptions) error {
	return timekeeper.Define(ctx, b.core, b.store,
		&timekeeper.Definition{Name: name, Cron: cron, Data: data, Options: orDefault(options).given()})
}

// Unschedule removes a queue's schedule with a key, if there is one. The jobs that it has sent stay.
//
// pg-boss: timekeeper.js unschedule
func (b *Boss) Unschedule(ctx context.Context, name, key string) error {
	if err := attorney.Text(name, key); err != nil {
		return err
	}
	return b.store.DeleteSchedule(ctx, store.ScheduleRef{Name: name, Key: key})
}

// PauseSchedule keeps a schedule from sending until ResumeSchedule, or returns [ErrNotFound]. Schedule and Declare leave the
// pause as it is. It is an addition, which Node's pg-boss does not honour.
func (b *Boss) PauseSchedule(ctx context.Context, name, key string) error {
	// addition: SchedulePause
	return b.setSchedulePaused(ctx, name, key, true)
}

// ResumeSchedule ends a pause. Occurrences during the pause are never sent, whatever the schedule's Missed.
func (b *Boss) ResumeSchedule(ctx context.Context, name, key string) error {
	// addition: SchedulePause
	return b.setSchedulePaused(ctx, name, key, false)
}

// addition: SchedulePause
func (b *Boss) setSchedulePaused(ctx context.Context, name, key string, paused bool) error {
	if err := cmp.Or(attorney.QueueName(name), attorney.Text(key)); err != nil {
		return err
	}
	defer b.core.OnSchedule()
	return b.store.SetSchedulePaused(ctx, store.ScheduleRef{Name: name, Key: key}, paused)
}

// GetSchedule returns a queue's schedule with a key, or [ErrNotFound].
//
// pg-boss: timekeeper.js getSchedule
func (b *Boss) GetSchedule(ctx context.Context, name, key string) (*Schedule, error) {
	if err := cmp.Or(attorney.Required(name, "Name is required"), attorney.Text(name, key)); err != nil {
		return nil, err
	}
	schedule, err := b.store.GetSchedule(ctx, store.ScheduleRef{Name: name, Key: key})
	if schedule == nil {
		return nil, cmp.Or(err, store.NoSuchSchedule(store.ScheduleRef{Name: name, Key: key}))
	}
	if schedule.Unreadable != nil {
		return nil, schedule.Unreadable
	}
	return toSchedule(schedule), nil
}

// ScheduleListOptions page through schedules.
type ScheduleListOptions struct {
	// Limit is the size of a page, at most 100,000. Default 1,000.
	Limit int
	// After is the last item of the previous page. Only its Name and Key are used.
	After *Schedule
}

// GetSchedules lists a queue's schedules, or all if name is "", ordered by name and key. It stops at 1,000 with no
// error: see [ScheduleListOptions].
//
// pg-boss: timekeeper.js getSchedules
func (b *Boss) GetSchedules(ctx context.Context, name string, options *ScheduleListOptions) ([]*Schedule, error) {
	options = orDefault(options)
	after := orDefault(options.After)
	limit, err := attorney.ListLimit("getSchedules", attorney.Int(options.Limit))
	if err = cmp.Or(err, attorney.Text(name, after.Name, after.Key)); err != nil {
		return nil, err
	}
	schedules, err := b.store.GetSchedules(ctx, name, store.ScheduleRef{Name: after.Name, Key: after.Key}, limit)
	for _, schedule := range schedules {
		if schedule.Unreadable != nil {
			return nil, schedule.Unreadable
		}
	}
	return column.Mapped(schedules, toSchedule), err
}

// PreviewScheduleOptions are the options of [Boss.PreviewSchedule].
type PreviewScheduleOptions struct {
	// TZ is the expression's time zone. Default UTC.
	TZ string
	// From is the time that the list starts after. Default now.
	From time.Time
	// Count is how many times to list, at most 1,000. Default 5.
	Count int
	// Name and Key are the schedule's. They matter only if the expression has an H, whose value is a hash of them.
	Name, Key string
}

// PreviewSchedule lists an expression's next times, or fewer if it runs out. It does no I/O, and works before Start.
//
// pg-boss: index.js previewSchedule
func (b *Boss) PreviewSchedule(cron string, options *PreviewScheduleOptions) ([]time.Time, error) {
	o := orDefault(options)
	from := o.From
	if from.IsZero() {
		from = b.core.DatabaseNow()
	}
	return timekeeper.Preview(store.ScheduleRef{Name: o.Name, Key: o.Key}, cron, o.TZ, from, attorney.Int(o.Count))
}

// IsTimekeeping reports whether a pass over the schedules is running.
func (b *Boss) IsTimekeeping() bool { return b.timekeeper.Timekeeping() } // pg-boss: index.js isTimekeeping

// IsCheckingSkew reports whether the database's clock is being compared with this process's.
func (b *Boss) IsCheckingSkew() bool { return b.timekeeper.CheckingSkew() } // pg-boss: index.js isCheckingSkew

// sendScheduled is the timekeeper's way to send a job.
//
// pg-boss: timekeeper.js onSendIt
func (b *Boss) sendScheduled(ctx context.Context, name string, data any, options attorney.JobOptions) (string, error) {
	id, err := b.send(ctx, name, data, options)
	return string(id), err
}
