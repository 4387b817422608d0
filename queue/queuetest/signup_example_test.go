package queuetest_test

import (
	"context"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

// onboard welcomes a user a day after they sign up.
func onboard(boss *queue.Boss) queue.Handler {
	return queue.Handle(func(ctx context.Context, job *queue.Job[string]) error {
		if err := queue.Sleep(ctx, "settle in", 24*time.Hour); err != nil {
			return err
		}
		_, err := boss.Send(ctx, "mail", map[string]any{"to": job.Data, "subject": "Welcome"}, nil)
		return err
	})
}

func TestAUserIsWelcomedAfterADay(t *testing.T) {
	clock := queuetest.NewClock(time.Now())
	boss := queuetest.New(t, &queue.Config{Clock: clock}, "signup", "mail")
	if _, err := boss.Send(t.Context(), "signup", "ada@example.com", nil); err != nil {
		t.Fatal(err)
	}

	queuetest.RunOnce(t, boss, "signup", onboard(boss), nil)
	queuetest.RequireNotSent(t, boss, "mail", nil)

	clock.SetTime(clock.Now().Add(24 * time.Hour))
	if ended := queuetest.RunOnce(t, boss, "signup", onboard(boss), nil); ended.Outcome != queue.OutcomeCompleted {
		t.Fatal(ended.Outcome, ended.Err)
	}
	queuetest.RequireSent(t, boss, "mail", map[string]any{"to": "ada@example.com"})
}
