// Command liteboss operates a liteboss queue: it sends, works, inspects and serves jobs.
package main

// addition (package): Command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"sync/atomic"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/queue"
)

func main() {
	ctx, stop := context.WithCancel(context.Background())
	a := &app{in: os.Stdin, out: os.Stdout, log: os.Stderr, interrupts: make(chan os.Signal, 2)}
	signal.Notify(a.interrupts, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(a.interrupts, syscall.SIGHUP)
	}
	go func() {
		a.awaitStuck(stop)
		os.Exit(exitInterrupted)
	}()
	os.Exit(a.run(ctx, os.Args[1:]))
}

// app is one run of the command.
type app struct {
	in       io.Reader
	out, log io.Writer
	// interrupts has the signals after the first, which ends the command's context.
	interrupts chan os.Signal
	// patience is the nanoseconds that a command which stays has after the first signal, and 0 for any other.
	patience atomic.Int64

	db, schema, keysFile string
	json, newerSchema    bool
}

// The exit codes, beside 0.
const (
	exitFailure     = 1
	exitUsage       = 2
	exitNotFound    = 3
	exitRefused     = 4
	exitUnsound     = 5
	exitInterrupted = 130
)

const exitCodesHelp = `Exit codes:
  0    success
  1    a failure, such as a database that cannot be opened
  2    wrong usage or invalid input
  3    no such database, queue, job or schedule
  4    refused by a policy, a size limit, or a job's state
  5    the database is damaged, has drifted, or has index builds pending
  130  interrupted`

// errUnsound is what check finds.
var errUnsound = errors.New("the database is not sound")

func exitCode(err error) int {
	switch {
	case errors.Is(err, errUnsound):
		return exitUnsound
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	case errors.Is(err, queue.ErrNotFound), errors.Is(err, queue.ErrQueueNotFound):
		return exitNotFound
	case errors.Is(err, queue.ErrConflict), errors.Is(err, queue.ErrQueueFull):
		return exitRefused
	case errors.Is(err, queue.ErrInvalid), errors.Is(err, queue.ErrUnsupportedStartAfter):
		return exitUsage
	}
	return exitFailure
}

func invalid(format string, args ...any) error {
	return errs.New(errs.ErrInvalid, "", format, args...)
}

// run returns the exit code.
func (a *app) run(ctx context.Context, arguments []string) int {
	root, parsed := a.root(), false
	root.PersistentPreRun = func(*cobra.Command, []string) { parsed = true }
	root.SetArgs(arguments)
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	for line := range strings.Lines("liteboss: " + strings.Replace(err.Error(), context.Canceled.Error(), "interrupted", 1)) {
		fmt.Fprintln(a.log, display.Plain(strings.TrimSpace(line)))
	}
	a.note("hint: ", errs.Hint(err))
	if !parsed {
		fmt.Fprintf(a.log, "See '%s --help'.\n", command.CommandPath())
		return exitUsage
	}
	return exitCode(err)
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "liteboss",
		Short: "pg-boss's job queue, on one SQLite file or on Postgres",
		Long:  "pg-boss's job queue, on one SQLite file or on Postgres.\n\n" + exitCodesHelp,
		Example: `  export LITEBOSS_DB=jobs.db
  liteboss queue create email
  liteboss send email '{"to":"ada@example.com"}'
  liteboss work email -- ./deliver.sh
  liteboss serve`,
		Version:       versionLine(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("{{.Version}}\n")
	root.SetIn(a.in)
	root.SetOut(a.out)
	root.SetErr(a.log)
	flags := root.PersistentFlags()
	flags.StringVar(&a.db, "db", "", "the `database`: a file or a postgres:// URL (default $"+dbEnv+")")
	flags.StringVar(&a.schema, "schema", "", "the Postgres `schema` (default pgboss)")
	flags.BoolVar(&a.newerSchema, "allow-newer-schema", false, "run on a Postgres schema of a later pg-boss, if it has all that liteboss uses")
	flags.StringVar(&a.keysFile, "keys-file", "", "the `file` of the keys of encrypted queues (default the keys in $"+keysEnv+")")
	flags.BoolVar(&a.json, "json", false, "print JSON, in pg-boss's spelling")
	root.AddCommand(
		a.queueCommands(), a.jobCommands(), a.scheduleCommands(), a.sendCommand(), a.workCommand(), a.topCommand(), a.serveCommand(),
		a.declareCommand(), a.backupCommand(), a.checkCommand(), a.compactCommand(), a.callCommand(), a.copyCommand(), a.versionCommand(),
	)
	return root
}

// group returns a command that only holds others. Unlike cobra's own, it fails on an unknown one.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	command := &cobra.Command{
		Use: name, Aliases: []string{name + "s"}, Short: short, Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(commands...)
	return command
}
