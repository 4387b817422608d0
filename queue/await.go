package queue

// addition (file): Await

import (
	"context"
	"encoding/json"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// Await waits until a job has finished, in any process, and returns it with its Output. A job that is being retried has
// not finished. A job that failed or was cancelled is returned together with [ErrJobFailed] or [ErrJobCancelled]. If
// the job does not exist, or is deleted meanwhile, the error is [ErrNotFound]. Cancelling ctx or calling [Boss.Stop]
// ends the wait, but not the job.
func (b *Boss) Await(ctx context.Context, name string, id ID) (*Job[json.RawMessage], error) {
	return b.await(ctx, name, id, false)
}

func (b *Boss) await(ctx context.Context, name string, id ID, justSent bool) (*Job[json.RawMessage], error) {
	if err := b.checkNoTx("await"); err != nil {
		return nil, err
	}
	ref, err := b.jobRef(ctx, name, id)
	if err != nil {
		return nil, err
	}
	job, err := b.waiters.Wait(ctx, b.core.DB, ref, justSent)
	switch {
	case err != nil:
		return nil, err
	case job == nil:
		return nil, errs.New(ErrNotFound, errs.CodeJobNotFound, "Job %s does not exist in queue %s: it was deleted, or never sent", id, name)
	case job.Unreadable != nil:
		return nil, job.Unreadable
	case job.State == store.Failed:
		return toRawJob(job), errs.New(ErrJobFailed, errs.CodeJobFailed, "Job %s failed%s", id, reasonIn(job.Output))
	case job.State == store.Cancelled:
		return toRawJob(job), errs.New(ErrJobCancelled, errs.CodeJobCancelled, "Job %s was cancelled", id)
	}
	return toRawJob(job), nil
}

// Request sends a job and awaits it. Where Send would refuse the job and return "", Request returns [ErrConflict]. To
// be able to resume the wait after ctx has ended, set the job's ID in the options, and pass that to Await.
func (b *Boss) Request(ctx context.Context, name string, data any, options *SendOptions) (*Job[json.RawMessage], error) {
	if err := b.checkNoTx("request"); err != nil {
		return nil, err
	}
	id, err := b.Send(ctx, name, data, options)
	if err != nil {
		return nil, err
	}
	if id == "" {
		return nil, errs.New(ErrConflict, errs.CodeJobRefused, "Queue %s refused the job for its id, its slot or the queue's policy", name)
	}
	return b.await(ctx, name, id, true)
}

func (b *Boss) checkNoTx(method string) error {
	if b.joined {
		return errs.New(ErrInvalid, "", "%s() cannot join a transaction, whose jobs no worker sees before it commits", method)
	}
	return nil
}

// reasonIn returns the message of a failed job's output, after a colon, or "".
func reasonIn(output []byte) string {
	var failure struct {
		Message string
		Value   json.RawMessage
	}
	if _ = json.Unmarshal(output, &failure); failure.Message == "" && failure.Value != nil {
		if json.Unmarshal(failure.Value, &failure.Message) != nil {
			return reasonIn(failure.Value)
		}
	}
	if failure.Message == "" {
		return ""
	}
	return ": " + failure.Message
}
