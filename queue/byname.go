package queue

// addition (file): HandleByName

import (
	"context"
	"maps"
	"slices"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/run/worker"
)

// HandleByName returns a handler for [Boss.WorkNamespace] that gives each queue's jobs to a handler of its own, so that
// one pool of workers serves many types of job. Any Handle function may make them. They share the pool's options, so
// with a BatchSize above 1 all must be batch handlers.
//
// The pool skips a queue that has no handler, since another pool or a newer program may serve it. It logs each such
// queue once, and likewise a handler whose queue is not in the namespace.
func HandleByName(handlers map[string]Handler) Handler {
	all := Handler{byName: make(map[string]Handler, len(handlers))}
	for name, handler := range handlers {
		if handler.byName != nil {
			handler = handler.byName[name]
		}
		all.byName[name] = handler
		all.transactional = all.transactional || handler.transactional
	}
	all.run = func(ctx context.Context, call *worker.Call, payloads core.Payloads) error {
		return all.byName[call.Jobs[0].Name].run(ctx, call, payloads)
	}
	return all
}

// only returns the handler for a pool on one queue.
func (h Handler) only(name string) (Handler, error) {
	if h.byName == nil {
		return h, nil
	}
	if h.byName[name].run == nil {
		return Handler{}, errs.New(ErrInvalid, "", "HandleByName has no handler for %s", name)
	}
	return h.byName[name], nil
}

// kinds returns, for a handler by name, the kind of each queue's.
func (h Handler) kinds(batchSize int) (map[string]worker.Kind, error) {
	if h.byName == nil {
		return nil, nil
	}
	if len(h.byName) == 0 {
		return nil, errs.New(ErrInvalid, "", "HandleByName has no handlers")
	}
	kinds := make(map[string]worker.Kind, len(h.byName))
	for _, queue := range slices.Sorted(maps.Keys(h.byName)) {
		handler := h.byName[queue]
		if handler.run == nil {
			return nil, errs.New(ErrInvalid, "", "HandleByName's handler for %s has no function", queue)
		}
		if handler.oneJob && batchSize > 1 {
			return nil, errs.New(ErrInvalid, "", "batchSize is %d, but the handler for %s takes one job: use HandleBatch or HandleEach", batchSize, queue)
		}
		kinds[queue] = worker.Kind{PerJob: handler.perJob, Transactional: handler.transactional}
	}
	return kinds, nil
}
