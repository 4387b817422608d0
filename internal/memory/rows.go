package memory

import (
	"context"
	"sync"
	"sync/atomic"
)

// Rows is a server's memory budget for the rows that it has read from the database and not yet written to a client.
type Rows struct {
	*Pool
	// Claiming counts the jobs that fetches are about to claim. Each fetch may be dealt any of them.
	Claiming atomic.Int64

	// blind has, by queue, the end of the blind claim that is in flight.
	blind sync.Map
}

// BeginBlind starts a claim on a queue that seemed empty. Such a claim reserves almost no memory, yet may get a large
// job whose insert it waited for, so only one runs on a queue at a time. If one is running, BeginBlind returns only
// other, which is closed when that one ends.
func (r *Rows) BeginBlind(name string) (end func(), other <-chan struct{}) {
	ended := make(chan struct{})
	if running, busy := r.blind.LoadOrStore(name, ended); busy {
		return nil, running.(chan struct{})
	}
	return sync.OnceFunc(func() {
		r.blind.Delete(name)
		close(ended)
	}), nil
}

// SmallRead is the most that a read may reserve and still wait behind no large one. Its reply fits in a socket's buffer,
// so a slow client cannot hold on to it either.
const SmallRead = 256 * KiB

// NewRows returns a budget for two jobs of the default largest size, beside many smaller ones.
func NewRows() *Rows {
	return &Rows{Pool: NewPool(Class{SmallRead, 16 * MiB}, Class{4 * MiB, 24 * MiB}, Class{Capacity: 100 * MiB})}
}

type rowsKey struct{}

// WithRows has the reads under ctx share rows.
func WithRows(ctx context.Context, rows *Rows) context.Context {
	return context.WithValue(ctx, rowsKey{}, rows)
}

// RowsOf returns the budget in ctx. Outside a server it has no limit.
func RowsOf(ctx context.Context) *Rows {
	if rows, ok := ctx.Value(rowsKey{}).(*Rows); ok {
		return rows
	}
	return &Rows{}
}

// Cost estimates the memory that a row with size bytes of text takes: the driver's copy, ours, the encoder's, and the structs.
func Cost(size int) int { return 3*size + 2*KiB }

const (
	// PartRows and partCost bound one part of a list.
	PartRows = 2000
	partCost = 16 * MiB
	// searchCost is larger, since each part of a search sorts again all the jobs that were created at its instant.
	searchCost = 48 * MiB
)

// Fit returns how many rows of a size make a part, which is at least one.
func Fit(size int) int { return min(max(partCost/Cost(size), 1), PartRows) }

// Prefix returns how many of the first rows make a part of a search, which is at least one if there are any, and their cost.
func Prefix(sizes []int) (rows, cost int) {
	for rows < len(sizes) && (rows == 0 || cost+Cost(sizes[rows]) <= searchCost) {
		rows, cost = rows+1, cost+Cost(sizes[rows])
	}
	return rows, cost
}

// Guess sizes the parts of a list whose rows cannot be weighed before they are read, by those that it has seen.
type Guess struct {
	seen, largest int
}

// The rows of a guessed part: FirstGuess until one has been seen, and then at most nextGuess, or as many as have been seen.
const (
	FirstGuess = 8
	nextGuess  = 64
)

// Saw notes the size of a row.
func (g *Guess) Saw(size int) { g.seen, g.largest = g.seen+1, max(g.largest, size) }

// Next returns how many of the wanted rows to read, and what to reserve for them.
func (g *Guess) Next(wanted int) (rows, cost int) {
	if g.seen == 0 {
		return min(wanted, FirstGuess), 4 * MiB
	}
	rows = min(wanted, max(nextGuess, g.seen), Fit(g.largest))
	return rows, max(rows*Cost(g.largest), 2*MiB)
}

type sinkKey[T any] struct{}

// WithSink asks a listing of T under ctx to hand its rows to sink as it reads them, in place of returning them.
func WithSink[T any](ctx context.Context, sink func(T) error) context.Context {
	return context.WithValue(ctx, sinkKey[T]{}, sink)
}

// SinkOf returns the sink of ctx, or nil.
func SinkOf[T any](ctx context.Context) func(T) error {
	sink, _ := ctx.Value(sinkKey[T]{}).(func(T) error)
	return sink
}

// Pages visits up to limit rows of a listing, in guessed parts. read returns the rows after one, which is at first the
// zero value.
func Pages[T any](ctx context.Context, limit int, read func(after T, rows int) ([]T, error), size func(T) int, visit func(T) error) error {
	var (
		guess Guess
		after T
		held  = &Hold{}
	)
	defer func() { held.Release() }()
	for limit > 0 {
		rows, cost := guess.Next(limit)
		held.Release()
		var err error
		if held, err = RowsOf(ctx).Reserve(ctx, cost); err != nil {
			return err
		}
		page, err := read(after, rows)
		for i := 0; i < len(page) && err == nil; i++ {
			after = page[i]
			guess.Saw(size(after))
			err = visit(after)
		}
		if limit -= rows; err != nil || len(page) < rows {
			return err
		}
	}
	return nil
}
