package main

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"log"
	"os"
	"path/filepath"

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
	if err := errors.Join(a.upload(ctx, filepath.Base(job.Data), file), file.Close()); err != nil {
		return err
	}
	return a.finish(ctx, job, "uploaded")
}

func (a *app) finish(ctx context.Context, job *queue.Job[string], status string) error {
	log.Printf("%s: %s", job.Data, status)
	_, err := a.db.ExecContext(ctx, `UPDATE files SET status = ? WHERE job = ?`, status, job.ID)
	return err
}

// wait returns once no file is waiting. Drain would not wait for a retry, or for a crashed run's job.
func (a *app) wait(ctx context.Context) error {
	for {
		var id queue.ID
		err := a.db.QueryRowContext(ctx, `SELECT job FROM files WHERE status = 'waiting' LIMIT 1`).Scan(&id)
		if errors.Is(err, sql.ErrNoRows) {
			return nil
		}
		if err != nil {
			return err
		}
		if _, err := a.boss.Await(ctx, uploads, id); err != nil {
			return err
		}
	}
}
