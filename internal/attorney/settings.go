package attorney

// engine (file): pg-boss leaves it to Postgres to cast the options, and to tell a null from a missing one.

import (
	"cmp"
	"slices"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// Settings are the options that queues and jobs share.
type Settings struct {
	RetryLimit    Number `json:"retryLimit,omitzero"`
	RetryDelay    Number `json:"retryDelay,omitzero"`
	RetryBackoff  Flag   `json:"retryBackoff,omitzero"`
	RetryDelayMax Number `json:"retryDelayMax,omitzero"`
	ExpireIn      Number `json:"expireInSeconds,omitzero"`
	Retention     Number `json:"retentionSeconds,omitzero"`
	DeleteAfter   Number `json:"deleteAfterSeconds,omitzero"`
	Heartbeat     Number `json:"heartbeatSeconds,omitzero"`
	DeadLetter    string `json:"deadLetter,omitempty"`
	// ClearDeadLetter stands for "deadLetter": null.
	ClearDeadLetter bool `json:"-"`
}

// Clear sets to null each option whose flag is set.
func (s *Settings) Clear(retryDelayMax, heartbeat, deadLetter bool) {
	if retryDelayMax {
		s.RetryDelayMax = Null
	}
	if heartbeat {
		s.Heartbeat = Null
	}
	if deadLetter {
		s.DeadLetter, s.ClearDeadLetter = "", true
	}
}

// Cleared returns which options are null.
func (s *Settings) Cleared() store.Cleared {
	return store.Cleared{ClearRetryDelayMax: s.RetryDelayMax.Null, ClearHeartbeat: s.Heartbeat.Null, ClearDeadLetter: s.ClearDeadLetter}
}

// pg-boss: attorney.js validateRetryConfig, validateExpirationConfig, validateRetentionConfig, validateDeletionConfig
func (s *Settings) checkTimes() error {
	return assertAll(
		assertion{s.RetryDelay.wholeFrom(0), "retryDelay must be an integer >= 0"},
		assertion{s.RetryLimit.wholeFrom(0), "retryLimit must be an integer >= 0"},
		assertion{!s.RetryBackoff.Malformed, "retryBackoff must be either true or false"},
		assertion{!s.RetryDelayMax.Set() || s.RetryBackoff.Value, "retryDelayMax can only be set if retryBackoff is true"},
		assertion{s.RetryDelayMax.Null || s.RetryDelayMax.wholeFrom(0), "retryDelayMax must be an integer >= 0"},
		assertion{s.ExpireIn.atLeast(1), "configuration assert: expireInSeconds must be at least every second"},
		assertion{s.ExpireIn.atMost(14 * day), "configuration assert: expiration cannot exceed 14 days"},
		assertion{s.Retention.atLeast(1), "configuration assert: retentionSeconds must be at least every second"},
		assertion{s.DeleteAfter.atLeast(0), "configuration assert: deleteAfterSeconds must be at least 0 (0 disables deletion)"},
	)
}

// pg-boss: attorney.js validateHeartbeatConfig
func (s *Settings) checkHeartbeat() error {
	return assertAll(assertion{s.Heartbeat.Null || s.Heartbeat.wholeFrom(10), "heartbeatSeconds must be an integer >= 10"})
}

// columns casts the settings as Postgres would.
func (s *Settings) columns() (store.Settings, error) {
	var cast caster
	columns := store.Settings{
		RetryLimit:    cast.integer(s.RetryLimit),
		RetryDelay:    cast.integer(s.RetryDelay),
		RetryDelayMax: cast.integer(s.RetryDelayMax),
		RetryBackoff:  s.RetryBackoff.Pointer(),
		ExpireIn:      cast.integer(s.ExpireIn),
		DeleteAfter:   cast.integer(s.DeleteAfter),
		Retention:     cast.integer(s.Retention),
		Heartbeat:     cast.integer(s.Heartbeat),
		Cleared:       s.Cleared(),
	}
	if s.DeadLetter != "" {
		columns.DeadLetter = new(s.DeadLetter)
	}
	return columns, cmp.Or(cast.err, jsonText(s.DeadLetter))
}

// caster casts a series of values and keeps the first error.
type caster struct{ err error }

func (c *caster) integer(n Number) *int64 {
	column, err := n.Column()
	c.err = cmp.Or(c.err, err)
	return column
}

// QueueOptions are the options of createQueue and updateQueue.
type QueueOptions struct {
	Settings
	Controls
	Policy           store.Policy `json:"policy,omitempty"`
	Partition        Flag         `json:"partition,omitzero"`
	WarningQueueSize Number       `json:"warningQueueSize,omitzero"`
	Notify           Flag         `json:"notify,omitzero"`
}

var policies = []store.Policy{store.Standard, store.Short, store.Singleton, store.Stately, store.Exclusive, store.KeyStrictFIFO}

// CheckCreate checks the arguments of createQueue.
//
// pg-boss: manager.js createQueue
func (o *QueueOptions) CheckCreate(name string) error {
	if err := QueueName(name); err != nil {
		return err
	}
	if o.Policy != "" && !slices.Contains(policies, o.Policy) {
		return errs.Assert("%s is not a valid queue policy", o.Policy)
	}
	return o.check(name)
}

// CheckUpdate checks the arguments of updateQueue.
//
// pg-boss: manager.js updateQueue
func (o *QueueOptions) CheckUpdate(name string) error {
	if err := QueueName(name); err != nil {
		return err
	}
	switch {
	case *o == QueueOptions{}:
		return errs.Assert("no properties found to update")
	case o.Policy != "":
		return Unchangeable("policy")
	case o.Partition.Given:
		return Unchangeable("partitioning")
	case o.Encrypt.Given:
		return Unchangeable("encryption")
	}
	return o.check(name)
}

// Unchangeable refuses an update of what a queue is created with.
//
// pg-boss: manager.js updateQueue
func Unchangeable(what string) error {
	return errs.New(errs.ErrInvalid, "", "queue %s cannot be changed after creation", what)
}

// pg-boss: attorney.js validateQueueArgs
func (o *QueueOptions) check(name string) error {
	return cmp.Or(
		assertAll(assertion{!o.Notify.Malformed, "notify must be a boolean"}),
		ObjectName("deadLetter", o.DeadLetter),
		o.checkTimes(),
		o.checkHeartbeat(),
		assertAll(assertion{o.DeadLetter != name, "deadLetter cannot be itself"}),
		o.checkControls(),
	)
}

// Columns returns the options as they are stored.
func (o *QueueOptions) Columns() (*store.QueueSettings, error) {
	settings, err := o.columns()
	cast := caster{err}
	columns := &store.QueueSettings{
		Settings:         settings,
		Policy:           cmp.Or(o.Policy, store.Standard),
		Partition:        o.Partition.Value,
		WarningQueueSize: cast.integer(o.WarningQueueSize),
		Notify:           o.Notify.Pointer(),
		Controls:         o.Changes(),
	}
	return columns, cast.err
}
