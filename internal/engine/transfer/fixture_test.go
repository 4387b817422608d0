package transfer_test

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/liteboss/liteboss/internal/engine/transfer"
	"github.com/liteboss/liteboss/internal/pgcompat/jsonb"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/internal/testkit/pgtest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// kinds returns a factory for each engine.
func kinds() []enginetest.Factory {
	file := enginetest.OnSQLite()[0]
	if pgtest.Available() {
		return []enginetest.Factory{file, enginetest.Factories()[0]}
	}
	return []enginetest.Factory{file}
}

// eachPair runs test from each engine to each.
func eachPair(t *testing.T, test func(t *testing.T, from, to queue.Engine)) {
	t.Helper()
	for _, from := range kinds() {
		for _, to := range kinds() {
			t.Run(from.Name+"-to-"+to.Name, func(t *testing.T) { test(t, from.New(t).Engine(), to.New(t).Engine()) })
		}
	}
}

func onFile(t *testing.T) (string, queue.Engine) {
	t.Helper()
	path := enginetest.TempFile(t)
	return path, sqlite.File(path, nil)
}

func copyAll(t *testing.T, from, to queue.Engine, options transfer.Options) error {
	t.Helper()
	if options.OnProgress == nil {
		options.OnProgress = func(transfer.Progress) {}
	}
	return transfer.Copy(t.Context(), store.Engine(from), store.Engine(to), options)
}

// must returns the result of a call that the test depends on.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// using runs fn on a queue that does nothing by itself.
func using(t *testing.T, engine queue.Engine, fn func(context.Context, *queue.Boss)) {
	t.Helper()
	boss := must(queue.New(engine, &queue.Config{
		NoSupervise: true, NoSchedule: true, NoRegisterInstance: true, Keys: []queue.Key{{ID: "k", Secret: make([]byte, 32)}},
	}))
	check(boss.Start(t.Context(), nil))
	defer func() { check(boss.Stop(t.Context(), nil)) }()
	fn(t.Context(), boss)
}

// fill leaves something in every table that a copy takes, and a job in every state.
func fill(ctx context.Context, boss *queue.Boss) {
	// The dead letter queue sorts after the queue that names it.
	check(boss.CreateQueue(ctx, "z-dead", nil))
	check(boss.CreateQueue(ctx, "mail", &queue.QueueOptions{
		RetryLimit: new(1), RetryDelay: time.Hour, RetryBackoff: true, RetryDelayMax: new(2 * time.Hour), DeadLetter: "z-dead",
		ExpireIn: 5 * time.Minute, Heartbeat: time.Minute, Retention: 48 * time.Hour, DeleteAfter: new(time.Hour),
		WarningQueueSize: 7, Notify: true,
	}))
	check(boss.CreateQueue(ctx, "own/table", &queue.QueueOptions{Partition: true, Policy: queue.PolicyStately}))
	check(boss.CreateQueue(ctx, "values", nil))

	taken := func(options *queue.SendOptions) queue.ID {
		id := must(boss.Send(ctx, "mail", map[string]int{"n": 1}, options))
		must(boss.Fetch(ctx, "mail", nil))
		return id
	}
	must(boss.Touch(ctx, "mail", taken(&queue.SendOptions{Priority: -3, Group: queue.Group{ID: "g", Tier: "gold"}})))
	must(boss.Complete(ctx, "mail", taken(nil), map[string]bool{"sent": true}, nil))
	must(boss.Fail(ctx, "mail", taken(nil), map[string]string{"message": "again"}))
	must(boss.Fail(ctx, "mail", taken(&queue.SendOptions{RetryLimit: new(0)}), map[string]string{"message": "for good"}))
	must(boss.Cancel(ctx, "mail", taken(nil)))
	must(boss.SendThrottled(ctx, "mail", nil, time.Hour, "throttled", nil))
	must(boss.Upsert(ctx, "mail", map[string]int{"n": 2}, &queue.UpdateOptions{SingletonKey: "upserted"}))
	must(boss.Send(ctx, "own/table", nil, &queue.SendOptions{SingletonKey: `it's "ключ"`}))
	check(boss.PauseQueue(ctx, "own/table"))

	for _, text := range []string{
		`{"z":1.50,"a":[12345678901234567890123,1e3,null]}`, `{"text":"\"\\\n\u00e9 😀 <>"}`, `{"big":"` + strings.Repeat("x", 5000) + `"}`,
	} {
		must(boss.Send(ctx, "values", json.RawMessage(text), nil))
	}
	for _, start := range []string{"9999-12-31T23:59:59.999999Z", "0044-03-15T12:00:00.000001Z BC", "200000 years"} {
		must(boss.SendAfter(ctx, "values", nil, queue.After(start), nil))
	}
	must(boss.Flow(ctx, []queue.FlowJob{
		{Ref: "a", Name: "mail"}, {Ref: "b", Name: "values"}, {Ref: "c", Name: "values", DependsOn: []string{"a", "b"}},
	}))
	check(boss.Schedule(ctx, "mail", "0 3 1 1 *", map[string]int{"n": 3}, &queue.ScheduleOptions{TZ: "Asia/Tokyo", Priority: 2}))
	check(boss.Schedule(ctx, "mail", "FREQ=YEARLY;BYMONTH=2", nil, &queue.ScheduleOptions{Key: "rule"}))
	check(boss.Declare(ctx, queue.Declaration{Owner: "shop", Schedules: []queue.ScheduleSpec{{Name: "values", Cron: "0 4 1 1 *"}}}))
	check(boss.PauseSchedule(ctx, "mail", "rule"))
	check(boss.Subscribe(ctx, "signed-up", "mail"))
	check(boss.Subscribe(ctx, "signed-up", "values"))
	must(boss.Send(ctx, "values", "liteboss:aes256gcm:only:looks:encrypted", nil))
	fillAdditions(ctx, boss)
}

func fillLaterAdditions(ctx context.Context, boss *queue.Boss) {
	check(boss.CreateQueue(ctx, "later", &queue.QueueOptions{
		Policy: queue.PolicyStately, RetryDelay: time.Hour, MaxActive: 5, GroupRateLimit: queue.RateLimit{Count: 9, Per: time.Hour}, History: 3,
	}))
	take := func() queue.ID {
		must(boss.Send(ctx, "later", nil, &queue.SendOptions{Group: queue.Group{ID: `it's "ключ"`}}))
		return must(boss.Fetch(ctx, "later", nil))[0].ID
	}
	must(boss.Fail(ctx, "later", take(), map[string]string{"message": "again"}))
	must(boss.Snooze(ctx, "later", take(), time.Hour)) // which parks it

	check(boss.CreateQueue(ctx, "steps", nil))
	check(boss.CreateQueue(ctx, "gathered", nil))
	must(boss.Send(ctx, "steps", nil, nil))
	must(boss.Work(ctx, "steps", queue.Handle(func(ctx context.Context, _ *queue.Job[any]) error {
		must(queue.Step(ctx, `it's "ключ"`, func(context.Context) (float64, error) { return 1.5, nil }))
		_, err := queue.Gather(ctx, "all", "gathered", make([]queue.JobInsert, 5))
		return errors.Join(err, queue.Sleep(ctx, "nap", time.Hour), queue.SetProgress(ctx, "half"))
	}), nil))
	must(boss.Drain(ctx, "steps", nil))
	check(boss.OffWork(ctx, "steps", nil))
	children := must(boss.Fetch(ctx, "gathered", &queue.FetchOptions{BatchSize: 4}))
	must(boss.Complete(ctx, "gathered", children[0], nil, nil))
	must(boss.Fail(ctx, "gathered", children[1], queue.Permanent(nil)))
	must(boss.Cancel(ctx, "gathered", children[2]))
	must(boss.DeleteJob(ctx, "gathered", children[3]))
}

func fillAdditions(ctx context.Context, boss *queue.Boss) {
	fillLaterAdditions(ctx, boss)
	check(boss.CreateQueue(ctx, "added", &queue.QueueOptions{
		MaxSize: 4, Delay: time.Second, MaxWait: time.Hour, RateLimit: queue.RateLimit{Count: 3, Per: time.Hour},
		Namespace: "shop/mail", Priority: 2, Encrypt: true,
	}))
	for range 3 {
		must(boss.Send(ctx, "added", "secret", &queue.SendOptions{StartAfter: queue.In(0), Labels: queue.Labels{"os": "linux", "gpu": ""}}))
	}
	done := must(boss.Fetch(ctx, "added", nil))[0]
	must(boss.Complete(ctx, "added", done, "reply", nil))
	must(boss.DeleteJob(ctx, "added", done.ID))
	check(boss.UpdateQueue(ctx, "added", &queue.UpdateQueueOptions{Window: new(time.Hour)}))
	must(boss.Send(ctx, "added", "held", &queue.SendOptions{SingletonKey: "k"}))
}

// view is what an application can see of a database.
type view struct {
	Queues        []*queue.Queue
	Jobs          map[queue.ID]*queue.Job[json.RawMessage]
	Parents       map[queue.ID][]queue.DependencyRef
	Schedules     []*queue.Schedule
	Subscriptions []queue.Subscription
}

func viewOf(t *testing.T, engine queue.Engine) view {
	t.Helper()
	v := view{Jobs: map[queue.ID]*queue.Job[json.RawMessage]{}, Parents: map[queue.ID][]queue.DependencyRef{}}
	using(t, engine, func(ctx context.Context, boss *queue.Boss) {
		v.Queues, v.Schedules = must(boss.GetQueues(ctx, nil, nil)), must(boss.GetSchedules(ctx, "", nil))
		v.Subscriptions = must(boss.GetSubscriptions(ctx, "signed-up", nil))
		for _, q := range v.Queues {
			for _, job := range must(boss.FindJobs(ctx, q.Name, &queue.FindJobsOptions{Limit: 10_000})) {
				if v.Jobs[job.ID] = job; job.Blocked {
					v.Parents[job.ID] = must(boss.GetDependencies(ctx, q.Name, job.ID, nil))
				}
			}
		}
	})
	return v
}

func wantView(t *testing.T, want view, engine queue.Engine) {
	t.Helper()
	if diff := cmp.Diff(want, viewOf(t, engine),
		cmp.Comparer(func(a, b json.RawMessage) bool { return jsonb.Equal(a, b) }),
		cmpopts.IgnoreUnexported(queue.Job[json.RawMessage]{}), cmpopts.EquateComparable(queue.StartAfter{}),
	); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func wantError(t *testing.T, err, kind error, words string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), words) {
		t.Fatalf("got %v, want %v with %q", err, kind, words)
	}
}
