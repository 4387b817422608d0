package main

import (
	"context"
	"math"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/liteboss/liteboss/queue"
)

// closingTime is what a command may take, beyond its grace, to settle its jobs and close the database.
const closingTime = time.Minute

// stay prepares a long-running command, which handles further signals itself and survives a closed standard output. After the
// first signal it has grace plus closingTime to end.
func (a *app) stay(grace time.Duration) {
	a.patience.Store(int64(min(grace, math.MaxInt64-closingTime) + closingTime))
	outliveReader()
}

// outliveReader makes a write to a closed standard output an error, where it would kill the process.
func outliveReader() {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // Ignore would pass to the programs that work runs.
}

// awaitStuck calls stop at the first signal, and returns once the command has had its chance to end. It may be stuck in a
// read, or in a write that nobody takes.
func (a *app) awaitStuck(stop func()) {
	<-a.interrupts
	stop()
	if patience := a.patience.Load(); patience > 0 {
		time.Sleep(time.Duration(patience))
	} else {
		<-a.interrupts
	}
}

// limitMemory has the collector work harder near a size that leaves room for SQLite under 512 MB, unless the user chose one.
func limitMemory() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(320 << 20)
	}
}

// untilInterrupted returns a context that ends with a further signal, or after a time.
func (a *app) untilInterrupted(limit time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	go func() {
		select {
		case <-a.interrupts:
			cancel()
		case <-ctx.Done():
		}
	}()
	return ctx, cancel
}

// upkeepFlags are the flags of a long-running command, which takes part in upkeep.
func upkeepFlags(command *cobra.Command, config *queue.Config) {
	config.InstanceName, config.PersistWarnings = "liteboss "+command.Name(), true
	command.Flags().BoolVar(&config.Eager, "eager", false, "act at once on flows, cancellations, schedules and crashes, where pg-boss waits for a poll")
	command.Flags().BoolVar(&config.PersistQueueStats, "persist-queue-stats", false, "store each minute's counts for a week, for the dashboard's charts")
	command.Flags().BoolVar(&config.NoSupervise, "no-supervise", false, "leave expiry, retention and flows to another process")
	command.Flags().BoolVar(&config.NoSchedule, "no-schedule", false, "leave scheduled jobs to another process")
}
