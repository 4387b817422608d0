package sqlitestore

// addition (file): Encryption

import (
	"context"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/feature/encrypt"
	"github.com/liteboss/liteboss/internal/store"
)

var _ encrypt.Tables = tables{}

func (t tables) SetRootID(ctx context.Context, job store.JobRef, rootID string) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.SetRootID(ctx, sqlitegen.SetRootIDParams{RootID: rootID, Name: job.Name, ID: job.ID})
	})
}

func (t tables) MayHoldCiphertext(ctx context.Context, name string, since time.Time) (bool, error) {
	return read(ctx, t, func(ctx context.Context, tx *conn.Tx) (bool, error) {
		return tx.MayHoldCiphertext(ctx, sqlitegen.MayHoldCiphertextParams{Name: name, Since: since.UnixMicro()})
	})
}

func (t tables) PutPlain(ctx context.Context, heads []string) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) (err error) {
		for i := 0; i < len(heads) && err == nil; i++ {
			err = tx.PutPlain(ctx, heads[i])
		}
		return ifLaterTables(err)
	})
}

func (t tables) IsPlain(ctx context.Context, head string) (bool, error) {
	plain, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) (bool, error) { return tx.IsPlain(ctx, head) })
	return plain, ifLaterTables(err)
}

func (t tables) ForgetPlain(ctx context.Context) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error { return ifLaterTables(tx.ForgetPlain(ctx)) })
}
