package main

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/internal/front/sampler"
	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/queue"
)

func (a *app) topCommand() *cobra.Command {
	var interval time.Duration
	var count int
	command := &cobra.Command{
		Use:   "top [QUEUE...]",
		Short: "Print each second's depth, oldest age, rates and verdict",
		Long:  "Prints each queue's depth, oldest age, rates and verdict until Ctrl-C. The rates are over the last 30 seconds.",
		Example: `  liteboss top
  liteboss top email --json --count 10`,
		ValidArgsFunction: a.completeQueue,
		RunE: a.onBoss(reading, func(ctx context.Context, boss *queue.Boss, names []string) error {
			if interval < 10*time.Millisecond || count < 0 {
				return invalid("--interval must be at least 10ms, and --count at least 0")
			}
			for _, name := range names {
				if _, err := inspect.Queue(ctx, boss, name); err != nil {
					return err
				}
			}
			// The first reading is not printed, since a rate needs two.
			watch, ticks, advised := sampler.New(boss), time.Tick(interval), map[string]queue.Verdict{}
			for reading := 0; ; reading++ {
				statuses, err := watch.Statuses(ctx, names...)
				if err == nil && reading > 0 {
					err = a.printStatuses(statuses)
					a.advise(statuses, advised)
				}
				if err != nil && ctx.Err() == nil || reading == count && count > 0 {
					return err
				}
				select {
				case <-ticks:
				case <-ctx.Done():
					return nil
				}
			}
		}),
	}
	command.Flags().Var(newSpan(&interval, time.Second), "interval", "the time between readings")
	command.Flags().IntVarP(&count, "count", "n", 0, "stop after this many readings (default no limit)")
	return command
}

func (a *app) printStatuses(statuses []sampler.Status) error {
	values, rows := []object{}, [][]string{}
	for _, s := range statuses {
		d, drain, verdict := s.Diagnosis, "", cmp.Or(string(s.Diagnosis.Verdict), "measuring")
		if d.TimeToDrain != nil {
			drain = display.Span(*d.TimeToDrain)
		}
		if d.Cause != "" {
			verdict += ": " + display.Cut(d.Cause, 2*cellBytes)
		}
		values = append(values, object{"sample": wire.Sample(s.Now), "diagnosis": wire.DiagnosisOf(d)})
		rows = append(rows, []string{
			s.Now.At.UTC().Format(time.TimeOnly), s.Name, display.Count(s.Now.Depth), display.Span(s.Now.OldestAge), display.Count(s.Now.Active),
			display.Rate(d.ArrivalRate), display.Rate(d.ServiceRate), display.Rate(d.Slope), drain, verdict,
		})
	}
	if a.json {
		return a.printJSON(values)
	}
	if isTerminal(a.out) {
		fmt.Fprint(a.out, "\x1b[H\x1b[2J")
	}
	return a.printTable("TIME,QUEUE,DEPTH,OLDEST,ACTIVE,IN/S,OUT/S,SLOPE,DRAINS IN,VERDICT", rows)
}

// advise says what to do when a queue's verdict changes, or each time on a screen that is cleared.
func (a *app) advise(statuses []sampler.Status, advised map[string]queue.Verdict) {
	for _, s := range statuses {
		if advised[s.Name] != s.Diagnosis.Verdict || isTerminal(a.out) && !a.json {
			a.note(s.Name+": ", s.Diagnosis.Advice)
		}
		advised[s.Name] = s.Diagnosis.Verdict
	}
}
