package core

// addition (file): LapsedJobs

import (
	"context"
	"log/slog"
	"sync"

	"github.com/liteboss/liteboss/internal/store"
)

// Lapsed counts, by queue, the jobs that this process's retention passes have deleted before they ever ran.
type Lapsed struct {
	mu      sync.Mutex
	byQueue map[string]int64
}

// Of returns a queue's count.
func (l *Lapsed) Of(name string) int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.byQueue[name]
}

func (l *Lapsed) add(name string, jobs int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.byQueue == nil {
		l.byQueue = map[string]int64{}
	}
	l.byQueue[name] += int64(jobs)
}

// NoteLapsed logs and counts the waiting jobs that a retention pass has deleted, of which pg-boss leaves no trace.
func (c *Core) NoteLapsed(ctx context.Context, name string, swept store.Swept) {
	if swept.Unrun == 0 && swept.Unretried == 0 {
		return
	}
	c.Lapsed.add(name, swept.Unrun)
	c.Telemetry.DeletedUnrun(ctx, name, swept.Unrun)
	c.Log(slog.LevelWarn, "retention deleted jobs that were still waiting to run: work the queue, or give it a longer Retention",
		"queue", name, "neverRun", swept.Unrun, "awaitingRetry", swept.Unretried)
}
