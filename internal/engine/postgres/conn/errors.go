package conn

// engine (file): pgx's errors become the library's.

import (
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/liteboss/liteboss/internal/errs"
)

const (
	codeCannotConnect  = "08001"
	codeConnectionLost = "08006"
	codeSerialization  = "40001"
	codeDeadlock       = "40P01"
	codeInterrupted    = "57014"
)

// CodeNoPrivilege is the SQLSTATE of a statement that the role may not run.
const CodeNoPrivilege = "42501"

// Refusal returns the server's error in err, or nil.
func Refusal(err error) *pgconn.PgError {
	refusal, _ := errors.AsType[*pgconn.PgError](err)
	return refusal
}

// Lost reports whether a call failed with its connection, so that a write may have happened all the same.
//
// pg-boss: tools.js isConnectionError
func Lost(err error) bool {
	code := errs.Code(err)
	return code == codeConnectionLost || code == errs.CodeOutcomeUnknown || strings.HasPrefix(code, "57P0")
}

// explain turns the driver's error into ours, with Postgres's message and SQLSTATE.
func explain(err error) error {
	if err == nil {
		return nil
	}
	if _, explained := errors.AsType[*errs.Error](err); explained {
		return err
	}
	if refusal := Refusal(err); refusal != nil {
		return errs.Wrap(err, errs.KindOf(refusal.Code), refusal.Code, "%s", refusal.Message)
	}
	_, network := errors.AsType[*net.OpError](err)
	if network || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) ||
		errors.Is(err, pgconn.ErrConnClosed) || errors.Is(err, driver.ErrBadConn) || errors.Is(err, sql.ErrConnDone) {
		return errs.Wrap(err, nil, codeConnectionLost, "the connection to Postgres was lost: %v", err)
	}
	return err
}

func explainConnecting(err error) error {
	if errors.Is(err, pgconn.ErrReadOnlyConnection) || errors.Is(err, pgconn.ErrStandbyConnection) {
		return errs.Wrap(err, nil, errs.CodeReadOnly, "no host takes writes: %v", err)
	}
	if _, connecting := errors.AsType[*pgconn.ConnectError](err); connecting && Refusal(err) == nil {
		return errs.Wrap(err, nil, codeCannotConnect, "%v", err)
	}
	return explain(err)
}
