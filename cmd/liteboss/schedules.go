package main

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/internal/front/explain"
	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/internal/front/option"
	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

func (a *app) scheduleCommands() *cobra.Command {
	return group("schedule", "Set, list, preview, pause and delete schedules",
		a.scheduleSet(), a.scheduleList(), a.schedulePreview(),
		a.scheduleChange("pause", "Paused", "Keep a schedule from sending", (*queue.Boss).PauseSchedule),
		a.scheduleChange("resume", "Resumed", "End a schedule's pause; the times that fell in it are not sent", (*queue.Boss).ResumeSchedule),
		a.scheduleChange("delete", "Deleted", "Delete a schedule; the jobs that it has sent stay", (*queue.Boss).Unschedule))
}

func (a *app) scheduleSet() *cobra.Command {
	options := option.Values{}
	return bind(options, option.Schedule, &cobra.Command{
		Use:   "set QUEUE EXPRESSION [JSON]",
		Short: "Create or replace a schedule",
		Long: `Has a queue get a job at each time of a cron expression or an RFC 5545 rule.
The jobs are sent by a running 'work' or 'serve', or by a program.`,
		Example: `  liteboss schedule set report '0 9 * * MON-FRI' '{"kind":"sales"}' --tz Europe/Paris`,
		Args:    cobra.RangeArgs(2, 3), ValidArgsFunction: a.completeQueue,
		RunE: a.onBoss(writing, func(ctx context.Context, boss *queue.Boss, args []string) (err error) {
			arguments := object{"name": args[0], "cron": args[1], "options": options}
			if len(args) == 3 {
				if arguments["data"], err = payloadArgument(args[2]); err != nil {
					return err
				}
			}
			s := &store.Schedule{ScheduleRef: store.ScheduleRef{Name: args[0]}, Cron: args[1]}
			s.Options, _ = json.Marshal(options) // The wire refuses any that do not encode.
			s.Key, _ = options["key"].(string)
			s.Timezone, _ = options["tz"].(string)
			if _, err := wire.Call(ctx, boss, "schedule", arguments); err != nil {
				return errs.WithHint(err, explain.Instead(s.Cron, s.Timezone))
			}
			stored, err := wire.Call(ctx, boss, "getSchedule", object{"name": s.Name, "key": s.Key})
			if err != nil {
				return err
			}
			defer a.explainSchedule(boss, s, options["startAfter"])
			return a.say(stored, "Scheduled queue %s", args[0])
		}),
	})
}

// explainSchedule says how a schedule that has been set is read.
func (a *app) explainSchedule(boss *queue.Boss, s *store.Schedule, startAfter any) {
	_, zone := explain.Zone(s.Cron, s.Timezone)
	if times, _ := inspect.NextTimes(boss, s, 3); len(times) > 0 { // A rule that has ended was refused.
		a.note("Next: ", strings.Join(column.Mapped(times, func(t time.Time) string { return explain.Local(t, zone) }), ", "))
	}
	_, warning := explain.Start(startAfter, time.Now())
	a.warn(append(inspect.Warnings(boss, s), warning)...)
}

func payloadArgument(text string) (payload json.RawMessage, _ error) {
	if err := json.Unmarshal([]byte(text), &payload); err != nil {
		return nil, invalid("the payload is not JSON: %v", err)
	}
	return payload, nil
}

func (a *app) scheduleList() *cobra.Command {
	return &cobra.Command{
		Use: "list [QUEUE]", Aliases: []string{"ls"}, Short: "List schedules, with their next times", Example: "  liteboss schedule list",
		Args: cobra.MaximumNArgs(1), ValidArgsFunction: a.completeQueue,
		RunE: a.onBoss(reading, func(ctx context.Context, boss *queue.Boss, args []string) error {
			name := ""
			if len(args) == 1 {
				name = args[0]
				if _, err := inspect.Queue(ctx, boss, name); err != nil {
					return err
				}
			}
			if a.json {
				schedules, err := wire.Call(ctx, boss, "getSchedules", object{"name": name, "options": object{"limit": 100_000}})
				if err != nil {
					return err
				}
				return a.printJSON(schedules)
			}
			schedules, err := inspect.Schedules(ctx, boss, name)
			if err != nil {
				return err
			}
			var rows [][]string
			for _, s := range schedules {
				next := "paused"
				if !s.Paused {
					times, _ := inspect.NextTimes(boss, s, 1) // None is shown as such.
					next = display.Time(append(times, time.Time{})[0])
				}
				if s.Unreadable != nil {
					s.Data = []byte("(encrypted)")
				}
				zone, _ := explain.Zone(s.Cron, s.Timezone)
				rows = append(rows, []string{s.Name, s.Key, s.Cron, zone, next, display.Cut(string(s.Data), cellBytes)})
			}
			return a.printTable("QUEUE,KEY,EXPRESSION,ZONE,NEXT,DATA", rows)
		}),
	}
}

func (a *app) scheduleChange(verb, done, short string, change func(*queue.Boss, context.Context, string, string) error) *cobra.Command {
	var key string
	command := &cobra.Command{
		Use: verb + " QUEUE", Short: short, Example: "  liteboss schedule " + verb + " report --key morning",
		Args: cobra.ExactArgs(1), ValidArgsFunction: a.completeQueue,
		RunE: a.onBoss(writing, func(ctx context.Context, boss *queue.Boss, args []string) error {
			if _, err := boss.GetSchedule(ctx, args[0], key); err != nil && !errors.Is(err, queue.ErrEncryption) {
				return err
			}
			if err := change(boss, ctx, args[0], key); err != nil {
				return err
			}
			return a.say(nil, "%s the schedule of queue %s", done, args[0])
		}),
	}
	command.Flags().StringVar(&key, "key", "", option.KeyUsage)
	return command
}

func (a *app) schedulePreview() *cobra.Command {
	var options queue.PreviewScheduleOptions
	var from string
	command := &cobra.Command{
		Use: "preview EXPRESSION", Short: "Print an expression's next times; it needs no database",
		Example: "  liteboss schedule preview 'FREQ=MONTHLY;BYDAY=-1FR;BYHOUR=17' --tz America/Chicago --count 3",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			boss, err := queue.New(sqlite.Memory(nil), nil) // never started
			zoneName, zone := explain.Zone(args[0], options.TZ)
			if err == nil && from != "" {
				options.From, err = option.ParseInstant(from, zone)
			}
			if err != nil {
				return err
			}
			times, err := boss.PreviewSchedule(args[0], &options)
			if err != nil {
				return errs.WithHint(err, explain.Instead(args[0], options.TZ))
			}
			defer a.warn(explain.Warnings(args[0], options.TZ)...)
			values, rows := []any{}, [][]string{}
			for _, t := range times {
				values, rows = append(values, wire.Instant(t)), append(rows, []string{display.Time(t)})
				if zone, err := time.LoadLocation(zoneName); err == nil {
					rows[len(rows)-1] = append(rows[len(rows)-1], t.In(zone).Format("Monday 15:04 MST"))
				}
			}
			if a.json {
				return a.printJSON(values)
			}
			return a.printTable("", rows)
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.TZ, "tz", "", "the expression's time zone (default UTC)")
	flags.StringVar(&from, "from", "", "start after this `instant`, or this date in the zone (default now)")
	flags.IntVar(&options.Count, "count", 5, "how many times to print")
	return command
}
