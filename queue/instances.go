package queue

// pg-boss (file): registrar.js getInstances

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/run/registrar"
	"github.com/liteboss/liteboss/internal/store"
)

// Instance is a Boss, or a pg-boss, that uses the database or recently did.
type Instance struct {
	ID string
	// Name is its Config.InstanceName.
	Name string
	Host string
	PID  int
	// Version is its pg-boss version: for a Boss, the one that it ports.
	Version string
	// NodeVersion is the version of its runtime, such as "go1.26.0".
	NodeVersion string
	// Heartbeat is its Config.InstanceHeartbeat.
	Heartbeat time.Duration

	// These say which kinds of background work it has enabled.
	Supervise, Schedule, Migrate       bool
	PersistQueueStats, PersistWarnings bool
	// Config is a JSON object of its options, in pg-boss's spelling. It holds no connection settings.
	Config json.RawMessage

	// ApplicationName and the pool's counts describe its connections to Postgres.
	ApplicationName                           string
	PoolMax, PoolTotal, PoolIdle, PoolWaiting *int
	// Workers and Metrics are as of its last heartbeat.
	Workers []InstanceWorker
	Metrics *InstanceMetrics

	// CrashRestarts counts the consecutive earlier instances with the same name and host that ended without a Stop.
	CrashRestarts int
	// CrashRestartsSince is when the first of those was last heard from.
	CrashRestartsSince time.Time

	StartedOn, HeartbeatOn time.Time
	// StoppedOn is set by a Stop. After a crash it stays zero, and the heartbeats just cease.
	StoppedOn time.Time
	// Live is set if it has not stopped, and was heard from within three heartbeats.
	Live bool
}

// InstanceWorker is one call of [Boss.Work] in an [Instance].
type InstanceWorker struct {
	ID                          WorkID
	Queue                       string
	LocalConcurrency, BatchSize int
	// PollingInterval is 0 if it is the default.
	PollingInterval time.Duration
	// Options is a JSON object of the other options that are set, in pg-boss's spelling.
	Options json.RawMessage
	// Active is the number of jobs in its handlers.
	Active int
	// Each time is zero until its event has happened.
	LastFetchedOn, LastJobEndedOn, LastErrorOn time.Time
}

// InstanceMetrics describe the resource use of an [Instance]'s process. An unknown figure is nil: a Go process reports
// only CPULimit, HeapUsed, HeapLimit, LoopDelay and LoopDelayMax.
type InstanceMetrics struct {
	// Cgroup is the version of the control group that the limits come from.
	Cgroup *int
	// CPU is the number of cores in use, and CPULimit how many it may use: in Go, GOMAXPROCS.
	CPU, CPULimit *float64
	// CPUThrottled is the share of time for which its container was held back, from 0 to 1.
	CPUThrottled *float64
	// These are bytes. In Go, HeapLimit is GOMEMLIMIT, if that is set.
	RSS, HeapUsed, HeapLimit, MemoryUsed, MemoryLimit *int64
	// LoopDelay and LoopDelayMax are the 99th percentile and the maximum of the scheduling delay since the previous
	// heartbeat, in milliseconds. In Go, that is how long runnable goroutines waited for a thread.
	LoopDelay, LoopDelayMax *float64
	// LoopUtilization is the share of time for which Node's event loop was busy, from 0 to 1.
	LoopUtilization *float64
}

// GetInstances lists the instances that have registered, oldest first. To page, set After to an instance's ID.
//
// pg-boss: index.js getInstances
// pg-boss: registrar.js getInstances
func (b *Boss) GetInstances(ctx context.Context, options *ListOptions) ([]Instance, error) {
	options = orDefault(options)
	limit, limitErr := attorney.ListLimit("getInstances", attorney.Int(options.Limit))
	after, afterErr := attorney.AfterID("getInstances", "after", options.After)
	if err := cmp.Or(limitErr, afterErr); err != nil {
		return nil, err
	}
	instances, err := b.store.GetInstances(ctx, after, limit)
	if err == nil && len(instances) == 0 && after != "" {
		if exists, err := b.store.InstanceExists(ctx, after); !exists {
			return nil, cmp.Or(err, attorney.AfterIsGone("getInstances"))
		}
	}
	return column.Mapped(instances, toInstance), err
}

func toInstance(i *store.Instance) Instance {
	// Another release may have written the row. What does not fit is left out, and hides no other instance.
	var workers []registrar.Worker
	var metrics *registrar.Metrics
	_, _ = json.Unmarshal(i.Workers, &workers), json.Unmarshal(i.Metrics, &metrics)
	return Instance{
		ID: i.ID, Name: i.Name, Host: i.Host, PID: i.PID, Version: i.Version, NodeVersion: i.NodeVersion, Heartbeat: i.Heartbeat,
		Supervise: i.Supervise, Schedule: i.Schedule, Migrate: i.Migrate,
		PersistQueueStats: i.PersistQueueStats, PersistWarnings: i.PersistWarnings, Config: i.Config,
		ApplicationName: i.ApplicationName, PoolMax: i.PoolMax, PoolTotal: i.PoolTotal, PoolIdle: i.PoolIdle, PoolWaiting: i.PoolWaiting,
		Workers: column.Mapped(workers, toInstanceWorker), Metrics: (*InstanceMetrics)(metrics),
		CrashRestarts: i.Crashes.Restarts, CrashRestartsSince: i.Crashes.Since,
		StartedOn: i.StartedOn, HeartbeatOn: i.HeartbeatOn, StoppedOn: i.StoppedOn, Live: i.Live,
	}
}

func toInstanceWorker(w registrar.Worker) InstanceWorker {
	parse := func(text *string) time.Time {
		t, _ := time.Parse(time.RFC3339, *orDefault(text))
		return t
	}
	return InstanceWorker{
		ID: WorkID(w.ID), Queue: w.Queue, LocalConcurrency: w.LocalConcurrency, BatchSize: w.BatchSize,
		PollingInterval: w.PollingInterval.Duration(), Options: w.Options, Active: w.Active,
		LastFetchedOn: parse(w.LastFetchedOn), LastJobEndedOn: parse(w.LastJobEndedOn), LastErrorOn: parse(w.LastErrorOn),
	}
}
