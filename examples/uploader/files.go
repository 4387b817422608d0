package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/liteboss/liteboss/queue"
)

// add commits a file's row together with its job: after a crash there are both or neither.
func (a *app) add(ctx context.Context, path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if _, err := os.Stat(path); err != nil {
		return err
	}
	tx, err := a.boss.BeginTx(ctx)
	if err != nil {
		return err
	}
	id, err := a.boss.WithTx(tx).Send(ctx, uploads, path, nil)
	if err == nil {
		_, err = tx.ExecContext(ctx, `INSERT INTO files VALUES (?, ?, 'waiting')`, id, path)
	}
	if err != nil {
		return errors.Join(err, tx.Rollback())
	}
	return tx.Commit()
}

// work uploads one file. As a HandleTx handler it would hold SQLite's one write lock for the whole upload.
func (a *app) work(ctx context.Context, job *queue.Job[string]) error {
	file, err := os.Open(job.Data)
	if errors.Is(err, fs.ErrNotExist) {
		return a.finish(ctx, job, "missing")
	}
	if err != nil {
		return err
	}
	if err := errors.Join(a.upload(ctx, file), file.Close()); err != nil {
		return err
	}
	return a.finish(ctx, job, "uploaded")
}

// partSize is the most that a crash makes the app upload again.
var partSize int64 = 8 << 20

// upload makes each part a step, which a later attempt passes over.
func (a *app) upload(ctx context.Context, file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	name, size := info.Name(), info.Size()
	for offset := int64(0); offset == 0 || offset < size; offset += partSize {
		// With the time in their names, the parts of a file that has changed meanwhile are new steps.
		step := fmt.Sprint("part at ", offset, " as of ", info.ModTime().UnixNano())
		if _, err := queue.Step(ctx, step, func(ctx context.Context) (any, error) {
			return nil, a.server.put(ctx, name, offset, io.NewSectionReader(file, offset, partSize))
		}); err != nil {
			return err
		}
		if err := queue.SetProgress(ctx, 100*min(offset+partSize, size)/max(size, 1)); err != nil {
			return err
		}
	}
	return a.server.publish(name)
}

func (a *app) finish(ctx context.Context, job *queue.Job[string], status string) error {
	log.Printf("%s: %s", job.Data, status)
	_, err := a.db.ExecContext(ctx, `UPDATE files SET status = ? WHERE job = ?`, status, job.ID)
	return err
}

// wait returns once no file is waiting. Drain would not wait for a retry, or for a crashed run's job.
func (a *app) wait(ctx context.Context, screen io.Writer) error {
	for {
		var id queue.ID
		err := a.db.QueryRowContext(ctx, `SELECT job FROM files WHERE status = 'waiting' LIMIT 1`).Scan(&id)
		if errors.Is(err, sql.ErrNoRows) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := a.show(ctx, screen, id); err != nil {
			return err
		}
	}
}

// show prints a job's progress once a second, and returns when the job has finished.
func (a *app) show(ctx context.Context, screen io.Writer, id queue.ID) error {
	for {
		job, err := a.boss.GetJobByID(ctx, uploads, id)
		if err != nil {
			return err
		}
		if job.Progress != nil {
			fmt.Fprintf(screen, "%s: %s%%\n", job.Data, job.Progress)
		}
		second, cancel := context.WithTimeout(ctx, time.Second)
		_, err = a.boss.Await(second, uploads, id)
		if cancel(); !errors.Is(err, context.DeadlineExceeded) || ctx.Err() != nil {
			return err
		}
	}
}
