package queue_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
	"github.com/liteboss/liteboss/queue/sqlite"
)

func ExampleBoss_Schedule() {
	ctx := context.Background()
	clock := queuetest.NewClock(time.Date(2026, 1, 14, 7, 59, 0, 0, time.UTC))
	boss, err := queue.New(sqlite.Memory(nil), &queue.Config{Clock: clock})
	if err != nil {
		log.Fatal(err)
	}
	if err := boss.Start(ctx, nil); err != nil {
		log.Fatal(err)
	}
	defer func() { _ = boss.Stop(ctx, nil) }()
	_ = boss.CreateQueue(ctx, "report", nil)

	err = boss.Schedule(ctx, "report", "0 9 * * MON-FRI", "sales", &queue.ScheduleOptions{
		TZ:     "Europe/Paris",
		Key:    "morning",
		Missed: queue.MissedOnce,
	})

	clock.Tick(5 * time.Minute)
	jobs, _ := queue.Of[string](boss, "report").Fetch(ctx, nil)
	fmt.Println(jobs[0].Data, jobs[0].CreatedOn, err)
	// Output: sales 2026-01-14 08:00:00 +0000 UTC <nil>
}

func ExampleBoss_PreviewSchedule() {
	boss, err := queue.New(sqlite.Memory(nil), nil)
	if err != nil {
		log.Fatal(err)
	}
	times, err := boss.PreviewSchedule("FREQ=MONTHLY;BYDAY=-1FR;BYHOUR=17", &queue.PreviewScheduleOptions{
		From:  time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC),
		Count: 2,
	})
	fmt.Println(times, err)
	// Output: [2026-01-30 17:00:00 +0000 UTC 2026-02-27 17:00:00 +0000 UTC] <nil>
}

func ExampleBoss_Declare() {
	boss, _, stop := started()
	defer stop()

	err := boss.Declare(ctx, queue.Declaration{
		Owner: "shop",
		Queues: map[string]queue.QueueOptions{
			"mail":   {Namespace: "shop", RetryLimit: new(5), DeadLetter: "failed"},
			"report": {Namespace: "shop", Policy: queue.PolicyExclusive},
			"failed": {},
		},
		Schedules: []queue.ScheduleSpec{
			{Name: "report", Cron: "0 9 * * MON-FRI", Options: queue.ScheduleOptions{TZ: "Europe/Paris"}},
		},
	})
	if err != nil {
		log.Panic(err)
	}

	mail, _ := boss.GetQueue(ctx, "mail")
	fmt.Println(mail.RetryLimit, mail.DeadLetter)
	// Output: 5 failed
}
