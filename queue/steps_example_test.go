package queue_test

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/liteboss/liteboss/queue"
)

func ExampleStep() {
	boss, _, stop := started()
	defer stop()
	_ = boss.CreateQueue(ctx, "reports", nil)

	report := queue.Handle(func(ctx context.Context, job *queue.Job[string]) error {
		rows, err := queue.Step(ctx, "count", func(context.Context) (int, error) {
			fmt.Println("counting")
			return 42, nil
		})
		if err != nil {
			return err
		}
		if job.RetryCount == 0 {
			return errors.New("the mail server is down")
		}
		fmt.Println("mailing", rows)
		return nil
	})

	_, _ = boss.Send(ctx, "reports", "sales", nil)
	_, _ = boss.Work(ctx, "reports", report, nil)
	_, _ = boss.Drain(ctx, "reports", nil)
	// Output:
	// counting
	// mailing 42
}

func ExampleWaitFor() {
	boss, clock, stop := started()
	defer stop()
	_ = boss.CreateQueue(ctx, "trials", nil)

	trial := queue.Handle(func(ctx context.Context, _ *queue.Job[string]) error {
		plan, err := queue.WaitFor[string](ctx, "subscribed", 14*24*time.Hour)
		if errors.Is(err, queue.ErrWaitTimeout) {
			fmt.Println("the trial has lapsed")
			return nil
		} else if err != nil {
			return err // ErrSuspended, for as long as it has to wait
		}
		if err := queue.Sleep(ctx, "first month", 30*24*time.Hour); err != nil {
			return err
		}
		fmt.Println("renewing", plan)
		return nil
	})

	id, _ := boss.Send(ctx, "trials", "ada", nil)
	_, _ = boss.Work(ctx, "trials", trial, nil)
	_ = boss.Signal(ctx, "trials", id, "subscribed", "gold")
	_, _ = boss.Drain(ctx, "trials", nil)
	clock.SetTime(clock.Now().AddDate(0, 0, 30))
	_, _ = boss.Drain(ctx, "trials", nil)
	// Output: renewing gold
}

func ExampleGather() {
	boss, _, stop := started()
	defer stop()
	_ = boss.CreateQueue(ctx, "imports", nil)
	_ = boss.CreateQueue(ctx, "rows", nil)
	_, _ = boss.Work(ctx, "rows", queue.Handle(func(context.Context, *queue.Job[int]) error { return nil }), nil)

	importAll := queue.Handle(func(ctx context.Context, _ *queue.Job[string]) error {
		rows, err := queue.Gather(ctx, "rows", "rows", []queue.JobInsert{{Data: 1}, {Data: "no number"}, {Data: 3}})
		if err != nil {
			return err
		}
		fmt.Println(rows.Completed, "imported,", rows.Failed, "failed")
		return nil
	})

	_, _ = boss.Send(ctx, "imports", "people.csv", nil)
	_, _ = boss.Work(ctx, "imports", importAll, nil)
	_, _ = boss.Drain(ctx, "", nil)
	// Output: 2 imported, 1 failed
}
