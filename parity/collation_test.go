package parity_test

import (
	"context"
	"os"
	"slices"
	"testing"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/testkit/pgtest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/postgres"
	"github.com/liteboss/liteboss/queue/sqlite"
)

func TestListingsFollowTheEnginesCollation(t *testing.T) {
	engine, want := sqlite.Memory(nil), []string{"B", "a", "c"}
	if pgtest.Available() {
		engine, want = onEnglishDatabase(t), []string{"a", "B", "c"}
	}
	ctx := t.Context()
	boss := must(queue.New(engine, &queue.Config{NoSupervise: true, NoSchedule: true}))(t)
	check(t, boss.Start(ctx, nil))
	closeAtEnd(t, func() error { return boss.Stop(context.Background(), nil) })
	for _, name := range []string{"c", "a", "B"} {
		check(t, boss.CreateQueue(ctx, name, &queue.QueueOptions{Policy: queue.PolicyKeyStrictFIFO, RetryLimit: new(0)}))
		check(t, boss.Subscribe(ctx, "e", name))
		check(t, boss.Schedule(ctx, name, "@daily", nil, nil))
		id := must(boss.Send(ctx, "c", nil, &queue.SendOptions{SingletonKey: name}))(t)
		must(boss.Fail(ctx, "c", id, nil))(t)
	}
	queueName := func(q *queue.Queue) string { return q.Name }
	for listing, got := range map[string][]string{
		"getQueues":        column.Mapped(must(boss.GetQueues(ctx, nil, nil))(t), queueName),
		"getQueues, paged": append(want[:1:1], column.Mapped(must(boss.GetQueues(ctx, nil, &queue.ListOptions{After: want[0]}))(t), queueName)...),
		"getBlockedKeys":   must(boss.GetBlockedKeys(ctx, "c", nil))(t),
		"getSchedules":     column.Mapped(must(boss.GetSchedules(ctx, "", nil))(t), func(s *queue.Schedule) string { return s.Name }),
		"getSubscriptions": column.Mapped(must(boss.GetSubscriptions(ctx, "e", nil))(t), func(s queue.Subscription) string { return s.Name }),
	} {
		if !slices.Equal(got, want) {
			t.Errorf("%s gives %v, want %v", listing, got, want)
		}
	}
}

// onEnglishDatabase returns the engine for a new database that sorts as en-US does.
func onEnglishDatabase(t *testing.T) queue.Engine {
	url := os.Getenv(pgtest.Variable)
	pool, name := pgtest.Open(t, url), pgtest.Schema(t)
	if _, err := pool.ExecContext(t.Context(), "CREATE DATABASE "+name+" TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en-US'"); err != nil {
		t.Skipf("this needs Postgres 15 or later, built with ICU: %v", err)
	}
	closeAtEnd(t, func() error {
		_, err := pool.ExecContext(context.Background(), "DROP DATABASE "+name+" WITH (FORCE)")
		return err
	})
	return postgres.DB(pgtest.Open(t, url+"&dbname="+name), nil)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		check(t, err)
		return value
	}
}
