package main

import (
	"context"
	"errors"
	"log"
	"os"
	"path/filepath"
)

// One run sends a job. Another works it, and stops when its context ends, as it does at a signal.
func Example() {
	folder, err := os.MkdirTemp("", "liteboss")
	if err != nil {
		log.Panic(err)
	}
	if err := errors.Join(sendAndWork(filepath.Join(folder, "jobs.db")), os.RemoveAll(folder)); err != nil {
		log.Panic(err)
	}
	// Output: mail to ada@example.com
}

func sendAndWork(database string) (err error) {
	ctx := context.Background()
	if err := run(ctx, database, []string{"send", "ada@example.com"}); err != nil {
		return err
	}
	watcher, err := open(ctx, database)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, watcher.Stop(ctx, nil)) }()
	jobs, err := watcher.FindJobs(ctx, "email", nil)
	if err != nil {
		return err
	}

	working, interrupt := context.WithCancel(ctx)
	stopped := make(chan error)
	go func() {
		err := run(working, database, []string{"work"})
		interrupt() // so that a worker that cannot start ends the wait below
		stopped <- err
	}()
	_, err = watcher.Await(working, "email", jobs[0].ID)
	interrupt()
	return errors.Join(err, <-stopped)
}
