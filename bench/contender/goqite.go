package contender

import (
	"context"
	"database/sql"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"maragu.dev/goqite"
)

type goqiteQueue struct {
	*sql.DB
	queue *goqite.Queue
}

func openGoqite(ctx context.Context, place Place) (Queue, error) {
	pool, err := openSQLite(place)
	if err != nil {
		return nil, err
	}
	if _, missing := pool.ExecContext(ctx, "SELECT 1 FROM goqite LIMIT 0"); missing != nil {
		err = installGoqite(ctx, pool)
	}
	return goqiteQueue{pool, goqite.New(goqite.NewOpts{DB: pool, Name: "q", Timeout: time.Minute})}, err
}

// installGoqite runs the schema file that comes with the module.
func installGoqite(ctx context.Context, pool *sql.DB) error {
	folder, err := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}", "maragu.dev/goqite").Output()
	if err != nil {
		return err
	}
	schema, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(folder)), "schema_sqlite.sql"))
	if err == nil {
		_, err = pool.ExecContext(ctx, string(schema))
	}
	return err
}

func message(payload Payload) goqite.Message {
	body, _ := json.Marshal(payload)
	return goqite.Message{Body: body}
}

func (q goqiteQueue) Send(ctx context.Context, payload Payload) error {
	return q.queue.Send(ctx, message(payload))
}

func (q goqiteQueue) Insert(ctx context.Context, payloads []Payload) error {
	return inTx(ctx, q.DB, payloads, func(tx *sql.Tx, payload Payload) error { return q.queue.SendTx(ctx, tx, message(payload)) })
}

// Work receives and deletes in two loops, as goqite's benchmark does, since its runner takes one job a poll.
func (q goqiteQueue) Work(ctx context.Context, count int, _ bool, handle func(Payload), ready func()) error {
	var left atomic.Int64
	left.Store(int64(count))
	workers, ctx := errgroup.WithContext(ctx)
	for range 2 {
		workers.Go(func() error {
			for left.Add(-1) >= 0 {
				if err := q.workOne(ctx, handle); err != nil {
					return err
				}
			}
			return nil
		})
	}
	ready()
	return workers.Wait()
}

func (q goqiteQueue) workOne(ctx context.Context, handle func(Payload)) error {
	received, err := q.queue.Receive(ctx)
	if err == nil && received == nil {
		received, err = q.queue.ReceiveAndWait(ctx, 10*time.Millisecond)
	}
	if err != nil {
		return err
	}
	var payload Payload
	if err := json.Unmarshal(received.Body, &payload); err != nil {
		return err
	}
	handle(payload)
	return q.queue.Delete(ctx, received.ID)
}
