package wire

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/memory"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

const (
	// chunkBytes is how much of a reply is gathered before any is sent. A shorter one can still turn into an error.
	chunkBytes = 32 * memory.KiB
	// returnTimeout bounds giving back the jobs of a reply that was not delivered.
	returnTimeout = time.Minute
	opening       = `{"ok":true,"result":`
)

// Stream writes one reply as its result is read, so that a long one is never in memory whole.
type Stream struct {
	boss *queue.Boss
	send func(chunk []byte, last bool) error

	pending        []byte
	listing, begun bool
	sendErr        error
	// held is the room that the result has, until it is written.
	held *memory.Hold
	// undelivered are the claims, by queue, that go back unless the whole reply is sent.
	undelivered map[string][]store.Target
}

// NewStream returns a stream, which must be closed. send fails if the client is known to have gone.
func NewStream(boss *queue.Boss, send func(chunk []byte, last bool) error) *Stream {
	return &Stream{boss: boss, send: send, held: &memory.Hold{}}
}

// Begun reports whether a part of the reply has been sent.
func (s *Stream) Begun() bool { return s.begun }

// Finish sends the rest of a successful reply. It returns the reply's error, or why it could not be sent.
func (s *Stream) Finish(reply Reply) error {
	switch {
	case reply.Err != nil:
		return reply.Err
	case s.listing:
		s.pending = append(s.pending, ']')
	default:
		if err := s.encode(opening, reply.Result); err != nil {
			return err
		}
	}
	if s.flush(append(s.pending, "}\n"...), true) == nil {
		s.undelivered = nil
	}
	return s.sendErr
}

// Fail sends err as the reply. If a result has begun, the line goes on to a second "ok", which overrides the first.
func (s *Stream) Fail(err error) error {
	line := Reply{Err: err}.Line()
	if s.begun {
		line = slices.Concat(s.pending, []byte("],"), line[1:])
	}
	return s.flush(line, true)
}

// Close releases the result's reserved memory, and gives back the jobs of a fetch whose reply was not sent whole.
func (s *Stream) Close() {
	s.held.Release()
	if len(s.undelivered) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), returnTimeout)
	defer cancel()
	for name, claims := range s.undelivered {
		if err := store.Return(ctx, core.StoreOf(s.boss), name, claims); err != nil {
			core.Of(s.boss).Logger.Warn("liteboss: fetched jobs that reached no client stay active until they expire", "queue", name, "error", err)
		}
	}
	s.undelivered = nil
}

func (s *Stream) flush(chunk []byte, last bool) error {
	if s.sendErr == nil {
		s.begun, s.sendErr = true, s.send(chunk, last)
	}
	s.pending = s.pending[:0]
	return s.sendErr
}

// errUnencodable marks a stored payload that something else has damaged.
var errUnencodable = errors.New("the result cannot be encoded")

// encode writes a prefix and a value, or neither.
func (s *Stream) encode(prefix string, value any) error {
	encoder := json.NewEncoder(writerFunc(func(text []byte) error {
		s.pending, text, prefix = append(s.pending, prefix...), bytes.TrimSuffix(text, []byte("\n")), ""
		if len(s.pending)+len(text) <= chunkBytes {
			s.pending = append(s.pending, text...)
			return nil
		}
		_ = s.flush(s.pending, false) // The next returns its error too.
		return s.flush(text, false)
	}))
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil && s.sendErr == nil {
		return errs.Wrap(err, errUnencodable, "", "%v: %v", errUnencodable, err)
	}
	return s.sendErr
}

type writerFunc func([]byte) error

func (write writerFunc) Write(text []byte) (int, error) { return len(text), write(text) }

// add puts an item in a result that is a list.
func (a *arguments) add(item any) error {
	s := a.stream
	switch {
	case s == nil:
		a.gathered = append(a.gathered, item)
		return nil
	case s.listing:
		return s.encode(",", item)
	}
	err := s.encode(opening+"[", item)
	s.listing = err == nil
	return err
}

// items returns the result that add has made, less what a stream has taken.
func (a *arguments) items() any { return list(a.gathered, same) }

// reserve waits for room for a result that is read whole.
func (a *arguments) reserve(ctx context.Context, cost int) (err error) {
	if a.stream != nil {
		a.stream.held, err = memory.RowsOf(ctx).Reserve(ctx, cost)
	}
	return err
}

// rowCosts are what a row takes, for the listings whose rows are small enough to be read whole.
var rowCosts = map[string]int{
	"getQueues": 3 * memory.KiB, "getInstances": 4 * memory.KiB, "getWarnings": 2 * memory.KiB, "getQueueStats": 3 * memory.KiB,
	"getSubscriptions": 512, "getDependencies": 256, "getDependents": 256, "previewRedrive": 128,
}

// reserveListing waits for room for the most rows that such a listing may have.
func (a *arguments) reserveListing(ctx context.Context) error {
	cost := rowCosts[a.method]
	if cost == 0 {
		return nil
	}
	var options pageOptions
	_ = json.Unmarshal(a.raw["options"], &options) // The method refuses bad options in its own words.
	limit, _ := attorney.ListLimit(a.method, options.Limit)
	return a.reserve(ctx, limit*cost)
}
