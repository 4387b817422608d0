// Package snooze lets fetches find parked jobs. A job that is snoozed or released normally waits as a retry, which
// needs no feature. But a stately key has room for only one retry. If that is taken, the job is parked: it stays
// active, with no start time and no worker.
package snooze

// addition (package): Snooze

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// Tables are the feature's queries.
type Tables interface {
	// ParkedJobs lists a queue's parked jobs, in the order of a fetch.
	ParkedJobs(ctx context.Context, name string) ([]Parked, error)
	// ClaimParkedJob reports false if the job is no longer parked.
	ClaimParkedJob(ctx context.Context, job store.JobRef, now time.Time) (bool, error)
	// ParkedQueues lists the queues that have the mark.
	ParkedQueues(ctx context.Context) ([]string, error)
}

// Parked is a parked job.
type Parked struct {
	ID         string
	StartAfter time.Time
}

// Mark is what an engine gives a queue in which it parks a job.
var Mark = store.Marks{Parked: true}

// Feature returns the feature.
func Feature() store.Feature {
	return store.Feature{
		Applies: func(c store.Controls) bool { return c.Parked },
		Supply:  supply,
		Upkeep:  shed,
		Wrap:    func(s store.Store) store.Store { return wrapped{s} },
	}
}

func supply(ctx context.Context, step *store.Step, claim *store.Claim) (jobs []*store.Job, _ error) {
	due, err := dueJobs(ctx, step, claim)
	started := map[string]int{}
	for i := 0; i < len(due) && len(jobs) < claim.Limit && err == nil; i++ {
		var job *store.Job
		if job, err = claimIfWanted(ctx, step, claim, due[i], started); job != nil {
			jobs = append(jobs, job)
			started[job.GroupID]++
		}
	}
	return jobs, err
}

// dueJobs returns the ids of the parked jobs that may start, and has the claim wake for the others.
func dueJobs(ctx context.Context, step *store.Step, claim *store.Claim) (ids []string, _ error) {
	parked, err := store.TablesOf[Tables](step.Tx).ParkedJobs(ctx, step.Name)
	if len(parked) == 0 {
		return nil, err
	}
	queues, err := step.Tx.GetQueues(ctx, []string{step.Name}, "", 1)
	if len(queues) == 0 || queues[0].Paused {
		return nil, err
	}
	now, err := step.Now(ctx)
	for _, job := range parked {
		if claim.IgnoreStartAfter || !job.StartAfter.After(now) {
			ids = append(ids, job.ID)
		} else {
			claim.WakeAt(job.StartAfter)
		}
	}
	return ids, err
}

func claimIfWanted(ctx context.Context, step *store.Step, claim *store.Claim, id string, started map[string]int) (*store.Job, error) {
	found, err := step.Tx.FindJobs(ctx, step.Name, &store.JobSearch{ID: id, Labels: claim.Labels, Limit: 1})
	if len(found) == 0 || !wants(&claim.FetchRequest, found[0], started[found[0].GroupID]) {
		return nil, err
	}
	job := found[0]
	now, err := step.Now(ctx)
	if err != nil {
		return nil, err
	}
	if claimed, err := store.TablesOf[Tables](step.Tx).ClaimParkedJob(ctx, store.JobRef{Name: step.Name, ID: id}, now); !claimed {
		return nil, err
	}
	job.StartedOn, job.HeartbeatOn = now, now
	return job, nil
}

// wants reports whether a fetch may take a parked job. It leaves out the tests for a key's or a group's slot, which the job
// still holds.
func wants(r *store.FetchRequest, job *store.Job, startedOfGroup int) bool {
	unreadable := slices.ContainsFunc(r.SkipPrefixes, func(prefix string) bool {
		return bytes.HasPrefix(job.Data, []byte(prefix)) || bytes.HasPrefix(job.Output, []byte(prefix)) || bytes.HasPrefix(job.SourceOutput, []byte(prefix))
	})
	if priority := int64(job.Priority); unreadable || priority < r.MinPriority || priority > r.MaxPriority || slices.Contains(r.IgnoreKeys, job.SingletonKey) {
		return false
	}
	if job.GroupID == "" {
		return true
	}
	return !slices.Contains(r.IgnoreGroups, job.GroupID) && (r.Quota == nil || r.Quota(job.GroupID) > startedOfGroup) &&
		!slices.ContainsFunc(r.FullTiers.Full, func(full string) bool { return strings.HasSuffix(full, ":"+job.GroupID) })
}

func shed(ctx context.Context, db store.Store, name string, c store.Controls) error {
	if !c.Parked {
		return nil
	}
	return db.InStep(ctx, name, func(ctx context.Context, step *store.Step) error {
		return step.Shed(ctx, Mark, func(ctx context.Context) (bool, error) {
			parked, err := store.TablesOf[Tables](step.Tx).ParkedJobs(ctx, name)
			return len(parked) > 0, err
		})
	})
}

type wrapped struct{ store.Store }

// RestoreJobs postpones some jobs instead of restoring them. The engine would put a postponed job in the state created,
// where MaxWait fails it and a policy may have no room, and a claim does not tell which state it took a job from. So
// where that matters, each job whose start has been put off is postponed again.
func (s wrapped) RestoreJobs(ctx context.Context, name string, claims []store.Target) error {
	var putOff, rest []store.Target
	for _, claim := range claims {
		if job := claim.Fetched; job != nil && job.StartAfter.After(job.CreatedOn) {
			putOff = append(putOff, claim)
		} else {
			rest = append(rest, claim)
		}
	}
	if putOff == nil {
		return s.Store.RestoreJobs(ctx, name, claims)
	}
	controls, err := store.ControlsOf(ctx, s, name)
	if err != nil {
		return err
	}
	if controls.MaxWait == 0 {
		if err := s.Store.RestoreJobs(ctx, name, claims); !errors.Is(err, errs.ErrConflict) {
			return err
		}
	}
	if _, err := s.PostponeJobs(ctx, name, putOff, store.GiveBack); err != nil || rest == nil {
		return err
	}
	return s.Store.RestoreJobs(ctx, name, rest)
}

// Survey reports every queue that has the Parked mark as ready, since the engine's survey sees only queued jobs. The
// fetch then finds out whether a job is due.
func (s wrapped) Survey(ctx context.Context, names []string) ([]store.Outlook, error) {
	outlooks, err := s.Store.Survey(ctx, names)
	if err != nil {
		return nil, err
	}
	marked, err := store.TablesOf[Tables](s).ParkedQueues(ctx)
	for _, name := range marked {
		if slices.Contains(names, name) {
			outlooks = slices.DeleteFunc(outlooks, func(o store.Outlook) bool { return o.Name == name })
			outlooks = append(outlooks, store.Outlook{Name: name, Ready: true})
		}
	}
	return outlooks, err
}
