package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/net/netutil"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/web"
)

// authEnv holds user:password, for a command that has no --auth-file. A flag would show it in the list of processes.
const authEnv = "LITEBOSS_AUTH"

const (
	maxConnections = 4096
	shutdownGrace  = 15 * time.Second
	returnGrace    = 5 * time.Second
)

// serving is one run of serve.
type serving struct {
	*app
	address, authFile string
	options           web.Options
	config            queue.Config
}

func (a *app) serveCommand() *cobra.Command {
	s := &serving{app: a}
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve the HTTP API, the dashboard and metrics",
		Long: `Serves pg-boss's proxy protocol under /api/, the dashboard at /, and /openapi.json, /metrics and /health.
It creates the database if there is none, and takes part in upkeep and schedules.

Beyond loopback it needs credentials, as user:password in ` + authEnv + ` or --auth-file, or else --insecure-no-auth.
It speaks plain HTTP, so put a proxy with TLS in front of it on a network that others share.`,
		Example: `  liteboss serve --db jobs.db
  liteboss serve --db jobs.db --addr 0.0.0.0:3000 --auth-file auth.txt --read-only`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return s.run(command.Context()) },
	}
	flags := command.Flags()
	flags.StringVar(&s.address, "addr", "127.0.0.1:3000", "the `host:port` to listen on")
	flags.StringVar(&s.authFile, "auth-file", "", "the `file` that holds user:password (default the value of $"+authEnv+")")
	flags.BoolVar(&s.options.NoAuth, "insecure-no-auth", false, "let anyone who can reach the address read and change every queue")
	flags.StringSliceVar(&s.options.Hosts, "allow-host", nil, "a further `name` to accept as the Host on loopback, such as a proxy's")
	flags.BoolVar(&s.options.ReadOnly, "read-only", false, "refuse every change, and create and maintain nothing")
	flags.Int64Var(&s.options.MaxBodyBytes, "max-body", 1<<20, "the largest request body, in `bytes`")
	flags.Var(newSpan(&s.options.ClientTimeout, 10*time.Second), "client-timeout", "the time that a client has for headers, a body or a reply")
	upkeepFlags(command, &s.config)
	return command
}

func (s *serving) readCredentials() (err error) {
	source, text := authEnv, os.Getenv(authEnv)
	if s.authFile != "" {
		source = s.authFile
		if text, err = readTextFile(s.authFile); err != nil {
			return fmt.Errorf("--auth-file: %w", err)
		}
	} else if text == "" {
		return nil
	}
	o := &s.options
	if o.Username, o.Password, _ = strings.Cut(strings.TrimSpace(text), ":"); o.Username == "" || o.Password == "" || strings.Contains(o.Password, "\n") {
		return invalid("%s must hold one line, user:password", source)
	}
	if o.NoAuth {
		return invalid("--insecure-no-auth contradicts the credentials in %s", source)
	}
	return nil
}

func (s *serving) run(ctx context.Context) error {
	if err := s.readCredentials(); err != nil {
		return err
	}
	address, err := net.ResolveTCPAddr("tcp", s.address)
	switch {
	case err != nil:
		return invalid("--addr: %v", err)
	case s.options.MaxBodyBytes < 1 || s.options.ClientTimeout < time.Millisecond:
		return invalid("--max-body must be at least 1, and --client-timeout at least 1ms")
	case address.IP.IsLoopback():
	case s.options.Password == "" && !s.options.NoAuth:
		return invalid("%s is not loopback: set credentials in %s or --auth-file, or add --insecure-no-auth", s.address, authEnv)
	case s.options.Hosts == nil:
		s.options.Hosts = []string{"*"}
	}
	listener, err := net.ListenTCP("tcp", address)
	if err != nil {
		return err
	}
	defer listener.Close()
	s.stay(shutdownGrace)
	limitMemory()
	access := creating
	if s.options.ReadOnly {
		access, s.config = reading, brief()
	}
	return s.withBoss(ctx, access, s.config, func(boss *queue.Boss) error { return s.serve(ctx, boss, listener) })
}

func (s *serving) serve(ctx context.Context, boss *queue.Boss, listener net.Listener) error {
	handler, err := web.New(boss, &s.options)
	if err != nil {
		return err
	}
	var answering atomic.Int64
	counting := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answering.Add(1)
		defer answering.Add(-1)
		handler.ServeHTTP(w, r)
	})
	server := &http.Server{
		Handler: counting, ReadHeaderTimeout: s.options.ClientTimeout, IdleTimeout: time.Minute, MaxHeaderBytes: 64 << 10,
		ErrorLog: slog.NewLogLogger(s.logger().Handler(), slog.LevelWarn),
	}
	ctx, stop := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() {
		handler.Run(ctx)
		patient, cancel := s.untilInterrupted(shutdownGrace)
		defer cancel()
		if server.Shutdown(patient) != nil {
			server.Close()
		}
		// A fetch whose connection was just closed needs the database to give its jobs back.
		for began := time.Now(); answering.Load() > 0 && time.Since(began) < returnGrace; {
			time.Sleep(10 * time.Millisecond)
		}
	})
	defer running.Wait()
	defer stop()
	url := "http://" + listener.Addr().String()
	if err := s.say(object{"url": url}, "Serving on %s", url); err != nil {
		return err
	}
	if err := server.Serve(netutil.LimitListener(listener, maxConnections)); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
