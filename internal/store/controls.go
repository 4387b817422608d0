package store

// addition (file): Seams

import (
	"context"
	"time"
)

// Controls are the settings that liteboss adds to a queue, and what it knows of its jobs. They decide its features.
// The zero value is a queue as pg-boss has it.
type Controls struct {
	MaxSize                int
	Delay, Window, MaxWait time.Duration
	RateLimit              RateLimit
	Namespace              string
	Priority               int
	Encrypt                bool
	Marks
	// Featured is the stored flag that some feature applies. It is what guards a send or a claim that takes the queue
	// for plain, in this release and the last.
	Featured bool
}

// RateLimit allows Count job starts in any span of Per.
type RateLimit struct {
	Count int
	Per   time.Duration
}

// Marks say what a queue's jobs may have: labels, ciphertext, or a window that holds them.
type Marks struct{ Labelled, Ciphertext, Held bool }

func (m Marks) with(more Marks) Marks {
	return Marks{m.Labelled || more.Labelled, m.Ciphertext || more.Ciphertext, m.Held || more.Held}
}

func (m Marks) without(less Marks) Marks {
	return Marks{m.Labelled && !less.Labelled, m.Ciphertext && !less.Ciphertext, m.Held && !less.Held}
}

// ControlChanges set the controls that are not nil.
type ControlChanges struct {
	MaxSize                *int
	Delay, Window, MaxWait *time.Duration
	RateLimit              *RateLimit
	Namespace              *string
	Priority               *int
	Encrypt                *bool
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
}

func set[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

// ControlRow is a queue's controls as every engine's generated queries write them.
type ControlRow = struct {
	MaxSize, StartDelay, KeyWindow, MaxWait, RateCount, RatePer int64
	Namespace                                                   string
	Priority                                                    int64
	Encrypt, Labelled, Sealed, Enforced                         bool
	Name                                                        string
}

// Row returns the controls as they are stored. Held is not: it is whether the queue has a window.
func (c Controls) Row(name string) ControlRow {
	return ControlRow{
		Name: name, MaxSize: int64(c.MaxSize), StartDelay: c.Delay.Microseconds(), KeyWindow: c.Window.Microseconds(),
		MaxWait: c.MaxWait.Microseconds(), RateCount: int64(c.RateLimit.Count), RatePer: c.RateLimit.Per.Microseconds(),
		Namespace: c.Namespace, Priority: int64(c.Priority),
		Encrypt: c.Encrypt, Labelled: c.Labelled, Sealed: c.Ciphertext, Enforced: c.Featured,
	}
}

type controlsRead = struct {
	MaxSize, StartDelay, KeyWindow, MaxWait, RateCount, RatePer int64
	Namespace                                                   string
	Priority                                                    int64
	Encrypt, Labelled, Sealed, Enforced                         bool
	Name                                                        string
	Held                                                        bool
}

// ControlsByName reads the result of GetControls.
func ControlsByName[Row ~controlsRead](rows []*Row, err error) (map[string]Controls, error) {
	byName := make(map[string]Controls, len(rows))
	span := func(micros int64) time.Duration { return time.Duration(micros) * time.Microsecond }
	for _, row := range rows {
		r := controlsRead(*row)
		byName[r.Name] = Controls{
			MaxSize: int(r.MaxSize), Delay: span(r.StartDelay), Window: span(r.KeyWindow), MaxWait: span(r.MaxWait),
			RateLimit: RateLimit{int(r.RateCount), span(r.RatePer)}, Namespace: r.Namespace, Priority: int(r.Priority),
			Encrypt: r.Encrypt, Marks: Marks{r.Labelled, r.Sealed, r.Held}, Featured: r.Enforced,
		}
	}
	return byName, err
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

// Mark makes sure of some marks, and keeps any other transaction from shedding them before this one ends.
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

// Shed takes marks away unless inUse, and has the queue plain again if no feature is left. It never waits: where another
// transaction relies on the controls, it leaves them to upkeep. With no marks, inUse may be nil.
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
