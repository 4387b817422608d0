package queue

// addition (file): Steps

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/errs/usercode"
	"github.com/liteboss/liteboss/internal/feature/step"
)

// Step runs fn and stores its result as JSON. A later run of the job gets that result, and fn is not run again. An error is not
// stored. A crash between fn and the commit runs fn again, so its effects should be safe to repeat.
//
// Steps are an addition to pg-boss. ctx must be the context of a one-job handler or, in a batch, [Job.Context]. A step
// is identified by its name, which each run of the job may use only once. Steps may run in parallel, but not inside
// [HandleTx] or [StepTx]. A job has at most 100,000.
//
// Even the first run gets the result after a round trip through JSON, so that every run sees the same value.
func Step[T any](ctx context.Context, name string, fn func(context.Context) (T, error)) (T, error) {
	return runStep(ctx, "Step", name, fn != nil, func(run *step.Run, keep func(T, error) ([]byte, error)) ([]byte, error) {
		return run.Step(ctx, name, func(ctx context.Context) ([]byte, error) { return keep(fn(ctx)) })
	})
}

// StepTx is [Step] in a transaction, which commits fn's writes together with its result, so that they happen exactly once. Call
// the queue through [Boss.WithTx], and leave Commit and Rollback to StepTx. On SQLite every other write waits for fn.
func StepTx[T any](ctx context.Context, name string, fn func(context.Context, *sql.Tx) (T, error)) (T, error) {
	return runStep(ctx, "StepTx", name, fn != nil, func(run *step.Run, keep func(T, error) ([]byte, error)) ([]byte, error) {
		return run.StepTx(ctx, name, func(ctx context.Context, tx *sql.Tx) ([]byte, error) { return keep(fn(ctx, tx)) })
	})
}

// runStep gives do a function that encodes a new result, and refuses one that a later run could not decode.
func runStep[T any](
	ctx context.Context, what, name string, hasFn bool, do func(*step.Run, func(T, error) ([]byte, error)) ([]byte, error),
) (result T, _ error) {
	run, err := step.RunOf(ctx, what)
	if err != nil {
		return result, err
	} else if !hasFn {
		return result, errs.New(ErrInvalid, "", "the function of step %q is nil", name)
	}
	var fresh *T
	text, err := do(run, func(value T, err error) ([]byte, error) {
		if err != nil {
			return nil, err
		}
		text, err := encodeValue(core.Of(run.Boss).Payloads, value)
		if err != nil {
			return nil, errs.Wrap(err, nil, errs.Code(err), "cannot store the result of step %q: %v", name, err)
		}
		value, err = decodeValue[T](text, "the result of step", name)
		fresh = &value
		return text, err
	})
	switch {
	case err != nil:
		return result, err
	case fresh != nil:
		return *fresh, nil
	}
	return decodeValue[T](text, "the stored result of step", name)
}

func encodeValue(payloads core.Payloads, value any) ([]byte, error) {
	text, err := payloads.Data(value)
	if text == nil && err == nil {
		return []byte("null"), nil
	}
	return text, err
}

// decodeValue fails, and does not panic, whatever T's own UnmarshalJSON does.
func decodeValue[T any](text []byte, what, name string) (T, error) {
	var value, zero T
	if err := usercode.Recover(func() error { return json.Unmarshal(text, &value) }); err != nil {
		err = usercode.Cause(err)
		return zero, errs.Wrap(err, ErrInvalid, "", "cannot decode %s %q as %T: %v", what, name, zero, err)
	}
	return value, nil
}

// Sleep is a [Step] that ends d after the job first reaches it. Until then it returns [ErrSuspended].
//
// A suspended job occupies no worker, uses no attempt, does not expire and is not deleted by retention. When the first
// of its waits ends, its handler runs again from the top. Once a step has returned ErrSuspended, the handler's result
// is ignored, unless it is an error from [Permanent].
func Sleep(ctx context.Context, name string, d time.Duration) error {
	run, err := step.RunOf(ctx, "Sleep")
	if err != nil {
		return err
	}
	return run.Sleep(ctx, name, d)
}

// WaitFor is a [Step] whose result is the data of the [Boss.Signal] with its name. It returns [ErrSuspended] until that
// has come, and [ErrWaitTimeout] if it has not within timeout. A timeout of 0 waits for ever.
func WaitFor[T any](ctx context.Context, name string, timeout time.Duration) (data T, _ error) {
	run, err := step.RunOf(ctx, "WaitFor")
	if err != nil {
		return data, err
	}
	text, err := run.WaitFor(ctx, name, timeout)
	if err != nil {
		return data, err
	}
	return decodeValue[T](text, "the data of signal", name)
}

// Gathered is how the jobs of a [Gather] ended. Each counts once, by how it first finished: a later Retry or Resume
// changes nothing.
type Gathered struct {
	// IDs has an entry for each job, in order. It is "" for one that was refused by a policy, a throttling slot or a
	// duplicate id.
	IDs                          []ID
	Completed, Failed, Cancelled int
	// Dropped counts the jobs that were refused, or were deleted before they had finished.
	Dropped int
}

// Gather is a [Step] that sends jobs to a queue, once, as [Boss.Insert] does. It returns [ErrSuspended] until each has
// completed, failed or been cancelled or deleted. Meanwhile [Boss.GetSteps] reports the counts so far. Cancelling the
// job that called Gather cancels the jobs that it sent.
func Gather(ctx context.Context, name, queue string, jobs []JobInsert) (Gathered, error) {
	run, err := step.RunOf(ctx, "Gather")
	if err != nil {
		return Gathered{}, err
	}
	ids, counts, err := run.Gather(ctx, name, func() (children step.Children, err error) {
		if err = checkBatch(jobs); err == nil {
			children.Queue, children.Jobs, err = run.Boss.(*Boss).newBatch(ctx, queue, len(jobs), func(i int) (any, attorney.JobOptions) {
				return jobs[i].Data, jobs[i].given()
			})
		}
		return children, err
	})
	if err != nil {
		return Gathered{}, err
	}
	return Gathered{toIDs(ids), counts.Completed, counts.Failed, counts.Cancelled, counts.Dropped}, nil
}

// SetProgress stores v, as at most 64 KiB of JSON, in [Job].Progress, where readers of the job and its next attempt see
// it. ctx is as for [Step].
//
// It does not wait for the database, so it may be called as often as the handler likes. The latest value is stored
// within half a second, so a crash can lose that much, and always before the attempt ends. Under [HandleTx] it is
// stored only when the attempt ends. On SQLite a running [StepTx] delays it.
func SetProgress(ctx context.Context, v any) error {
	run, err := step.RunOf(ctx, "SetProgress")
	if err != nil {
		return err
	}
	text, err := encodeValue(core.Of(run.Boss).Payloads, v)
	if err != nil {
		return err
	}
	return run.SetProgress(text)
}

// Parents returns the jobs that a flow's job depends on, ordered by queue and id, except those that have been deleted.
// ctx is as for [Step].
func Parents(ctx context.Context) ([]*Job[json.RawMessage], error) {
	run, err := step.RunOf(ctx, "Parents")
	if err != nil {
		return nil, err
	}
	parents, err := run.Parents(ctx)
	return column.Mapped(parents, toRawJob), err
}

// OutputOf decodes a job's output as T, and removes the {"value": ...} wrapper that is stored around anything but a
// JSON object. For a job with no output it returns T's zero value.
func OutputOf[T, P any](job *Job[P]) (output T, _ error) {
	if job == nil {
		return output, errs.New(ErrInvalid, "", "OutputOf was given a nil job")
	} else if len(job.Output) == 0 {
		return output, nil
	}
	var members map[string]json.RawMessage
	if json.Unmarshal(job.Output, &members) == nil && len(members) == 1 {
		// An object with only that member is stored as it is, so T decides.
		if inner := members["value"]; inner != nil && inner[0] != '{' && inner[0] != 'n' {
			if output, err := decodeValue[T](inner, "", ""); err == nil {
				return output, nil
			}
		}
	}
	return decodeValue[T](job.Output, "the output of job", string(job.ID))
}
