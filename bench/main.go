// Bench measures liteboss beside its peers, and prints Markdown tables. It starts a Postgres server of its own.
package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"regexp"
	"runtime/pprof"
	"time"

	"github.com/liteboss/liteboss/bench/workload"
	"github.com/liteboss/liteboss/internal/testkit/pgtest"
)

// childEnv holds the order of a process that the benchmark has started.
const childEnv = "LITEBOSS_BENCH_ORDER"

// profileEnv names a file, which is left with the CPU profile of the last process.
const profileEnv = "LITEBOSS_BENCH_PROFILE"

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, arguments []string, out io.Writer) error {
	if order := os.Getenv(childEnv); order != "" {
		return obey(ctx, order)
	}
	b := &bench{ctx: ctx, out: out}
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.IntVar(&b.rounds, "rounds", 5, "runs of each contender, in turns")
	flags.Float64Var(&b.size, "size", 1, "scales every workload")
	flags.StringVar(&b.chart, "chart", "", "write the synced throughput to this SVG `file`")
	parent := flags.String("dir", "", "`folder` for the SQLite files; it must be on a real disk")
	only := flags.String("only", "", "run the rows whose section/workload matches this `regexp`")
	skip := flags.String("skip", "^$", "leave out the contenders that match this `regexp`")
	if err := flags.Parse(arguments); err != nil {
		return err
	}
	if b.rounds < 1 || b.size <= 0 {
		return errors.New("-rounds and -size must be above 0")
	}
	var onlyErr, skipErr, dirErr error
	b.only, onlyErr = regexp.Compile(*only)
	b.skip, skipErr = regexp.Compile(*skip)
	b.folder, dirErr = os.MkdirTemp(*parent, "liteboss-bench")
	defer os.RemoveAll(b.folder)
	if err := errors.Join(onlyErr, skipErr, dirErr); err != nil {
		return err
	}
	if !b.skip.MatchString("/Postgres") {
		server, err := pgtest.StartServer("fsync = on", "full_page_writes = on", "timezone = 'UTC'")
		if err != nil {
			return fmt.Errorf("%w; or leave it out with -skip Postgres", err)
		}
		defer server.Close()
		b.postgres = server.URL
	}
	return b.runSections()
}

// obey is a child's life: it prints "ready" and waits for a line wherever the workload asks, then prints the result.
func obey(ctx context.Context, text string) error {
	var order workload.Order
	if err := json.Unmarshal([]byte(text), &order); err != nil {
		return err
	}
	if path := os.Getenv(profileEnv); path != "" {
		profile, err := os.Create(path)
		if err == nil {
			err = pprof.StartCPUProfile(profile)
		}
		if err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	ctx, cancel := context.WithTimeout(ctx, 20*time.Minute)
	defer cancel()
	result, err := workload.Run(ctx, order, func() {
		fmt.Println("ready")
		_, _ = bufio.NewReader(os.Stdin).ReadString('\n')
	})
	if err != nil {
		return fmt.Errorf("%s, %s: %w", order.Contender, order.Workload, err)
	}
	return json.NewEncoder(os.Stdout).Encode(result)
}
