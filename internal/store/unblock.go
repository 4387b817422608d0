package store

// addition (file): Eager

import (
	"context"
	"slices"
)

// Unblocks reports whether the completion of some jobs is to unblock children.
func Unblocks(targets []Target) bool {
	return slices.ContainsFunc(targets, func(target Target) bool { return target.Unblock })
}

// UnblockChildren subtracts a queue's completed jobs from their children's pending dependencies, in the transaction
// that has completed some.
func UnblockChildren(ctx context.Context, tx Flows, name string) error {
	const batch = 1000
	for {
		if resolved, err := tx.ResolveFlows(ctx, []string{name}, batch); resolved < batch {
			return err
		}
	}
}
