package store

import (
	"cmp"
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
)

// SendIt is pg-boss's queue of occurrences. A release before 12.40 sends each one through it.
//
// pg-boss: timekeeper.js QUEUES
const SendIt = "__pgboss__send-it"

// ScheduleRef names a schedule.
type ScheduleRef struct{ Name, Key string }

// Compare gives the order in which every transaction locks schedules.
//
// engine: two transactions that lock rows in different orders can wait for each other.
func (r ScheduleRef) Compare(other ScheduleRef) int {
	return cmp.Or(cmp.Compare(r.Name, other.Name), cmp.Compare(r.Key, other.Key))
}

// Schedule is a stored schedule. Data and Options are JSON, or nil.
type Schedule struct {
	ScheduleRef
	Kind, Cron, Timezone string
	Data, Options        []byte
	CreatedOn, UpdatedOn time.Time
	LastJobID            string
	Paused               bool

	// Ciphertext is Data as it is stored, if it has been decrypted, and Unreadable why it could not.
	Ciphertext []byte
	Unreadable error
	// OldKey is set if that took another key than the one which now encrypts.
	OldKey bool
}

// CronClaim is the outcome of a bid for the cron pass.
type CronClaim struct {
	Won bool
	// At is the database's time of the bid, and Prior that of the last one won before it, or zero.
	At, Prior time.Time
}

// Cursor is the outcome of moving a schedule's cursor: the time up to which its occurrences have been sent.
type Cursor struct {
	// Matched is unset if the schedule has been changed or removed since it was read.
	Matched bool
	Moved   bool
	// Prior is where the cursor stood, or zero.
	Prior time.Time
}

// Bridge is a job on SendIt that is born completed. It holds an occurrence's slot against any other sender.
type Bridge struct {
	ID, SingletonKey string
	Slot             time.Time
	Data             []byte
}

// Schedules keeps the schedules, and which of their occurrences have been sent.
type Schedules interface {
	// PutSchedule creates or replaces a schedule. A new expression, zone or precision starts its cursor at now.
	PutSchedule(ctx context.Context, schedule *Schedule) error
	DeleteSchedule(ctx context.Context, ref ScheduleRef) error
	// GetSchedule returns nil if there is no such schedule.
	GetSchedule(ctx context.Context, ref ScheduleRef) (*Schedule, error)
	// GetSchedules lists one queue's schedules or, with "", all.
	GetSchedules(ctx context.Context, name string, after ScheduleRef, limit int) ([]*Schedule, error)
	// SchedulesVersion returns a text that changes when a schedule is set or removed.
	SchedulesVersion(ctx context.Context) (string, error)
	SetLastJobID(ctx context.Context, ref ScheduleRef, id string) error
	// SetScheduleKind relabels a schedule that still has the expression cron.
	SetScheduleKind(ctx context.Context, ref ScheduleRef, cron, kind string) error

	// ClaimCron is won by one process in each interval.
	ClaimCron(ctx context.Context, interval time.Duration) (CronClaim, error)
	// MoveCursor moves forward the cursor of a schedule that is still as it was read. Of two transactions that race
	// from one position, one moves it.
	MoveCursor(ctx context.Context, schedule *Schedule, through time.Time) (Cursor, error)
	// InsertBridge reports false if a job that is not cancelled holds the slot.
	InsertBridge(ctx context.Context, bridge *Bridge) (bool, error)
}

// ScheduleWithoutQueue refuses a schedule for a queue that does not exist.
//
// pg-boss: timekeeper.js schedule
func ScheduleWithoutQueue(name string) error {
	return errs.SQLState(errs.CodeForeignKey, "Queue %s not found", name)
}
