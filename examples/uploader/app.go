package main

import (
	"context"
	"database/sql"
	"errors"
	"time"

	_ "modernc.org/sqlite"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

const (
	uploads = "uploads"
	schema  = `CREATE TABLE IF NOT EXISTS files (job TEXT PRIMARY KEY, path TEXT NOT NULL, status TEXT NOT NULL)`
)

// app keeps its own table and the queue in one SQLite file.
type app struct {
	db     *sql.DB
	boss   *queue.Boss
	server server
}

// open starts the app and its worker. A nil clock is the system's.
func open(ctx context.Context, path string, to server, clock queue.Clock) (*app, error) {
	db, err := sql.Open("sqlite", path+"?_pragma=journal_mode(WAL)&_pragma=busy_timeout(10000)")
	if err != nil {
		return nil, err
	}
	// Eager takes each job at once, and takes up an upload that a crash cut short as soon as the app is back.
	boss, err := queue.New(sqlite.DB(db, nil), &queue.Config{Eager: true, Clock: clock})
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	a := &app{db: db, boss: boss, server: to}
	if err := a.start(ctx); err != nil {
		return nil, errors.Join(err, a.close())
	}
	return a, nil
}

func (a *app) start(ctx context.Context) error {
	if _, err := a.db.ExecContext(ctx, schema); err != nil {
		return err
	}
	if err := a.boss.Start(ctx, nil); err != nil {
		return err
	}
	// CreateQueue leaves an existing queue as it is, so the settings go in UpdateQueue,
	// where they also reach a file that an older release of the app made.
	if err := a.boss.CreateQueue(ctx, uploads, nil); err != nil {
		return err
	}
	err := a.boss.UpdateQueue(ctx, uploads, &queue.UpdateQueueOptions{
		RetryLimit: new(10),
		RetryDelay: new(2 * time.Second),
		// An upload may take hours.
		ExpireIn: 12 * time.Hour,
		// By default a job is deleted if the app stays closed for 14 days.
		Retention: 10 * 365 * 24 * time.Hour,
	})
	if err != nil {
		return err
	}
	_, err = a.boss.Work(ctx, uploads, queue.Handle(a.work), nil)
	return err
}

// close interrupts a running upload, where a default Stop would wait 30 seconds for it. That spends no attempt.
func (a *app) close() error {
	return errors.Join(a.boss.Stop(context.Background(), &queue.StopOptions{NoGraceful: true, Release: true}), a.db.Close())
}
