package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/feature/encrypt"
	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/queue"
)

// working is one run of work.
type working struct {
	*app
	program
	options queue.WorkOptions
	config  queue.Config
	grace   time.Duration
	drain   bool
	release bool
	exits   exits

	// running is read-locked by each handler, so that the command outlasts every program that it started.
	running  sync.RWMutex
	printing sync.Mutex
}

func (a *app) workCommand() *cobra.Command {
	w := &working{app: a, options: queue.WorkOptions{Continuous: true}}
	command := &cobra.Command{
		Use:   "work QUEUE -- COMMAND [ARGUMENT...]",
		Short: "Run a program for each job",
		Long: `Runs a program for each job, with no shell. It gets the payload on standard input, and LITEBOSS_QUEUE, LITEBOSS_JOB_ID
and LITEBOSS_RETRY_COUNT in its environment. Exit status 0 completes the job, and any other fails the attempt,
unless --permanent-exit or --snooze-exit names it.
The job's output keeps the status, the start of standard output and the end of standard error.

A program whose job expires is stopped, with all that it started. Ctrl-C takes no more jobs and lets the running ones
finish; a second one, or the end of --grace, stops them and fails their attempts or, with --release, sends their jobs back.
With --eager, a program is also stopped when its job is cancelled, and killed if this process is.`,
		Example: `  liteboss work email -- ./deliver.sh
  liteboss work webhooks --eager --release --permanent-exit 65 --snooze-exit 75 --snooze 30s -- ./post.sh
  liteboss work thumbnails --concurrency 4 --drain -- python3 resize.py --width 200`,
		Args: func(command *cobra.Command, args []string) error {
			if command.ArgsLenAtDash() != 1 || len(args) < 2 {
				return errors.New("work takes a queue, then --, then a command")
			}
			return nil
		},
		ValidArgsFunction: a.completeQueue,
		RunE: func(command *cobra.Command, args []string) error {
			w.argv = args[1:]
			if _, err := exec.LookPath(w.argv[0]); err != nil {
				return invalid("%v", err)
			}
			if w.options.LocalConcurrency < 1 || w.options.LocalConcurrency > 10_000 || w.maxOutput < 0 || w.maxOutput > 1<<20 {
				return invalid("--concurrency must be from 1 to 10000, and --max-output from 0 to 1048576")
			}
			if err := w.exits.check(); err != nil {
				return err
			}
			w.tethered = w.config.Eager
			return w.run(command.Context(), args[0])
		},
	}
	flags := command.Flags()
	flags.IntVar(&w.options.LocalConcurrency, "concurrency", 1, "how many programs run at once")
	flags.StringToStringVar(&w.options.Labels, "label", nil, "take only the jobs with this `key=value`; repeat it for more")
	flags.IntVar(&w.maxOutput, "max-output", 64<<10, "the `bytes` to keep of each of standard output and standard error")
	flags.Var(newSpan(&w.grace, 30*time.Second), "grace", "how long running programs may take after Ctrl-C")
	flags.BoolVar(&w.drain, "drain", false, "exit once no job is ready")
	flags.BoolVar(&w.release, "release", false, "send the jobs that a stop interrupts back with their attempt unspent")
	w.exits.bind(flags)
	upkeepFlags(command, &w.config)
	return command
}

// run ends for a missing key, which no wait would mend, once there is no job left that it can read.
func (w *working) run(ctx context.Context, name string) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	w.config.Events.Error = func(err error) {
		if errs.Code(err) == errs.CodeKeyMissing && !errors.Is(err, encrypt.ErrPassedOver) {
			stop(err)
		} else {
			w.logger().Error("liteboss: background error", "error", err)
		}
	}
	w.stay(w.grace)
	// Orphans are reaped for as long as programs run, which is beyond the end of ctx.
	reaping, stopReaping := context.WithCancel(context.WithoutCancel(ctx))
	var reaper sync.WaitGroup
	reaper.Go(func() { w.children.reap(reaping) })
	defer reaper.Wait()
	defer stopReaping()
	defer w.running.Lock()
	err := w.withBoss(ctx, writing, w.config, func(boss *queue.Boss) error { return w.work(ctx, boss, name) })
	if cause := context.Cause(ctx); errors.Is(cause, queue.ErrEncryption) {
		return cause
	}
	return err
}

func (w *working) work(ctx context.Context, boss *queue.Boss, name string) error {
	_, err := inspect.Queue(ctx, boss, name)
	if err == nil {
		_, err = boss.Work(ctx, name, queue.HandleEach(w.handle), &w.options)
	}
	if err != nil {
		return err
	}
	if w.drain {
		if _, err := boss.Drain(ctx, name, nil); ctx.Err() == nil {
			return err
		}
	}
	<-ctx.Done()
	fmt.Fprintln(w.log, "Stopping. Press Ctrl-C again to stop the running programs too.")
	patient, cancel := w.untilInterrupted(w.grace)
	defer cancel()
	return boss.Stop(patient, &queue.StopOptions{Timeout: max(w.grace, time.Second), Release: w.release})
}

func (w *working) handle(ctx context.Context, jobs []*wire.RawJob) ([]queue.JobResult, error) {
	w.running.RLock()
	defer w.running.RUnlock()
	job, began := jobs[0], time.Now()
	outcome := w.program.run(ctx, job)
	result, ending := w.exits.decide(outcome)
	result.ID = job.ID
	w.printing.Lock()
	defer w.printing.Unlock()
	took := time.Since(began)
	_ = w.say(object{"id": job.ID, "program": ending, "seconds": took.Seconds(), "output": outcome}, // A job does not fail for its log.
		"%s %s in %s%s", job.ID, ending, display.Span(took), outcome.reason())
	return []queue.JobResult{result}, nil
}
