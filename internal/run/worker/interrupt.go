package worker

// addition (file): Release

import "time"

// Interruption is what a stop does with the handlers that outlast its grace period.
type Interruption struct {
	// Release returns their jobs to the queue without counting the attempt.
	Release bool
	// Cleanup is how long they keep their jobs after their contexts end. The stop waits for that.
	Cleanup time.Duration
}

// interruption returns the zero value unless a stop has aborted the worker.
func (w *worker) interruption() Interruption {
	if given := w.interrupted.Load(); given != nil {
		return *given
	}
	return Interruption{}
}

// awaitCleanup reports whether the handler, which a stop has interrupted, returns in the time that it is given.
func (b *batch) awaitCleanup() bool {
	cleanup := b.interruption().Cleanup
	if cleanup == 0 {
		return false
	}
	select {
	case <-b.returned:
		return true
	case <-time.After(cleanup):
		return false
	}
}

// directives returns the snoozes, delayed retries and permanent failures of a handler that a stop cut short. Its other results
// do not count, since it may have returned nil with its work undone.
func (b *batch) directives() ([]Result, error) {
	if hasDirective(b.handlerErr) {
		return nil, b.handlerErr
	}
	for i, result := range b.call.Results {
		if !result.Directed {
			b.call.Results[i] = Result{}
		}
	}
	return b.call.Results, errShutDown
}
