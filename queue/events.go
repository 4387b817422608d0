package queue

// pg-boss (file): index.js events, #promoteEvents

import (
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/run/worker"
	"github.com/liteboss/liteboss/internal/store"
)

// Events are listeners, each of which may be nil. They are called from several goroutines with no lock held, and may
// call the Boss. The work that raised an event waits up to a second for its listener.
type Events struct {
	// Error gets the errors of background work, such as a fetch that failed. A handler's error is not one: it fails its job.
	Error func(error)
	// Warning gets what an operator should look at.
	Warning func(Warning)
	// WIP gets the workers' state, at most every two seconds while they have jobs.
	WIP func([]WIPData)
	// Settled is called after the commit for each attempt that this process's workers or supervisor end. It is an
	// addition to pg-boss. If it is nil, panics and final failures are logged instead: 20 at once, then one a second.
	Settled func(Settlement)
	// Flow is called when a pass has resolved completed parents, so that their children no longer wait for them.
	Flow func(FlowEvent)
	// Stopped is called at the end of Stop.
	Stopped func()
}

// FlowEvent reports one batch of completed parents. Resolved is their number.
type FlowEvent struct {
	// Table is the [Queue.Table] of the parents' queues.
	Table    string
	Resolved int
}

func (e Events) onWarning() func(store.Warning) {
	if e.Warning == nil {
		return nil
	}
	return func(warning store.Warning) { e.Warning(toWarning(warning)) }
}

func (e Events) onWIP() func([]worker.Status) {
	if e.WIP == nil {
		return nil
	}
	return func(statuses []worker.Status) { e.WIP(column.Mapped(statuses, toWIPData)) }
}

func (e Events) onFlow() func(string, int) {
	if e.Flow == nil {
		return nil
	}
	return func(table string, resolved int) { e.Flow(FlowEvent{table, resolved}) }
}
