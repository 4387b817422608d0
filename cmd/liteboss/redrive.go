package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/internal/front/mend"
	"github.com/liteboss/liteboss/internal/front/option"
	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/queue"
)

func (a *app) jobRedrive() *cobra.Command {
	options, dryRun := option.Values{}, false
	command := &cobra.Command{
		Use: "redrive QUEUE", Short: "Move a dead letter queue's jobs back, oldest first",
		Example: `  liteboss job redrive undelivered --dry-run
  liteboss job redrive undelivered --source email --limit 5000`,
		Args: cobra.ExactArgs(1), ValidArgsFunction: a.completeQueue,
		RunE: func(command *cobra.Command, args []string) error {
			return a.onBoss(map[bool]access{true: reading, false: writing}[dryRun], func(ctx context.Context, boss *queue.Boss, _ []string) error {
				if to, given := options["destination"].(string); given {
					if _, err := inspect.Queue(ctx, boss, to); err != nil {
						return err
					}
				}
				arguments := object{"name": args[0], "options": options}
				if dryRun {
					return a.previewRedrive(ctx, boss, arguments)
				}
				return a.redrive(ctx, boss, args[0], arguments)
			})(command, args)
		},
	}
	command.Flags().BoolVar(&dryRun, "dry-run", false, "only count the jobs, by destination")
	return bind(options, option.Redrive, command)
}

func (a *app) previewRedrive(ctx context.Context, boss *queue.Boss, arguments object) error {
	result, err := wire.Call(ctx, boss, "previewRedrive", arguments)
	if err != nil {
		return err
	}
	preview := result.(wire.RedrivePreview)
	if preview.Total-preview.Unroutable >= limitOf(arguments) {
		defer a.note("", "The count ends at --limit, so there may be more.")
	}
	if a.json {
		return a.printJSON(result)
	}
	var rows [][]string
	for _, destination := range preview.Destinations {
		rows = append(rows, []string{destination.Name, display.Count(destination.Count)})
	}
	if preview.Unroutable > 0 {
		rows = append(rows, []string{"(nowhere)", display.Count(preview.Unroutable)})
	}
	return a.printTable("DESTINATION,JOBS", rows)
}

// limitOf returns the most letters that a redrive with these arguments takes.
func limitOf(arguments object) int {
	limit, _ := arguments["options"].(option.Values)["limit"].(int)
	return cmp.Or(limit, 1000)
}

// redrive also tells of the letters that a policy has refused, which pg-boss's result leaves out.
func (a *app) redrive(ctx context.Context, boss *queue.Boss, name string, arguments object) error {
	before := countRefused(ctx, boss, name)
	result, err := wire.Call(ctx, boss, "redrive", arguments)
	if err != nil {
		return err
	}
	moved, refused := result.(int), max(countRefused(ctx, boss, name)-before, 0)
	if moved+refused >= limitOf(arguments) {
		defer a.note("", "That is as many as --limit allows, so there may be more.")
	}
	if refused > 0 {
		defer a.warn(fmt.Sprintf("%d moved, %d refused by their queue's policy. Those are now failed: see 'liteboss job list %s --search redrive_conflict'.", moved, refused, name))
	}
	return a.say(moved, "Redrove %s", display.Jobs(moved))
}

// countRefused counts the dead letters that a redrive has refused. The count is only for a notice, so an error gives 0.
func countRefused(ctx context.Context, boss *queue.Boss, name string) int {
	search, err := inspect.NewSearch(ctx, boss, inspect.Filter{Queue: name, State: string(queue.StateFailed), Text: mend.RefusedLetters}, "")
	if err != nil {
		return 0
	}
	tally := inspect.BySource(search)
	_ = tally.Count(ctx, func() bool { return true })
	return tally.Jobs
}
