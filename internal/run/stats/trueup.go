package stats

import (
	"context"
	"slices"
	"time"

	"github.com/liteboss/liteboss/internal/store"
)

// horizon is how long a snapshot's deltas may still rise.
const horizon = time.Hour

// revisable returns the snapshots whose deltas may still rise, oldest first, and where the first one's window starts.
// Each later window starts where the one before it ends.
//
// pg-boss: plans.js trueUpWindows, trueUpAnchor, trueUpRetentionFloor, trueUpAnchorAt, trueUpReach
func revisable(ctx context.Context, s store.History, queue *store.Queue, now time.Time) ([]store.Snapshot, time.Time, error) {
	recent, err := s.GetRecentDeltas(ctx, queue.Name, now.Add(-2*horizon))
	// A recount can only be trusted where retention has deleted nothing yet.
	kept := queue.Retention
	if queue.DeleteAfter > 0 {
		kept = min(kept, queue.DeleteAfter)
	}
	intact := slices.IndexFunc(recent, func(s store.Snapshot) bool { return !s.DeltaOn.Before(now.Add(-kept)) })
	if intact < 0 {
		return nil, time.Time{}, err
	}
	start := recent[intact].DeltaOn
	for _, snapshot := range recent[intact:] {
		if snapshot.Delta == nil || !snapshot.DeltaOn.After(now.Add(-horizon)) {
			start = snapshot.DeltaOn
		}
	}
	return slices.DeleteFunc(recent, func(s store.Snapshot) bool { return !s.DeltaOn.After(start) }), start, nil
}

// hasLateJobs reports whether the revisable windows hold more jobs than their snapshots have counted.
//
// pg-boss: plans.js trueUpSettled
func hasLateJobs(ctx context.Context, s store.Store, queue *store.Queue, now time.Time) (bool, error) {
	snapshots, start, err := revisable(ctx, s, queue, now)
	if len(snapshots) == 0 {
		return false, err
	}
	var settled store.Deltas
	for _, snapshot := range snapshots {
		settled = addDeltas(settled, snapshot.Deltas)
	}
	recount, err := s.CountMovedJobs(ctx, queue.Name, store.Window{Start: start, End: snapshots[len(snapshots)-1].DeltaOn})
	return recount.Created+recount.Completed+recount.Failed > settled.Created+settled.Completed+settled.Failed, err
}

// trueUp counts the revisable windows again. Deltas only rise, since a job that was counted may have been deleted.
//
// pg-boss: plans.js trueUpQueueStats
func trueUp(ctx context.Context, s store.Store, queue *store.Queue, now time.Time) error {
	snapshots, start, err := revisable(ctx, s, queue, now)
	for _, snapshot := range snapshots {
		recount, err := s.CountMovedJobs(ctx, queue.Name, store.Window{Start: start, End: snapshot.DeltaOn})
		if had := snapshot.Deltas; recount.Created > had.Created || recount.Completed > had.Completed || recount.Failed > had.Failed {
			snapshot.Deltas = recount
			err = s.RaiseDeltas(ctx, &snapshot)
		}
		if err != nil {
			return err
		}
		start = snapshot.DeltaOn
	}
	return err
}

// pg-boss: plans.js trueUpSettled
func addDeltas(a, b store.Deltas) store.Deltas {
	return store.Deltas{Created: a.Created + b.Created, Completed: a.Completed + b.Completed, Failed: a.Failed + b.Failed}
}
