package conn

// engine (file): concurrent calls share a statement, for speed.

import "context"

// Share is one call's part in a write that may serve several calls with one statement.
type Share struct {
	key  any
	item any
	run  func(ctx context.Context, tx *Tx, items []any) error
	// queued keeps the call from running on its caller's goroutine.
	queued bool
}

// NewShare returns a call whose arguments and results are in item. Concurrent calls with equal keys are merged: the op
// of any one of them runs once, with all their items. If that fails, each is run again alone.
func NewShare[Key comparable, Item any](key Key, item *Item, op func(context.Context, *Tx, []*Item) error) Share {
	return Share{key: key, item: item, run: func(ctx context.Context, tx *Tx, untyped []any) error {
		items := make([]*Item, len(untyped))
		for i, item := range untyped {
			items[i] = item.(*Item)
		}
		return op(ctx, tx, items)
	}}
}

// Unshared returns the same call, never to be merged. It suits one that is large enough by itself.
func (s Share) Unshared() Share {
	s.key = nil
	return s
}

// Queued returns the same call, which always goes through the writer's queue. It is for a caller that expects
// concurrent calls, which would never merge if each committed on its own goroutine.
func (s Share) Queued() Share {
	s.queued = true
	return s
}

// Apart returns the same call under a key of its own. Unlike an unshared one, it may run on its caller's goroutine.
func (s Share) Apart() Share {
	s.key = s.item
	return s
}

func (s Share) runAlone(ctx context.Context, tx *Tx) error { return s.run(ctx, tx, []any{s.item}) }

// WriteMerged implements Runner.
func (db *DB) WriteMerged(ctx context.Context, share Share) error {
	o, err := db.enter()
	if err != nil {
		return err
	}
	return o.WriteMerged(ctx, share)
}

// WriteMerged implements Runner.
func (t *Tx) WriteMerged(ctx context.Context, share Share) error { return share.runAlone(ctx, t) }

func (c callerTx) WriteMerged(ctx context.Context, share Share) error {
	return c.Write(ctx, share.runAlone)
}
