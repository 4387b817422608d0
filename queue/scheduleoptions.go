package queue

// pg-boss (file): timekeeper.js schedule

import (
	"encoding/json"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
)

// Missed is what a schedule does about the occurrences that passed while no process ran schedules.
type Missed string

const (
	// MissedSkip sends nothing for them.
	MissedSkip Missed = "skip"
	// MissedOnce sends one job, however many they were.
	MissedOnce Missed = "once"
)

// Precision is how finely a schedule sends.
type Precision string

const (
	// PrecisionMinute sends one job for each minute in which the expression has an occurrence.
	PrecisionMinute Precision = "minute"
	// PrecisionSecond sends one job for each second that a cron expression of six fields names.
	PrecisionSecond Precision = "second"
)

// ScheduleOptions are the options of [Boss.Schedule].
type ScheduleOptions struct {
	// TZ is the expression's time zone: a name such as "Europe/Paris", or an offset. Default UTC.
	TZ string
	// Key tells a queue's schedules apart. It may have the same characters as a queue's name.
	Key string
	// Missed defaults to MissedSkip.
	Missed Missed
	// Precision defaults to PrecisionMinute.
	Precision Precision

	// The rest are the options of each job. See [SendOptions].
	Priority          int
	StartAfter        StartAfter
	SingletonKey      string
	SingletonSlot     time.Duration
	SingletonNextSlot bool
	Group             Group
	Labels            Labels
	RetryLimit        *int
	RetryDelay        *time.Duration
	RetryBackoff      *bool
	RetryDelayMax     *time.Duration
	ExpireIn          time.Duration
	Retention         time.Duration
	DeleteAfter       *time.Duration
	Heartbeat         time.Duration
	DeadLetter        string
}

func (o *ScheduleOptions) given() attorney.ScheduleOptions {
	given := attorney.ScheduleOptions{TZ: o.TZ, Key: o.Key, JobOptions: attorney.JobOptions{
		Priority: attorney.Int(o.Priority), StartAfter: o.StartAfter.given, Group: o.Group.given(), Labels: o.Labels,
		SingletonKey: o.SingletonKey, SingletonSlot: attorney.Seconds(o.SingletonSlot), SingletonNextSlot: o.SingletonNextSlot,
		Settings: settings(o.RetryLimit, o.RetryDelay, o.RetryBackoff, o.RetryDelayMax, o.ExpireIn, o.Retention, o.DeleteAfter, o.Heartbeat, o.DeadLetter),
	}}
	if o.Missed != "" {
		given.Missed = new(string(o.Missed))
	}
	if o.Precision != "" {
		given.Precision = new(string(o.Precision))
	}
	return given
}

// toScheduleOptions reads stored options. It leaves out any that another writer has damaged: the cron pass warns of those.
func toScheduleOptions(stored []byte) ScheduleOptions {
	var o attorney.ScheduleOptions
	_ = json.Unmarshal(stored, &o)
	group := orDefault(o.Group)
	options := ScheduleOptions{
		TZ:                o.TZ,
		Key:               o.Key,
		Missed:            Missed(*orDefault(o.Missed)),
		Precision:         Precision(*orDefault(o.Precision)),
		Priority:          o.Priority.Int(),
		StartAfter:        StartAfter{o.StartAfter},
		SingletonKey:      o.SingletonKey,
		SingletonSlot:     o.SingletonSlot.Duration(),
		SingletonNextSlot: o.SingletonNextSlot,
		Group:             Group{ID: group.ID, Tier: *orDefault(group.Tier)},
		Labels:            o.Labels,
		RetryDelay:        durationIfSet(o.RetryDelay),
		RetryBackoff:      o.RetryBackoff.Pointer(),
		RetryDelayMax:     durationIfSet(o.RetryDelayMax),
		ExpireIn:          o.ExpireIn.Duration(),
		Retention:         o.Retention.Duration(),
		DeleteAfter:       durationIfSet(o.DeleteAfter),
		Heartbeat:         o.Heartbeat.Duration(),
		DeadLetter:        o.DeadLetter,
	}
	if o.RetryLimit.Set() {
		options.RetryLimit = new(o.RetryLimit.Int())
	}
	return options
}

func durationIfSet(seconds attorney.Number) *time.Duration {
	if !seconds.Set() {
		return nil
	}
	return new(seconds.Duration())
}
