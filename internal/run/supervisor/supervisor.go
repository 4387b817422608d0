// Package supervisor is the upkeep of queues: counts, warnings, expiry, retention and the resolving of flows.
package supervisor

import (
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/run/registrar"
	"github.com/liteboss/liteboss/internal/run/rewind"
	"github.com/liteboss/liteboss/internal/store"
)

// Supervisor runs pg-boss's supervise pass.
//
// pg-boss: boss.js Boss
type Supervisor struct {
	*runner
	core     *core.Core
	rewinder *rewind.Rewinder
	// warnedPaused holds, by queue, the pause that was last warned of. Only the running pass touches it.
	warnedPaused map[string]pauseWarning
}

// New returns a supervisor that is not yet started.
//
// pg-boss: boss.js constructor
func New(c *core.Core, rewinder *rewind.Rewinder) *Supervisor {
	return &Supervisor{runner: newRunner(), core: c, rewinder: rewinder, warnedPaused: map[string]pauseWarning{}}
}

// Start runs a pass every SuperviseInterval, unless the configuration turns that off.
//
// pg-boss: boss.js start, #onSupervise
func (s *Supervisor) Start() {
	var loop *clock.Loop
	if config := &s.core.Config; config.Supervise.Value {
		interval := config.SuperviseInterval.Duration()
		loop = clock.StartLoop(s.core.Clock, interval, func(ctx context.Context, loop *clock.Loop) {
			// The next pass is timed from this one's claims, so that it never comes a moment too early for them.
			s.unlessBusy(func() { s.core.Report(ctx, s.pass(ctx, nil, func() { loop.Anchor(interval) })) })
		})
	}
	s.start(loop)
}

// Supervise runs a pass now, over the named queues or, with none, all.
//
// pg-boss: boss.js supervise
func (s *Supervisor) Supervise(ctx context.Context, names []string) error {
	return s.inTurn(ctx, func(ctx context.Context) error { return s.pass(ctx, names, func() {}) })
}

// pg-boss: boss.js #supervisePass
func (s *Supervisor) pass(ctx context.Context, names []string, claimsSettled func()) error {
	queues, err := s.core.DB.GetQueues(ctx, names, "", store.NoLimit)
	if err != nil {
		return err
	}
	f, maintained := &failures{ctx: ctx, db: s.core.DB}, false
	f.run(func() error { _, err := s.rewinder.Passes(ctx); return err })
	for _, chunk := range chunks(queues) {
		f.together(chunk, func(names []string) error { return s.rewinder.Queues(ctx, names) })
		s.monitor(ctx, f, chunk)
		f.together(chunk, func(names []string) error { return s.core.Seams.Upkeep(ctx, s.core.DB, names) })
		maintained = s.maintain(ctx, f, chunk) || maintained
	}
	claimsSettled()
	if maintained {
		f.run(func() error { return s.core.Seams.Maintain(ctx, s.core.DB) })
	}
	s.pruneRecords(ctx, f)
	return f.err()
}

// pruneRecords applies retention to the warnings, the statistics and the registry.
//
// pg-boss: boss.js #maintainWarnings, #maintainQueueStats
func (s *Supervisor) pruneRecords(ctx context.Context, f *failures) {
	config, db := &s.core.Config, s.core.DB
	if config.PersistWarnings.Value {
		f.run(func() error {
			defer s.timed(ctx, "deleteOldWarnings")()
			return db.DeleteOldWarnings(ctx, config.WarningRetentionDays.Int())
		})
	}
	if config.PersistQueueStats.Value {
		f.run(func() error {
			defer s.timed(ctx, "deleteOldQueueStats")()
			return db.DeleteOldSnapshots(ctx, config.QueueStatRetentionDays.Int())
		})
	}
	if !f.halted {
		defer s.timed(ctx, "deleteOldInstances")()
		s.core.Report(ctx, registrar.Prune(ctx, db))
	}
}

// timed starts the clock on a statement. The function that it returns warns if that was slow.
//
// pg-boss: boss.js #executeQuery
func (s *Supervisor) timed(ctx context.Context, statement string) func() {
	began := time.Now()
	return func() {
		if elapsed := time.Since(began); elapsed > s.core.Config.WarningSlowQuery.Or(30).Duration() {
			s.core.Warn(ctx, core.NewWarning("slow_query", "Warning: slow query. Your queues and/or database server should be reviewed",
				core.Fields{"elapsed": elapsed.Seconds(), "sql": statement, "values": []string{}}))
		}
	}
}
