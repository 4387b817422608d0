package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/internal/front/option"
	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/queue"
)

func (a *app) queueCommands() *cobra.Command {
	return group("queue", "Create, list, change, pause and delete queues",
		a.queueCreate(), a.queueList(), a.queueShow(), a.queueUpdate(), a.queueDelete(),
		a.queueSwitch("pause", "Paused", "Stop handing out a queue's jobs; it still takes new ones", (*queue.Boss).PauseQueue),
		a.queueSwitch("resume", "Resumed", "Hand out a paused queue's jobs again", (*queue.Boss).ResumeQueue))
}

// sayQueue reports a change with the queue as it now is.
func (a *app) sayQueue(ctx context.Context, boss *queue.Boss, name, done string) error {
	q, err := inspect.Queue(ctx, boss, name)
	if err != nil {
		return err
	}
	return a.say(wire.Queue(q), "%s queue %s", done, name)
}

func (a *app) queueCreate() *cobra.Command {
	options := option.Values{}
	return bind(options, option.CreateQueue, &cobra.Command{
		Use:   "create QUEUE",
		Short: "Create a queue, and the database if there is none",
		Long:  "Creates a queue, and the database if there is none. A queue that exists is left as it is.",
		Example: `  liteboss queue create undelivered
  liteboss queue create email --retry-limit 5 --retry-backoff --dead-letter undelivered
  liteboss queue create sms --rate-limit 100/1m --max-size 10000`,
		Args: cobra.MatchAll(cobra.ExactArgs(1), func(_ *cobra.Command, args []string) error { return attorney.QueueName(args[0]) }),
		RunE: a.onBoss(creating, func(ctx context.Context, boss *queue.Boss, args []string) error {
			done := "Created"
			if _, err := boss.GetQueue(ctx, args[0]); err == nil {
				done = "Left as it is: the existing"
			}
			if _, err := wire.Call(ctx, boss, "createQueue", object{"name": args[0], "options": options}); err != nil {
				return err
			}
			return a.sayQueue(ctx, boss, args[0], done)
		}),
	})
}

func (a *app) queueUpdate() *cobra.Command {
	options := option.Values{}
	return bind(options, option.UpdateQueue, &cobra.Command{
		Use:     "update QUEUE",
		Short:   "Change a queue's settings",
		Long:    "Changes the settings that are given. The value " + option.None + " removes a limit, a heartbeat, a namespace or a dead letter queue.",
		Example: "  liteboss queue update email --expire-in 2m --rate-limit none",
		Args:    cobra.ExactArgs(1), ValidArgsFunction: a.completeQueue,
		RunE: a.onBoss(writing, func(ctx context.Context, boss *queue.Boss, args []string) error {
			if _, err := wire.Call(ctx, boss, "updateQueue", object{"name": args[0], "options": options}); err != nil {
				return err
			}
			return a.sayQueue(ctx, boss, args[0], "Updated")
		}),
	})
}

func (a *app) queueSwitch(verb, done, short string, call func(*queue.Boss, context.Context, string) error) *cobra.Command {
	return &cobra.Command{
		Use: verb + " QUEUE", Short: short, Example: "  liteboss queue " + verb + " email",
		Args: cobra.ExactArgs(1), ValidArgsFunction: a.completeQueue,
		RunE: a.onBoss(writing, func(ctx context.Context, boss *queue.Boss, args []string) error {
			if err := call(boss, ctx, args[0]); err != nil {
				return err
			}
			return a.sayQueue(ctx, boss, args[0], done)
		}),
	}
}

func (a *app) queueDelete() *cobra.Command {
	var force bool
	command := &cobra.Command{
		Use: "delete QUEUE", Short: "Delete a queue with its jobs, schedules and subscriptions",
		Example: "  liteboss queue delete email --force",
		Args:    cobra.ExactArgs(1), ValidArgsFunction: a.completeQueue,
		RunE: a.onBoss(writing, func(ctx context.Context, boss *queue.Boss, args []string) error {
			s, err := boss.Sample(ctx, args[0])
			if unfinished := s.Depth + s.Deferred + s.Blocked + s.Active; unfinished > 0 && !force {
				err = errs.New(queue.ErrConflict, "", "Queue %s has %s still to finish: add --force to delete it", s.Name, display.Jobs(unfinished))
			}
			if err == nil {
				err = boss.DeleteQueue(ctx, args[0])
			}
			if err != nil {
				return err
			}
			return a.say(nil, "Deleted queue %s", args[0])
		}),
	}
	command.Flags().BoolVar(&force, "force", false, "also if it has jobs that are not finished")
	return command
}

func (a *app) queueList() *cobra.Command {
	return &cobra.Command{
		Use: "list", Aliases: []string{"ls"}, Short: "List the queues, with their counts", Example: "  liteboss queue list", Args: cobra.NoArgs,
		RunE: a.onBoss(reading, func(ctx context.Context, boss *queue.Boss, _ []string) error {
			queues, err := inspect.Queues(ctx, boss, nil)
			if err != nil {
				return err
			}
			values, rows := []any{}, [][]string{}
			for _, q := range queues {
				s, err := recount(ctx, boss, q)
				if err != nil {
					return err
				}
				values, rows = append(values, wire.Queue(q)), append(rows, []string{
					q.Name, string(q.Policy), display.Count(s.Depth), display.Count(s.Deferred), display.Count(s.Blocked),
					display.Count(s.Active), display.Span(s.OldestAge), map[bool]string{true: "paused"}[s.Paused],
				})
			}
			if a.json {
				return a.printJSON(values)
			}
			return a.printTable("QUEUE,POLICY,READY,LATER,BLOCKED,ACTIVE,OLDEST,PAUSED", rows)
		}),
	}
}

// recount replaces the counts of a queue's unfinished jobs, which are as of the last monitoring pass, with live ones.
func recount(ctx context.Context, boss *queue.Boss, q *queue.Queue) (queue.Sample, error) {
	s, err := boss.Sample(ctx, q.Name)
	q.ReadyCount, q.DeferredCount, q.BlockedCount, q.ActiveCount = s.Depth, s.Deferred, s.Blocked, s.Active
	q.QueuedCount = s.Depth + s.Deferred + s.Blocked
	return s, err
}

func (a *app) queueShow() *cobra.Command {
	return &cobra.Command{
		Use: "show QUEUE", Short: "Show a queue's settings", Example: "  liteboss queue show email",
		Args: cobra.ExactArgs(1), ValidArgsFunction: a.completeQueue,
		RunE: a.onBoss(reading, func(ctx context.Context, boss *queue.Boss, args []string) error {
			q, err := inspect.Queue(ctx, boss, args[0])
			if err == nil && a.json {
				_, err = recount(ctx, boss, q)
			}
			if err != nil {
				return err
			}
			if a.json {
				return a.printJSON(wire.Queue(q))
			}
			fields, _ := display.Fields(wire.Queue(q)) // It has no JSON of a user's.
			return a.printFields(display.Settings(fields))
		}),
	}
}
