package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/wire"
	"github.com/liteboss/liteboss/queue"
)

type callFlags struct{ db, config, clock, keysFile string }

func newCall() *cobra.Command {
	var flags callFlags
	command := &cobra.Command{
		Use:   "call --db DATABASE",
		Short: "Answer pg-boss's calls, one JSON line each, over a pipe",
		Long: `Starts a queue, reads one request a line from standard input, and writes one reply a line, in order.
A request has pg-boss's method name and positional arguments. A bad line gets an error reply.
At the end of the input the queue stops. Warnings and background errors go to standard error.`,
		Example: `  liteboss call --db jobs.db <<'END'
  {"method":"createQueue","args":["email",{"retryLimit":1}]}
  {"method":"send","args":["email",{"to":"ada"},{"priority":2}]}
  END`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			session, err := flags.session(command.ErrOrStderr())
			if err != nil {
				return err
			}
			ctx := command.Context()
			if err := session.Boss.Start(ctx, nil); err != nil {
				return err
			}
			err = answerLines(ctx, session, command.InOrStdin(), command.OutOrStdout())
			return errors.Join(err, session.Boss.Stop(context.WithoutCancel(ctx), nil))
		},
	}
	command.Flags().StringVar(&flags.db, "db", "", "the `database`: a file, :memory: or a postgres:// URL")
	command.Flags().StringVar(&flags.config, "config", "{}", "pg-boss's constructor options, as a `JSON` object")
	command.Flags().StringVar(&flags.clock, "clock", "", "freeze time at this `instant`; clock.tick and clock.setTime move it")
	command.Flags().StringVar(&flags.keysFile, "keys-file", "", "the `file` of the keys of encrypted queues (default $"+keysEnv+")")
	return command
}

func (f callFlags) session(log io.Writer) (session wire.Session, err error) {
	var options json.RawMessage
	if err := json.Unmarshal([]byte(f.config), &options); err != nil {
		return session, fmt.Errorf("--config is not JSON: %w", err)
	}
	config, err := wire.Config(options)
	if err != nil {
		return session, fmt.Errorf("--config: %w", err)
	}
	onPostgres, err := postgresOptions(options)
	if err != nil {
		return session, fmt.Errorf("--config: %w", err)
	}
	engine, err := engineFor(f.db, onPostgres)
	if err != nil {
		return session, err
	}
	if config.Keys, err = readKeys(f.keysFile); err != nil {
		return session, err
	}
	config.Logger = slog.New(slog.NewTextHandler(log, nil))
	if f.clock != "" {
		start, err := wire.ParseInstant(f.clock)
		if err != nil {
			return session, fmt.Errorf("--clock: %w", err)
		}
		session.Clock = clock.NewManual(start, 0) // There are no handlers to wait for.
		config.Clock = clock.Seal(session.Clock)
	}
	session.Boss, err = queue.New(engine, config)
	return session, err
}

// answerLines writes one reply for each line, the last of which needs no newline.
func answerLines(ctx context.Context, session wire.Session, in io.Reader, out io.Writer) error {
	lines := bufio.NewReader(in)
	for {
		line, err := lines.ReadBytes('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return fmt.Errorf("reading a request: %w", err)
		}
		if len(line) == 0 {
			return nil
		}
		request, err := wire.ParseRequest(line)
		reply := wire.Reply{Err: err}
		if err == nil {
			reply = session.Do(ctx, request)
		}
		if _, err := out.Write(reply.Line()); err != nil {
			return fmt.Errorf("writing a reply: %w", err)
		}
	}
}
