package web

// addition (file): MemoryBound

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/internal/memory"
)

// room is the memory that requests share. A request takes from the pools in the order of these fields, which rules out a
// deadlock.
type room struct {
	// bodies has the bodies that are arriving or in use. Those of the waiting methods, which may be kept for any time, are in parked.
	bodies, parked *memory.Pool
	// calls has what decoding and storing a body takes.
	calls *memory.Pool
	// pages and scrapes count requests, not bytes.
	pages, scrapes *memory.Pool
	rows           *memory.Rows
}

// freeBody is how much of a body is read with no reservation. So a client must send something before it holds anything.
const freeBody = 8 * memory.KiB

func newRoom() room {
	const mib = memory.MiB
	bodies := func() *memory.Pool {
		return memory.NewPool(memory.Class{UpTo: 64 * memory.KiB, Capacity: 16 * mib}, memory.Class{Capacity: 24 * mib})
	}
	return room{
		bodies: bodies(), parked: bodies(), rows: memory.NewRows(),
		calls: memory.NewPool(
			memory.Class{UpTo: 256 * memory.KiB, Capacity: 16 * mib}, memory.Class{UpTo: 16 * mib, Capacity: 32 * mib}, memory.Class{Capacity: 64 * mib}),
		pages: memory.NewPool(memory.Class{Capacity: 8}), scrapes: memory.NewPool(memory.Class{Capacity: 2}),
	}
}

// callCost estimates the memory that a call takes from its body. A list's items cost far more than their text.
func callCost(method string, body []byte) int {
	cost := 8*len(body) + 128*bytes.Count(body, []byte(","))
	if slices.Contains([]string{"insert", "flow", "diagnose"}, method) {
		cost += memory.KiB * bytes.Count(body, []byte("{"))
	}
	return cost
}

// withBody runs fn on the body of a call, once there is room for both.
func (h *Handler) withBody(w http.ResponseWriter, r *http.Request, method string, fn func(body []byte, err error)) {
	bodies, calls := h.room.bodies, h.room.calls
	if wire.Waits(method) {
		bodies, calls = h.room.parked, nil
	}
	body, held, err := h.readBody(w, r, bodies)
	defer held.Release()
	if err == nil {
		var working *memory.Hold
		working, err = calls.Reserve(r.Context(), callCost(method, body))
		defer working.Release()
	}
	fn(body, err)
}

func (h *Handler) readBody(w http.ResponseWriter, r *http.Request, pool *memory.Pool) (_ []byte, held *memory.Hold, _ error) {
	limit, control, held := h.options.MaxBodyBytes, http.NewResponseController(w), &memory.Hold{}
	tooLarge := func() error {
		return refuse(http.StatusRequestEntityTooLarge, "The body is larger than the limit of %d bytes", limit)
	}
	if r.ContentLength > limit {
		return nil, held, tooLarge()
	}
	from, began := http.MaxBytesReader(w, r.Body, limit), time.Now()
	body, err := io.ReadAll(io.LimitReader(from, freeBody))
	if err == nil && len(body) == freeBody {
		size, left := r.ContentLength, h.options.ClientTimeout-time.Since(began)
		if size < 0 {
			size = limit
		}
		// The wait is not the client's time.
		_ = control.SetReadDeadline(time.Time{})
		held, err = pool.Reserve(r.Context(), int(min(size, 1<<30)))
		if _ = control.SetReadDeadline(time.Now().Add(left)); err != nil {
			return nil, held, err
		}
		whole := bytes.NewBuffer(body)
		whole.Grow(max(int(min(r.ContentLength, 16*memory.MiB))-freeBody, 0) + bytes.MinRead)
		_, err = whole.ReadFrom(from)
		body = whole.Bytes()
		held.Keep(cap(body))
	}
	if err == nil {
		// Left in place, the deadline would end the request's context.
		_ = control.SetReadDeadline(time.Time{})
		return body, held, nil
	}
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, held, tooLarge()
	}
	return nil, held, refuse(http.StatusBadRequest, "The body did not arrive whole within %v", h.options.ClientTimeout)
}

// inTurn lets only as many requests be served at once as a pool has room for.
func (h *Handler) inTurn(pool *memory.Pool, serve http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		held, err := pool.Reserve(r.Context(), 1)
		if err != nil {
			h.replyError(w, r, err)
			return
		}
		defer held.Release()
		serve(w, r)
	}
}
