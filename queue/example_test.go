package queue_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

type Email struct {
	To string `json:"to"`
}

func Example() {
	folder, _ := os.MkdirTemp("", "liteboss")
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "jobs.db")

	ctx := context.Background()
	boss, err := queue.New(sqlite.File(path, nil), &queue.Config{Eager: true})
	if err != nil {
		log.Panic(err)
	}
	if err := boss.Start(ctx, nil); err != nil {
		log.Panic(err)
	}
	defer boss.Stop(context.WithoutCancel(ctx), nil)

	if err := boss.CreateQueue(ctx, "email", &queue.QueueOptions{RetryLimit: new(5)}); err != nil {
		log.Panic(err)
	}
	if _, err := boss.Send(ctx, "email", Email{To: "ada@example.com"}, nil); err != nil {
		log.Panic(err)
	}
	deliver := queue.Handle(func(_ context.Context, job *queue.Job[Email]) error {
		fmt.Println("mail to", job.Data.To)
		return nil
	})
	if _, err := boss.Work(ctx, "email", deliver, nil); err != nil {
		log.Panic(err)
	}
	if _, err := boss.Drain(ctx, "email", nil); err != nil {
		log.Panic(err)
	}
	// Output: mail to ada@example.com
}
