package attorney

// pg-boss (file): attorney.js checkSendArgs, checkUpdateArgs

import (
	"cmp"
	"encoding/json"
	"math"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/pgcompat/starttime"
	"github.com/liteboss/liteboss/internal/store"
)

// StartAfter is a start time as the caller gave it: at most one of the fields is set.
type StartAfter struct {
	At    *time.Time
	Delay *time.Duration
	Text  *string
	// LongAgo says that Text stands for a negative number of seconds, too large for Delay.
	LongAgo bool
}

// MarshalJSON implements json.Marshaler.
func (s StartAfter) MarshalJSON() ([]byte, error) {
	switch {
	case s.At != nil:
		return json.Marshal(Instant(*s.At))
	case s.Delay != nil:
		return json.Marshal(s.Delay.Seconds())
	case s.LongAgo:
		return []byte(*s.Text), nil
	}
	return json.Marshal(s.Text)
}

// UnmarshalJSON implements json.Unmarshaler. As in pg-boss, anything but a string or a number is no start time.
func (s *StartAfter) UnmarshalJSON(text []byte) error {
	*s = StartAfter{}
	if text[0] == '"' {
		return json.Unmarshal(text, &s.Text)
	}
	var seconds Number
	if err := seconds.UnmarshalJSON(text); err != nil {
		return err
	}
	if !seconds.Set() || math.IsNaN(seconds.Value) {
		return nil
	}
	// pg-boss hands the number to Postgres as text, which decides how it rounds.
	spelled := seconds.text()
	if !seconds.within(-1e9, 1e9) {
		s.Text, s.LongAgo = &spelled, seconds.Value < 0
		return nil
	}
	start, err := starttime.Parse(spelled)
	if err != nil { // more decimals than Postgres has room for
		start = starttime.In(seconds.Duration())
	}
	_, _, micros := start.Interval()
	s.Delay = new(time.Duration(micros) * time.Microsecond)
	return nil
}

// NoDelay reports whether the start is a delay that is not positive, which a send reads as now.
//
// pg-boss: attorney.js checkSendArgs
func (s StartAfter) NoDelay() bool { return s.LongAgo || s.Delay != nil && *s.Delay <= 0 }

func (s StartAfter) parse() (starttime.Start, error) {
	switch {
	case s.At != nil:
		return starttime.At(*s.At), nil
	case s.Delay != nil:
		return starttime.In(*s.Delay), nil
	case s.Text != nil:
		return starttime.Parse(*s.Text)
	}
	return starttime.Start{}, nil
}

// Instant prints t as JavaScript prints a Date.
//
// engine: Go has no Date.toISOString.
func Instant(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }

// Group is the group option.
type Group struct {
	ID   string  `json:"id"`
	Tier *string `json:"tier,omitempty"`
}

// JobOptions are the options of send, insert, update and upsert.
type JobOptions struct {
	Settings
	ID                string       `json:"id,omitempty"`
	Priority          Number       `json:"priority,omitzero"`
	StartAfter        StartAfter   `json:"startAfter,omitzero"`
	SingletonKey      string       `json:"singletonKey,omitempty"`
	SingletonSlot     Number       `json:"singletonSeconds,omitzero"`
	SingletonNextSlot bool         `json:"singletonNextSlot,omitempty"`
	Group             *Group       `json:"group,omitempty"`
	Match             store.Match  `json:"match,omitempty"`
	Labels            store.Labels `json:"labels,omitzero"`
	// StartsNow is set if CheckSend dropped a delay that was not positive. That still overrides the queue's Delay.
	StartsNow bool `json:"-"`
}

// CheckSend checks the arguments of send, and drops a delay that is not positive.
//
// pg-boss: attorney.js checkSendArgs
func (o *JobOptions) CheckSend(name string) error {
	if o.StartAfter.NoDelay() {
		o.StartAfter, o.StartsNow = StartAfter{}, true
	}
	return cmp.Or(Required(name, nameRequired), o.check())
}

const nameRequired = "boss requires all jobs to have a queue name"

// CheckUpdate checks the arguments of verb, which is update or upsert.
//
// pg-boss: attorney.js checkUpdateArgs
func (o *JobOptions) CheckUpdate(verb, name string) error {
	knownMatch := o.Match == "" || o.Match == store.Newest || o.Match == store.Oldest || o.Match == store.All
	return cmp.Or(
		Required(name, nameRequired),
		assertAll(
			assertion{(o.ID == "") != (o.SingletonKey == ""), verb + "() requires exactly one of id or singletonKey"},
			assertion{o.ID == "" || o.Match == "", "match is only valid when targeting jobs by singletonKey"},
			assertion{knownMatch, "match must be one of: newest, oldest, all"},
		),
		o.check(),
		QueueName(name),
	)
}

func (o *JobOptions) check() error {
	return cmp.Or(
		assertAll(assertion{o.Priority.whole(), "priority must be an integer"}),
		o.checkTimes(),
		o.CheckGroup(),
		o.checkHeartbeat(),
		CheckLabels(o.Labels),
	)
}

// CheckGroup is the one check that insert makes.
//
// pg-boss: attorney.js validateGroupConfig
func (o *JobOptions) CheckGroup() error {
	if o.Group == nil {
		return nil
	}
	return assertAll(
		assertion{o.Group.ID != "", "group.id must be a non-empty string"},
		assertion{o.Group.Tier == nil || *o.Group.Tier != "", "group.tier must be a non-empty string if provided"},
	)
}

// CheckKey refuses a job with no singleton key on a queue that needs one.
//
// pg-boss: manager.js #createJob
func (o *JobOptions) CheckKey(policy store.Policy) error {
	if policy == store.KeyStrictFIFO && o.SingletonKey == "" {
		return errs.New(errs.ErrInvalid, "", "key_strict_fifo queues require a singletonKey")
	}
	return nil
}

// NewJob returns the job to store, with a new id unless the options name one.
//
// pg-boss: manager.js #toJobPayload
func (o *JobOptions) NewJob(data []byte) (store.NewJob, error) {
	update, err := o.Update(data)
	if err != nil {
		return store.NewJob{}, err
	}
	job := store.NewJob{
		Settings:     update.Settings,
		ID:           update.ID,
		Data:         data,
		SingletonKey: update.SingletonKey,
		GroupID:      update.GroupID,
		GroupTier:    update.GroupTier,
		Labels:       o.Labels,
		NamedID:      o.ID != "",
		NamedStart:   o.StartsNow || update.Start != nil,
	}
	if job.ID == "" {
		job.ID = store.NewID()
	}
	if update.Priority != nil {
		job.Priority = *update.Priority
	}
	if update.Start != nil {
		job.Start = *update.Start
	}
	slot, err := o.SingletonSlot.Column()
	if slot != nil {
		if job.SingletonSlot = *slot; *slot == 0 {
			err = NotCreated()
		}
	}
	return job, err
}

// NotCreated is pg-boss's error for jobs that had to be created and were not, and for a slot of no width.
//
// pg-boss: manager.js rethrowWriteError
func NotCreated() error {
	return errs.New(errs.ErrConflict, "", "one or more jobs could not be created. This usually means a job id was "+
		"duplicated, collided with an existing job, or was rejected by a queue policy (short, singleton, stately, or exclusive).")
}

// NotPublished is pg-boss's error for a publish of which some sends failed.
//
// pg-boss: manager.js #publish
func NotPublished(event string, failed, subscribed int, cause error) error {
	return errs.Wrap(cause, nil, "", "publish('%s') failed for %d of %d subscribed queue(s)", event, failed, subscribed)
}

// Update returns the change to store. Nil data keeps the payload.
//
// pg-boss: manager.js #toUpdatePayload
func (o *JobOptions) Update(data []byte) (store.JobUpdate, error) {
	update := store.JobUpdate{SingletonKey: o.SingletonKey, Match: cmp.Or(o.Match, store.Newest), Data: data, Labels: o.Labels}
	if o.Group != nil {
		update.GroupID = o.Group.ID
		if o.Group.Tier != nil {
			update.GroupTier = *o.Group.Tier
		}
	}
	var idErr, priorityErr, settingsErr, startErr error
	if o.ID != "" {
		update.ID, idErr = UUID(o.ID)
	}
	update.Priority, priorityErr = o.Priority.Column()
	update.Settings, settingsErr = o.columns()
	if o.StartAfter != (StartAfter{}) {
		update.Start = new(starttime.Start)
		*update.Start, startErr = o.StartAfter.parse()
	}
	textErr := jsonText(o.ID, update.SingletonKey, update.GroupID, update.GroupTier)
	return update, cmp.Or(textErr, idErr, priorityErr, settingsErr, startErr, CheckLabels(o.Labels))
}
