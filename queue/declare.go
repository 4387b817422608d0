package queue

// addition (file): Declare

import (
	"context"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/run/declare"
	"github.com/liteboss/liteboss/internal/run/timekeeper"
)

// Declaration says what a program's queues and schedules should be.
type Declaration struct {
	// Owner names the program, so that several may declare on one database. Two programs with the same Owner, even "",
	// remove each other's schedules.
	Owner     string
	Queues    map[string]QueueOptions
	Schedules []ScheduleSpec
}

// ScheduleSpec holds the arguments of [Boss.Schedule]. Name is a queue that is in the declaration, or already exists.
type ScheduleSpec struct {
	Name, Cron string
	Data       any
	Options    ScheduleOptions
}

// Declare makes the database match a declaration, all or nothing. It is an addition to pg-boss.
//
// It creates and updates the queues, and resets each setting that is left out to its default. It sets the schedules,
// which become this Owner's, and removes those that this Owner declared before and no longer does. It never deletes a
// queue, and what is paused stays paused. Changing the Policy, Partition or Encrypt of an existing queue returns
// [ErrConflict].
//
// Call it at each start. Any number of processes may do so at once, and it writes nothing if nothing has changed.
func (b *Boss) Declare(ctx context.Context, declaration Declaration) error {
	given := declare.Declaration{Owner: declaration.Owner, Queues: map[string]attorney.QueueOptions{}}
	for name, options := range declaration.Queues {
		given.Queues[name] = options.given()
	}
	for _, s := range declaration.Schedules {
		given.Schedules = append(given.Schedules, timekeeper.Definition{Name: s.Name, Cron: s.Cron, Data: s.Data, Options: s.Options.given()})
	}
	return given.Apply(ctx, b.core, b.store)
}
