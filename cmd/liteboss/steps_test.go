package main

import (
	"context"
	"testing"

	"github.com/liteboss/liteboss/internal/testkit/pgtest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/postgres"
	"github.com/liteboss/liteboss/queue/sqlite"
)

func TestAWaitingJobIsListedAndSignalled(t *testing.T) {
	s := newShell(t)
	id := s.send("1")
	engine := sqlite.File(s.flags[1], nil)
	if pgtest.Available() {
		engine = postgres.URL(s.flags[1], &postgres.Options{Schema: s.flags[3]})
	}
	work := func() {
		boss, err := queue.New(engine, nil)
		if err == nil {
			err = boss.Start(t.Context(), nil)
		}
		if err != nil {
			t.Fatal(err)
		}
		defer boss.Stop(t.Context(), nil) //nolint:errcheck // the commands that follow tell
		if _, err = boss.Work(t.Context(), "q", queue.HandleOutput(func(ctx context.Context, _ *queue.Job[int]) (any, error) {
			return queue.WaitFor[any](ctx, "paid\x1b", 0)
		}), nil); err == nil {
			_, err = boss.Drain(t.Context(), "q", nil)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	work()
	s.run("job steps q "+id).want(0, `paid\\u001b +wait .* waiting`)
	s.run("job signal q "+id, "paid\x1b", "{").want(2, "not JSON")
	s.run("job signal q "+id, "paid\x1b", `{"amount":12}`).want(0, "Signalled")
	work()
	s.run("job steps q --json "+id).want(0, `"kind": ?"wait"`, `"amount": ?12`)
	s.run("job signal q "+id, "late").want(4, "completed")
	s.run("job steps q --limit 0 "+id).want(2, "--limit")
}
