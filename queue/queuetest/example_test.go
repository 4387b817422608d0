package queuetest_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// In a test, queuetest.New(t, config, "reminder") stands for the first lines.
func Example() {
	ctx, clock := context.Background(), queuetest.NewClock(time.Date(2026, 1, 14, 9, 0, 0, 0, time.UTC))
	boss, err := queue.New(sqlite.Memory(nil), &queue.Config{Clock: clock})
	if err == nil {
		err = boss.Start(ctx, nil)
	}
	if err != nil {
		log.Panic(err)
	}
	defer boss.Stop(ctx, nil)
	_ = boss.CreateQueue(ctx, "reminder", nil)

	spy := queuetest.GetSpy(boss, "reminder")
	_, _ = boss.Work(ctx, "reminder", queue.Handle(func(context.Context, *queue.Job[string]) error { return nil }), nil)
	id, _ := boss.Send(ctx, "reminder", "water the plants", &queue.SendOptions{StartAfter: queue.In(time.Minute)})
	clock.Tick(2 * time.Minute)
	job, err := spy.WaitForJobWithID(ctx, id, queue.StateCompleted)
	fmt.Println(string(job.Data), err)
	// Output: "water the plants" <nil>
}
