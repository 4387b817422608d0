package store

// addition (file): Seams

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"time"
)

// Step is one transaction's work on one queue, with the features that the queue has in it. An engine runs every query that
// makes, moves or deletes a job inside one of Send, Claim, Settle, Copied and Report.
//
// A nil Step is a queue that is assumed to have no features, and those methods then only run the query.
type Step struct {
	Name string
	Controls
	Tx Transaction

	seams    *Seams
	features []*Feature
	now      time.Time
}

func (s *Step) adopt(controls Controls) {
	s.Controls, s.features = controls, s.seams.applyingTo(controls)
}

// Now returns the database's time, as of the last turn if the step has taken one.
func (s *Step) Now(ctx context.Context) (_ time.Time, err error) {
	if s.now.IsZero() {
		s.now, err = s.Tx.WallTime(ctx)
	}
	return s.now, err
}

// TakeTurn waits for one of the queue's turns.
func (s *Step) TakeTurn(ctx context.Context, turn Turn) error {
	s.now = time.Time{}
	return s.Tx.TakeTurn(ctx, s.Name, turn)
}

func (s *Step) takeSendTurn(ctx context.Context) error {
	if !slices.ContainsFunc(s.features, func(f *Feature) bool { return f.SendsInTurn }) {
		return nil
	}
	return s.TakeTurn(ctx, SendTurn)
}

// Send is one call's new jobs.
type Send struct {
	Jobs []NewJob
	// IDs are those of the jobs that were stored.
	IDs []string
	// Refusal, if set, rejects all the jobs. It does not fail the transaction, which other calls may share.
	Refusal error
	// Overflow, if set, fails the transaction should more than Room of the jobs be stored.
	Overflow error
	Room     int
}

// JobsOf yields the jobs of all the sends.
func JobsOf(sends []*Send) iter.Seq[*NewJob] {
	return func(yield func(*NewJob) bool) {
		for _, send := range sends {
			for i := range send.Jobs {
				if !yield(&send.Jobs[i]) {
					return
				}
			}
		}
	}
}

// Send runs the admission hooks, calls insert to store the sends that pass and set their IDs, and reports the new jobs.
func (s *Step) Send(ctx context.Context, sends []*Send, insert func([]*Send) error) error {
	for _, send := range sends {
		send.IDs, send.Refusal = nil, nil
	}
	if s == nil {
		return insert(sends)
	}
	s.bring(sends)
	// The features change copies, since the transaction may run again.
	copies := make([]*Send, len(sends))
	for i, send := range sends {
		copies[i] = &Send{Jobs: slices.Clone(send.Jobs)}
	}
	admitted, err := s.admitSends(ctx, slices.Clone(copies))
	if err == nil && len(admitted) > 0 {
		err = insert(admitted)
	}
	if err != nil {
		return err
	}
	for i, send := range copies {
		if send.Overflow != nil && len(send.IDs) > send.Room {
			return send.Overflow
		}
		sends[i].IDs, sends[i].Refusal = send.IDs, send.Refusal
	}
	if !s.Follows(Sent) {
		return nil
	}
	return s.Report(ctx, transitionsOf(admitted))
}

func (s *Step) bring(sends []*Send) {
	for i := range s.seams.features {
		if feature := &s.seams.features[i]; !slices.Contains(s.features, feature) && feature.broughtBy(sends) {
			s.features = append(s.features, feature)
		}
	}
}

func (s *Step) admitSends(ctx context.Context, sends []*Send) ([]*Send, error) {
	err := s.takeSendTurn(ctx)
	for _, feature := range s.features {
		if err == nil && feature.AdmitSends != nil {
			err = feature.AdmitSends(ctx, s, sends)
			sends = slices.DeleteFunc(sends, func(send *Send) bool { return send.Refusal != nil })
		}
	}
	return sends, err
}

func transitionsOf(sends []*Send) (transitions []Transition) {
	for _, send := range sends {
		var unreported map[string]bool // nil if all were stored
		if len(send.IDs) < len(send.Jobs) {
			unreported = make(map[string]bool, len(send.IDs))
			for _, id := range send.IDs {
				unreported[id] = true
			}
		}
		for i := range send.Jobs {
			if job := &send.Jobs[i]; unreported == nil || unreported[job.ID] {
				delete(unreported, job.ID)
				transitions = append(transitions, Transition{ID: job.ID, To: Created, Cause: Sent, Sent: job})
			}
		}
	}
	return transitions
}

// Claim is a request on its way through admission. A Limit of 0 claims nothing.
type Claim struct {
	FetchRequest
	// Again moves the claim to a new transaction, since this one has done enough work already.
	Again bool

	nextDue time.Time
}

// WakeAt says when, by the database's clock, a claim may find more.
func (c *Claim) WakeAt(at time.Time) { c.nextDue = earlier(c.nextDue, at) }

// earlier returns the earlier of two times. A zero time counts as unset.
func earlier(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// ReadsClaimed reports whether a claim must return whole jobs inside its transaction.
func (s *Step) ReadsClaimed() bool {
	return s != nil && slices.ContainsFunc(s.features, func(f *Feature) bool { return f.ReadsClaimed || f.Causes&Endings != 0 })
}

// Claim runs the admission hooks, calls take to claim the jobs, and reports them. It leaves out a job that a feature
// finds unreadable.
func (s *Step) Claim(ctx context.Context, request *FetchRequest, take func(*FetchRequest) (Fetched, error)) (fetched Fetched, err error) {
	if s == nil {
		return take(request)
	}
	claim := &Claim{FetchRequest: *request}
	for _, feature := range s.features {
		if feature.AdmitClaim != nil {
			if err := feature.AdmitClaim(ctx, s, claim); err != nil || claim.Again {
				return Fetched{Again: claim.Again}, err
			}
		}
	}
	if claim.Limit > 0 {
		fetched, err = s.supplyOrTake(ctx, claim, take)
	}
	if fetched.claimant = claim.Claimant; err == nil {
		err = claim.Claimant.Log(ctx, s.Tx, fetched.Jobs)
	}
	s.noteFollowed(fetched.Jobs)
	if err == nil && !claim.nextDue.IsZero() {
		// The database's clock may differ from the one that the worker's timer runs on.
		var now time.Time
		now, err = s.Now(ctx)
		fetched.NextDue = earlier(fetched.NextDue, s.seams.clock.Now().Add(claim.nextDue.Sub(now)))
	}
	if err != nil || !s.Follows(Claimed) {
		return fetched, err
	}
	err = s.reportClaimed(ctx, &fetched)
	return fetched, err
}

func (s *Step) noteFollowed(claimed []*Job) {
	if s.Follows(Endings) {
		for _, job := range claimed {
			job.Followed = true
		}
	}
}

// Recheck follows Claim in an engine whose transaction sees what others commit meanwhile. A job that has arrived since the step
// was opened may have brought a feature that has to hear of its end.
func (s *Step) Recheck(ctx context.Context, claimed []*Job) error {
	if s == nil || len(claimed) == 0 || s.Follows(Endings) {
		return nil
	}
	err := s.reread(ctx)
	s.noteFollowed(claimed)
	return err
}

func (s *Step) supplyOrTake(ctx context.Context, claim *Claim, take func(*FetchRequest) (Fetched, error)) (Fetched, error) {
	for _, feature := range s.features {
		if feature.Supply != nil {
			if jobs, err := feature.Supply(ctx, s, claim); len(jobs) > 0 || err != nil {
				return Fetched{Jobs: jobs}, err
			}
		}
	}
	fetched, err := take(&claim.FetchRequest)
	if err == nil && len(fetched.Jobs) == 0 && !fetched.Again && len(claim.SkipPrefixes) > 0 {
		// With nothing else to do, the caller should hear why a skipped job cannot be had.
		claim.SkipPrefixes = nil
		return take(&claim.FetchRequest)
	}
	return fetched, err
}

func (s *Step) reportClaimed(ctx context.Context, fetched *Fetched) error {
	transitions := make([]Transition, len(fetched.Jobs))
	for i, job := range fetched.Jobs {
		transitions[i] = Transition{ID: job.ID, From: Queued, To: Active, Attempt: job.RetryCount, Cause: Claimed, Claimed: job}
	}
	err := s.Report(ctx, transitions)
	var damage error
	if fetched.Jobs = slices.DeleteFunc(fetched.Jobs, func(job *Job) bool {
		damage = cmp.Or(damage, job.Unreadable)
		return job.Unreadable != nil
	}); len(fetched.Jobs) == 0 {
		fetched.Refusal = damage
	}
	return err
}
