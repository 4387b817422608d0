package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/liteboss/liteboss/queue"
)

// stay is for a command that has jobs or requests in hand. It answers further signals itself, and outlives the reader of its output.
func (a *app) stay() {
	a.staying.Store(true)
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // Ignore would pass to the programs that work runs.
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

// upkeepFlags are those of a command that stays, and so takes part in upkeep.
func upkeepFlags(command *cobra.Command, config *queue.Config) {
	config.InstanceName, config.PersistWarnings = "liteboss "+command.Name(), true
	command.Flags().BoolVar(&config.NoSupervise, "no-supervise", false, "leave expiry, retention and flows to another process")
	command.Flags().BoolVar(&config.NoSchedule, "no-schedule", false, "leave scheduled jobs to another process")
}
