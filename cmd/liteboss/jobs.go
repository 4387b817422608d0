package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/internal/front/mend"
	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

func (a *app) jobCommands() *cobra.Command {
	return group("job", "List, show, retry, cancel and redrive jobs",
		a.jobList(), a.jobErrors(), a.jobShow(), a.jobHistory(), a.jobSteps(), a.jobSignal(), a.jobRedrive(),
		a.jobChange("retry", "Retried", "Give failed jobs another attempt", (*queue.Boss).Retry),
		a.jobChange("cancel", "Cancelled", "Cancel jobs that have not finished", (*queue.Boss).Cancel),
		a.jobChange("resume", "Resumed", "Queue cancelled jobs again", (*queue.Boss).Resume),
		a.jobChange("delete", "Deleted", "Delete jobs in any state", (*queue.Boss).DeleteJob))
}

// cellBytes is how much of a payload or a key a table shows.
const cellBytes = 60

func (a *app) jobShow() *cobra.Command {
	return &cobra.Command{
		Use: "show [QUEUE] ID", Short: "Show a job, with its payload and output",
		Example: "  liteboss job show email 019bbc01-e340-7b1c-8a55-3f0c6d2e91a7",
		Args:    cobra.RangeArgs(1, 2), ValidArgsFunction: a.completeQueue,
		RunE: a.onBoss(reading, func(ctx context.Context, boss *queue.Boss, args []string) error {
			if len(args) == 1 {
				names, err := inspect.Locate(ctx, boss, args[0])
				if err != nil {
					return err
				} else if len(names) > 1 {
					return invalid("that id is in the queues %s: name one", strings.Join(names, ", "))
				}
				args = []string{names[0], args[0]}
			}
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
			if errors.Is(err, queue.ErrConflict) {
				return explainConflict(ctx, boss, args[0], ids, err)
			}
			if err == nil {
				err = a.say(wire.Command(response), "%s %s", done, display.Jobs(response.Affected))
			}
			if left := response.Requested - response.Affected; err == nil && left > 0 {
				return errs.New(queue.ErrConflict, "", "%s could not be %s in the present state", display.Jobs(left), strings.ToLower(done))
			}
			return err
		}),
	}
}

// explainConflict puts the policy and the job in the way in place of an index's name.
func explainConflict(ctx context.Context, boss *queue.Boss, name string, ids queue.IDs, refusal error) error {
	var first mend.Conflict
	for i, id := range ids {
		job, err := inspect.GetJob(ctx, boss, name, string(id))
		if err != nil {
			return refusal
		}
		to := map[queue.State]store.State{queue.StateFailed: store.Retry, queue.StateCancelled: store.Created}[job.State]
		conflict, err := mend.FindConflict(ctx, boss, store.JobRef{Name: name, ID: string(id)}, cmp.Or(to, store.Failed))
		if err != nil {
			return refusal
		}
		if found := to != "" && conflict.Other != ""; found {
			return errs.New(queue.ErrConflict, "", "%v Nothing was changed.", conflict)
		} else if i == 0 {
			first = conflict
		}
	}
	return errs.New(queue.ErrConflict, "", "%s These jobs are in each other's way, so nothing was changed.", first.Rule)
}
