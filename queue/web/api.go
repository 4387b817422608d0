package web

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/front/dashboard"
	"github.com/liteboss/liteboss/internal/front/wire"
)

// served lists the methods that have a route: all but those that act on the serving process.
func served() []wire.Method {
	return slices.DeleteFunc(wire.Methods(), func(m wire.Method) bool { return m.Local })
}

func (h *Handler) routeAPI() {
	h.route(http.MethodGet, "api/meta", h.serveMeta)
	for _, method := range served() {
		h.route(http.MethodPost, "api/"+method.Name, func(w http.ResponseWriter, r *http.Request) {
			h.withBody(w, r, method.Name, func(body []byte, err error) {
				args, argsErr := bodyArguments(body)
				h.call(w, r, method, args, cmp.Or(err, argsErr))
			})
		})
		if !takesQuery(method) {
			continue
		}
		query := queryOf(method)
		h.route(http.MethodGet, "api/"+method.Name, func(w http.ResponseWriter, r *http.Request) {
			args, err := query.arguments(r.URL.RawQuery)
			h.call(w, r, method, args, err)
		})
	}
}

func bodyArguments(body []byte) (wire.Args, error) {
	if body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff"))); len(body) == 0 {
		return nil, nil
	}
	if !utf8.Valid(body) {
		return nil, refuse(http.StatusBadRequest, "The body is not UTF-8")
	}
	args, err := wire.ParseArgs(body)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, refuse(http.StatusBadRequest, "The body is not JSON: %v", syntax)
	}
	if err != nil || args == nil {
		return nil, refuse(http.StatusBadRequest, "The body must be a JSON object of the arguments by name")
	}
	return args, nil
}

func (h *Handler) call(w http.ResponseWriter, r *http.Request, method wire.Method, args wire.Args, argsErr error) {
	switch {
	case h.options.ReadOnly && !method.Reads:
		argsErr = dashboard.ErrReadOnly
	case r.Method == http.MethodPost && r.URL.RawQuery != "":
		// Ignored, a name there would turn deleteAllJobs on every queue.
		argsErr = refuse(http.StatusBadRequest, "A POST takes its arguments in its body, and none in its query")
	case method.Name == "deleteAllJobs" && string(args["name"]) == `""`:
		argsErr = refuse(http.StatusBadRequest, "The name is empty: leave it out to delete the jobs of every queue")
	}
	if argsErr != nil {
		h.replyError(w, r, argsErr)
		return
	}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	if wire.Waits(method.Name) {
		defer context.AfterFunc(h.closing, cancel)()
	}
	stream := wire.NewStream(h.boss, sender(w, r, strings.HasPrefix(method.Name, "fetch")))
	defer stream.Close()
	err := stream.Finish(method.CallInto(core.ForClient(ctx), h.boss, args, stream))
	switch {
	case err == nil:
	case stream.Begun():
		// The status has gone out. Only a broken connection can tell the client that the reply is not whole.
		if !errors.Is(err, errGone) {
			_, _ = h.disclose(r, err)
		}
		abort(r)
	case errors.Is(err, context.Canceled) && h.closing.Err() != nil:
		h.replyError(w, r, refuse(http.StatusServiceUnavailable, "The server is shutting down"))
	default:
		h.replyError(w, r, err)
	}
}

// abort has the server break the connection, if there is a server to catch the panic.
func abort(r *http.Request) {
	if r.Context().Value(http.ServerContextKey) != nil {
		panic(http.ErrAbortHandler)
	}
}

var errGone = errors.New("the client has gone")

// sender writes the chunks of a successful reply, and fails once one is known not to arrive. A reply with claims is not
// even tried on a client that has closed its end.
func sender(w http.ResponseWriter, r *http.Request, claims bool) func(chunk []byte, last bool) error {
	control, first := http.NewResponseController(w), true
	return func(chunk []byte, last bool) error {
		// Not after the write: a client may hang up the moment that it has the last byte.
		if claims && r.Context().Err() != nil {
			return errGone
		}
		if first {
			if w.Header().Set("Content-Type", "application/json"); last {
				w.Header().Set("Content-Length", strconv.Itoa(len(chunk)))
			}
			first = false
		}
		_, err := w.Write(chunk)
		if err == nil && last {
			err = control.Flush()
		} else if err == nil {
			_ = control.SetWriteDeadline(time.Time{}) // Reading the next part is not the client's time.
		}
		if err != nil && !errors.Is(err, http.ErrNotSupported) {
			return errGone
		}
		return nil
	}
}

func (h *Handler) replyError(w http.ResponseWriter, r *http.Request, err error) {
	h.reply(w, r, nil, err)
}

func (h *Handler) reply(w http.ResponseWriter, r *http.Request, result any, err error) {
	status, line := http.StatusOK, []byte(nil)
	if err == nil {
		line, err = wire.Reply{Result: result}.MarshalJSON()
	}
	if err != nil {
		status, err = h.disclose(r, err)
		line, _ = wire.Reply{Err: err}.MarshalJSON()
	}
	send(w, status, "application/json", append(line, '\n'))
}

func send(w http.ResponseWriter, status int, contentType string, content []byte) {
	w.Header().Set("Content-Type", contentType)
	w.WriteHeader(status)
	_, _ = w.Write(content) // The client has gone.
}
