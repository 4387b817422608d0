package store

import (
	"context"
	"errors"
	"time"
)

// Controls are the settings that liteboss adds to a queue. The zero value is a queue as pg-boss has it.
type Controls struct {
	MaxSize                int
	Delay, Window, MaxWait time.Duration
	RateLimit              RateLimit
	Namespace              string
	Priority               int
	Encrypt                bool
	Marks
	// Enforced is set for good once a setting or a mark has to be applied to the queue's sends and fetches.
	Enforced bool
}

// RateLimit allows Count job starts in any span of Per.
type RateLimit struct {
	Count int
	Per   time.Duration
}

// Marks say what a queue's jobs may have. They are set with the first such job, and never cleared.
type Marks struct{ Labelled, Sealed bool }

// Has reports whether every mark of other is set.
func (m Marks) Has(other Marks) bool {
	return (m.Labelled || !other.Labelled) && (m.Sealed || !other.Sealed)
}

// ControlChanges set the controls that are not nil.
type ControlChanges struct {
	MaxSize                *int
	Delay, Window, MaxWait *time.Duration
	RateLimit              *RateLimit
	Namespace              *string
	Priority               *int
	Encrypt                *bool
}

// Labels are a job's pairs of key and value.
type Labels = map[string]string

// ErrControlled is how InsertJobs and ClaimJobs refuse, with no effect, a queue with enforced controls outside Control.
// So a queue without them costs no extra statement, and no process can act on a stale view of them.
var ErrControlled = errors.New("the queue has controls to enforce")

// Member is a queue in a namespace.
type Member struct {
	Name     string
	Priority int64
}

// Overdue is a job that has been due for too long and has never started.
type Overdue struct {
	ID string
	// FIFOKey is its key, if its policy has room for only one failed job of a key.
	FIFOKey string
}

// Controlling reads what the additions keep.
type Controlling interface {
	// GetControls returns those of the named queues that have any.
	GetControls(ctx context.Context, names []string) (map[string]Controls, error)
	// GetNamespace lists the queues at or under a path, by priority from the highest, then by name.
	GetNamespace(ctx context.Context, path string) ([]Member, error)
	// GetLabels returns, by id, the labels of those jobs that have any.
	GetLabels(ctx context.Context, name string, ids []string) (map[string]Labels, error)
	// OverdueJobs lists jobs that were due by a time and can be failed. With ids, it looks among those and locks them.
	OverdueJobs(ctx context.Context, name string, dueBy time.Time, ids []string, limit int) ([]Overdue, error)
	// UnfinishedJobs returns those of ids that are queued or active.
	UnfinishedJobs(ctx context.Context, name string, ids []string) ([]string, error)
	// Control is Atomic with a queue's current controls, and a store that leaves their enforcing to fn.
	Control(ctx context.Context, name string, fn func(context.Context, Controlled, Controls) error) error
}

// Turn is a task on a queue that one transaction at a time may do.
type Turn string

// The turns.
const (
	SendTurn  Turn = "send"
	FetchTurn Turn = "fetch"
	// CreateTurn is the one that CreateQueue takes.
	CreateTurn Turn = "create"
)

// KeyWindow is the time for which a key's new jobs are held.
type KeyWindow struct {
	ID, Key  string
	ClosesOn time.Time
}

// Starts are the job starts since some time.
type Starts struct {
	Jobs           int
	Oldest, Newest time.Time
}

// Controlled is a transaction that enforces controls. Its ClaimJobs returns a policy's refusal as fault.ErrConflict,
// which must end the transaction.
type Controlled interface {
	Store

	// TakeTurn waits for a turn, which lasts until the transaction ends, and returns the time at which it began.
	TakeTurn(ctx context.Context, name string, turn Turn) (time.Time, error)
	// LockControls reads a queue's controls for PutControls, which does nothing if there is no such queue.
	LockControls(ctx context.Context, name string) (Controls, error)
	PutControls(ctx context.Context, name string, controls Controls) error
	// CountWaiting counts the queued jobs of a queue with a MaxSize. It may stop at enough.
	CountWaiting(ctx context.Context, name string, enough int) (int, error)

	// PutLabels replaces the labels of each job, by id.
	PutLabels(ctx context.Context, name string, labels map[string]Labels) error
	SetRootID(ctx context.Context, job JobRef, rootID string) error

	// HoldJobs blocks jobs until their key's window closes. If one is open at now it takes the new closing time, and
	// otherwise window is opened.
	HoldJobs(ctx context.Context, name string, window KeyWindow, ids []string, now time.Time) error
	// FirstClosing returns when the first of a queue's windows closes, or zero if it has none.
	FirstClosing(ctx context.Context, name string) (time.Time, error)
	// ReleaseJobs unblocks up to limit jobs of the windows that have closed, and reports whether there may be more.
	ReleaseJobs(ctx context.Context, name string, now time.Time, limit int) (more bool, err error)

	GetStarts(ctx context.Context, name string, since time.Time) (Starts, error)
	// AddStarts logs that jobs started at now, and forgets the starts up to since.
	AddStarts(ctx context.Context, name string, jobs int, now, since time.Time) error
	// RewindStarts moves the starts that lie in the future to now.
	RewindStarts(ctx context.Context, name string, now time.Time) error
}

// ControlsOf returns one queue's controls.
func ControlsOf(ctx context.Context, s Controlling, name string) (Controls, error) {
	controls, err := s.GetControls(ctx, []string{name})
	return controls[name], err
}
