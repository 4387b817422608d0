package worker

// pg-boss (file): manager.js start, emitWip

import (
	"context"
	"slices"
	"time"
)

// wipInterval is the least time between two wip events.
const wipInterval = 2 * time.Second

// Status is what a worker is doing. A time is zero until it has happened.
type Status struct {
	ID, WorkID string
	Spec       *Spec
	Stopping   bool
	// Count is the number of jobs in the handler.
	Count                            int
	CreatedOn, LastFetchedOn         time.Time
	LastJobStartedOn, LastJobEndedOn time.Time
	LastJobDuration                  *time.Duration
	LastError                        error
	LastErrorOn                      time.Time

	// handled and busy add up the batches that have ended.
	handled int64
	busy    time.Duration
}

// Statuses returns the status of every worker, oldest first.
//
// pg-boss: manager.js getWipData
func (m *Manager) Statuses() []Status {
	workers := m.all()
	statuses := make([]Status, len(workers))
	for i, w := range workers {
		w.update(func(s *Status) { statuses[i] = *s })
		statuses[i].Stopping = w.stopping.Err() != nil
	}
	return statuses
}

// announceWork raises the wip event as a batch starts or ends, if the last one is old enough.
//
// pg-boss: manager.js emitWip
func (m *Manager) announceWork() {
	if m.onWIP != nil && m.claimWIP(wipInterval+time.Millisecond) {
		m.emitWIP(m.Statuses())
	}
}

// announceBusyWorkers keeps the wip event coming while handlers run long.
func (m *Manager) announceBusyWorkers(context.Context) {
	statuses := m.Statuses()
	if slices.ContainsFunc(statuses, func(s Status) bool { return s.Count > 0 }) && m.claimWIP(wipInterval) {
		m.emitWIP(statuses)
	}
}

func (m *Manager) claimWIP(gap time.Duration) bool {
	now, last := m.core.Clock.Now().UnixMilli(), m.wipAt.Load()
	return max(now-last, last-now) >= gap.Milliseconds() && m.wipAt.CompareAndSwap(last, now)
}

func (m *Manager) emitWIP(statuses []Status) { m.core.Emit(func() { m.onWIP(statuses) }) }
