package wire

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/memory"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

// controlsResult leaves out each setting that a queue does not have.
type controlsResult struct {
	MaxSize        int       `json:"maxSize,omitzero"`
	DelaySeconds   float64   `json:"delaySeconds,omitzero"`
	WindowSeconds  float64   `json:"windowSeconds,omitzero"`
	MaxWaitSeconds float64   `json:"maxWaitSeconds,omitzero"`
	RateLimit      rateLimit `json:"rateLimit,omitzero"`
	Namespace      string    `json:"namespace,omitzero"`
	Priority       int       `json:"priority,omitzero"`
	Encrypt        bool      `json:"encrypt,omitzero"`
	GroupRateLimit rateLimit `json:"groupRateLimit,omitzero"`
	MaxActive      int       `json:"maxActive,omitzero"`
	History        int       `json:"history,omitzero"`
}

type rateLimit struct {
	Count      int     `json:"count"`
	PerSeconds float64 `json:"perSeconds"`
}

func controlsOf(q *queue.Queue) controlsResult {
	return controlsResult{
		MaxSize: q.MaxSize, DelaySeconds: q.Delay.Seconds(), WindowSeconds: q.Window.Seconds(), MaxWaitSeconds: q.MaxWait.Seconds(),
		RateLimit: rateLimit{q.RateLimit.Count, q.RateLimit.Per.Seconds()}, Namespace: q.Namespace, Priority: q.Priority, Encrypt: q.Encrypt,
		GroupRateLimit: rateLimit{q.GroupRateLimit.Count, q.GroupRateLimit.Per.Seconds()}, MaxActive: q.MaxActive, History: q.History,
	}
}

// decodeLabels refuses a null value, which encoding/json would read as an empty one.
func decodeLabels(text json.RawMessage, into *queue.Labels) error {
	var given map[string]*string
	if isNull(text) {
		return nil
	}
	err, labels := json.Unmarshal(text, &given), queue.Labels{}
	for key, value := range given {
		if value != nil {
			labels[key] = *value
		}
	}
	if *into = labels; err != nil || len(labels) < len(given) {
		return errs.Assert("labels must be an object of strings")
	}
	return nil
}

// waitOptions are the options of await. Request takes them too.
type waitOptions struct {
	Timeout attorney.Number `json:"timeoutSeconds"`
}

// finalJob runs a wait. A job that failed or was cancelled is a result like any other, since its state says so.
func (a *arguments) finalJob(ctx context.Context, boss *queue.Boss, o waitOptions, wait func(context.Context) (*RawJob, error)) (any, error) {
	a.assert(!o.Timeout.Given || o.Timeout.Value > 0, "timeoutSeconds must be a number > 0")
	if a.err != nil {
		return nil, a.err
	}
	bounded := ctx
	if o.Timeout.Given {
		var cancel context.CancelFunc
		bounded, cancel = context.WithTimeout(ctx, span(o.Timeout))
		defer cancel()
	}
	job, err := wait(bounded)
	if job != nil && memory.RowsOf(ctx).Pool != nil && (errors.Is(err, errUnread) || memory.Cost(sizeOf(job)) > memory.SmallRead) {
		// A wait cannot reserve room for as long as it lasts. So it lets go of a large job, and reads it again in its turn.
		job, err = a.readJob(ctx, boss, job.Name, string(job.ID))
		if errors.Is(err, queue.ErrNotFound) {
			err = errs.New(queue.ErrNotFound, errs.CodeJobNotFound, "%v: it was deleted", err)
		}
	}
	switch {
	case job != nil:
		return jobWithMetadataOf(job), nil
	case errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil:
		return nil, errs.Wrap(err, nil, errs.CodeTimeout, "%s() timed out after %gs: the job has not finished", a.method, o.Timeout.Value)
	}
	return nil, err
}

func await(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	var given waitOptions
	name, id := a.queueName(), a.text("id")
	a.options(&given)
	return a.finalJob(ctx, boss, given, func(ctx context.Context) (*RawJob, error) {
		if done, err := awaitUnread(ctx, boss, name, id); err != nil {
			return nil, err
		} else if done {
			return &RawJob{Name: name, ID: queue.ID(id)}, errUnread
		}
		return boss.Await(ctx, name, queue.ID(id))
	})
}

// unreadInterval is the time between looks at a large job that is awaited.
const unreadInterval = 250 * time.Millisecond

// errUnread means that the awaited job has finished, and has not been read yet.
var errUnread = errors.New("the job has not been read")

// awaitUnread waits, on a server, for a job that is too large for every waiter to read as Await does. It leaves any other alone.
func awaitUnread(ctx context.Context, boss *queue.Boss, name, id string) (done bool, _ error) {
	db := core.Of(boss).DB
	id, _ = attorney.UUID(id) // Await refuses a bad one.
	if memory.RowsOf(ctx).Pool == nil || id == "" || store.SizeOf(ctx, db, name, id) < memory.MiB {
		return false, nil
	}
	for {
		if ended, err := db.EndedJobs(ctx, store.JobKeys{{name, id}}); len(ended) > 0 || err != nil && !errs.Transient(err) {
			return err == nil, err
		}
		select {
		case <-time.After(unreadInterval):
		case <-ctx.Done():
			return false, ctx.Err()
		}
	}
}

func request(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	var given struct {
		jobOptions
		waitOptions
	}
	name := a.name()
	a.options(&given)
	a.check(given.CheckSend(name))
	options := a.newJob(&given.jobOptions)
	return a.finalJob(ctx, boss, given.waitOptions, func(ctx context.Context) (*RawJob, error) {
		return boss.Request(ctx, name, payload(a.raw["data"]), options)
	})
}
