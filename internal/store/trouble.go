package store

// addition (file): Sample

import (
	"context"
	"time"
)

// Ending is how a job's last attempt ended.
type Ending struct {
	ID string
	// At is when it ended or, for a job that is not finished, when its latest attempt began.
	At     time.Time
	Failed bool
}

// HeldKey is a FIFO key whose job has failed, or waits for a later time, while others are ready behind it.
type HeldKey struct {
	Key, HolderID string
	HolderState   State
	Waiting       int
}

// LostParent is why a job is stranded. It is zero if the dependency has gone with the parent.
type LostParent struct {
	JobRef
	// State is "" if the parent has been deleted.
	State State
}

// ActiveStart counts the active jobs that were claimed at one instant.
type ActiveStart struct {
	At   time.Time
	Jobs int
}

// UnstoppedInstance is an instance that is running, or that died with no stop.
type UnstoppedInstance struct {
	ID                     string
	StartedOn, HeartbeatOn time.Time
	Heartbeat              time.Duration
	// Workers is JSON.
	Workers []byte
	Eager   bool
}

// Troubles reads what may be wrong with a queue.
type Troubles interface {
	// These return at least the latest limit of the jobs that wait for a retry or are in one, and of those that completed or failed, in any order.
	LatestRetries(ctx context.Context, name string, limit int) ([]Ending, error)
	LatestFinished(ctx context.Context, name string, limit int) ([]Ending, error)
	HeldKeys(ctx context.Context, name string) ([]HeldKey, error)
	// KeysAreBusy reports whether the queue's policy keeps every ready job waiting for an active one.
	KeysAreBusy(ctx context.Context, name string) (bool, error)
	// StrandedJobs looks at the first depth blocked jobs, for those that wait for more parents than can still complete.
	StrandedJobs(ctx context.Context, name string, depth int) ([]string, error)
	// GetLostParent returns nil unless the job is stranded.
	GetLostParent(ctx context.Context, child JobRef) (*LostParent, error)
	ActiveStarts(ctx context.Context, name string) ([]ActiveStart, error)
	// UnstoppedInstances lists those that still counted as live at a time.
	UnstoppedInstances(ctx context.Context, since time.Time) ([]UnstoppedInstance, error)
}
