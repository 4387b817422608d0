package main

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/front/explain"
	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

func (a *app) declareCommand() *cobra.Command {
	var declaration json.RawMessage
	return &cobra.Command{
		Use: "declare FILE", Short: "Make the queues and schedules match a JSON file",
		Long: `Creates and updates queues, and resets the settings that the file leaves out. Sets schedules, and removes those
that the file's owner declared before and no longer does. It does all of that or nothing, and never deletes a queue.

  {
    "owner": "shop",
    "queues": {"email": {"retryLimit": 5}, "report": {}},
    "schedules": [{"name": "report", "cron": "0 9 * * *", "options": {"tz": "Europe/Paris"}}]
  }`,
		Example: "  liteboss declare queues.json",
		Args:    cobra.ExactArgs(1),
		PreRunE: func(_ *cobra.Command, args []string) error {
			text, err := readTextFile(args[0])
			if err != nil {
				return fmt.Errorf("cannot read %s: %w", args[0], err)
			}
			if err := json.Unmarshal([]byte(text), &declaration); err != nil {
				return invalid("%s is not JSON: %v", args[0], err)
			}
			return nil
		},
		RunE: a.onBoss(creating, func(ctx context.Context, boss *queue.Boss, args []string) error {
			if _, err := wire.Call(ctx, boss, "declare", object{"options": declaration}); err != nil {
				for _, s := range declaredSchedules(declaration) {
					err = errs.WithHint(err, explain.Instead(s.Cron, s.Timezone))
				}
				return err
			}
			for _, s := range declaredSchedules(declaration) {
				for _, warning := range inspect.Warnings(boss, s) {
					a.warn(fmt.Sprintf("the schedule of queue %s: %s", s.Name, warning))
				}
			}
			return a.say(nil, "The database matches %s", args[0])
		}),
	}
}

// declaredSchedules returns a declaration's schedules. It ignores malformed JSON, which the declare call itself reports.
func declaredSchedules(declaration json.RawMessage) (schedules []*store.Schedule) {
	var declared struct {
		Schedules []struct {
			Name, Cron string
			Options    json.RawMessage
		}
	}
	_ = json.Unmarshal(declaration, &declared)
	for _, s := range declared.Schedules {
		var options struct{ TZ string }
		_ = json.Unmarshal(s.Options, &options)
		schedules = append(schedules, &store.Schedule{ScheduleRef: store.ScheduleRef{Name: s.Name}, Cron: s.Cron, Timezone: options.TZ, Options: s.Options})
	}
	return schedules
}
