package main

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/queue"
)

func (a *app) jobSteps() *cobra.Command {
	var page queue.ListOptions
	command := &cobra.Command{
		Use: "steps QUEUE ID", Short: "List a job's durable steps",
		Example: "  liteboss job steps orders 019bbc01-e340-7b1c-8a55-3f0c6d2e91a7",
		Args:    cobra.ExactArgs(2), ValidArgsFunction: a.completeQueue,
		RunE: a.onBoss(reading, func(ctx context.Context, boss *queue.Boss, args []string) error {
			if page.Limit < 1 || page.Limit > 100_000 {
				return invalid("--limit must be from 1 to 100000")
			}
			steps, err := boss.GetSteps(ctx, args[0], queue.ID(args[1]), &page)
			if err != nil {
				return err
			}
			if len(steps) == page.Limit {
				defer fmt.Fprintln(a.log, "There may be more: add --after with the last name")
			}
			if a.json {
				return a.printJSON(wire.Steps(steps))
			}
			return a.printTable("NAME,KIND,STARTED,TOOK,OUTPUT", column.Mapped(steps, func(s queue.StepInfo) []string {
				took := "waiting"
				if !s.EndedOn.IsZero() {
					took = display.Span(s.EndedOn.Sub(s.StartedOn))
				}
				return []string{s.Name, string(s.Kind), display.Time(s.StartedOn), took, display.Cut(string(s.Output), 2*cellBytes)}
			}))
		}),
	}
	command.Flags().IntVar(&page.Limit, "limit", 1000, "the most steps to list")
	command.Flags().StringVar(&page.After, "after", "", "go on after the step with this `name`")
	return command
}

func (a *app) jobSignal() *cobra.Command {
	return &cobra.Command{
		Use: "signal QUEUE ID NAME [JSON]", Short: "Give a job the signal that it waits for",
		Example: `  liteboss job signal orders 019bbc01-e340-7b1c-8a55-3f0c6d2e91a7 paid '{"amount":12}'`,
		Args:    cobra.RangeArgs(3, 4), ValidArgsFunction: a.completeQueue,
		RunE: a.onBoss(writing, func(ctx context.Context, boss *queue.Boss, args []string) (err error) {
			var data json.RawMessage
			if len(args) == 4 {
				data, err = payloadArgument(args[3])
			}
			if err == nil {
				err = boss.Signal(ctx, args[0], queue.ID(args[1]), args[2], data)
			}
			if err != nil {
				return err
			}
			return a.say(nil, "Signalled %s", args[1])
		}),
	}
}
