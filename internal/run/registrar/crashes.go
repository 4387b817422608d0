package registrar

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/liteboss/liteboss/internal/store"
)

// quietBeats is how many heartbeats a live instance may miss.
const quietBeats = 3

var processBegan = time.Now()

// countCrashes numbers the lives before me that ended without a stop, and then me. It renumbers them all because one
// may have crashed before it could count its own. It returns when the lives that may yet be live siblings will have
// gone quiet, or the zero time if there are none.
//
// pg-boss: plans.js countCrashRestarts, crashRecountAt, crashDead
func countCrashes(ctx context.Context, s store.Store, me *store.Instance) (recountAt time.Time, err error) {
	lives, listErr := s.GetEarlierLives(ctx, me)
	now, err := s.Now(ctx)
	if err := cmp.Or(listErr, err); err != nil {
		return recountAt, err
	}
	// Inside a synctest bubble, the time is earlier than the process.
	processStart := now.Add(-max(time.Since(processBegan), 0))

	var count store.Crashes
	for _, life := range streak(lives, me.PID, processStart) {
		quietOn := life.HeartbeatOn.Add(quietBeats * life.Heartbeat)
		if reusedPID := life.PID == me.PID && life.HeartbeatOn.Before(processStart); !reusedPID && !quietOn.Before(now) {
			if quietOn.After(recountAt) {
				recountAt = quietOn
			}
			continue
		}
		if count.Restarts == 0 {
			// The first one's count stands for the lives that have been pruned.
			count = store.Crashes{Restarts: life.Crashes.Restarts, Since: cmp.Or(life.Crashes.Since, life.HeartbeatOn)}
		} else if err := s.SetCrashes(ctx, life.ID, count); err != nil {
			return recountAt, err
		}
		count.Restarts++
	}
	return recountAt, s.SetCrashes(ctx, me.ID, count)
}

// streak returns the lives since the last one that stopped, leaving out the other queues of this very process.
//
// pg-boss: plans.js crashSlot
func streak(lives []*store.Instance, pid int, processStart time.Time) []*store.Instance {
	lives = slices.DeleteFunc(lives, func(life *store.Instance) bool { return life.PID == pid && !life.StartedOn.Before(processStart) })
	for _, life := range slices.Backward(lives) {
		if !life.StoppedOn.IsZero() {
			return slices.DeleteFunc(lives, func(other *store.Instance) bool { return !other.StartedOn.After(life.StartedOn) })
		}
	}
	return lives
}
