package conn

// engine (file): a small statement stays prepared only while that is faster than planning it afresh.

import (
	"context"
	"sync"
	"time"
)

// Planning is half the cost of a small statement. A prepared one skips it, but its plan may suit neither the arguments
// nor a table that has grown. So runs stay prepared only while they keep up with one that was planned afresh.
const (
	// yardstickLife is how long one freshly planned run is the measure, and how long a plan is kept.
	yardstickLife = time.Second
	// longestGap is the time between two runs above which preparing them costs more than it saves.
	longestGap = 100 * time.Millisecond
	// tolerance is how many times as long a prepared run may take.
	tolerance = 2
	// penalty is how many times its excess a slow run bars prepared ones, which bounds what bad plans can cost.
	penalty = 20
	// maxYardsticks bounds the keys that a Merger remembers.
	maxYardsticks = 4096
)

// keepPrepared is set in the context of a run whose statements stay prepared.
type keepPrepared struct{}

// yardstick holds the timings of one key's runs.
type yardstick struct {
	on          time.Time
	took        time.Duration
	calls       int
	barredUntil time.Time
	lastOn      time.Time
}

func (y yardstick) allows(now time.Time) bool {
	return now.Sub(y.on) < yardstickLife && now.Sub(y.lastOn) < longestGap && !now.Before(y.barredUntil)
}

// after returns the yardstick once a run of some calls has ended.
func (y yardstick) after(prepared bool, calls int, took time.Duration, now time.Time) yardstick {
	if !prepared {
		return yardstick{now, took, calls, y.barredUntil, now}
	}
	y.lastOn = now
	if excess := took - tolerance*y.took*time.Duration(max(calls, y.calls))/time.Duration(y.calls); excess > 0 {
		y.barredUntil = now.Add(penalty * excess)
	}
	return y
}

// yardsticks has one for each key of a Merger.
type yardsticks[Key comparable] struct {
	mu    sync.Mutex
	byKey map[Key]yardstick
}

// begin returns the context for a run, and what to call at its end.
func (y *yardsticks[Key]) begin(ctx context.Context, key Key, calls int) (_ context.Context, end func()) {
	y.mu.Lock()
	defer y.mu.Unlock()
	if y.byKey == nil || len(y.byKey) > maxYardsticks {
		y.byKey = map[Key]yardstick{}
	}
	began, known := time.Now(), y.byKey[key]
	prepared := known.allows(began)
	return context.WithValue(ctx, keepPrepared{}, prepared), func() {
		y.mu.Lock()
		defer y.mu.Unlock()
		y.byKey[key] = known.after(prepared, calls, time.Since(began), time.Now())
	}
}

// plannedOn is where a connection keeps the time at which it last discarded its plans.
const plannedOn = "liteboss planned on"

// discardStalePlans comes before an operation, so that no plan that was made for an empty table goes on reading all of it.
// If it fails, the operation will too.
func (o *open) discardStalePlans(ctx context.Context, conn connection) {
	if ctx.Value(keepPrepared{}) != true || o.pooled {
		return
	}
	if last, _ := conn.driven.CustomData()[plannedOn].(time.Time); time.Since(last) > yardstickLife {
		conn.driven.CustomData()[plannedOn] = time.Now()
		_ = conn.exec(ctx, "DISCARD PLANS")
	}
}

// maxPaced is the most rows that a read may ask for and stay prepared.
const maxPaced = 128

// Paced runs a frequent read of some rows by their keys. Its statements stay prepared only while they keep up with a
// freshly planned run of the same name.
func Paced[T any](ctx context.Context, tx *Tx, name string, rows int, read func(context.Context) (T, error)) (T, error) {
	if rows > maxPaced {
		return read(ctx)
	}
	ctx, end := tx.open.reads.begin(ctx, name, max(rows, 1))
	defer end()
	if conn, ours := tx.on.(connection); ours {
		tx.open.discardStalePlans(ctx, conn)
	}
	return read(ctx)
}
