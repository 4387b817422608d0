package store

// addition (file): Seams

import (
	"context"
	"time"
)

// Controls are the settings that liteboss adds to a queue, and marks for what its jobs need. Together they decide which
// features it has. The zero value is a queue as pg-boss has it.
type Controls struct {
	MaxSize                int
	Delay, Window, MaxWait time.Duration
	RateLimit              RateLimit
	Namespace              string
	Priority               int
	Encrypt                bool
	MaxActive              int
	GroupRateLimit         RateLimit
	History                int
	Marks
	// Featured is the stored flag that some feature applies. A send or a claim that assumes a queue with no features
	// tests it, in the first release too.
	Featured bool
}

// RateLimit allows Count job starts in any span of Per.
type RateLimit struct {
	Count int
	Per   time.Duration
}

// Marks say that some of a queue's jobs may need a feature. In order, such a job has labels, has ciphertext, is held by
// a window, is parked after a snooze, has durable steps, or has another job waiting for it to finish.
type Marks struct{ Labelled, Ciphertext, Held, Parked, Stepped, Watched bool }

func (m Marks) with(more Marks) Marks {
	return m.combine(more, func(has, added bool) bool { return has || added })
}

func (m Marks) without(less Marks) Marks {
	return m.combine(less, func(has, taken bool) bool { return has && !taken })
}

func (m Marks) combine(o Marks, by func(bool, bool) bool) Marks {
	return Marks{
		by(m.Labelled, o.Labelled), by(m.Ciphertext, o.Ciphertext), by(m.Held, o.Held),
		by(m.Parked, o.Parked), by(m.Stepped, o.Stepped), by(m.Watched, o.Watched),
	}
}

// ControlChanges set the controls that are not nil.
type ControlChanges struct {
	MaxSize                *int
	Delay, Window, MaxWait *time.Duration
	RateLimit              *RateLimit
	Namespace              *string
	Priority               *int
	Encrypt                *bool
	MaxActive, History     *int
	GroupRateLimit         *RateLimit
}

func (changes ControlChanges) apply(c *Controls) {
	set(&c.MaxSize, changes.MaxSize)
	set(&c.Delay, changes.Delay)
	set(&c.Window, changes.Window)
	set(&c.MaxWait, changes.MaxWait)
	set(&c.RateLimit, changes.RateLimit)
	set(&c.Namespace, changes.Namespace)
	set(&c.Priority, changes.Priority)
	set(&c.Encrypt, changes.Encrypt)
	set(&c.MaxActive, changes.MaxActive)
	set(&c.History, changes.History)
	set(&c.GroupRateLimit, changes.GroupRateLimit)
}

// Replacing returns the changes that take a queue from have to exactly these controls, with the rest turned off. It
// never changes Encrypt.
func (changes ControlChanges) Replacing(have Controls) ControlChanges {
	var want Controls
	changes.apply(&want)
	return ControlChanges{
		MaxSize: ifOther(have.MaxSize, want.MaxSize), Delay: ifOther(have.Delay, want.Delay), Window: ifOther(have.Window, want.Window),
		MaxWait: ifOther(have.MaxWait, want.MaxWait), RateLimit: ifOther(have.RateLimit, want.RateLimit),
		Namespace: ifOther(have.Namespace, want.Namespace), Priority: ifOther(have.Priority, want.Priority),
		MaxActive: ifOther(have.MaxActive, want.MaxActive), History: ifOther(have.History, want.History),
		GroupRateLimit: ifOther(have.GroupRateLimit, want.GroupRateLimit),
	}
}

func ifOther[T comparable](have, want T) *T {
	if have == want {
		return nil
	}
	return &want
}

func set[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

// ControlsOf returns one queue's controls.
func ControlsOf(ctx context.Context, s Featuring, name string) (Controls, error) {
	controls, err := s.GetControls(ctx, []string{name})
	return controls[name], err
}

// change edits the queue's controls under their lock. It may raise Featured, which only Shed lowers.
func (s *Step) change(ctx context.Context, edit func(*Controls)) error {
	_, err := s.Tx.LockControls(ctx, s.Name, ToChange)
	if err == nil {
		err = s.reread(ctx)
	}
	if err != nil {
		return err
	}
	controls := s.Controls
	edit(&controls)
	controls.Featured = controls.Featured || len(s.seams.applyingTo(controls)) > 0
	return s.put(ctx, controls)
}

func (s *Step) reread(ctx context.Context) error {
	controls, err := ControlsOf(ctx, s.Tx, s.Name)
	s.adopt(controls)
	return err
}

func (s *Step) put(ctx context.Context, controls Controls) error {
	if controls == s.Controls {
		return nil
	}
	s.adopt(controls)
	return s.Tx.PutControls(ctx, s.Name, controls)
}

// Mark sets some marks, and keeps any other transaction from clearing them before this one ends.
func (s *Step) Mark(ctx context.Context, marks Marks) error {
	locked, err := s.Tx.LockControls(ctx, s.Name, ToRelyOn)
	if err == nil && locked {
		err = s.reread(ctx)
	}
	if err != nil || locked && s.Featured && s.with(marks) == s.Marks {
		return err
	}
	return s.change(ctx, func(c *Controls) { c.Marks = c.with(marks) })
}

// Shed clears some marks unless inUse reports true, and clears Featured if no feature is left. It never waits: where
// another transaction relies on the controls, it leaves them to upkeep. With no marks, inUse may be nil.
func (s *Step) Shed(ctx context.Context, marks Marks, inUse func(context.Context) (bool, error)) error {
	shed := func() (Controls, error) {
		controls := s.Controls
		if controls.without(marks) != controls.Marks {
			if used, err := inUse(ctx); used || err != nil {
				return controls, err
			}
			controls.Marks = controls.without(marks)
		}
		controls.Featured = controls.Featured && len(s.seams.applyingTo(controls)) > 0
		return controls, nil
	}
	if controls, err := shed(); err != nil || controls == s.Controls {
		return err
	}
	if locked, err := s.Tx.LockControls(ctx, s.Name, ToShed); !locked {
		return err
	}
	if err := s.reread(ctx); err != nil {
		return err
	}
	controls, err := shed()
	if err != nil {
		return err
	}
	return s.put(ctx, controls)
}
