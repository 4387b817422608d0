// Quickstart sends a job, stops, starts again on the same file, and works the job.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// Email is a job's payload.
type Email struct {
	To string `json:"to"`
}

func main() {
	folder, err := os.MkdirTemp("", "liteboss")
	if err != nil {
		log.Fatal(err)
	}
	path := filepath.Join(folder, "jobs.db")
	if err = run(path, send); err == nil {
		err = run(path, work)
	}
	if err = errors.Join(err, os.RemoveAll(folder)); err != nil {
		log.Fatal(err)
	}
}

// run is one life of a program: it opens the queue, uses it and closes it.
func run(path string, use func(context.Context, *queue.Boss) error) error {
	ctx := context.Background()
	boss, err := queue.New(sqlite.File(path, nil), &queue.Config{Eager: true})
	if err != nil {
		return err
	}
	if err := boss.Start(ctx, nil); err != nil {
		return err
	}
	return errors.Join(use(ctx, boss), boss.Stop(ctx, nil))
}

func send(ctx context.Context, boss *queue.Boss) error {
	if err := boss.CreateQueue(ctx, "email", nil); err != nil {
		return err
	}
	if _, err := boss.Send(ctx, "email", Email{To: "ada@example.com"}, nil); err != nil {
		return err
	}
	fmt.Println("sent a job; restarting")
	return nil
}

func work(ctx context.Context, boss *queue.Boss) error {
	deliver := queue.Handle(func(_ context.Context, job *queue.Job[Email]) error {
		fmt.Println("worked the job for", job.Data.To)
		return nil
	})
	if _, err := boss.Work(ctx, "email", deliver, nil); err != nil {
		return err
	}
	_, err := boss.Drain(ctx, "email", nil)
	return err
}
