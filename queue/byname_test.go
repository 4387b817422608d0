package queue_test

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"strings"
	"testing"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

func TestOnePoolRunsEachQueuesOwnKindOfHandler(t *testing.T) {
	t.Parallel()
	enginetest.Each(t, func(t *testing.T, db enginetest.Database) {
		var log bytes.Buffer
		r := startRig(t, db, queuetest.NewClock(epoch), queue.Config{Logger: slog.New(slog.NewTextHandler(&log, nil))})
		r.createOrders()
		in, ids := queue.QueueOptions{Namespace: "shop", RetryLimit: new(0)}, map[string]queue.ID{}
		for name, data := range map[string]any{"mail": "ada", "sum": []int{1, 2}, "order": 1, "refund": 1, "each": 1, "unknown": 1} {
			check(t, r.CreateQueue(r.ctx, name, &in))
			ids[name] = must(r.Send(r.ctx, name, data, nil))(t)
		}
		order := func(err error) queue.Handler {
			return queue.HandleTx(func(_ context.Context, tx *sql.Tx, _ []*queue.Job[int]) (any, error) {
				return nil, errors.Join(errorOf(tx.Exec(insertOrder)), err)
			})
		}
		must(r.WorkNamespace(r.ctx, "shop", queue.HandleByName(map[string]queue.Handler{
			"mail": queue.HandleOutput(func(ctx context.Context, job *queue.Job[string]) (string, error) {
				return queue.Step(ctx, "greet", func(context.Context) (string, error) { return "hello " + job.Data, nil })
			}),
			"sum": queue.HandleOutput(func(_ context.Context, job *queue.Job[[]int]) (int, error) { return job.Data[0] + job.Data[1], nil }),
			"q":   order(nil), "order": order(nil), "refund": order(errors.New("no")),
			"each": queue.HandleEach(func(_ context.Context, jobs []*queue.Job[int]) ([]queue.JobResult, error) {
				return []queue.JobResult{{ID: jobs[0].ID, Status: queue.StatusCompleted, Output: "done"}}, nil
			}),
		}), neverPolls(2)))(t)
		must(r.Drain(r.ctx, "shop", nil))(t)

		got := map[string]string{}
		for name, id := range ids {
			job := must(r.GetJobByID(r.ctx, name, id))(t)
			if got[name] = string(job.State); job.State == queue.StateCompleted {
				got[name] = string(job.Output)
			}
		}
		equal(t, "ends", got, map[string]string{
			"mail": `{"value":"hello ada"}`, "sum": `{"value":3}`, "order": "", "refund": "failed", "each": `{"value":"done"}`, "unknown": "created",
		})
		equal(t, "orders", r.orders(), 1)
		check(t, r.OffWork(r.ctx, "shop", nil))
		equal(t, "warnings", []int{strings.Count(log.String(), "queue=unknown"), strings.Count(log.String(), "queue=q\n")}, []int{1, 1})
	})
}

func TestHandlersByNameThatCannotWorkAreRefused(t *testing.T) {
	t.Parallel()
	type named = map[string]queue.Handler
	one := queue.Handle(func(context.Context, *rawJob) error { return nil })
	each(t, func(t *testing.T, r *rig) {
		batch := queue.HandleBatch(func(context.Context, []*rawJob) (any, error) { return nil, nil })
		for want, handlers := range map[string]named{
			"has no handlers":               nil,
			"handler for b has no":          {"a": batch, "b": {}},
			"handler for inner has no":      {"inner": queue.HandleByName(named{"other": batch})},
			"handler for b takes one job: ": {"a": batch, "b": one},
		} {
			err := errorOf(r.WorkNamespace(r.ctx, "shop", queue.HandleByName(handlers), &queue.WorkOptions{BatchSize: 2}))
			wantError(t, err, queue.ErrInvalid)
			wantMatch(t, err.Error(), want)
		}
		wantError(t, errorOf(r.Work(r.ctx, "q", queue.HandleByName(named{"other": one}), nil)), queue.ErrInvalid)
		must(r.Work(r.ctx, "q", queue.HandleByName(named{"q": batch, "other": one}), &queue.WorkOptions{BatchSize: 2}))(t)
	})
}
