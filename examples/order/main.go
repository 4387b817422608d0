// Order is a workflow of durable steps: an order is charged, waits for its payment, gathers its parcels, and sends a reminder.
//
//	go run ./examples/order
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

func main() {
	if err := run(context.Background(), os.Stdout, 2*time.Second); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, out io.Writer, remindAfter time.Duration) (err error) {
	boss, err := queue.New(sqlite.Memory(nil), &queue.Config{Eager: true})
	if err != nil {
		return err
	}
	if err := boss.Start(ctx, nil); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, boss.Stop(ctx, nil)) }()
	if err := (&shop{boss, out, remindAfter}).open(ctx); err != nil {
		return err
	}

	id, err := boss.Send(ctx, orders, Order{Customer: "Ada", Items: []string{"book", "lamp"}}, nil)
	if err != nil {
		return err
	}
	// A real shop does this when its payment provider calls back, in any process.
	if err := boss.Signal(ctx, orders, id, "paid", Payment{Receipt: "R-17"}); err != nil {
		return err
	}
	job, err := boss.Await(ctx, orders, id)
	if err == nil {
		_, err = boss.Drain(ctx, mail, nil)
	}
	if err != nil {
		return err
	}
	summary, err := queue.OutputOf[string](job)
	fmt.Fprintln(out, summary)
	return err
}
