package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/queue"
)

func (a *app) jobCommands() *cobra.Command {
	return group("job", "List, show, retry, cancel and redrive jobs",
		a.jobList(), a.jobShow(), a.jobHistory(), a.jobSteps(), a.jobSignal(), a.jobRedrive(),
		a.jobChange("retry", "Retried", "Give failed jobs another attempt", (*queue.Boss).Retry),
		a.jobChange("cancel", "Cancelled", "Cancel jobs that have not finished", (*queue.Boss).Cancel),
		a.jobChange("resume", "Resumed", "Queue cancelled jobs again", (*queue.Boss).Resume),
		a.jobChange("delete", "Deleted", "Delete jobs in any state", (*queue.Boss).DeleteJob))
}

// cellBytes is how much of a payload or a key a table shows.
const cellBytes = 60

func (a *app) jobList() *cobra.Command {
	var filter inspect.Filter
	command := &cobra.Command{
		Use: "list QUEUE", Aliases: []string{"ls"}, Short: "List a queue's jobs, newest first",
		Example: "  liteboss job list email --state failed --limit 100",
		Args:    cobra.ExactArgs(1), ValidArgsFunction: a.completeQueue,
		RunE: a.onBoss(reading, func(ctx context.Context, boss *queue.Boss, args []string) error {
			if filter.Limit < 1 || filter.Limit > 100_000 {
				return invalid("--limit must be from 1 to 100000")
			}
			values, rows, unreadable := []any{}, [][]string{}, error(nil)
			next, err := inspect.Jobs(ctx, boss, args[0], filter, func(j inspect.Job) {
				if a.json {
					values, unreadable = append(values, wire.Job(j.RawJob)), cmp.Or(unreadable, j.Unreadable)
					return
				}
				if j.Unreadable != nil {
					j.Data = []byte("(encrypted)")
				}
				rows = append(rows, []string{
					string(j.ID), string(j.State), display.Time(j.CreatedOn), fmt.Sprint(j.RetryCount, "/", j.RetryLimit),
					display.Cut(j.SingletonKey, cellBytes), display.Cut(string(j.Data), cellBytes),
				})
			})
			if err = cmp.Or(err, unreadable); err != nil {
				return err
			}
			if next != "" {
				defer fmt.Fprintln(a.log, "There are more: add --page", next)
			}
			if a.json {
				return a.printJSON(values)
			}
			return a.printTable("ID,STATE,CREATED,RETRIES,KEY,DATA", rows)
		}),
	}
	flags := command.Flags()
	flags.StringVar((*string)(&filter.State), "state", "", "created, retry, active, completed, cancelled or failed")
	flags.StringVar(&filter.Key, "singleton-key", "", "only the jobs of this key")
	flags.IntVar(&filter.Limit, "limit", 50, "the most jobs to list")
	flags.StringVar(&filter.Page, "page", "", "go on where an earlier listing ended")
	return command
}

func (a *app) jobShow() *cobra.Command {
	return &cobra.Command{
		Use: "show QUEUE ID", Short: "Show a job, with its payload and output",
		Example: "  liteboss job show email 019bbc01-e340-7b1c-8a55-3f0c6d2e91a7",
		Args:    cobra.ExactArgs(2), ValidArgsFunction: a.completeQueue,
		RunE: a.onBoss(reading, func(ctx context.Context, boss *queue.Boss, args []string) error {
			job, err := boss.GetJobByID(ctx, args[0], queue.ID(args[1]))
			if err != nil {
				return err
			}
			if a.json {
				return a.printJSON(wire.Job(job))
			}
			fields, err := display.Fields(wire.Job(job))
			if err != nil {
				return err
			}
			return a.printFields(fields)
		}),
	}
}

func (a *app) jobHistory() *cobra.Command {
	return &cobra.Command{
		Use: "history QUEUE ID", Short: "List a job's runs, if its queue keeps a history",
		Example: "  liteboss job history email 019bbc01-e340-7b1c-8a55-3f0c6d2e91a7",
		Args:    cobra.ExactArgs(2), ValidArgsFunction: a.completeQueue,
		RunE: a.onBoss(reading, func(ctx context.Context, boss *queue.Boss, args []string) error {
			runs, err := boss.GetHistory(ctx, args[0], queue.ID(args[1]))
			if err != nil {
				return err
			}
			if a.json {
				return a.printJSON(wire.History(runs))
			}
			return a.printTable("RETRY,OUTCOME,STARTED,TOOK,OUTPUT", column.Mapped(runs, func(run queue.HistoryEntry) []string {
				return []string{
					fmt.Sprint(run.RetryCount), string(run.Outcome), display.Time(run.StartedOn), display.Span(run.EndedOn.Sub(run.StartedOn)),
					display.Cut(string(run.Output), cellBytes),
				}
			}))
		}),
	}
}

func (a *app) jobChange(
	verb, done, short string, call func(*queue.Boss, context.Context, string, queue.Target) (queue.CommandResponse, error),
) *cobra.Command {
	return &cobra.Command{
		Use: verb + " QUEUE ID...", Short: short, Example: "  liteboss job " + verb + " email 019bbc01-e340-7b1c-8a55-3f0c6d2e91a7",
		Args: cobra.MinimumNArgs(2), ValidArgsFunction: a.completeQueue,
		RunE: a.onBoss(writing, func(ctx context.Context, boss *queue.Boss, args []string) error {
			var ids queue.IDs
			for _, id := range args[1:] {
				job, err := inspect.GetJob(ctx, boss, args[0], id)
				if err != nil {
					return err
				}
				if !slices.Contains(ids, job.ID) {
					ids = append(ids, job.ID)
				}
			}
			response, err := call(boss, ctx, args[0], ids)
			if err == nil {
				err = a.say(wire.Command(response), "%s %s", done, counted(response.Affected))
			}
			if left := response.Requested - response.Affected; err == nil && left > 0 {
				return errs.New(queue.ErrConflict, "", "%s could not be %s in the present state", counted(left), strings.ToLower(done))
			}
			return err
		}),
	}
}

func (a *app) jobRedrive() *cobra.Command {
	options, dryRun := given{}, false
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
				moved, err := callWire(ctx, boss, "redrive", arguments)
				if err != nil {
					return err
				}
				return a.say(moved, "Redrove %s", counted(moved.(int)))
			})(command, args)
		},
	}
	command.Flags().BoolVar(&dryRun, "dry-run", false, "only count the jobs, by destination")
	return options.bind(command,
		option{"to", "destination", text, "the queue to move them to (default the one that each came from)"},
		option{"source", "sourceName", text, "only jobs that came from this queue"},
		option{"data", "data", jsonValue, "only jobs whose payload contains this object"},
		option{"created-before", "createdBefore", text, "only jobs from before this instant"},
		option{"id", "ids", repeated, "only this job; repeat it for more"},
		option{"limit", "limit", integer, "the most jobs (default 1000)"})
}

func (a *app) previewRedrive(ctx context.Context, boss *queue.Boss, arguments object) error {
	result, err := callWire(ctx, boss, "previewRedrive", arguments)
	if err != nil {
		return err
	}
	if a.json {
		return a.printJSON(result)
	}
	preview := result.(wire.RedrivePreview)
	var rows [][]string
	for _, destination := range preview.Destinations {
		rows = append(rows, []string{destination.Name, display.Count(destination.Count)})
	}
	if preview.Unroutable > 0 {
		rows = append(rows, []string{"(nowhere)", display.Count(preview.Unroutable)})
	}
	return a.printTable("DESTINATION,JOBS", rows)
}
