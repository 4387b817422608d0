package queue_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
	"github.com/liteboss/liteboss/queue/sqlite"
)

func TestARefusalHasAHintInGosTerms(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		send := func(options queue.SendOptions) error { return errorOf(r.Send(r.ctx, "q", nil, &options)) }
		subsecond := send(queue.SendOptions{RetryDelay: new(500 * time.Millisecond)})
		equal(t, "pg-boss's text", subsecond.Error(), "retryDelay must be an integer >= 0")
		for want, err := range map[string]error{
			"RetryDelay must be a whole number of seconds": subsecond,
			"ExpireIn must be time.Second or more":         send(queue.SendOptions{ExpireIn: 30}),
			"^ExpireIn, .* whole numbers of seconds":       send(queue.SendOptions{ExpireIn: 1500 * time.Millisecond}),
			"ID is a UUID":                                 send(queue.SendOptions{ID: "order-7"}),
			"CreateQueue or Declare":                       errorOf(r.Send(r.ctx, "missing", nil, nil)),
			"^No call makes a queue":                       send(queue.SendOptions{DeadLetter: "missing"}),
			"^MaxWait is a time.Duration":                  r.CreateQueue(r.ctx, "new", &queue.QueueOptions{MaxWait: 30}),
			"^RateLimit.Per is":                            r.CreateQueue(r.ctx, "new", &queue.QueueOptions{RateLimit: queue.RateLimit{Count: 1, Per: 1}}),
			"^Heartbeat must be":                           r.Declare(r.ctx, queue.Declaration{Queues: queues{"new": {Heartbeat: time.Second}}}),
			"^SuperviseInterval is a time.Duration":        errorOf(queue.New(sqlite.Memory(nil), &queue.Config{SuperviseInterval: 60})),
			"Boss.Start":                                   must(queue.New(sqlite.Memory(nil), nil))(t).CreateQueue(r.ctx, "q", nil),
		} {
			refusal, ok := errors.AsType[*queue.Error](err)
			if !ok {
				t.Fatalf("%s: got %v", want, err)
			}
			wantMatch(t, refusal.Hint, want)
		}
	})
}

func TestTheLogHasHints(t *testing.T) {
	t.Parallel()
	var log bytes.Buffer
	boss := must(queue.New(sqlite.Memory(nil), &queue.Config{Logger: slog.New(slog.NewTextHandler(&log, nil))}))(t)
	ctx := t.Context()
	check(t, errors.Join(boss.Start(ctx, nil), boss.CreateQueue(ctx, "q", nil)))
	must(boss.Send(ctx, "q", nil, noRetry))(t)
	handler := queue.Handle(func(ctx context.Context, _ *rawJob) error {
		return fmt.Errorf("sending on: %w", errorOf(boss.Send(ctx, "q", nil, &queue.SendOptions{Retention: 7})))
	})
	queuetest.RunOnce(t, boss, "q", handler, nil)
	must(boss.Work(ctx, "missing", handler, nil))(t)
	for boss.GetWIPData()[0].LastJobDuration == nil {
		time.Sleep(time.Millisecond)
	}
	check(t, boss.Stop(ctx, nil))
	wantMatch(t, log.String(), `a job failed.* hint="Retention must be time.Second`)
	wantMatch(t, log.String(), `background error.* hint="No call makes a queue`)
}
