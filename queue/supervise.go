package queue

import (
	"context"

	"github.com/liteboss/liteboss/internal/attorney"
)

// Supervise runs a maintenance pass now, over one queue or, if name is "", over all. It refreshes the counts, warns of
// backlogs, fails jobs that have expired or lost their heartbeat, and deletes those past their retention. It skips what
// any process has done within Config.MonitorInterval or Config.MaintenanceInterval.
//
// pg-boss: index.js supervise
func (b *Boss) Supervise(ctx context.Context, name string) error {
	if name == "" {
		return b.supervisor.Supervise(ctx, nil)
	}
	if err := attorney.QueueName(name); err != nil {
		return err
	}
	return b.supervisor.Supervise(ctx, []string{name})
}

// IsMaintaining reports whether a pass of [Boss.Supervise] is running.
func (b *Boss) IsMaintaining() bool { return b.supervisor.Busy() } // pg-boss: index.js isMaintaining
