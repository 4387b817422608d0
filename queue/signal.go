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

// Signal delivers data to the job's [WaitFor] step named signal, and wakes the job. A signal that arrives before the
// wait is kept. Only the first signal of each name counts, and a job takes at most 100,000. It returns [ErrConflict] if
// the job has finished, and [ErrNotFound] if it does not exist.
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

// SetProgress is like the function [SetProgress], for active jobs that were taken with Fetch. It returns once the value
// is stored.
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
	// Output is a Step's result, or a WaitFor's signal data unless it timed out. For a Gather it is the counts so far,
	// as in {"total":9,"completed":5,"failed":1,"cancelled":0,"dropped":0}.
	Output json.RawMessage
	// EndedOn is zero while the step waits.
	StartedOn, EndedOn time.Time
}

// GetSteps lists a job's steps in the order that they began. A [Step] is listed once it has succeeded, and a [Sleep] or
// a [WaitFor] once it has ended or suspended its job. To page, set After to a step's name. It returns [ErrNotFound] if
// the job does not exist.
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
