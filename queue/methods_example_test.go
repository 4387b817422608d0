package queue_test

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/liteboss/liteboss/queue"
)

func ExampleBoss_UpdateQueue() {
	boss, _, stop := started()
	defer stop()

	_ = boss.CreateQueue(ctx, "email", nil)
	// CreateQueue would leave the queue as it is.
	err := boss.UpdateQueue(ctx, "email", &queue.UpdateQueueOptions{RetryLimit: new(0), ExpireIn: time.Minute})
	email, _ := boss.GetQueue(ctx, "email")
	fmt.Println(email.RetryLimit, email.ExpireIn, err)
	// Output: 0 1m0s <nil>
}

func ExampleBoss_Send() {
	boss, _, stop := started()
	defer stop()

	_ = boss.CreateQueue(ctx, "sync", &queue.QueueOptions{Policy: queue.PolicyShort})
	options := &queue.SendOptions{SingletonKey: "ada", StartAfter: queue.In(time.Minute)}
	first, _ := boss.Send(ctx, "sync", "contacts", options)
	second, err := boss.Send(ctx, "sync", "contacts", options) // dropped by the policy
	fmt.Println(first != "", second != "", err)
	// Output: true false <nil>
}

func ExampleBoss_Insert() {
	boss, _, stop := started()
	defer stop()

	_ = boss.CreateQueue(ctx, "email", nil)
	ids, err := boss.Insert(ctx, "email", []queue.JobInsert{
		{Data: Email{To: "ada@example.com"}},
		{Data: Email{To: "alan@example.com"}, Priority: 1},
	}, &queue.InsertOptions{ReturnID: true})
	fmt.Println(len(ids), err)
	// Output: 2 <nil>
}

func ExampleBoss_Fetch() {
	boss, _, stop := started()
	defer stop()

	_ = boss.CreateQueue(ctx, "email", nil)
	_, _ = boss.Send(ctx, "email", Email{To: "ada@example.com"}, nil)
	jobs, _ := boss.Fetch(ctx, "email", &queue.FetchOptions{BatchSize: 10})
	for _, job := range jobs {
		// A job as the target settles this attempt alone, and not a retry that another worker has.
		response, err := boss.Complete(ctx, "email", job, nil, nil)
		fmt.Println(string(job.Data), response.Affected, err)
	}
	// Output: {"to":"ada@example.com"} 1 <nil>
}

func ExampleBoss_Work() {
	boss, _, stop := started()
	defer stop()

	_ = boss.CreateQueue(ctx, "email", nil)
	_, _ = boss.Send(ctx, "email", Email{To: "ada@example.com"}, nil)
	_, _ = boss.Work(ctx, "email", queue.Handle(func(_ context.Context, job *queue.Job[Email]) error {
		if fmt.Println("attempt", job.RetryCount, "for", job.Data.To); job.RetryCount == 0 {
			return errors.New("the server is down")
		}
		return nil
	}), &queue.WorkOptions{LocalConcurrency: 8, Continuous: true})
	_, _ = boss.Drain(ctx, "email", nil)
	// Output:
	// attempt 0 for ada@example.com
	// attempt 1 for ada@example.com
}

func ExampleHandleEach() {
	boss, _, stop := started()
	defer stop()

	_ = boss.CreateQueue(ctx, "email", nil)
	_, _ = queue.Of[Email](boss, "email").Insert(ctx, []Email{{To: "ada@example.com"}, {}}, nil)
	_, _ = boss.Work(ctx, "email", queue.HandleEach(func(_ context.Context, jobs []*queue.Job[Email]) (results []queue.JobResult, _ error) {
		for _, job := range jobs {
			status := queue.StatusCompleted
			if job.Data.To == "" {
				status = queue.StatusDeadLetter // no retry would help
			}
			results = append(results, queue.JobResult{ID: job.ID, Status: status})
		}
		return results, nil
	}), &queue.WorkOptions{BatchSize: 100})
	_, _ = boss.Drain(ctx, "email", nil)
	jobs, _ := boss.FindJobs(ctx, "email", nil)
	fmt.Println(jobs[0].State, jobs[1].State)
	// Output: completed failed
}

func ExampleHandleTx() {
	boss, _, stop := started()
	defer stop()

	_ = boss.CreateQueue(ctx, "order", nil)
	_ = boss.CreateQueue(ctx, "receipt", nil)
	_, _ = boss.Send(ctx, "order", 7, nil)
	_, _ = boss.Work(ctx, "order", queue.HandleTx(func(ctx context.Context, tx *sql.Tx, jobs []*queue.Job[int]) (any, error) {
		// This commits with the order's completion, and so happens exactly once.
		return boss.WithTx(tx).Send(ctx, "receipt", jobs[0].Data, nil)
	}), nil)
	_, _ = boss.Drain(ctx, "order", nil)
	receipts, _ := boss.FindJobs(ctx, "receipt", nil)
	fmt.Println(len(receipts))
	// Output: 1
}

func ExampleBoss_WithTx() {
	boss, _, stop := started()
	defer stop()

	_ = boss.CreateQueue(ctx, "email", nil)
	tx, err := boss.BeginTx(ctx)
	if err != nil {
		log.Panic(err)
	}
	defer tx.Rollback()
	_, _ = tx.ExecContext(ctx, "CREATE TABLE account (email TEXT); INSERT INTO account VALUES ('ada@example.com')")
	_, _ = boss.WithTx(tx).Send(ctx, "email", Email{To: "ada@example.com"}, nil)
	fmt.Println(tx.Commit()) // both, or neither
	// Output: <nil>
}

func ExampleBoss_Flow() {
	boss, _, stop := started()
	defer stop()

	_ = boss.CreateQueue(ctx, "build", nil)
	_, _ = boss.Flow(ctx, []queue.FlowJob{
		{Ref: "deploy", Name: "build", Data: "deploy", DependsOn: []string{"compile"}},
		{Ref: "compile", Name: "build", Data: "compile"},
	})
	_, _ = boss.Work(ctx, "build", queue.Handle(func(_ context.Context, job *queue.Job[string]) error {
		fmt.Println(job.Data)
		return nil
	}), nil)
	_, _ = boss.Drain(ctx, "build", nil)
	_ = boss.ResolveFlow(ctx) // rather than wait for Config.FlowInterval
	_, _ = boss.Drain(ctx, "build", nil)
	// Output:
	// compile
	// deploy
}

func ExampleBoss_Publish() {
	boss, _, stop := started()
	defer stop()

	for _, name := range []string{"welcome", "billing"} {
		_ = boss.CreateQueue(ctx, name, nil)
		_ = boss.Subscribe(ctx, "signup", name)
	}
	err := boss.Publish(ctx, "signup", "ada", nil)
	jobs, _ := boss.Fetch(ctx, "billing", nil)
	fmt.Println(string(jobs[0].Data), err)
	// Output: "ada" <nil>
}

func ExampleBoss_Redrive() {
	boss, _, stop := started()
	defer stop()

	_ = boss.CreateQueue(ctx, "undelivered", nil)
	_ = boss.CreateQueue(ctx, "email", &queue.QueueOptions{RetryLimit: new(0), DeadLetter: "undelivered"})
	id, _ := boss.Send(ctx, "email", Email{To: "ada@example.com"}, nil)
	_, _ = boss.Fail(ctx, "email", id, errors.New("the server is down"))
	fmt.Println(boss.Redrive(ctx, "undelivered", nil))
	// Output: 1 <nil>
}

func ExampleBoss_FindJobs() {
	boss, _, stop := started()
	defer stop()

	_ = boss.CreateQueue(ctx, "email", nil)
	_, _ = queue.Of[Email](boss, "email").Insert(ctx, []Email{{To: "ada@example.com"}, {To: "alan@example.com"}}, nil)
	jobs, _ := boss.FindJobs(ctx, "email", &queue.FindJobsOptions{Data: Email{To: "alan@example.com"}, Queued: true})
	response, err := boss.Cancel(ctx, "email", jobs[0].ID)
	fmt.Println(len(jobs), response.Affected, err)
	// Output: 1 1 <nil>
}

func ExampleOf() {
	boss, _, stop := started()
	defer stop()

	_ = boss.CreateQueue(ctx, "email", nil)
	emails := queue.Of[Email](boss, "email")
	_, _ = emails.Send(ctx, Email{To: "ada@example.com"}, nil)
	jobs, _ := emails.Fetch(ctx, nil)
	fmt.Println(jobs[0].Data.To)
	// Output: ada@example.com
}
