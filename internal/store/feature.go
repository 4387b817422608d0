package store

// addition (file): Seams

import (
	"context"
	"time"
)

// Feature is one addition to pg-boss, as the two seams see it: admission, before an engine's ported query runs, and
// transition, after it. Both are inside the engine's transaction, which may run more than once. Every hook may be nil.
type Feature struct {
	// Applies tells from a queue's controls whether the queue has the feature.
	Applies func(Controls) bool
	// Brings reports whether a new job needs the feature, even in a queue that lacks it.
	Brings func(*NewJob) bool
	// SendsInTurn serializes the transactions that send to a queue with the feature.
	SendsInTurn bool
	// ReadsClaimed says that Follow needs all of a claimed job. Otherwise it may get only the id and the retry count.
	ReadsClaimed bool

	// AdmitSends may change the jobs of sends, which are in the order of their arrival, or refuse some.
	AdmitSends func(context.Context, *Step, []*Send) error
	// AdmitClaim may narrow a claim.
	AdmitClaim func(context.Context, *Step, *Claim) error
	// Supply may answer an admitted claim with jobs that the ported query cannot see, which it has made active.
	Supply func(context.Context, *Step, *Claim) ([]*Job, error)
	// Precede may take locks before some jobs are locked, for a change with one of Causes.
	Precede func(context.Context, *Step, Cause, []Target) error
	// Follow is called with the transitions that have one of Causes. Those of one call have the same cause.
	Causes Cause
	Follow func(context.Context, *Step, []Transition) error
	// Bequeath copies what the feature keeps for a queue's jobs to their dead letters or redriven copies, which are in
	// heir's queue.
	Bequeath func(ctx context.Context, source, heir *Step, copies []Copy) error

	// Binding names the feature's limit, as the wire does, if the queue is at it. It only reads.
	Binding func(ctx context.Context, db Store, name string, controls Controls, sample *Sample) (string, error)

	// The remaining hooks are called whether or not the feature applies.

	// Configure runs after the creation or change of a queue that names a control or a dead letter queue.
	Configure func(context.Context, *Step, *QueueSettings) error
	// Upkeep runs in each supervise pass, for each queue that has controls. It reconciles what Node's pg-boss or an
	// older release has done without calling the hooks.
	Upkeep func(ctx context.Context, db Store, name string, controls Controls) error
	// Maintain runs after a pass that applied retention to any queue.
	Maintain func(ctx context.Context, db Store) error
	// Wrap decorates a store, for work that need not be inside a call's transaction, such as adding to the result of a read.
	Wrap func(Store) Store
}

// Featuring is the part of a store that features build on.
type Featuring interface {
	// GetControls returns those of the named queues that have any.
	GetControls(ctx context.Context, names []string) (map[string]Controls, error)
	// InStep is Atomic, on one queue with its current features.
	InStep(ctx context.Context, name string, fn func(context.Context, *Step) error) error
	// Bare returns the engine's own store, with no feature's Wrap around it.
	Bare() Store
}

// TablesOf returns an engine's queries for one feature, which declares them as T. Each engine asserts that it has them.
func TablesOf[T any](s Featuring) T { return s.Bare().(T) }

// Transaction is an engine's side of a Step.
type Transaction interface {
	Store

	// WallTime is the time now, which in a long transaction Now may not be.
	WallTime(ctx context.Context) (time.Time, error)
	// TakeTurn waits for a turn, which lasts until the transaction ends.
	TakeTurn(ctx context.Context, name string, turn Turn) error
	// LockControls reports whether it took the lock. An engine with one writer always has it.
	LockControls(ctx context.Context, name string, purpose Purpose) (bool, error)
	// PutControls does nothing if there is no such queue.
	PutControls(ctx context.Context, name string, controls Controls) error
	// GetStandings locks jobs, and returns those that exist.
	GetStandings(ctx context.Context, name string, ids []string) ([]Standing, error)
}

// Turn names a lock on a queue, for a task that only one transaction at a time may do.
type Turn string

// The turns.
const (
	SendTurn  Turn = "send"
	FetchTurn Turn = "fetch"
	// CreateTurn is the one that CreateQueue takes.
	CreateTurn Turn = "create"
)

// Purpose is why a transaction locks a queue's controls.
type Purpose int

const (
	// ToRelyOn keeps the marks from being cleared. It fails if the queue has none.
	ToRelyOn Purpose = iota
	// ToChange excludes other changes, and makes every process read the controls again.
	ToChange
	// ToShed is for clearing marks, and excludes both of the others. It fails rather than wait.
	ToShed
)

// Strategy is a way to run sends, claims and completions. An engine picks one for each call, and tests can force one
// wherever it is correct.
type Strategy string

// The strategies.
const (
	AnyStrategy Strategy = ""
	// Solo runs each call by itself.
	Solo Strategy = "solo"
	// Merged runs each call, even a large or a lone one, through the code that serves several at once.
	Merged Strategy = "merged"
	// Bulk reads claimed jobs after the commit.
	Bulk Strategy = "bulk"
	// Crowded searches past busy keys and groups outside the transaction, and Heads does so by each FIFO key's first job.
	Crowded Strategy = "crowded"
	Heads   Strategy = "heads"
)
