package queue

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// CommandResponse tells what a call did to its [Target]. A job that is missing or in another state is no error:
// it is only not affected.
type CommandResponse struct {
	// Jobs are the ids asked for, and Requested their number.
	Jobs      []ID
	Requested int
	// Affected is the number of jobs changed, and Settled their ids. Resume and Retry leave Settled nil.
	Affected int
	Settled  []ID
}

// CompleteOptions are the options of [Boss.Complete].
type CompleteOptions struct {
	// IncludeQueued also completes jobs that have not been fetched.
	IncludeQueued bool
}

// Complete marks active jobs completed. An output that is a JSON object is stored as it is, an error with its name and
// message, and anything else as {"value": output}.
//
// pg-boss: manager.js complete
func (b *Boss) Complete(ctx context.Context, name string, target Target, output any, options *CompleteOptions) (CommandResponse, error) {
	return b.settle(ctx, "complete", name, target, output, func(targets []store.Target) ([]string, error) {
		for i := range targets {
			targets[i].Unblock = b.core.Config.Eager.Value
		}
		return b.store.CompleteJobs(ctx, name, targets, orDefault(options).IncludeQueued)
	})
}

// Fail ends an attempt of jobs that are queued or active. Each is retried if it has retries left, and otherwise marked
// failed and copied to its dead letter queue. The output is stored as Complete stores it. An error from [Snooze],
// [RetryAfter] or [Permanent] has the same effect as in a handler.
//
// pg-boss: manager.js fail
func (b *Boss) Fail(ctx context.Context, name string, target Target, output any) (CommandResponse, error) {
	directive, output := core.DirectiveOf(output)
	if directive.Kind == errs.Snooze {
		return b.Snooze(ctx, name, target, directive.Delay)
	}
	return b.settle(ctx, "fail", name, target, output, func(targets []store.Target) ([]string, error) {
		if directive.Kind == errs.RetryAfter {
			targets = delayed(targets, directive.Delay)
		}
		return b.store.FailJobs(ctx, name, targets, directive.Kind == errs.Permanent)
	})
}

// Cancel marks queued or active jobs cancelled. A running handler's context ends at once under [Config].Eager, and
// otherwise at its next heartbeat, if it has one.
//
// pg-boss: manager.js cancel
func (b *Boss) Cancel(ctx context.Context, name string, target Target) (CommandResponse, error) {
	return b.settle(ctx, "cancel", name, target, nil, func(targets []store.Target) ([]string, error) {
		return b.store.CancelJobs(ctx, name, targets)
	})
}

// DeleteJob deletes jobs in any state.
//
// pg-boss: manager.js deleteJob
func (b *Boss) DeleteJob(ctx context.Context, name string, target Target) (CommandResponse, error) {
	return b.settle(ctx, "deleteJob", name, target, nil, func(targets []store.Target) ([]string, error) {
		released, err := b.store.DeleteJobs(ctx, name, targets)
		b.reduceRetained(ctx, name, released.Retained, released.Retained)
		return released.IDs, err
	})
}

// Touch renews the heartbeat of active jobs. Workers do that by themselves; it is for jobs taken with Fetch.
//
// pg-boss: manager.js touch
func (b *Boss) Touch(ctx context.Context, name string, target Target) (CommandResponse, error) {
	return b.command(ctx, "touch", name, target, nil, func(targets []store.Target) ([]string, error) {
		return b.store.TouchJobs(ctx, name, targets)
	})
}

// Resume queues cancelled jobs again. It uses only the target's ids, whatever the attempt.
//
// pg-boss: manager.js resume
func (b *Boss) Resume(ctx context.Context, name string, target Target) (CommandResponse, error) {
	response, err := b.command(ctx, "resume", name, target, nil, func(targets []store.Target) ([]string, error) {
		released, err := b.store.ResumeJobs(ctx, name, targets)
		b.reduceRetained(ctx, name, released.Retained, 0)
		return released.IDs, err
	})
	response.Settled = nil
	return response, err
}

// Retry gives failed jobs one more attempt. It uses only the target's ids, whatever the attempt.
//
// pg-boss: manager.js retry
func (b *Boss) Retry(ctx context.Context, name string, target Target) (CommandResponse, error) {
	response, err := b.command(ctx, "retry", name, target, nil, func(targets []store.Target) ([]string, error) {
		return b.store.RetryJobs(ctx, name, targets)
	})
	response.Settled = nil
	return response, err
}

// jobCommand changes jobs, and returns the ids of those that it changed.
type jobCommand func([]store.Target) ([]string, error)

// settle is command for the calls by which a transactional handler can settle its own jobs.
//
// pg-boss: manager.js #handlerAttempts, #trackHandlerSettle
func (b *Boss) settle(ctx context.Context, method, name string, target Target, output any, run jobCommand) (CommandResponse, error) {
	claims := b.workers.TxClaims(b.tx)
	return b.command(ctx, method, name, target, output, func(targets []store.Target) ([]string, error) {
		claims.Fence(targets)
		ids, err := run(targets)
		claims.Settled(ids)
		return ids, err
	})
}

// settleSpans names the span of each method that has one.
var settleSpans = map[string]string{"complete": "complete", "fail": "fail", "cancel": "cancel", "deleteJob": "delete", "snooze": "snooze"}

// pg-boss: manager.js mapAttemptArg, mapCommandResponse, mapCompletionIdArg
func (b *Boss) command(ctx context.Context, method, name string, target Target, output any, run jobCommand) (_ CommandResponse, err error) {
	if err := attorney.QueueName(name); err != nil {
		return CommandResponse{}, err
	}
	jobs := Targets{target}.selection()
	if len(jobs) == 0 {
		return CommandResponse{}, errs.Assert("%s() requires an id", method)
	}
	if slices.ContainsFunc(jobs, func(job selected) bool { return job.RetryCount < 0 || job.fenced != jobs[0].fenced }) {
		return CommandResponse{}, errs.Assert("%s() requires either ids or jobs with an id and an integer retryCount, not a mix", method)
	}
	if span := settleSpans[method]; span != "" {
		_, operation := b.core.Telemetry.Settle(ctx, span, name, len(jobs), string(jobs[0].ID))
		defer func() { operation.Settled(err) }()
	}
	if _, err := b.queue(ctx, name); err != nil {
		return CommandResponse{}, err
	}
	encoded, outputErr := b.core.Payloads.Output(output)
	targets, err := jobs.targets(encoded)
	if err = cmp.Or(err, outputErr); err != nil {
		return CommandResponse{}, err
	}
	settled, err := run(targets)
	if err != nil {
		return CommandResponse{}, err
	}
	ids := column.Mapped(jobs, func(job selected) ID { return job.ID })
	return CommandResponse{Jobs: ids, Requested: len(ids), Affected: len(settled), Settled: toIDs(settled)}, nil
}

// reduceRetained keeps a queue's total right between maintenance passes. It stays out of a caller's transaction,
// where it would lock the queue's row.
//
// pg-boss: manager.js #reduceRetained
func (b *Boss) reduceRetained(ctx context.Context, name string, retained, deleted int) {
	if retained > 0 && !b.joined {
		b.reduceCounts(ctx, name, retained, deleted)
	}
}

// reduceCounts follows a delete that has happened, so it goes on for a moment after ctx ends.
//
// pg-boss: manager.js #reduceRetained
func (b *Boss) reduceCounts(ctx context.Context, name string, retained, deleted int) {
	ctx, cancel := clock.Linger(ctx, time.Second)
	defer cancel()
	b.core.Report(ctx, b.store.ReduceRetainedCount(ctx, name, retained, deleted))
}
