package contender

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
)

// floor is no queue: it inserts into two columns, and merges concurrent commits. Nothing durable can send faster.
type floor struct {
	pool    *sql.DB
	insert  *sql.Stmt
	waiting chan floorSend
	turn    chan struct{}
}

type floorSend struct {
	payload Payload
	done    chan error
}

func openFloor(ctx context.Context, place Place) (Queue, error) {
	pool, err := openSQLite(place)
	if err != nil {
		return nil, err
	}
	if _, err := pool.ExecContext(ctx, "CREATE TABLE IF NOT EXISTS job (id INTEGER PRIMARY KEY, data TEXT)"); err != nil {
		return nil, err
	}
	insert, err := pool.PrepareContext(ctx, "INSERT INTO job (data) VALUES (?)")
	return &floor{pool, insert, make(chan floorSend, 1024), make(chan struct{}, 1)}, err
}

// Send has whichever sender gets the turn commit for all that wait.
func (f *floor) Send(ctx context.Context, payload Payload) error {
	done := make(chan error, 1)
	f.waiting <- floorSend{payload, done}
	select {
	case err := <-done:
		return err
	case f.turn <- struct{}{}:
	}
	sends, payloads := make([]floorSend, len(f.waiting)), []Payload{}
	for i := range sends {
		sends[i] = <-f.waiting
		payloads = append(payloads, sends[i].payload)
	}
	err := f.Insert(ctx, payloads)
	for _, send := range sends {
		send.done <- err
	}
	<-f.turn
	return <-done
}

func (f *floor) Insert(ctx context.Context, payloads []Payload) error {
	ctx = context.WithoutCancel(ctx)
	var insert *sql.Stmt
	return inTx(ctx, f.pool, payloads, func(tx *sql.Tx, payload Payload) error {
		if insert == nil {
			insert = tx.StmtContext(ctx, f.insert)
		}
		data, _ := json.Marshal(payload)
		_, err := insert.ExecContext(ctx, string(data))
		return err
	})
}

func (*floor) Work(context.Context, int, bool, func(Payload), func()) error {
	return errors.New("the floor has no workers")
}

func (f *floor) Close() error { return f.pool.Close() }

func inTx(ctx context.Context, pool *sql.DB, payloads []Payload, insert func(*sql.Tx, Payload) error) error {
	tx, err := pool.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	for _, payload := range payloads {
		if err := insert(tx, payload); err != nil {
			return errors.Join(err, tx.Rollback())
		}
	}
	return tx.Commit()
}
