package contender

import (
	"context"
	"errors"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// copier is no queue: it copies rows into pg-boss's job table, with nothing but a new id, the queue and the payload.
type copier struct {
	conn  *pgx.Conn
	table pgx.Identifier
}

func openCopy(ctx context.Context, place Place) (Queue, error) {
	boss, err := OpenLiteboss(ctx, LitebossPostgres, place)
	if err == nil {
		err = boss.Close()
	}
	if err != nil {
		return nil, err
	}
	conn, err := pgx.Connect(ctx, place.URL)
	return copier{conn, pgx.Identifier{place.Schema, "job"}}, err
}

func (c copier) Send(ctx context.Context, payload Payload) error {
	return c.Insert(ctx, []Payload{payload})
}

func (c copier) Insert(ctx context.Context, payloads []Payload) error {
	_, err := c.conn.CopyFrom(ctx, c.table, []string{"id", "name", "data"}, pgx.CopyFromSlice(len(payloads), func(i int) ([]any, error) {
		id, err := uuid.NewV7()
		return []any{[16]byte(id), "q", payloads[i]}, err
	}))
	return err
}

func (copier) Work(context.Context, int, bool, func(Payload), func()) error {
	return errors.New("COPY has no workers")
}

func (c copier) Close() error { return c.conn.Close(context.Background()) }
