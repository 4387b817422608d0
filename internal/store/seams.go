package store

// addition (file): Seams

import (
	"context"
	"database/sql"
	"slices"
	"sync"

	"github.com/liteboss/liteboss/internal/clock"
)

// Seams are the features that one Boss's engine runs.
type Seams struct {
	features []Feature
	clock    clock.Clock
	followed Cause
	repeats  *repeats
	// featured holds the queues that had features when last seen, with whether those concern sends. It only saves an attempt that the guard would refuse.
	featured sync.Map
}

// NewSeams returns the seams for some features, which are called in order.
func NewSeams(on clock.Clock, features ...Feature) *Seams {
	s := &Seams{features: features, clock: on, repeats: clock.Shared[repeats](on)}
	for _, feature := range features {
		s.followed |= feature.Causes
	}
	return s
}

// With returns seams that have further features, after these.
func (s *Seams) With(more ...Feature) *Seams {
	return NewSeams(s.clock, slices.Concat(s.features, more)...)
}

func (s *Seams) applyingTo(controls Controls) (features []*Feature) {
	for i := range s.features {
		if applies := s.features[i].Applies; applies != nil && applies(controls) {
			features = append(features, &s.features[i])
		}
	}
	return features
}

// Follow reports whether any feature, on any queue, follows a cause. If none does, an engine need not open a step for it.
func (s *Seams) Follow(cause Cause) bool { return s.followed&cause != 0 }

// FollowEnd is Follow for the end of some jobs' attempts. A process knows whether a feature follows its own claims, so
// a worker on a queue with no features never has to read the controls.
func (s *Seams) FollowEnd(cause Cause, targets []Target) bool {
	return s.Follow(cause) && slices.ContainsFunc(targets, func(t Target) bool { return t.Fetched == nil || t.Fetched.Followed })
}

// LikelyPlain reports whether the queue probably has no features, so that a call is worth trying with no step. The
// query then checks that itself, so such a queue costs no extra statement, and no process can act on a stale view.
func (s *Seams) LikelyPlain(name string, sends ...*Send) bool {
	_, featured := s.featured.Load(name)
	return !featured && !s.brings(sends)
}

// LikelyPlainToSend is LikelyPlain, counting only the features that concern sends. It suits an engine whose insert can check
// that by itself.
func (s *Seams) LikelyPlainToSend(name string, sends []*Send) bool {
	concerned, _ := s.featured.Load(name)
	return concerned != true && !s.brings(sends)
}

// ConcernSends reports whether a queue has a feature that admits or follows sends.
func (s *Seams) ConcernSends(controls Controls) bool {
	return controls.Featured && slices.ContainsFunc(s.features, func(f Feature) bool {
		return (f.AdmitSends != nil || f.SendsInTurn || f.Causes&Sent != 0) && f.Applies != nil && f.Applies(controls)
	})
}

func (s *Seams) brings(sends []*Send) bool {
	return slices.ContainsFunc(s.features, func(f Feature) bool { return f.broughtBy(sends) })
}

func (f *Feature) broughtBy(sends []*Send) bool {
	for i := 0; i < len(sends) && f.Brings != nil; i++ {
		for j := range sends[i].Jobs {
			if f.Brings(&sends[i].Jobs[j]) {
				return true
			}
		}
	}
	return false
}

// Note remembers, for LikelyPlain, what has just been read of a queue.
func (s *Seams) Note(name string, controls Controls) {
	if was, known := s.featured.Load(name); known && !controls.Featured {
		s.featured.Delete(name)
	} else if concerned := s.ConcernSends(controls); controls.Featured && was != concerned {
		s.featured.Store(name, concerned)
	}
}

// Open reads a queue's controls, and returns its step in a transaction.
func (s *Seams) Open(ctx context.Context, tx Transaction, name string) (*Step, error) {
	step := &Step{Name: name, Tx: tx, seams: s}
	if err := step.reread(ctx); err != nil {
		return nil, err
	}
	s.Note(name, step.Controls)
	return step, nil
}

// TakeSendTurns readies a transaction to send to several queues. It takes their turns in the order of their names, so that
// two such transactions cannot wait for each other.
func (s *Seams) TakeSendTurns(ctx context.Context, tx Store, names []string) error {
	if len(names) < 2 {
		return nil
	}
	controls, err := tx.GetControls(ctx, names)
	for _, name := range slices.Sorted(slices.Values(names)) {
		if err == nil && controls[name].Featured {
			err = tx.InStep(ctx, name, func(ctx context.Context, step *Step) error { return step.takeSendTurn(ctx) })
		}
	}
	return err
}

// Upkeep is the features' part of a supervise pass over some queues.
func (s *Seams) Upkeep(ctx context.Context, db Store, names []string) error {
	byName, err := db.GetControls(ctx, names)
	for _, name := range names {
		if controls, has := byName[name]; has && err == nil {
			err = s.keepUp(ctx, db.Bare(), name, controls)
		}
	}
	return err
}

func (s *Seams) keepUp(ctx context.Context, db Store, name string, controls Controls) error {
	for _, feature := range s.features {
		if feature.Upkeep != nil {
			if err := feature.Upkeep(ctx, db, name, controls); err != nil {
				return err
			}
		}
	}
	// The last release never lowers the flag, and a step that could not wait may have left it.
	controls, err := ControlsOf(ctx, db, name)
	if err != nil || controls.Featured == (len(s.applyingTo(controls)) > 0) {
		return err
	}
	return db.InStep(ctx, name, func(ctx context.Context, step *Step) error {
		if !step.Featured {
			return step.change(ctx, func(*Controls) {})
		}
		return step.Shed(ctx, Marks{}, nil)
	})
}

// Maintain is the features' part of retention.
func (s *Seams) Maintain(ctx context.Context, db Store) error {
	for _, feature := range s.features {
		if feature.Maintain != nil {
			if err := feature.Maintain(ctx, db.Bare()); err != nil {
				return err
			}
		}
	}
	return nil
}

// Binding names a limit that a queue is at, or returns "". It tries the features in reverse, so that a limit on claims
// comes before one on sends.
//
// addition: Sample
func (s *Seams) Binding(ctx context.Context, db Store, name string, controls Controls, sample *Sample) (string, error) {
	for _, feature := range slices.Backward(s.applyingTo(controls)) {
		if feature.Binding != nil {
			if limit, err := feature.Binding(ctx, db, name, controls, sample); limit != "" || err != nil {
				return limit, err
			}
		}
	}
	return "", nil
}

// Wrap returns db with the queues' controls, and with each feature's Wrap around it, the last outermost.
func (s *Seams) Wrap(db Database) Database { return wrappedDatabase{s.wrap(db, false), db, s} }

// WrapTx is Wrap for a caller's transaction.
func (s *Seams) WrapTx(tx Store) Store { return s.wrap(tx, true) }

func (s *Seams) wrap(inner Store, inTx bool) Store {
	inner = newLayer(inner, func(inner Store) Store { return separating{configuring{inner}, s.repeats, inTx} })
	for _, feature := range s.features {
		if feature.Wrap != nil {
			inner = newLayer(inner, feature.Wrap)
		}
	}
	return inner
}

type wrappedDatabase struct {
	Store
	Connection
	seams *Seams
}

func (d wrappedDatabase) WithTx(tx *sql.Tx) Store { return d.seams.WrapTx(d.Connection.WithTx(tx)) }

// layer is a wrapped store whose transactions are wrapped too.
type layer struct {
	Store
	inner Store
	wrap  func(Store) Store
}

func newLayer(inner Store, wrap func(Store) Store) Store { return &layer{wrap(inner), inner, wrap} }

func (l *layer) Atomic(ctx context.Context, fn func(context.Context, Store) error) error {
	return l.inner.Atomic(ctx, func(ctx context.Context, tx Store) error { return fn(ctx, newLayer(tx, l.wrap)) })
}
