package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/internal/memory"
)

// These bound the requests with an id that run at once. At either of the first two limits, no line is read until a request
// ends. At the other two, a request that waits for a job is refused instead, since the next line may be the one that ends such a
// wait.
const (
	overlapping      = 64
	overlappingBytes = 8 * memory.MiB
	mostWaiting      = 10_000
	waitingBytes     = 64 * memory.MiB
)

// answering is one run of call's loop.
type answering struct {
	session wire.Session
	// writing is held from a reply's first byte to its last.
	writing sync.Mutex
	out     io.Writer

	running sync.WaitGroup
	// working and waiting are in bytes, of which each request takes at least its share.
	working, waiting *semaphore.Weighted
	fail             context.CancelCauseFunc
}

// answerLines writes one reply for each line, the last of which needs no newline.
func answerLines(ctx context.Context, session wire.Session, in io.Reader, out io.Writer, maxLine int) error {
	a := &answering{session: session, out: out, working: semaphore.NewWeighted(overlappingBytes), waiting: semaphore.NewWeighted(waitingBytes)}
	running, fail := context.WithCancelCause(ctx)
	a.fail = fail
	defer fail(nil)
	if err := a.read(running, interruptible(running, in), maxLine); err != nil {
		fail(err)
	}
	a.running.Wait()
	return context.Cause(running)
}

func (a *answering) read(ctx context.Context, in io.Reader, maxLine int) error {
	lines := bufio.NewReaderSize(in, 64<<10)
	for ctx.Err() == nil {
		line, tooLong, err := readLine(lines, maxLine)
		if err != nil && !errors.Is(err, io.EOF) {
			return fmt.Errorf("reading a request: %w", err)
		}
		var request wire.Request
		switch {
		case tooLong:
			err = invalid("the request is longer than the limit of %d bytes (--max-line)", maxLine)
		case len(line) == 0:
			return nil
		default:
			request, err = wire.ParseRequest(bytes.TrimPrefix(line, []byte(byteOrderMark)))
		}
		if err != nil || request.ID == nil {
			a.answer(ctx, request, err)
		} else if err := a.overlap(ctx, request, len(line)); err != nil {
			a.answer(ctx, request, err)
		}
	}
	return nil
}

// overlap starts on a request, once there is room for it.
func (a *answering) overlap(ctx context.Context, request wire.Request, size int) error {
	room, cost := a.working, int64(min(max(size, overlappingBytes/overlapping), overlappingBytes))
	if wire.Waits(request.Method) {
		if room, cost = a.waiting, int64(min(max(size, waitingBytes/mostWaiting), waitingBytes)); !room.TryAcquire(cost) {
			return invalid("too many requests are waiting at once: the limit is %d, or %d bytes", mostWaiting, waitingBytes)
		}
	} else if err := room.Acquire(ctx, cost); err != nil {
		return err
	}
	a.running.Go(func() {
		defer room.Release(cost)
		a.answer(ctx, request, nil)
	})
	return nil
}

// answer writes the reply to a request or, if there is one, its refusal. If it cannot, the whole run fails.
func (a *answering) answer(ctx context.Context, request wire.Request, refusal error) {
	session, begun := a.session, false
	session.Stream = wire.NewStream(session.Boss, func(chunk []byte, _ bool) error {
		if !begun && len(chunk) > 0 {
			a.writing.Lock()
			if begun = true; request.ID != nil {
				chunk = slices.Concat([]byte(`{"id":`), request.ID, []byte(","), chunk[1:])
			}
		}
		if len(chunk) == 0 {
			return nil
		}
		_, err := a.out.Write(chunk)
		return err
	})
	defer session.Stream.Close()
	reply := wire.Reply{Err: refusal}
	if refusal == nil {
		reply = session.Do(ctx, request)
	}
	err := session.Stream.Finish(reply)
	if err != nil {
		err = session.Stream.Fail(err)
	}
	if begun {
		a.writing.Unlock()
	}
	if err != nil {
		a.fail(fmt.Errorf("writing a reply: %w", err))
	}
}

// readLine reads through a newline, but keeps nothing of a line that is over the limit without it.
func readLine(from *bufio.Reader, limit int) (line []byte, tooLong bool, err error) {
	var pieces [][]byte
	for length := 0; ; {
		piece, err := from.ReadSlice('\n')
		if !tooLong {
			length += len(bytes.TrimSuffix(piece, []byte("\n")))
			if pieces, tooLong = append(pieces, bytes.Clone(piece)), length > limit; tooLong {
				pieces = nil
			}
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return bytes.Join(pieces, nil), tooLong, err
		}
	}
}
