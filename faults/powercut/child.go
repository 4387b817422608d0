//go:build linux

package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

const (
	pathVariable, synchronousVariable = "LITEBOSS_POWERCUT_PATH", "LITEBOSS_POWERCUT_SYNCHRONOUS"
	queueName                         = "q"
)

// What a child may be told of a job.
const sent, completed = "sent", "completed"

// playIfChild never returns in a child process, which sends and works until it is killed or its standard input ends.
func playIfChild() {
	path := os.Getenv(pathVariable)
	if path == "" {
		return
	}
	ctx, options := context.Background(), &sqlite.Options{Synchronous: sqlite.Synchronous(os.Getenv(synchronousVariable))}
	// Errors are what a cut brings. Only what is acknowledged matters.
	boss, err := queue.New(sqlite.File(path, options), &queue.Config{Events: queue.Events{Error: func(error) {}}})
	if err == nil {
		err = boss.Start(ctx, nil)
	}
	if err == nil {
		_, err = boss.Work(ctx, queueName, queue.Handle(func(context.Context, *queue.Job[string]) error { return nil }),
			&queue.WorkOptions{Continuous: true})
	}
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range []func(context.Context, *queue.Boss) error{send, send, sendInTx, complete} {
		go func() {
			for err := error(nil); err == nil; {
				err = step(ctx, boss)
			}
		}()
	}
	_, _ = io.Copy(io.Discard, os.Stdin)
	os.Exit(0)
}

// tell writes an acknowledgement and its time to standard output, which no cut touches.
func tell(word string, id queue.ID) { fmt.Println(word, id, uptime()) }

// uptime returns nanoseconds on a clock that all processes share, and that never steps.
func uptime() int64 {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_MONOTONIC, &now) // every Linux has it
	return now.Nano()
}

func payload() string { return strings.Repeat("x", 100+rand.IntN(2)*rand.IntN(8000)) }

func send(ctx context.Context, boss *queue.Boss) error {
	id, err := boss.Send(ctx, queueName, payload(), nil)
	if err == nil {
		tell(sent, id)
	}
	return err
}

func sendInTx(ctx context.Context, boss *queue.Boss) error {
	tx, err := boss.BeginTx(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	id, err := boss.WithTx(tx).Send(ctx, queueName, payload(), nil)
	if err == nil {
		err = tx.Commit()
	}
	if err == nil {
		tell(sent, id)
	}
	return err
}

// complete is a worker that is told when its result is stored, which a handler is not.
func complete(ctx context.Context, boss *queue.Boss) error {
	jobs, err := boss.Fetch(ctx, queueName, &queue.FetchOptions{BatchSize: 2})
	for _, job := range jobs {
		response, err := boss.Complete(ctx, queueName, job, nil, nil)
		if err != nil {
			return err
		}
		if response.Affected == 1 {
			tell(completed, job.ID)
		}
	}
	return err
}
