package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/queue"
)

// finding is one run of a command that searches for jobs.
type finding struct {
	*app
	filter inspect.Filter
	limit  int
	page   string
}

func (f *finding) bind(command *cobra.Command) *cobra.Command {
	command.Args, command.ValidArgsFunction = cobra.MaximumNArgs(1), f.completeQueue
	flags, filter := command.Flags(), &f.filter
	flags.StringVar(&filter.State, "state", "", "created, retry, active, completed, cancelled or failed")
	flags.StringVar(&filter.Waiting, "waiting", "", "only the jobs that are "+strings.Join(inspect.Waits, ", "))
	flags.StringVar(&filter.Text, "search", "", "only those with this `text` or value in the payload or an output")
	flags.StringVar(&filter.Error, "error", "", "only those with this `message`, apart from its ids and numbers")
	flags.StringVar(&filter.ID, "id", "", "only the job with this id")
	flags.StringVar(&filter.Key, "singleton-key", "", "only the jobs of this key")
	flags.StringArrayVar(&filter.Labels, "label", nil, "only those with this `key=value`, or with this key; repeat it for more")
	flags.StringVar(&filter.Group, "group", "", "only those of this group")
	flags.StringVar(&filter.Source, "source", "", "only the dead letters of this `queue`")
	flags.StringVar(&filter.Since, "since", "", "only those created from this `time` on: an instant, or a span before now")
	flags.StringVar(&filter.Until, "until", "", "only those created before this `time`")
	return command
}

// search returns the search, and a function to call between reads. That always returns true, and logs the progress once a
// second.
func (f *finding) search(ctx context.Context, boss *queue.Boss, args []string) (*inspect.Search, func() bool, error) {
	if f.limit < 1 || f.limit > 100_000 {
		return nil, nil, invalid("--limit must be from 1 to 100000")
	}
	if len(args) == 1 {
		if f.filter.Queue = args[0]; args[0] == "" { // which must not stand for all
			return nil, nil, attorney.QueueName("")
		}
	}
	search, err := inspect.NewSearch(ctx, boss, f.filter, f.page)
	told := time.Now()
	return search, func() bool {
		if time.Since(told) >= time.Second {
			f.note("Searching in ", search.Progress())
			told = time.Now()
		}
		return true
	}, err
}

func (a *app) jobList() *cobra.Command {
	f := &finding{app: a}
	command := f.bind(&cobra.Command{
		Use: "list [QUEUE]", Aliases: []string{"ls"}, Short: "List a queue's jobs newest first, or those of each queue in turn",
		Example: `  liteboss job list email --state failed --limit 100
  liteboss job list --search '"orderNumber":"ORD-100840"' --since 2d`,
		RunE: a.onBoss(reading, f.list),
	})
	command.Flags().IntVar(&f.limit, "limit", 50, "the most jobs to list")
	command.Flags().StringVar(&f.page, "page", "", "go on where an earlier listing ended")
	return command
}

func (f *finding) list(ctx context.Context, boss *queue.Boss, args []string) error {
	search, goOn, err := f.search(ctx, boss, args)
	if err != nil {
		return err
	}
	listing, err := search.List(ctx, f.limit, goOn)
	if err != nil {
		return err
	}
	values, rows := []any{}, [][]string{}
	for _, found := range listing.Jobs {
		job, err := inspect.GetJob(ctx, boss, found.Queue, found.ID)
		switch {
		case inspect.IsGone(err):
		case err != nil, f.json && job.Unreadable != nil:
			return cmp.Or(err, job.Unreadable)
		case f.filter.State != "" && string(job.State) != string(found.State):
		case f.json:
			values = append(values, wire.Job(job.RawJob))
		default:
			rows = append(rows, jobRow(search, job)[len(args):])
		}
	}
	if listing.Next != "" {
		defer f.note("There are more: add --page ", listing.Next)
	}
	if search.Encrypted > 0 {
		defer f.warn(fmt.Sprintf("For want of their key, the text of %s was not searched.", display.Jobs(search.Encrypted)))
	}
	if f.json {
		return f.printJSON(values)
	}
	// A listing of one queue leaves out its name.
	return f.printTable(strings.Join(strings.Fields("QUEUE ID STATE CREATED RETRIES KEY DATA")[len(args):], ","), rows)
}

func jobRow(search *inspect.Search, job inspect.Job) []string {
	data := inspect.Unreadable
	if job.Unreadable == nil {
		data = search.Excerpt(job.Data, cellBytes)
	}
	return []string{
		job.Name, string(job.ID), string(job.State), display.Time(job.CreatedOn), fmt.Sprint(job.RetryCount, "/", job.RetryLimit),
		display.Cut(job.SingletonKey, cellBytes), data,
	}
}

func (a *app) jobErrors() *cobra.Command {
	f := &finding{app: a}
	command := f.bind(&cobra.Command{
		Use: "errors [QUEUE]", Short: "Count the failed jobs by their errors",
		Example: `  liteboss job errors email --since 1d
  liteboss job errors undelivered --waiting queued`,
		RunE: a.onBoss(reading, f.errors),
	})
	command.Flags().IntVar(&f.limit, "limit", 50, "the most errors to list")
	return command
}

func (f *finding) errors(ctx context.Context, boss *queue.Boss, args []string) error {
	unasked := f.filter.State+f.filter.Waiting+f.filter.Source == ""
	if unasked {
		f.filter.State = string(queue.StateFailed)
	}
	search, goOn, err := f.search(ctx, boss, args)
	if err != nil {
		return err
	}
	tally := inspect.ByError(search)
	if err := tally.Count(ctx, goOn); err != nil {
		return err
	}
	groups, others := tally.Commonest(f.limit)
	values, rows := []object{}, [][]string{}
	for _, group := range groups {
		values = append(values, object{"name": group.Queue, "error": group.Key, "count": group.Jobs, "newestId": group.Newest.ID})
		rows = append(rows, []string{display.Count(group.Jobs), group.Queue, group.Newest.ID, group.Key})
	}
	if unasked && tally.Jobs == 0 {
		defer f.note("", "No job has failed. For dead letters add --waiting queued, and for retries --state retry.")
	}
	if others > 0 {
		defer f.note("Rarer errors are left out, for ", display.Jobs(others))
	}
	if f.json {
		return f.printJSON(values)
	}
	return f.printTable("JOBS,QUEUE,NEWEST,ERROR", rows)
}
