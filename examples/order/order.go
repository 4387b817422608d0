package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/liteboss/liteboss/queue"
)

const orders, parcels, mail = "orders", "parcels", "mail"

// Order is the payload of the workflow.
type Order struct {
	Customer string
	Items    []string
}

// Payment is the data of the signal "paid".
type Payment struct{ Receipt string }

// shop prints what a real one would ask of its payment provider, its warehouse and its mail server.
type shop struct {
	boss *queue.Boss
	out  io.Writer
	// remindAfter is the time from shipping to the mail that asks for a review.
	remindAfter time.Duration
}

// fulfil runs again from the top after each wait and each crash. What has a name is done once.
func (s *shop) fulfil(ctx context.Context, job *queue.Job[Order]) (string, error) {
	// A crash can come between a call and the storing of its result, so the provider gets a key by which to know a repeat.
	charge, err := queue.Step(ctx, "charge", func(context.Context) (string, error) { return s.charge(job.Data.Customer, string(job.ID)) })
	if err != nil {
		return "", err
	}

	payment, err := queue.WaitFor[Payment](ctx, "paid", 3*24*time.Hour)
	if errors.Is(err, queue.ErrWaitTimeout) {
		return "unpaid", s.tell(ctx, "lapsed", job.Data.Customer+", "+charge+" was not paid")
	} else if err != nil {
		return "", err
	}

	items := make([]queue.JobInsert, len(job.Data.Items))
	for i, item := range job.Data.Items {
		items[i].Data = item
	}
	shipped, err := queue.Gather(ctx, "ship", parcels, items)
	if err != nil {
		return "", err
	}

	if err := queue.Sleep(ctx, "settle in", s.remindAfter); err != nil {
		return "", err
	}
	summary := fmt.Sprintf("%d of %d parcels shipped, receipt %s", shipped.Completed, len(items), payment.Receipt)
	return summary, s.tell(ctx, "reminder", job.Data.Customer+", how was your order?")
}

// tell sends a mail's job exactly once, since that commits with the step.
func (s *shop) tell(ctx context.Context, step, text string) error {
	_, err := queue.StepTx(ctx, step, func(ctx context.Context, tx *sql.Tx) (queue.ID, error) {
		return s.boss.WithTx(tx).Send(ctx, mail, text, nil)
	})
	return err
}

func (s *shop) charge(customer, key string) (string, error) {
	_, err := fmt.Fprintln(s.out, "charging", customer)
	return "charge " + key[len(key)-4:], err
}

func (s *shop) ship(_ context.Context, job *queue.Job[string]) error {
	if job.Data == "unicorn" {
		return queue.Permanent(errors.New("out of stock"))
	}
	_, err := fmt.Fprintln(s.out, "shipping", job.Data)
	return err
}

func (s *shop) mail(_ context.Context, job *queue.Job[string]) error {
	_, err := fmt.Fprintln(s.out, "mail:", job.Data)
	return err
}

// open creates the queues, and starts their workers.
func (s *shop) open(ctx context.Context) error {
	for name, handler := range map[string]queue.Handler{orders: queue.HandleOutput(s.fulfil), parcels: queue.Handle(s.ship), mail: queue.Handle(s.mail)} {
		if err := s.boss.CreateQueue(ctx, name, nil); err != nil {
			return err
		}
		if _, err := s.boss.Work(ctx, name, handler, nil); err != nil {
			return err
		}
	}
	return nil
}
