package main

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/liteboss/liteboss/internal/front/wire"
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
				return err
			}
			return a.say(nil, "The database matches %s", args[0])
		}),
	}
}
