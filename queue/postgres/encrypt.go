package postgres

// addition (file): Encryption

import (
	"context"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/feature/encrypt"
	"github.com/liteboss/liteboss/internal/store"
)

var _ encrypt.Tables = tables{}

func (t tables) SetRootID(ctx context.Context, job store.JobRef, rootID string) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.SetRootID(ctx, pggen.SetRootIDParams{RootID: rootID, Name: job.Name, ID: job.ID})
	})
}

func (t tables) MayHoldCiphertext(ctx context.Context, name string, since time.Time) (bool, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (bool, error) {
		return tx.MayHoldCiphertext(ctx, pggen.MayHoldCiphertextParams{Name: name, Since: value.At(since)})
	})
}

func (t tables) PutPlain(ctx context.Context, heads []string) error {
	return t.withLaterTables(ctx, func(ctx context.Context, tx *conn.Tx) error { return tx.PutPlain(ctx, value.List(heads)) })
}

func (t tables) IsPlain(ctx context.Context, head string) (bool, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (bool, error) {
		if readable, err := readsLaterTables(ctx, tx); !readable {
			return false, err
		}
		return tx.IsPlain(ctx, head)
	})
}

func (t tables) ForgetPlain(ctx context.Context) error {
	return t.withLaterTables(ctx, func(ctx context.Context, tx *conn.Tx) error { return tx.ForgetPlain(ctx) })
}
