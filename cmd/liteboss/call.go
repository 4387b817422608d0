package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/postgres"
)

type callFlags struct {
	*app
	config, clock string
	maxLine       int
}

func (a *app) callCommand() *cobra.Command {
	flags := callFlags{app: a}
	command := &cobra.Command{
		Use:   "call",
		Short: "Answer pg-boss's calls, one JSON line each, over a pipe",
		Long: `Starts a queue, reads one request a line from standard input, and writes one reply a line, in order.
A request has pg-boss's method name and positional arguments. A bad line gets an error reply.
Requests that have an "id" overlap, and each one's reply has that id.
At the end of the input the queue stops. Warnings and background errors go to standard error.
--db may also be :memory:.`,
		Example: `  liteboss call --db jobs.db <<'END'
  {"method":"createQueue","args":["email",{"retryLimit":1}]}
  {"method":"send","args":["email",{"to":"ada"},{"priority":2}]}
  END`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if flags.maxLine < 1 {
				return invalid("--max-line must be at least 1")
			}
			session, err := flags.session()
			if err != nil {
				return err
			}
			ctx := command.Context()
			if err := session.Boss.Start(ctx, nil); err != nil {
				return err
			}
			outliveReader()
			limitMemory()
			err = answerLines(ctx, session, a.in, a.out, flags.maxLine)
			return errors.Join(err, session.Boss.Stop(context.WithoutCancel(ctx), nil))
		},
	}
	command.Flags().StringVar(&flags.config, "config", "{}", "pg-boss's constructor options, as a `JSON` object")
	command.Flags().StringVar(&flags.clock, "clock", "", "freeze time at this `instant`; clock.tick and clock.setTime move it")
	command.Flags().IntVar(&flags.maxLine, "max-line", 64<<20, "the longest request, in `bytes`")
	return command
}

func (f callFlags) session() (session wire.Session, err error) {
	var options json.RawMessage
	if err := json.Unmarshal([]byte(f.config), &options); err != nil {
		return session, invalid("--config is not JSON: %v", err)
	}
	config, err := wire.Config(options)
	if err != nil {
		return session, fmt.Errorf("--config: %w", err)
	}
	onPostgres, err := postgresOptions(options)
	if err != nil {
		return session, fmt.Errorf("--config: %w", err)
	}
	onPostgres.Schema = cmp.Or(f.schema, onPostgres.Schema)
	onPostgres.AllowNewerSchema = f.newerSchema || onPostgres.AllowNewerSchema
	engine, err := engineFor(dbFlag, f.database(), onPostgres)
	if err != nil {
		return session, err
	}
	if config.Keys, err = readKeys(f.keysFile); err != nil {
		return session, err
	}
	config.Logger = f.logger()
	if f.clock != "" {
		start, err := wire.ParseInstant(f.clock)
		if err != nil {
			return session, fmt.Errorf("--clock: %w", err)
		}
		session.Clock = clock.NewManual(start, 0) // There are no handlers to wait for.
		config.Clock = clock.Wrap(session.Clock)
	}
	session.Boss, err = queue.New(engine, config)
	return session, err
}

// postgresOptions reads those of pg-boss's constructor options that the Postgres engine has.
func postgresOptions(config json.RawMessage) (*postgres.Options, error) {
	var given struct {
		Schema                 string `json:"schema"`
		AllowSchemaCaseVariant bool   `json:"allowSchemaCaseVariant"`
		AllowNewerSchema       bool   `json:"allowNewerSchema"`
		Max                    int    `json:"max"`
		ConnectMillis          int32  `json:"connectionTimeoutMillis"`
		HeartbeatMillis        int32  `json:"notifyHeartbeatIntervalMs"`
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(config, &given)); ok {
		return nil, invalid("%s cannot be this %s", wrong.Field, wrong.Value)
	}
	return &postgres.Options{
		Schema: given.Schema, AllowSchemaCaseVariant: given.AllowSchemaCaseVariant, MaxConnections: given.Max,
		AllowNewerSchema: given.AllowNewerSchema,
		ConnectTimeout:   time.Duration(given.ConnectMillis) * time.Millisecond,
		ListenHeartbeat:  time.Duration(given.HeartbeatMillis) * time.Millisecond,
	}, nil
}
