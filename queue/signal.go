package queue

// addition (file): Steps

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/feature/step"
	"github.com/liteboss/liteboss/internal/memory"
	"github.com/liteboss/liteboss/internal/store"
)

// Signal gives data to a job's [WaitFor] of that name, and wakes the job. It is kept if it comes before the wait. The first signal
// of a name wins, and a later one changes nothing. A job that has finished is [ErrConflict], and one that does not exist
// [ErrNotFound]. A job takes at most 100,000 signals.
func (b *Boss) Signal(ctx context.Context, name string, id ID, signal string, data any) error {
	to, err := b.jobRef(ctx, name, id)
	if err != nil {
		return err
	}
	text, err := encodeValue(b.core.Payloads, data)
	if err != nil {
		return err
	}
	return b.steps.Signal(ctx, b.store, to, signal, text)
}

// SetProgress is [SetProgress] for active jobs that were taken with Fetch. It returns once the value is stored.
func (b *Boss) SetProgress(ctx context.Context, name string, target Target, v any) (CommandResponse, error) {
	return b.command(ctx, "setProgress", name, target, nil, func(targets []store.Target) ([]string, error) {
		text, err := encodeValue(b.core.Payloads, v)
		if err != nil {
			return nil, err
		}
		return b.steps.SetProgress(ctx, b.store, name, targets, text)
	})
}

// StepKind is what a step does.
type StepKind string

// The kinds: [Step] or [StepTx], [Sleep], [WaitFor] and [Gather].
const (
	StepRun    StepKind = "run"
	StepSleep  StepKind = "sleep"
	StepWait   StepKind = "wait"
	StepGather StepKind = "gather"
)

// StepInfo is a stored step.
type StepInfo struct {
	Name string
	Kind StepKind
	// Output is a run's result, or a wait's signal unless it timed out. A gather's is its counts so far, as in
	// {"total":9,"completed":5,"failed":1,"cancelled":0,"dropped":0}.
	Output json.RawMessage
	// EndedOn is zero while the step waits.
	StartedOn, EndedOn time.Time
}

// GetSteps lists a job's steps in the order that they began, not counting runs that failed. A run is listed once it has ended, and a
// sleep or a wait once it has ended or suspended its job. After is a step's name.
// A job that does not exist is [ErrNotFound].
func (b *Boss) GetSteps(ctx context.Context, name string, id ID, options *ListOptions) ([]StepInfo, error) {
	options = orDefault(options)
	limit, err := attorney.ListLimit("getSteps", attorney.Int(options.Limit))
	if err = cmp.Or(err, attorney.Text(options.After)); err != nil {
		return nil, err
	}
	job, err := b.requireJob(ctx, name, id)
	var first step.Record
	if err == nil && options.After != "" {
		first.Number, err = step.NumberOf(ctx, b.store, job, options.After)
	}
	if err != nil {
		return nil, err
	}
	read := func(after *step.Record, rows int) ([]*step.Record, error) {
		return b.steps.List(ctx, b.store, job, cmp.Or(after, &first).Number, rows)
	}
	if sink := memory.SinkOf[StepInfo](ctx); sink != nil {
		size := func(s *step.Record) int { return len(s.Output) }
		return nil, memory.Pages(ctx, limit, read, size, func(s *step.Record) error { return sink(toStepInfo(s)) })
	}
	steps, err := read(nil, limit)
	return column.Mapped(steps, toStepInfo), err
}

func toStepInfo(s *step.Record) StepInfo {
	return StepInfo{s.Step, StepKind(s.Kind), s.Output, s.StartedOn, s.EndedOn}
}
