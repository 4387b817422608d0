package supervisor

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/run/stats"
	"github.com/liteboss/liteboss/internal/run/worker"
	"github.com/liteboss/liteboss/internal/store"
)

// pg-boss: plans.js EXPIRY_BATCH_SIZE
const expiryBatch = 1000

// monitor counts the queues that are due for it, warns about them, and fails their abandoned jobs.
//
// pg-boss: boss.js #monitor
func (s *Supervisor) monitor(ctx context.Context, f *failures, names []string) {
	var queues []store.Monitored
	f.together(names, func(names []string) error {
		defer s.timed(ctx, "trySetQueueMonitorTime")()
		won, err := s.core.DB.ClaimMonitoring(ctx, names, s.core.Config.MonitorInterval.Duration())
		queues = append(queues, won...)
		return err
	})
	claimed := make([]string, len(queues))
	for i := range queues {
		claimed[i] = queues[i].Name
		if f.one(claimed[i], func() error { return s.count(ctx, &queues[i]) }) {
			f.one(claimed[i], func() error { return s.core.DB.AdvanceLedger(ctx, claimed[i]) })
			f.one(claimed[i], func() error { return s.core.DB.AnalyzeBacklog(ctx, claimed[i], queues[i].QueuedCount) })
		}
	}
	for i := 0; i < len(queues) && !f.halted; i++ {
		s.warnPaused(ctx, queues[i])
	}
	f.together(claimed, func(names []string) error { return s.expire(ctx, names, store.TimedOut, "job timed out") })
	f.together(claimed, func(names []string) error { return s.expire(ctx, names, store.HeartbeatLost, "job heartbeat timeout") })
}

// count refreshes a queue's counts and statistics, and warns of a backlog.
//
// pg-boss: boss.js #monitor
func (s *Supervisor) count(ctx context.Context, queue *store.Monitored) (err error) {
	stopwatch, done := s.core.Clock.Stopwatch(), s.timed(ctx, "cacheQueueStats")
	queue.QueuedCount, err = s.core.DB.CacheCounts(ctx, queue.Name, true)
	data := core.Fields{"name": queue.Name, "queuedCount": queue.QueuedCount, "warningQueueSize": queue.WarningQueueSize}
	if config := &s.core.Config; err == nil && config.PersistQueueStats.Value {
		passInterval := max(config.MonitorInterval.Duration(), config.SuperviseInterval.Duration())
		data["trueUp"], err = stats.Record(ctx, s.core.DB, queue.Name, passInterval)
	}
	data["pinSeconds"] = stopwatch.Elapsed().Seconds()
	done()
	threshold := cmp.Or(float64(queue.WarningQueueSize), s.core.Config.WarningQueueSize.Or(10_000).Value)
	if err == nil && float64(queue.QueuedCount) > threshold {
		message := fmt.Sprintf(`Warning: large queue backlog: queue "%s" has %d jobs in the created or retry state, `+
			"over its warning threshold of %.15g. Your queue should be reviewed", queue.Name, queue.QueuedCount, threshold)
		s.core.Warn(ctx, core.NewWarning("queue_backlog", message, data))
	}
	return err
}

type pauseWarning struct{ pausedOn, at time.Time }

// warnPaused warns once an hour of a paused queue that holds jobs.
//
// pg-boss: boss.js #warnPaused
func (s *Supervisor) warnPaused(ctx context.Context, queue store.Monitored) {
	now, last := s.core.Clock.Now(), s.warnedPaused[queue.Name]
	if queue.PausedOn.IsZero() {
		delete(s.warnedPaused, queue.Name)
		return
	}
	if queue.QueuedCount == 0 || last.pausedOn.Equal(queue.PausedOn) && now.Sub(last.at).Abs() < time.Hour {
		return
	}
	s.warnedPaused[queue.Name] = pauseWarning{queue.PausedOn, now}
	since := attorney.Instant(queue.PausedOn)
	message := fmt.Sprintf(`Warning: paused queue holds jobs: queue "%s" has been paused since %s and has %d jobs in the `+
		"created or retry state. Fetches return none of them until resumeQueue() is called", queue.Name, since, queue.QueuedCount)
	s.core.Warn(ctx, core.NewWarning("queue_paused", message,
		core.Fields{"name": queue.Name, "pausedOn": since, "queuedCount": queue.QueuedCount}))
}

// pg-boss: boss.js #repeatWhileFull, #expiryBatch
func (s *Supervisor) expire(ctx context.Context, names []string, reason store.Expiry, message string) error {
	output := []byte(`{"value":{"message":"` + message + `"}}`)
	cause := errs.Wrap(worker.ErrExpired, nil, "", "%s", message)
	for {
		done := s.timed(ctx, "expireJobs")
		expired, err := s.core.DB.ExpireJobs(ctx, names, reason, output, expiryBatch)
		done()
		if s.core.SettledByUpkeep(ctx, expired, cause); err != nil || len(expired) < expiryBatch {
			return err
		}
	}
}
