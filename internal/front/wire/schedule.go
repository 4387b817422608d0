package wire

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/memory"
	"github.com/liteboss/liteboss/internal/run/timekeeper"
	"github.com/liteboss/liteboss/queue"
)

// anyText reads a value that a later check holds to certain strings. Another type reads as "", and null as nil.
func anyText(text json.RawMessage) *string {
	if isNull(text) {
		return nil
	}
	value := new("")
	_ = json.Unmarshal(text, value)
	return value
}

type scheduleOptions struct {
	attorney.ScheduleOptions
	Key       json.RawMessage `json:"key"`
	Missed    json.RawMessage `json:"missed"`
	Precision json.RawMessage `json:"precision"`
}

func (a *arguments) scheduleOptions(given *scheduleOptions) attorney.ScheduleOptions {
	options := given.ScheduleOptions
	options.Missed, options.Precision = anyText(given.Missed), anyText(given.Precision)
	a.assert(isNull(given.Key) || json.Unmarshal(given.Key, &options.Key) == nil, "Key must be a string")
	return options
}

// schedule goes to the function behind Boss.Schedule, because pg-boss stores the options as they are spelled.
func schedule(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	var given scheduleOptions
	definition := &timekeeper.Definition{Name: a.name(), Cron: orZero(anyText(a.raw["cron"])), Data: payload(a.raw["data"])}
	a.options(&given)
	if definition.Options = a.scheduleOptions(&given); a.err != nil {
		return nil, a.err
	}
	if !isNull(a.raw["options"]) {
		definition.Spelling = a.raw["options"]
	}
	return nil, timekeeper.Define(ctx, core.Of(boss), core.StoreOf(boss), definition)
}

// addition: SchedulePause
func onSchedule(call func(*queue.Boss, context.Context, string, string) error) handler {
	return func(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
		name, key := a.queueName(), a.text("key")
		if a.err != nil {
			return nil, a.err
		}
		return nil, call(boss, ctx, name, key)
	}
}

func unschedule(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	name, key := a.name(), a.text("key")
	if a.noOptions(); a.err != nil {
		return nil, a.err
	}
	return nil, boss.Unschedule(ctx, name, key)
}

type storedSchedule struct {
	Name      string             `json:"name"`
	Key       string             `json:"key"`
	Kind      queue.ScheduleKind `json:"kind"`
	Cron      string             `json:"cron"`
	Timezone  string             `json:"timezone"`
	Data      json.RawMessage    `json:"data"`
	Options   json.RawMessage    `json:"options"`
	CreatedOn instant            `json:"createdOn"`
	UpdatedOn instant            `json:"updatedOn"`
	LastJobID *queue.ID          `json:"lastJobId"`
	Paused    bool               `json:"paused,omitzero"`
}

func encodeSchedule(s *queue.Schedule) storedSchedule {
	return storedSchedule{
		s.Name, s.Key, s.Kind, s.Cron, s.Timezone, s.Data, s.RawOptions, instant(s.CreatedOn), instant(s.UpdatedOn), orNull(s.LastJobID), s.Paused,
	}
}

// readSchedule gets a schedule for the result, once there is room for a large one.
func (a *arguments) readSchedule(ctx context.Context, boss *queue.Boss, name, key string) (*queue.Schedule, error) {
	_, cost := new(memory.Guess).Next(1)
	if err := a.reserve(ctx, cost); err != nil {
		return nil, err
	}
	return boss.GetSchedule(ctx, name, key)
}

func getSchedule(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	name, key := a.name(), a.text("key")
	if a.err != nil {
		return nil, a.err
	}
	found, err := a.readSchedule(ctx, boss, name, key)
	return nullIfNotFound(found, err, encodeSchedule)
}

// pg-boss: index.js getSchedules
func getSchedules(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	var given pageOptions
	name, key := a.name(), a.text("key")
	a.options(&given)
	options := &queue.ScheduleListOptions{Limit: a.limit(given.Limit), After: &queue.Schedule{}}
	options.After.Name, options.After.Key = a.afterRow(given.After, "name", "key")
	if a.err != nil {
		return nil, a.err
	}
	// A list cannot say undefined, so a null key stands for it.
	if name == "" || isNull(a.raw["key"]) {
		err := memory.Pages(ctx, options.Limit, func(after *queue.Schedule, rows int) ([]*queue.Schedule, error) {
			return boss.GetSchedules(ctx, name, &queue.ScheduleListOptions{Limit: rows, After: cmp.Or(after, options.After)})
		}, func(s *queue.Schedule) int { return len(s.Data) + len(s.RawOptions) + len(s.Cron) + len(s.Key) },
			func(s *queue.Schedule) error { return a.add(encodeSchedule(s)) })
		return a.items(), err
	}
	found, err := a.readSchedule(ctx, boss, name, key)
	if errors.Is(err, queue.ErrNotFound) {
		return []storedSchedule{}, nil
	} else if err != nil {
		return nil, err
	}
	return []storedSchedule{encodeSchedule(found)}, nil
}

func previewSchedule(_ context.Context, boss *queue.Boss, a *arguments) (any, error) {
	var given struct {
		TZ    string          `json:"tz"`
		From  json.RawMessage `json:"from"`
		Count attorney.Number `json:"count"`
		Name  string          `json:"name"`
		Key   string          `json:"key"`
	}
	a.options(&given)
	options := &queue.PreviewScheduleOptions{TZ: given.TZ, Name: given.Name, Key: given.Key}
	if !isNull(given.From) {
		options.From = a.date("from", given.From)
	}
	if a.err != nil {
		return nil, a.err
	}
	var err error
	if options.Count, err = attorney.PreviewCount(given.Count); err != nil {
		options.Count = -1 // refused in the same words, but after the expression
	}
	times, err := boss.PreviewSchedule(orZero(anyText(a.raw["cron"])), options)
	return list(times, func(t time.Time) instant { return instant(notNull(t)) }), err
}
