package web

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/front/dashboard"
	"github.com/liteboss/liteboss/internal/memory"
	"github.com/liteboss/liteboss/queue"
)

// refusal is an error of HTTP's own, with its status.
type refusal struct {
	status  int
	message string
}

func refuse(status int, format string, args ...any) error {
	return &refusal{status, fmt.Sprintf(format, args...)}
}

func (r *refusal) Error() string { return r.message }

// disclose returns the status for err, and what a client may be told. Anything that could name a path, an address or a
// driver goes to the log instead.
func (h *Handler) disclose(r *http.Request, err error) (status int, _ error) {
	if refused, ok := errors.AsType[*refusal](err); ok {
		return refused.status, err
	}
	switch {
	case errors.Is(err, dashboard.ErrReadOnly):
		return http.StatusForbidden, err
	case errors.Is(err, memory.ErrNoRoom):
		return http.StatusServiceUnavailable, errors.New("The server is too busy with other large requests: try again")
	case !isCallers(err):
	case errors.Is(err, queue.ErrInvalid), errors.Is(err, queue.ErrUnsupportedStartAfter):
		return http.StatusBadRequest, err
	default:
		return http.StatusInternalServerError, err
	}
	if r.Context().Err() == nil {
		core.Of(h.boss).Logger.Error("liteboss: a request failed", "path", r.URL.Path, "error", err)
	}
	if errors.Is(err, queue.ErrBusy) {
		return http.StatusInternalServerError, errs.New(nil, errs.Code(err), "The database is busy: try again")
	}
	return http.StatusInternalServerError, errors.New("Internal server error")
}

// isCallers reports whether err, and each error that it gathers, is about the call and not about the server.
func isCallers(err error) bool {
	var several interface{ Unwrap() []error }
	if errors.As(err, &several) {
		for _, one := range several.Unwrap() {
			if !isCallers(one) {
				return false
			}
		}
		return true
	}
	for _, kind := range []error{
		queue.ErrInvalid, queue.ErrNotFound, queue.ErrQueueNotFound, queue.ErrConflict, queue.ErrQueueFull, queue.ErrEncryption,
		queue.ErrUnsupportedStartAfter,
	} {
		if errors.Is(err, kind) {
			return true
		}
	}
	return errs.Code(err) == errs.CodeTimeout
}
