package queue

// addition (file): History, Settled

import (
	"context"
	"encoding/json"
	"time"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/memory"
	"github.com/liteboss/liteboss/internal/store"
)

// Outcome is how a run of a job ended.
type Outcome string

const (
	// OutcomeCompleted is a success.
	OutcomeCompleted Outcome = "completed"
	// OutcomeRetry is a failure that will be retried.
	OutcomeRetry Outcome = "retry"
	// OutcomeFailed is a failure that will not be retried.
	OutcomeFailed Outcome = "failed"
	// OutcomeSnoozed is a run that [Snooze] ended.
	OutcomeSnoozed Outcome = "snoozed"
	// OutcomeSuspended is a run that ended to wait in a durable step.
	OutcomeSuspended Outcome = "suspended"
	// OutcomeReleased is a run that a stop with [StopOptions].Release interrupted.
	OutcomeReleased Outcome = "released"
	// OutcomeCancelled is a run whose job was cancelled or deleted.
	OutcomeCancelled Outcome = "cancelled"
)

// Settlement is the end of an attempt, as [Events].Settled gets it.
type Settlement struct {
	// Job is the job as it was fetched, but with the State and Output that the attempt left.
	Job     *Job[json.RawMessage]
	Outcome Outcome
	// Err is the handler's own error or its panic, or matches [ErrExpired], [ErrStopped] or [ErrClaimLost]. It is nil for a
	// completion and a snooze.
	Err error
	// Took is how long the handler ran.
	Took time.Duration
}

func (e Events) onSettled() func(core.Settlement) {
	if e.Settled == nil {
		return nil
	}
	return func(s core.Settlement) { e.Settled(Settlement{toRawJob(s.Job), Outcome(s.Outcome), s.Err, s.Took}) }
}

// HistoryEntry is one run of a job.
type HistoryEntry struct {
	RetryCount         int
	Outcome            Outcome
	StartedOn, EndedOn time.Time
	// Output is what a completion or a failure stored.
	Output json.RawMessage
	// Instance is the [Instance].ID of the Boss that claimed the job, or "" if that was not recorded.
	Instance string
}

// GetHistory returns a job's past runs, oldest first. Only the latest are kept, as many as its queue's
// [QueueOptions].History. It returns [ErrNotFound] if the job does not exist. It is an addition to pg-boss.
func (b *Boss) GetHistory(ctx context.Context, name string, id ID) ([]HistoryEntry, error) {
	job, err := b.requireJob(ctx, name, id)
	if err != nil {
		return nil, err
	}
	controls, err := store.ControlsOf(ctx, b.store, name)
	if err != nil || controls.History == 0 {
		return []HistoryEntry{}, err
	}
	read := func(after store.Run, rows int) ([]store.Run, error) {
		return b.store.GetRuns(ctx, job, controls.History, after.Number, rows)
	}
	if sink := memory.SinkOf[HistoryEntry](ctx); sink != nil {
		size := func(run store.Run) int { return len(run.Output) }
		return nil, memory.Pages(ctx, controls.History, read, size, func(run store.Run) error { return sink(toHistoryEntry(run)) })
	}
	runs, err := read(store.Run{}, controls.History)
	return column.Mapped(runs, toHistoryEntry), err
}

func toHistoryEntry(run store.Run) HistoryEntry {
	return HistoryEntry{run.RetryCount, Outcome(run.Outcome), run.StartedOn, run.EndedOn, run.Output, run.Instance}
}
