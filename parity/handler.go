package parity

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/queue"
)

// script stands for a handler in a scenario. oracle/handler.js reads it too.
type script struct {
	// Sends names a queue to which the handler sends its first job's payload, in its transaction if it has one.
	Sends string `json:"sends"`
	// Settles lists methods, such as complete, that the handler then calls in the same way on that job.
	Settles []string `json:"settles"`
	// Holds has the handler first wait for the step "release". One that is "listening" also goes on when the
	// contexts of all its jobs have ended; one that is "deaf" does not.
	Holds string `json:"holds"`
	// Throws is the message to fail with. With Until, the handler fails only if a job's retry count is below that.
	Throws string `json:"throws"`
	Until  *int   `json:"until"`
	// Returns is the result. With perJobResults, each payload's status and output are the result instead.
	Returns json.RawMessage `json:"returns"`
}

// handlers runs scripts.
type handlers struct {
	emit func(event string, data any)

	// transactions counts the transactional handlers that are running.
	transactions atomic.Int32

	mu   sync.Mutex
	held []func()
}

// work takes the arguments of pg-boss's work, with a script for the handler.
func (h *handlers) work(ctx context.Context, boss *queue.Boss, args []json.RawMessage) (queue.WorkID, error) {
	var name string
	var options json.RawMessage
	var s script
	if err := unpack(args, &name, &options, &s); err != nil {
		return "", err
	}
	work, err := wire.ParseWork(name, options)
	if err != nil {
		return "", err
	}
	run := func(ctx context.Context, sender *queue.Boss, jobs []*wire.RawJob) (any, error) {
		h.emit("handled", wire.Jobs(jobs, work.IncludeMetadata))
		if err := s.write(ctx, sender, jobs[0]); err != nil {
			return nil, err
		}
		if err := h.run(ctx, s, jobs); err != nil || s.Returns == nil {
			return nil, err
		}
		return s.Returns, nil
	}
	handler := queue.HandleBatch(func(ctx context.Context, jobs []*wire.RawJob) (any, error) { return run(ctx, boss, jobs) })
	if work.PerJobResults {
		handler = queue.HandleEach(func(ctx context.Context, jobs []*wire.RawJob) ([]queue.JobResult, error) {
			_, err := run(ctx, boss, jobs)
			return resultsInPayloads(jobs), err
		})
	} else if work.Transactional {
		handler = queue.HandleTx(func(ctx context.Context, tx *sql.Tx, jobs []*wire.RawJob) (any, error) {
			h.transactions.Add(1)
			defer h.transactions.Add(-1)
			return run(ctx, boss.WithTx(tx), jobs)
		})
	}
	return boss.Work(ctx, name, handler, &work.Options)
}

func (s script) write(ctx context.Context, boss *queue.Boss, job *wire.RawJob) (err error) {
	if s.Sends != "" {
		_, err = boss.Send(ctx, s.Sends, job.Data, nil)
	}
	for _, method := range s.Settles {
		request := wire.Request{Method: method}
		err = errors.Join(err, recode([]any{job.Name, job.ID}, &request.Args))
		err = errors.Join(err, wire.Session{Boss: boss}.Do(ctx, request).Err)
	}
	return err
}

func (h *handlers) run(ctx context.Context, s script, jobs []*wire.RawJob) error {
	if s.Holds != "" {
		h.hold(clock.HandlerHoldOf(ctx), jobs, s.Holds == "listening")
	}
	if s.Throws != "" && slices.ContainsFunc(jobs, func(job *wire.RawJob) bool { return s.Until == nil || job.RetryCount < *s.Until }) {
		return errors.New(s.Throws)
	}
	return nil
}

// hold waits for a release, and reports each job whose context ends meanwhile. The clock does not wait for it.
func (h *handlers) hold(hold *clock.HandlerHold, jobs []*wire.RawJob, listening bool) {
	released := make(chan struct{})
	h.mu.Lock()
	h.held = append(h.held, func() {
		hold.Renew()
		close(released)
	})
	h.mu.Unlock()

	for live := slices.Clone(jobs); len(live) > 0 || !listening; {
		waits := []reflect.SelectCase{{Dir: reflect.SelectRecv, Chan: reflect.ValueOf(released)}}
		for _, job := range live {
			waits = append(waits, reflect.SelectCase{Dir: reflect.SelectRecv, Chan: reflect.ValueOf(job.Context().Done())})
		}
		hold.Yield()
		if chosen, _, _ := reflect.Select(waits); chosen == 0 {
			return
		}
		live = slices.DeleteFunc(live, func(job *wire.RawJob) bool {
			ended := job.Context().Err() != nil
			if ended {
				h.emit("aborted", job.ID)
			}
			return ended
		})
	}
}

// release lets every handler that is holding go on.
func (h *handlers) release() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, resume := range h.held {
		resume()
	}
	h.held = nil
}

func resultsInPayloads(jobs []*wire.RawJob) (results []queue.JobResult) {
	for _, job := range jobs {
		var payload struct {
			Status queue.JobStatus `json:"status"`
			Output any             `json:"output"`
		}
		if json.Unmarshal(job.Data, &payload) == nil && payload.Status != "" {
			results = append(results, queue.JobResult{ID: job.ID, Status: payload.Status, Output: payload.Output})
		}
	}
	return results
}
