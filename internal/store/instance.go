package store

import (
	"context"
	"time"
)

// Instance is a row of the registry. queue.Instance documents the fields.
type Instance struct {
	ID, Name, Host       string
	PID                  int
	Version, NodeVersion string
	Heartbeat            time.Duration

	Supervise, Schedule, Migrate       bool
	PersistQueueStats, PersistWarnings bool
	// These are JSON.
	Workers, Metrics, Config []byte

	// The engine fills in the rest, apart from StartedOn in a heartbeat.

	ApplicationName                           string
	PoolMax, PoolTotal, PoolIdle, PoolWaiting *int
	Crashes                                   Crashes
	StartedOn, HeartbeatOn, StoppedOn         time.Time
	Live                                      bool
}

// Crashes counts the consecutive earlier instances that ended without a stop. Since is when the first of them was last
// heard from.
type Crashes struct {
	Restarts int
	Since    time.Time
}

// Instances is the registry of the processes that share a database. One is dead once it has stopped, or has missed
// three heartbeats.
type Instances interface {
	// RegisterInstance creates or replaces an instance's row, as started now.
	RegisterInstance(ctx context.Context, me *Instance) (startedOn time.Time, err error)
	// HeartbeatInstance refreshes the row, or writes it again if it was pruned.
	HeartbeatInstance(ctx context.Context, me *Instance) error
	StopInstance(ctx context.Context, id string) error
	// GetInstances lists the instances, oldest first.
	GetInstances(ctx context.Context, after string, limit int) ([]*Instance, error)
	InstanceExists(ctx context.Context, id string) (bool, error)

	// GetEarlierLives lists, oldest first, those of me's name and host that have been silent since it started.
	// It does not set Live.
	GetEarlierLives(ctx context.Context, me *Instance) ([]*Instance, error)
	SetCrashes(ctx context.Context, id string, crashes Crashes) error
	// PruneInstanceLives keeps the newest dead instances of me's name or, if it has none, of its host.
	PruneInstanceLives(ctx context.Context, me *Instance, keep int) error
	// PruneInstances deletes those that have been silent for days, and keeps the newest of the other dead ones.
	PruneInstances(ctx context.Context, days, keep int) error
}
