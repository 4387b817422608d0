package queue

import (
	"cmp"
	"log/slog"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// Clock replaces the system's clock. queuetest.NewClock makes one.
type Clock interface{ clock.Opaque }

// Config configures a Boss. The zero value is pg-boss's defaults.
type Config struct {
	// Events are the listeners for what happens in the background.
	Events Events
	// Logger gets background errors, warnings, handlers' panics and jobs' final failures, unless Events has a listener
	// for them. Default slog.Default().
	Logger *slog.Logger
	// Clock is the time by which jobs start, expire and are scheduled. Default the system's.
	Clock Clock
	// OpenTelemetry configures spans and metrics.
	OpenTelemetry OpenTelemetryOptions

	// Eager acts at once where pg-boss waits for a poll. It is an addition, and cannot go with NoRegisterInstance.
	//   - Every worker is Continuous.
	//   - Completing a job in a flow unblocks its children in the same commit.
	//   - A cancel or a delete by any process ends the handler's context within 100 milliseconds.
	//   - If this process dies, another eager one fails its running jobs: within 2 seconds on SQLite, and after three
	//     missed InstanceHeartbeats on Postgres.
	//   - A schedule's job is sent within a second of its time, and Stop sends what is due.
	//   - If a handler keeps running after its context ends, its worker takes the next job instead of waiting. Up to
	//     LocalConcurrency handlers may be left running that way.
	Eager bool
	// Middleware wraps every handler, outermost first. The middleware of [WorkOptions] runs inside it.
	Middleware []Middleware

	// NoSupervise leaves expiry, retention, counts and flows to another process, or to [Boss.Supervise].
	NoSupervise bool
	// NoSchedule leaves the sending of scheduled jobs to another process.
	NoSchedule bool
	// NoMigrate makes Start fail on a database that it would have to create or repair.
	NoMigrate bool
	// UseListenNotify wakes polling workers when a job is sent to a queue that has Notify set.
	UseListenNotify bool

	// SuperviseInterval is the time between background runs of [Boss.Supervise], from 1 second to 24 hours. Default 1 minute.
	SuperviseInterval time.Duration
	// MonitorInterval is the least time between two passes that count a queue and expire its jobs, from 1 second
	// to 24 hours. Default 1 minute.
	MonitorInterval time.Duration
	// MaintenanceInterval is the least time between two passes that delete a queue's old jobs, from 1 second to
	// 24 hours. Default 24 hours.
	MaintenanceInterval time.Duration
	// QueueCacheInterval is the time between reads of the queues' settings, from 1 second to 24 hours. Default 1 minute.
	QueueCacheInterval time.Duration
	// FlowInterval is the time between passes that unblock the jobs of flows, at least 1 second. Default 5 seconds.
	FlowInterval time.Duration
	// CronMonitorInterval is the time between passes over the schedules, from 1 to 45 seconds. Default 30 seconds.
	CronMonitorInterval time.Duration
	// ClockMonitorInterval is the time between comparisons of the database's clock with this process's, from 1 second
	// to 10 minutes. Default 10 minutes.
	ClockMonitorInterval time.Duration

	// WarningQueueSize is the number of queued jobs above which a queue gets a warning, unless it sets its own. Default 10,000.
	WarningQueueSize int
	// WarningSlowQuery is how long a maintenance query may take before it gets a warning, at least 1 second.
	// Default 30 seconds.
	WarningSlowQuery time.Duration
	// PersistWarnings stores warnings for [Boss.GetWarnings].
	PersistWarnings bool
	// WarningRetentionDays is how long stored warnings are kept, at most 365. Default 365.
	WarningRetentionDays int

	// PersistQueueStats stores a snapshot of a queue's counts and throughput each time that its jobs are counted.
	// [Boss.GetQueueStats] then returns that history.
	PersistQueueStats bool
	// QueueStatRetentionDays is how many whole days of snapshots are kept before today's, at most 365. Default 7.
	QueueStatRetentionDays int

	// NoRegisterInstance keeps this Boss out of [Boss.GetInstances].
	NoRegisterInstance bool
	// InstanceName is this Boss's name in GetInstances, such as "billing-worker". Default none.
	InstanceName string
	// InstanceHeartbeat is the time between updates of its entry there, in whole seconds up to 1 hour. Default 30 seconds.
	InstanceHeartbeat time.Duration

	// MaxPayloadBytes is the largest JSON that a job's data or output may be. Default 16 MiB.
	MaxPayloadBytes int
	// Keys are the encryption keys for queues with [QueueOptions].Encrypt. The first encrypts, and all can decrypt.
	// Default none.
	Keys []Key
}

// pg-boss: attorney.js getConfig
func (c *Config) core() (*core.Core, error) {
	resolved := attorney.Config{
		Supervise:            attorney.BoolAt(new(!c.NoSupervise)),
		Schedule:             attorney.BoolAt(new(!c.NoSchedule)),
		Migrate:              attorney.BoolAt(new(!c.NoMigrate)),
		UseListenNotify:      attorney.Bool(c.UseListenNotify),
		SuperviseInterval:    attorney.Seconds(c.SuperviseInterval),
		MonitorInterval:      attorney.Seconds(c.MonitorInterval),
		MaintenanceInterval:  attorney.Seconds(c.MaintenanceInterval),
		QueueCacheInterval:   attorney.Seconds(c.QueueCacheInterval),
		FlowInterval:         attorney.Seconds(c.FlowInterval),
		CronMonitorInterval:  attorney.Seconds(c.CronMonitorInterval),
		ClockMonitorInterval: attorney.Seconds(c.ClockMonitorInterval),
		WarningQueueSize:     attorney.Int(c.WarningQueueSize),
		WarningSlowQuery:     attorney.Seconds(c.WarningSlowQuery),
		PersistWarnings:      attorney.Bool(c.PersistWarnings),
		WarningRetentionDays: attorney.Int(c.WarningRetentionDays),

		PersistQueueStats:      attorney.Bool(c.PersistQueueStats),
		QueueStatRetentionDays: attorney.Int(c.QueueStatRetentionDays),
		RegisterInstance:       attorney.BoolAt(new(!c.NoRegisterInstance)),
		Eager:                  attorney.Bool(c.Eager),
		InstanceName:           c.InstanceName,
		InstanceHeartbeat:      attorney.Seconds(c.InstanceHeartbeat),
	}
	if err := cmp.Or(resolved.Resolve(), checkMiddleware("Config", c.Middleware)); err != nil {
		return nil, err
	}
	if c.MaxPayloadBytes < 0 {
		return nil, errs.Assert("configuration assert: maxPayloadBytes must be at least 1")
	}
	return &core.Core{
		InstanceID: store.NewID(),
		Config:     resolved,
		Clock:      clock.Unwrap(c.Clock),
		Payloads:   core.Payloads{MaxBytes: cmp.Or(c.MaxPayloadBytes, 16<<20)},
		Logger:     cmp.Or(c.Logger, slog.Default()),
		OnError:    c.Events.Error,
		OnWarning:  c.Events.onWarning(),
		OnSettled:  c.Events.onSettled(),
	}, nil
}
