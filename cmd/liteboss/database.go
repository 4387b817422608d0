package main

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/postgres"
	"github.com/liteboss/liteboss/queue/sqlite"
)

const (
	dbEnv    = "LITEBOSS_DB"
	inMemory = ":memory:"
)

func isPostgres(db string) bool {
	return strings.HasPrefix(db, "postgres://") || strings.HasPrefix(db, "postgresql://")
}

// notAPath matches a URL or a connection string, which must not become a file's name.
var notAPath = regexp.MustCompile(`://|^file:|(^|\s)(host|dbname|user|password)=`)

// engineFor returns the engine that a flag names. Its errors leave out the value, since a URL may hold a password.
func engineFor(flag, db string, options *postgres.Options) (queue.Engine, error) {
	switch {
	case isPostgres(db):
		return postgres.URL(db, options), nil
	case db == "", notAPath.MatchString(db):
		return queue.Engine{}, invalid("%s needs the path of a file, or a postgres:// URL", flag)
	case db == inMemory:
		return sqlite.Memory(nil), nil
	}
	return sqlite.File(db, nil), nil
}

func (a *app) database() string { return cmp.Or(a.db, os.Getenv(dbEnv)) }

const dbFlag = "--db, or " + dbEnv + ","

// engine returns the command's engine. If it must exist, a missing file is named as such.
func (a *app) engine(mustExist bool) (queue.Engine, error) {
	db := a.database()
	engine, err := engineFor(dbFlag, db, &postgres.Options{Schema: a.schema, AllowNewerSchema: a.newerSchema})
	if err != nil || isPostgres(db) {
		return engine, err
	}
	if a.schema != "" {
		return engine, invalid("--schema is for Postgres, and --db is a file")
	}
	if info, err := os.Stat(db); err == nil && info.IsDir() {
		return engine, invalid("%s is a folder: name a file in it", db)
	} else if mustExist && errors.Is(err, fs.ErrNotExist) {
		return engine, errs.New(queue.ErrNotFound, "", "%s does not exist: 'liteboss queue create' or 'liteboss declare' makes a database", db)
	}
	return engine, nil
}

// access is what a command may do to the database as it opens it.
type access int

const (
	// reading changes nothing.
	reading access = iota
	// writing repairs a file that an older release left.
	writing
	// creating also makes the database.
	creating
)

// brief is the configuration of a command that does one thing and ends, and so takes no part in upkeep.
func brief() queue.Config {
	return queue.Config{NoSupervise: true, NoSchedule: true, NoRegisterInstance: true}
}

// withBoss runs fn on a started queue.
func (a *app) withBoss(ctx context.Context, access access, config queue.Config, fn func(*queue.Boss) error) error {
	engine, err := a.engine(access != creating)
	if err != nil {
		return err
	}
	if config.Keys, err = readKeys(a.keysFile); err != nil {
		return err
	}
	config.Logger = a.logger()
	boss, err := startBoss(ctx, engine, access, config)
	if err != nil {
		return err
	}
	err = fn(boss)
	return errors.Join(err, boss.Stop(context.WithoutCancel(ctx), nil))
}

func startBoss(ctx context.Context, engine queue.Engine, access access, config queue.Config) (*queue.Boss, error) {
	if access != creating {
		if err := store.RequireInstalled(ctx, store.Engine(engine)); err != nil {
			return nil, err
		}
	}
	config.NoMigrate = access == reading
	boss, err := queue.New(engine, &config)
	if err != nil {
		return nil, err
	}
	return boss, boss.Start(ctx, nil)
}

func (a *app) logger() *slog.Logger { return slog.New(slog.NewTextHandler(a.log, nil)) }

// onBoss makes a command's function of one that needs a queue for a moment.
func (a *app) onBoss(access access, fn func(context.Context, *queue.Boss, []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		ctx := command.Context()
		return a.withBoss(ctx, access, brief(), func(boss *queue.Boss) error { return fn(ctx, boss, args) })
	}
}

// completeQueue offers the queues' names for a command's first argument.
func (a *app) completeQueue(command *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
	if len(args) == 0 {
		_ = a.onBoss(reading, func(ctx context.Context, boss *queue.Boss, _ []string) error {
			queues, err := inspect.Queues(ctx, boss, nil)
			for _, q := range queues {
				names = append(names, q.Name)
			}
			return err
		})(command, nil)
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
