package faults

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

func TestAHandlerThatOutlivesItsExpiryFreesASingletonQueue(t *testing.T) {
	t.Parallel()
	config, clock, warnings := quiet(), queuetest.NewClock(epoch), make(chan queue.Warning, 10)
	config.Clock, config.Events.Warning = clock, func(warning queue.Warning) { warnings <- warning }
	r := start(t, file(enginetest.TempFile(t)), config)
	check(t, r.CreateQueue(r.ctx, "q", &queue.QueueOptions{Policy: queue.PolicySingleton, ExpireIn: 5 * time.Second, RetryLimit: new(0)}))
	slow, next := r.send(nil, nil), r.send(nil, nil)
	cause := make(chan error, 1)
	r.work(func(ctx context.Context, job *rawJob) error {
		if job.ID == slow {
			<-ctx.Done()
			cause <- context.Cause(ctx)
			<-t.Context().Done()
		}
		return nil
	}, queue.WorkOptions{LocalConcurrency: 2})

	clock.Tick(4 * time.Second)
	equal(t, "jobs before the expiry", r.states(), map[queue.ID]queue.State{slow: queue.StateActive, next: queue.StateCreated})
	clock.Tick(2 * time.Second)
	equal(t, "the handler's context expired", errors.Is(receive(t, cause), queue.ErrExpired), true)
	equal(t, "warning", receive(t, warnings).Type, queue.WarningHandlerOverrun)
	r.awaitState(next, queue.StateCompleted)
	equal(t, "the slow job", r.job(slow).State, queue.StateFailed)
}

func TestACommitThatIsRefusedFailsTheJobAndFreesTheLock(t *testing.T) {
	t.Parallel()
	path := enginetest.TempFile(t)
	r := startFile(t, path, &queue.QueueOptions{RetryLimit: new(0)})
	must(enginetest.Open(t, path).Exec(
		"CREATE TABLE orders (id INTEGER PRIMARY KEY, parent REFERENCES orders DEFERRABLE INITIALLY DEFERRED)"))(t)
	id := r.send(nil, nil)
	must(r.Work(r.ctx, "q", queue.HandleTx(func(_ context.Context, tx *sql.Tx, _ []*rawJob) (any, error) {
		return nil, errorOf(tx.Exec("INSERT INTO orders VALUES (1, 2)"))
	}), nil))(t)
	equal(t, "the output names the cause", strings.Contains(string(r.awaitState(id, queue.StateFailed).Output), "FOREIGN KEY"), true)
}

func TestARedrivenJobThatFailsAgainReturnsWhole(t *testing.T) {
	t.Parallel()
	r := start(t, file(enginetest.TempFile(t)), quiet())
	check(t, r.CreateQueue(r.ctx, "dead", nil))
	check(t, r.CreateQueue(r.ctx, "q", &queue.QueueOptions{DeadLetter: "dead", RetryLimit: new(0)}))
	for _, data := range []string{"small", strings.Repeat("large", 1000)} {
		root := r.send(data, &queue.SendOptions{SingletonKey: "key", Priority: 7, Group: queue.Group{ID: "group", Tier: "tier"}})
		must(r.Fail(r.ctx, "q", r.fetch(1)[0], nil))(t)
		equal(t, "redriven", must(r.Redrive(r.ctx, "dead", nil))(t), 1)
		must(r.Fail(r.ctx, "q", r.fetch(1)[0], nil))(t)

		letters := must(queue.Of[string](r.Boss, "dead").Fetch(r.ctx, &queue.FetchOptions{BatchSize: 10}))(t)
		equal(t, "dead letters", len(letters), 1)
		letter := letters[0]
		equal(t, "dead letter",
			[]any{letter.Data, letter.SingletonKey, letter.Priority, letter.GroupID, letter.GroupTier, letter.SourceName, letter.SourceRootID},
			[]any{data, "key", 7, "group", "tier", "q", root})
	}
}

func TestEveryListingOfAnEmptyDatabaseIsEmpty(t *testing.T) {
	t.Parallel()
	r := start(t, file(enginetest.TempFile(t)), quiet())
	equal(t, "queues", len(must(r.GetQueues(r.ctx, nil, nil))(t)), 0)
	check(t, r.Supervise(r.ctx, ""))
	check(t, r.CreateQueue(r.ctx, "q", &queue.QueueOptions{Policy: queue.PolicyKeyStrictFIFO}))
	check(t, r.Supervise(r.ctx, ""))
	const id = "00000000-0000-7000-8000-000000000000"
	q := must(r.GetQueue(r.ctx, "q"))(t)
	for what, count := range map[string]int{
		"jobs":          len(r.states()),
		"fetched":       len(r.fetch(10)),
		"counts":        q.TotalCount + q.QueuedCount + q.ActiveCount + q.FailedCount,
		"stats":         must(r.GetQueueStats(r.ctx, "q", nil))(t)[0].TotalCount,
		"blocked keys":  len(must(r.GetBlockedKeys(r.ctx, "q", nil))(t)),
		"dependencies":  len(must(r.GetDependencies(r.ctx, "q", id, nil))(t)),
		"dependents":    len(must(r.GetDependents(r.ctx, "q", id, nil))(t)),
		"schedules":     len(must(r.GetSchedules(r.ctx, "", nil))(t)),
		"subscriptions": len(must(r.GetSubscriptions(r.ctx, "", nil))(t)),
		"warnings":      len(must(r.GetWarnings(r.ctx, nil))(t)),
		"redrive":       must(r.PreviewRedrive(r.ctx, "q", nil))(t).Total,
		"workers":       len(r.GetWIPData()),
	} {
		equal(t, what, count, 0)
	}
}
