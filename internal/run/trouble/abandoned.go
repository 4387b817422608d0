package trouble

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/run/recovery"
	"github.com/liteboss/liteboss/internal/run/registrar"
	"github.com/liteboss/liteboss/internal/store"
)

// IsAbandoned reports whether the process that claimed an active job of a queue at some time has died.
func IsAbandoned(ctx context.Context, c *core.Core, db store.Store, name string, claimedOn time.Time) (bool, error) {
	jobs, err := abandonedAmong(ctx, c, db, name, c.DatabaseNow(), []store.ActiveStart{{At: claimedOn, Jobs: 1}})
	return jobs > 0, err
}

func countAbandoned(ctx context.Context, c *core.Core, db store.Store, name string, now time.Time) (int, error) {
	starts, err := db.ActiveStarts(ctx, name)
	if len(starts) == 0 {
		return 0, err
	}
	return abandonedAmong(ctx, c, db, name, now, starts)
}

// abandonedAmong counts the active jobs whose process has died. An eager process's claims are in its log. pg-boss's tables do
// not say who made any other claim, so that counts if a silent instance may have made it, and no live one may hold it.
func abandonedAmong(ctx context.Context, c *core.Core, db store.Store, name string, now time.Time, starts []store.ActiveStart) (jobs int, _ error) {
	first := slices.MinFunc(starts, func(a, b store.ActiveStart) int { return a.At.Compare(b.At) })
	instances, err := db.UnstoppedInstances(ctx, first.At)
	if err != nil {
		return 0, err
	}
	var logged map[int64]int
	if slices.ContainsFunc(instances, func(i store.UnstoppedInstance) bool { return i.Eager }) {
		if logged, err = claimsOfTheGone(ctx, c, db, name); err != nil {
			return 0, err
		}
	}
	var suspects []suspect
	if slices.ContainsFunc(instances, func(i store.UnstoppedInstance) bool { return isSilent(i, now) }) {
		if suspects, err = suspectsAmong(ctx, db, name, instances, now); err != nil {
			return 0, err
		}
	}
	for _, start := range starts {
		if slices.ContainsFunc(suspects, func(s suspect) bool { return s.silent && s.mayHaveClaimed(start.At) }) &&
			!slices.ContainsFunc(suspects, func(s suspect) bool { return !s.silent && s.mayHaveClaimed(start.At) }) {
			jobs += start.Jobs
		} else {
			jobs += min(start.Jobs, logged[start.At.UnixMicro()])
		}
	}
	return jobs, nil
}

// claimsOfTheGone counts the jobs that dead eager processes claimed of a queue, by the microsecond.
func claimsOfTheGone(ctx context.Context, c *core.Core, db store.Store, name string) (map[int64]int, error) {
	instances, err := db.GetEagerInstances(ctx)
	if errors.Is(err, errs.ErrInvalid) { // the role may not read the log
		return nil, nil
	}
	claimed := map[int64]int{}
	for _, instance := range instances {
		if !recovery.SeemsGone(c.DB.File(), instance) {
			continue
		}
		claims, err := db.GetTiedClaims(ctx, instance.ID)
		if err != nil {
			return nil, err
		}
		for _, claim := range claims {
			if claim.Name == name {
				claimed[claim.StartedOn.UnixMicro()] += len(claim.IDs)
			}
		}
	}
	return claimed, err
}

func isSilent(i store.UnstoppedInstance, now time.Time) bool {
	return now.Sub(i.HeartbeatOn) > 3*i.Heartbeat
}

// suspect is an instance that may have claimed a queue's jobs.
type suspect struct {
	store.UnstoppedInstance
	silent bool
	// busy is set if, at its last heartbeat, a worker on the queue had a job.
	busy bool
}

func suspectsAmong(ctx context.Context, db store.Store, name string, instances []store.UnstoppedInstance, now time.Time) (suspects []suspect, _ error) {
	controls, err := store.ControlsOf(ctx, db, name)
	for _, instance := range instances {
		var workers []registrar.Worker
		_ = json.Unmarshal(instance.Workers, &workers) // What is not a list of workers names none.
		s := suspect{instance, isSilent(instance, now), slices.ContainsFunc(workers, func(w registrar.Worker) bool {
			return w.Active > 0 && (w.Queue == name || strings.HasPrefix(controls.Namespace+"/", w.Queue+"/"))
		})}
		// A dead eager process's claims are in the log, apart from those of its HTTP clients, which live on.
		if !s.silent || !s.Eager {
			suspects = append(suspects, s)
		}
	}
	return suspects, err
}

// mayHaveClaimed reports whether the instance may hold a claim made at some time. Before its last heartbeat, that is so if the
// heartbeat showed it busy. After that, it is so if the instance may still have been alive.
func (s suspect) mayHaveClaimed(at time.Time) bool {
	switch {
	case at.Before(s.StartedOn):
		return false
	case at.Before(s.HeartbeatOn):
		return s.busy
	}
	return !s.silent || at.Sub(s.HeartbeatOn) <= s.Heartbeat+time.Second
}
