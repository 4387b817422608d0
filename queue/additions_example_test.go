package queue_test

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
	"github.com/liteboss/liteboss/queue/sqlite"
)

var ctx = context.Background()

// started returns a running Boss in memory, the clock that it runs on, and the function that stops it.
func started(keys ...queue.Key) (*queue.Boss, *queuetest.Clock, func()) {
	clock := queuetest.NewClock(time.Date(2026, 1, 14, 9, 0, 0, 0, time.UTC))
	boss, err := queue.New(sqlite.Memory(nil), &queue.Config{Clock: clock, Keys: keys})
	if err == nil {
		err = boss.Start(ctx, nil)
	}
	if err != nil {
		log.Panic(err)
	}
	return boss, clock, func() { _ = boss.Stop(ctx, nil) }
}

func ExampleQueueOptions_maxSize() {
	boss, _, stop := started()
	defer stop()

	_ = boss.CreateQueue(ctx, "uploads", &queue.QueueOptions{MaxSize: 1})
	_, _ = boss.Send(ctx, "uploads", "a.png", nil)
	_, err := boss.Send(ctx, "uploads", "b.png", nil)
	fmt.Println(errors.Is(err, queue.ErrQueueFull))
	// Output: true
}

func ExampleQueueOptions_delay() {
	boss, clock, stop := started()
	defer stop()

	_ = boss.CreateQueue(ctx, "outbox", &queue.QueueOptions{Delay: 30 * time.Second})
	id, _ := boss.Send(ctx, "outbox", "can still be undone", nil)
	job, _ := boss.GetJobByID(ctx, "outbox", id)
	fmt.Println(job.StartAfter.Sub(clock.Now()))
	// Output: 30s
}

func ExampleQueueOptions_window() {
	boss, clock, stop := started()
	defer stop()

	_ = boss.CreateQueue(ctx, "digest", &queue.QueueOptions{Window: time.Minute})
	for range 3 {
		_, _ = boss.Send(ctx, "digest", "a new comment", &queue.SendOptions{SingletonKey: "ada"})
		clock.Tick(40 * time.Second)
	}
	early, _ := boss.Fetch(ctx, "digest", &queue.FetchOptions{BatchSize: 10})
	clock.Tick(20 * time.Second)
	quiet, _ := boss.Fetch(ctx, "digest", &queue.FetchOptions{BatchSize: 10})
	fmt.Println(len(early), len(quiet))
	// Output: 0 3
}

func ExampleQueueOptions_maxWait() {
	boss, clock, stop := started()
	defer stop()

	_ = boss.CreateQueue(ctx, "codes", &queue.QueueOptions{MaxWait: 5 * time.Minute})
	id, _ := boss.Send(ctx, "codes", "a one-time code", nil)
	clock.Tick(7 * time.Minute)
	job, _ := boss.GetJobByID(ctx, "codes", id)
	fmt.Println(job.State)
	// Output: failed
}

func ExampleRateLimit() {
	boss, _, stop := started()
	defer stop()

	_ = boss.CreateQueue(ctx, "sms", &queue.QueueOptions{RateLimit: queue.RateLimit{Count: 3, Per: time.Second}})
	_, _ = boss.Insert(ctx, "sms", make([]queue.JobInsert, 10), nil)
	jobs, _ := boss.Fetch(ctx, "sms", &queue.FetchOptions{BatchSize: 10})
	fmt.Println(len(jobs))
	// Output: 3
}

func ExampleQueueOptions_groupRateLimit() {
	boss, _, stop := started()
	defer stop()

	_ = boss.CreateQueue(ctx, "hooks", &queue.QueueOptions{GroupRateLimit: queue.RateLimit{Count: 2, Per: time.Second}})
	for _, customer := range []string{"ada", "ada", "ada", "bob"} {
		_, _ = boss.Send(ctx, "hooks", nil, &queue.SendOptions{Group: queue.Group{ID: customer}})
	}
	jobs, _ := boss.Fetch(ctx, "hooks", &queue.FetchOptions{BatchSize: 10})
	fmt.Println(len(jobs))
	// Output: 3
}

func ExampleQueueOptions_maxActive() {
	boss, _, stop := started()
	defer stop()

	_ = boss.CreateQueue(ctx, "exports", &queue.QueueOptions{MaxActive: 2})
	_, _ = boss.Insert(ctx, "exports", make([]queue.JobInsert, 10), nil)
	jobs, _ := boss.Fetch(ctx, "exports", &queue.FetchOptions{BatchSize: 10})
	fmt.Println(len(jobs))
	// Output: 2
}

func ExampleBoss_GetHistory() {
	boss, _, stop := started()
	defer stop()

	_ = boss.CreateQueue(ctx, "sync", &queue.QueueOptions{History: 10})
	id, _ := boss.Send(ctx, "sync", nil, nil)
	for _, err := range []error{errors.New("timeout"), queue.Snooze(0), queue.Permanent(errors.New("gone"))} {
		jobs, _ := boss.Fetch(ctx, "sync", nil)
		_, _ = boss.Fail(ctx, "sync", jobs[0], err)
	}
	runs, _ := boss.GetHistory(ctx, "sync", id)
	for _, run := range runs {
		fmt.Println(run.RetryCount, run.Outcome)
	}
	// Output:
	// 0 retry
	// 1 snoozed
	// 1 failed
}

func ExampleBoss_FetchNamespace() {
	boss, _, stop := started()
	defer stop()

	_ = boss.CreateQueue(ctx, "offers", &queue.QueueOptions{Namespace: "shop/mail"})
	_ = boss.CreateQueue(ctx, "orders", &queue.QueueOptions{Namespace: "shop", Priority: 1})
	_, _ = boss.Send(ctx, "offers", nil, nil)
	_, _ = boss.Send(ctx, "orders", nil, nil)
	jobs, _ := boss.FetchNamespace(ctx, "shop", &queue.FetchOptions{BatchSize: 2})
	fmt.Println(jobs[0].Name, jobs[1].Name)
	// Output: orders offers
}

func ExampleLabels() {
	boss, _, stop := started()
	defer stop()

	_ = boss.CreateQueue(ctx, "render", nil)
	_, _ = boss.Send(ctx, "render", "thumbnail", nil)
	_, _ = boss.Send(ctx, "render", "film", &queue.SendOptions{Labels: queue.Labels{"gpu": "yes", "region": "eu"}})
	jobs, _ := boss.Fetch(ctx, "render", &queue.FetchOptions{Labels: queue.Labels{"gpu": "yes"}})
	fmt.Println(string(jobs[0].Data))
	// Output: "film"
}

func ExampleKey() {
	key := queue.Key{ID: "2026", Secret: make([]byte, 32)}
	_, _ = rand.Read(key.Secret) // once; then keep it outside the database
	boss, _, stop := started(key)
	defer stop()

	_ = boss.CreateQueue(ctx, "payroll", &queue.QueueOptions{Encrypt: true})
	_, _ = boss.Send(ctx, "payroll", "a salary", nil)
	jobs, _ := boss.Fetch(ctx, "payroll", nil)
	fmt.Println(string(jobs[0].Data))
	// Output: "a salary"
}

func ExampleBoss_Request() {
	boss, _, stop := started()
	defer stop()

	_ = boss.CreateQueue(ctx, "square", nil)
	square := queue.HandleOutput(func(_ context.Context, job *queue.Job[int]) (int, error) { return job.Data * job.Data, nil })
	_, _ = boss.Work(ctx, "square", square, &queue.WorkOptions{Continuous: true})
	job, err := boss.Request(ctx, "square", 12, nil)
	fmt.Println(string(job.Output), err)
	// Output: {"value":144} <nil>
}

func ExampleDiagnose() {
	boss, clock, stop := started()
	defer stop()

	_ = boss.CreateQueue(ctx, "email", nil)
	var samples []queue.Sample
	for range 10 {
		_, _ = boss.Insert(ctx, "email", make([]queue.JobInsert, 2), nil)
		sample, _ := boss.Sample(ctx, "email")
		samples = append(samples, sample)
		clock.Tick(time.Second)
	}
	diagnosis, _ := queue.Diagnose(samples, nil)
	fmt.Println(diagnosis.Verdict, diagnosis.Slope)
	// Output: nobody is claiming 2
}

func ExampleHandleByName() {
	boss, _, stop := started()
	defer stop()
	_ = boss.CreateQueue(ctx, "mail", &queue.QueueOptions{Namespace: "shop", Priority: 1})
	_ = boss.CreateQueue(ctx, "refund", &queue.QueueOptions{Namespace: "shop"})
	_, _ = boss.Send(ctx, "mail", "ada@example.com", nil)
	_, _ = boss.Send(ctx, "refund", 12, nil)

	_, _ = boss.WorkNamespace(ctx, "shop", queue.HandleByName(map[string]queue.Handler{
		"mail":   queue.Handle(func(_ context.Context, job *queue.Job[string]) error { return say("mail to", job.Data) }),
		"refund": queue.Handle(func(_ context.Context, job *queue.Job[int]) error { return say("refund", job.Data) }),
	}), nil)

	_, _ = boss.Drain(ctx, "shop", nil)
	// Output:
	// mail to ada@example.com
	// refund 12
}

func say(words ...any) error {
	_, err := fmt.Println(words...)
	return err
}
