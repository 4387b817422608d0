package main

import (
	"context"
	"fmt"
	"time"

	"github.com/liteboss/liteboss/queue"
)

// Order is the payload of an order's steps.
type Order struct {
	Email string `json:"email"`
	Item  string `json:"item"`
}

// Mail is the payload of the mail queue.
type Mail struct {
	To      string `json:"to"`
	Subject string `json:"subject"`
}

// backend is the world outside. A job runs at least once, so each call gets its id as an idempotency key.
type backend interface {
	Charge(ctx context.Context, key queue.ID, order Order) error
	Pack(ctx context.Context, key queue.ID, order Order) error
	Mail(ctx context.Context, key queue.ID, mail Mail) error
}

// startJobs sets up the queues, their workers and the schedule. It is safe to run at every start.
func startJobs(ctx context.Context, boss *queue.Boss, outside backend) error {
	for name, handler := range map[string]queue.Handler{
		"charge": handle(outside.Charge),
		"pack":   handle(outside.Pack),
		"mail":   handle(outside.Mail),
		"report": handle(func(ctx context.Context, key queue.ID, to string) error { return report(ctx, boss, key, to) }),
	} {
		if err := boss.CreateQueue(ctx, name, nil); err != nil {
			return err
		}
		// Unlike CreateQueue's options, these also reach a queue that exists.
		settings := &queue.UpdateQueueOptions{RetryLimit: new(5), RetryDelay: new(10 * time.Second), RetryBackoff: new(true)}
		if name == "mail" {
			settings.RateLimit = &queue.RateLimit{Count: 2, Per: time.Second}
		}
		if err := boss.UpdateQueue(ctx, name, settings); err != nil {
			return err
		}
		if _, err := boss.Work(ctx, name, handler, &queue.WorkOptions{Continuous: true}); err != nil {
			return err
		}
	}
	// MissedOnce sends the report late if the service was down at nine.
	return boss.Schedule(ctx, "report", "0 9 * * *", "owner@example.com", &queue.ScheduleOptions{Missed: queue.MissedOnce})
}

func handle[T any](call func(context.Context, queue.ID, T) error) queue.Handler {
	return queue.Handle(func(ctx context.Context, job *queue.Job[T]) error { return call(ctx, job.ID, job.Data) })
}

// placeOrder stores three jobs or none. Each waits for the one before, and a step that fails holds up the rest.
func placeOrder(ctx context.Context, boss *queue.Boss, order Order) error {
	_, err := boss.Flow(ctx, []queue.FlowJob{
		{Ref: "charge", Name: "charge", Data: order},
		{Ref: "pack", Name: "pack", Data: order, DependsOn: []string{"charge"}},
		{Ref: "notice", Name: "mail", Data: Mail{To: order.Email, Subject: "Shipped: " + order.Item}, DependsOn: []string{"pack"}},
	})
	return err
}

// report mails the number of orders that have yet to be packed.
func report(ctx context.Context, boss *queue.Boss, key queue.ID, to string) error {
	// Sample is live, where GetQueue's counts may be a minute old.
	pack, err := boss.Sample(ctx, "pack")
	if err != nil {
		return err
	}
	subject := fmt.Sprintf("Open orders: %d", pack.Blocked+pack.Deferred+pack.Depth+pack.Active)
	// The mail takes the report's id, so a repeated attempt queues no second one.
	_, err = boss.Send(ctx, "mail", Mail{To: to, Subject: subject}, &queue.SendOptions{ID: key})
	return err
}
