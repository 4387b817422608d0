package addition

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/fault"
	"github.com/liteboss/liteboss/internal/store"
)

// claimed is the outcome of a claim, and why a job that it took had to be failed, if one was.
type claimed struct {
	store.Fetched
	damage error
}

func (s wrapped) ClaimJobs(ctx context.Context, request *store.FetchRequest) (store.Fetched, error) {
	if !s.isEnforced(request.Name) && len(request.Labels) == 0 {
		if fetched, err := s.Store.ClaimJobs(ctx, request); !errors.Is(err, store.ErrControlled) {
			return fetched, err
		}
	}
	for {
		outcome, err := control(ctx, s, request.Name, func(ctx context.Context, s step) (claimed, error) { return s.fetch(ctx, *request) })
		switch {
		case errors.Is(err, fault.ErrConflict):
			return store.Fetched{}, nil
		case len(outcome.Jobs) == 0 && outcome.damage != nil:
			return store.Fetched{}, outcome.damage
		case err != nil || !outcome.Again:
			return outcome.Fetched, err
		}
	}
}

func (s step) fetch(ctx context.Context, request store.FetchRequest) (outcome claimed, err error) {
	if s.Encrypt {
		if err := s.keys.Require(s.name); err != nil {
			return outcome, err
		}
	}
	if len(request.Labels) > 0 && !s.Labelled {
		return outcome, nil
	}
	now, err := s.fetchTime(ctx)
	if err != nil {
		return outcome, err
	}
	nextClosing, more, err := s.release(ctx, now)
	if outcome.Again = more; err != nil || more {
		return outcome, err
	}
	if s.MaxWait > 0 {
		request.OverdueBy = now.Add(-s.MaxWait)
	}
	fetched, nextStart, err := s.claimWithinRate(ctx, &request, now)
	if err != nil {
		return outcome, err
	}
	for _, due := range []time.Time{nextClosing, nextStart} {
		// The database's clock may differ from the one that the worker's timer runs on.
		if local := s.clock.Now().Add(due.Sub(now)); !due.IsZero() && (fetched.NextDue.IsZero() || local.Before(fetched.NextDue)) {
			fetched.NextDue = local
		}
	}
	return s.hand(ctx, fetched)
}

func (s step) fetchTime(ctx context.Context) (time.Time, error) {
	if s.RateLimit.Count > 0 {
		return s.tx.TakeTurn(ctx, s.name, store.FetchTurn)
	}
	return s.tx.Now(ctx)
}

// claimWithinRate claims as many jobs as the rate limit allows. If that is none, it returns when there is room again.
func (s step) claimWithinRate(ctx context.Context, request *store.FetchRequest, now time.Time) (_ store.Fetched, nextStart time.Time, _ error) {
	limit := s.RateLimit
	if limit.Count == 0 {
		fetched, err := s.tx.ClaimJobs(ctx, request)
		return fetched, nextStart, err
	}
	since := now.Add(-limit.Per)
	starts, err := s.tx.GetStarts(ctx, s.name, since)
	if err == nil && starts.Newest.After(now) {
		// The clock has stepped back, which must not stop the queue until it catches up.
		if err = s.tx.RewindStarts(ctx, s.name, now); err == nil {
			starts, err = s.tx.GetStarts(ctx, s.name, since)
		}
	}
	if err != nil || starts.Jobs >= limit.Count {
		return store.Fetched{}, starts.Oldest.Add(limit.Per), err
	}
	request.Limit, request.At = min(request.Limit, limit.Count-starts.Jobs), now
	fetched, err := s.tx.ClaimJobs(ctx, request)
	if err == nil && len(fetched.Jobs) > 0 {
		err = s.tx.AddStarts(ctx, s.name, len(fetched.Jobs), now, since)
	}
	return fetched, nextStart, err
}

// hand makes claimed jobs ready for their handler. A missing key undoes the claim, so that the jobs wait for a process
// that has it. Damaged ciphertext would hold up the queue for good, so it fails its job.
func (s step) hand(ctx context.Context, fetched store.Fetched) (outcome claimed, err error) {
	if err := s.describe(ctx, s.tx, s.Controls, fetched.Jobs); err != nil {
		return outcome, err
	}
	var damaged []store.Target
	for _, job := range fetched.Jobs {
		if fault.Code(job.Unreadable) == fault.CodeKeyMissing {
			return outcome, job.Unreadable
		} else if job.Unreadable != nil {
			outcome.damage, damaged = job.Unreadable, append(damaged, job.Claim(core.Failure(job.Unreadable)))
		}
	}
	if damaged != nil {
		fetched.Jobs = slices.DeleteFunc(fetched.Jobs, func(job *store.Job) bool { return job.Unreadable != nil })
		_, err = s.tx.FailJobs(ctx, s.name, damaged, true)
	}
	outcome.Fetched = fetched
	return outcome, err
}
