package schema

// addition (file): Seams

import (
	"context"
	"strings"

	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/errs"
	pgqueries "github.com/liteboss/liteboss/queries/postgres"
)

// InstallAdditions creates liteboss's own tables beside pg-boss's, with the job table's owner and grants. Tables that
// exist get the grants that they lack. What the role may not do is left undone.
func InstallAdditions(ctx context.Context, on conn.Runner) error {
	var created bool
	err := on.Transact(ctx, func(ctx context.Context, tx *conn.Tx) (err error) {
		if created, err = createAdditions(ctx, tx); err != nil {
			return err
		}
		return runWritten(ctx, tx, tx.GetMissingGrants)
	})
	if err == nil && created {
		err = on.Transact(ctx, func(ctx context.Context, tx *conn.Tx) error { return runWritten(ctx, tx, tx.GetOwnerChanges) })
	}
	if forbidden(err) {
		return nil
	}
	return err
}

// forbidden reports whether err is the refusal of a write, to this role or to all.
func forbidden(err error) bool {
	code := errs.Code(err)
	return code == conn.CodeNoPrivilege || code == errs.CodeReadOnly
}

func createAdditions(ctx context.Context, tx *conn.Tx) (created bool, _ error) {
	rights, err := tx.ReadRights(ctx)
	if err == nil && !rights.UpToDate {
		if err = tx.Lock(ctx, ""); err == nil {
			rights, err = tx.ReadRights(ctx)
		}
	}
	if err != nil || rights.UpToDate {
		return false, err
	}
	statements := read(pgqueries.LaterAdditionsFile)
	if !rights.Installed {
		statements = read(pgqueries.AdditionsFile) + statements
	}
	return true, tx.Exec(ctx, statements)
}

type writerParams = struct{ Tables, Schema string }

// runWritten runs the statements that a query writes. It locks, since two sessions cannot alter one table's rights at once.
func runWritten[Params ~writerParams](ctx context.Context, tx *conn.Tx, write func(context.Context, Params) ([]string, error)) error {
	statements, err := write(ctx, Params(writerParams{Tables: conn.AdditionTables, Schema: tx.Schema().Name()}))
	if err != nil || len(statements) == 0 {
		return err
	}
	if err := tx.Lock(ctx, ""); err != nil {
		return err
	}
	return tx.ExecVerbatim(ctx, strings.Join(statements, ";\n"))
}
