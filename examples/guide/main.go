// Mailer queues emails and delivers them. It is the program of liteboss's guide.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"net/mail"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

func open(ctx context.Context, database string) (*queue.Boss, error) {
	boss, err := queue.New(sqlite.File(database, nil), &queue.Config{Eager: true})
	if err != nil {
		return nil, err
	}
	return boss, boss.Start(ctx, nil)
}

var queues = queue.Declaration{
	Owner: "mailer",
	Queues: map[string]queue.QueueOptions{
		"email":       {RetryLimit: new(5), RetryDelay: 10 * time.Second, RetryBackoff: true, DeadLetter: "undelivered"},
		"undelivered": {},
	},
}

// Email is a job's payload.
type Email struct {
	To string `json:"to"`
}

func send(ctx context.Context, boss *queue.Boss, to string) error {
	_, err := boss.Send(ctx, "email", Email{To: to}, nil)
	return err
}

func work(ctx context.Context, boss *queue.Boss) error {
	if _, err := boss.Work(ctx, "email", queue.Handle(deliver), &queue.WorkOptions{LocalConcurrency: 4}); err != nil {
		return err
	}
	<-ctx.Done()
	return nil
}

func deliver(_ context.Context, job *queue.Job[Email]) error {
	to, err := mail.ParseAddress(job.Data.To)
	if err != nil {
		return queue.Permanent(err) // no retry would help
	}
	_, err = fmt.Println("mail to", to.Address) // call your mail server here, with the context
	return err
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, cmp.Or(os.Getenv("LITEBOSS_DB"), "jobs.db"), os.Args[1:])
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, database string, args []string) (err error) {
	boss, err := open(ctx, database)
	if err != nil {
		return err
	}
	defer func() {
		options := &queue.StopOptions{Timeout: 20 * time.Second, Release: true}
		err = errors.Join(err, boss.Stop(context.WithoutCancel(ctx), options))
	}()
	if err := boss.Declare(ctx, queues); err != nil {
		return err
	}
	switch {
	case len(args) == 2 && args[0] == "send":
		return send(ctx, boss, args[1])
	case len(args) == 1 && args[0] == "work":
		return work(ctx, boss)
	}
	return errors.New("usage: mailer send ADDRESS | mailer work")
}
