package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"unicode/utf8"

	"github.com/liteboss/liteboss/internal/wire"
)

// served lists the methods that have a route: all but those that act on the serving process.
func served() []wire.Method {
	return slices.DeleteFunc(wire.Methods(), func(m wire.Method) bool { return m.Local })
}

func (h *Handler) routeAPI() {
	for _, method := range served() {
		h.route(http.MethodPost, "api/"+method.Name, func(w http.ResponseWriter, r *http.Request) {
			args, err := h.bodyArguments(w, r)
			h.call(w, r, method, args, err)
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

func (h *Handler) bodyArguments(w http.ResponseWriter, r *http.Request) (args wire.Args, _ error) {
	body, err := h.readBody(w, r)
	if body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff"))); err != nil || len(body) == 0 {
		return nil, err
	}
	if !utf8.Valid(body) {
		return nil, refuse(http.StatusBadRequest, "The body is not UTF-8")
	}
	err = json.Unmarshal(body, &args)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, refuse(http.StatusBadRequest, "The body is not JSON: %v", syntax)
	}
	if err != nil || args == nil {
		return nil, refuse(http.StatusBadRequest, "The body must be a JSON object of the arguments by name")
	}
	return args, nil
}

// waiting are the methods that can take as long as their caller likes.
var waiting = []string{"fetch", "fetchNamespace", "await", "request"}

func (h *Handler) call(w http.ResponseWriter, r *http.Request, method wire.Method, args wire.Args, argsErr error) {
	switch {
	case h.options.ReadOnly && !method.Reads:
		argsErr = errReadOnly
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
	if slices.Contains(waiting, method.Name) {
		defer context.AfterFunc(h.closing, cancel)()
	}
	reply := method.Call(ctx, h.boss, args)
	if errors.Is(reply.Err, context.Canceled) && h.closing.Err() != nil {
		reply.Err = refuse(http.StatusServiceUnavailable, "The server is shutting down")
	}
	h.reply(w, r, reply.Result, reply.Err)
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
