// Package memory bounds the memory that a server's requests use at once. A request reserves bytes before it uses them,
// waits while there are none, and reads a long list in parts.
package memory

// addition (package): MemoryBound

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/semaphore"
)

// Units of size.
const (
	KiB = 1 << 10
	MiB = 1 << 20
)

// longestWait is how long a reservation waits for room.
const longestWait = 5 * time.Minute

// ErrNoRoom is the error of a reservation that has waited for too long.
var ErrNoRoom = errors.New("no memory became free in time")

// Class is the part of a pool that serves reservations of up to UpTo bytes. The last class serves all larger ones too.
type Class struct{ UpTo, Capacity int }

// Pool hands out bytes, in order of arrival within each class, so that large reservations never hold up small ones.
// A caller that holds bytes of a pool must not wait for more of the same pool. A nil Pool has no limit.
type Pool struct {
	classes []Class
	free    []*semaphore.Weighted
}

// NewPool takes its classes from the smallest up.
func NewPool(classes ...Class) *Pool {
	p := &Pool{classes: classes}
	for _, class := range classes {
		p.free = append(p.free, semaphore.NewWeighted(int64(class.Capacity)))
	}
	return p
}

// Hold is a reservation. The zero value holds nothing.
type Hold struct {
	from  *semaphore.Weighted
	bytes int
}

// Reserve waits for bytes. More than a class's capacity takes all of it, and so runs alone there.
func (p *Pool) Reserve(ctx context.Context, bytes int) (*Hold, error) {
	if p == nil {
		return &Hold{}, nil
	}
	i := 0
	for i < len(p.classes)-1 && bytes > p.classes[i].UpTo {
		i++
	}
	hold := &Hold{p.free[i], min(bytes, p.classes[i].Capacity)}
	if hold.from.TryAcquire(int64(hold.bytes)) {
		return hold, nil
	}
	ctx, cancel := context.WithTimeoutCause(ctx, longestWait, ErrNoRoom)
	defer cancel()
	if hold.from.Acquire(ctx, int64(hold.bytes)) != nil {
		return &Hold{}, context.Cause(ctx)
	}
	return hold, nil
}

// Keep gives back all but some bytes.
func (h *Hold) Keep(bytes int) {
	if bytes < h.bytes {
		h.from.Release(int64(h.bytes - bytes))
		h.bytes = bytes
	}
}

// Release gives back everything. It may be repeated.
func (h *Hold) Release() { h.Keep(0) }
