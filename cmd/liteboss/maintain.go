package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/liteboss/liteboss/internal/engine/transfer"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

func (a *app) backupCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "backup FILE",
		Short: "Write the database to a new SQLite file",
		Long: `Writes a SQLite database to a new file as it was at one moment, while any process uses it, and checks the copy.
From Postgres it writes what 'copy' does, which needs every process stopped; pg_dump does not.`,
		Example: "  liteboss backup --db jobs.db backup.db",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if args[0] == inMemory || notAPath.MatchString(args[0]) {
				return invalid("a backup goes to a file: for Postgres, use 'liteboss copy'")
			}
			backup := sqlite.Backup
			if isPostgres(a.database()) {
				backup = copyToNewFile
			}
			engine, err := a.engine(true)
			if err == nil {
				err = backup(command.Context(), engine, args[0])
			}
			if err != nil {
				return err
			}
			if err := sqlite.CheckIntegrity(command.Context(), sqlite.File(args[0], nil)); errs.Code(err) == errs.CodeCorrupt {
				return fmt.Errorf("%w, and neither is its backup: %w", errUnsound, err)
			} else if err != nil {
				return err
			}
			return a.say(object{"file": args[0]}, "Wrote %s", args[0])
		},
	}
}

func (a *app) compactCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "compact",
		Short: "Give the space of deleted jobs back to the disk",
		Long: `Rewrites a SQLite file without its free pages. Other processes may go on reading, but their writes wait, and fail
if it outlasts their busy timeout. It needs free space of twice the size that the file will have.`,
		Example: "  liteboss compact --db jobs.db",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if isPostgres(a.database()) {
				return invalid("compact is for a SQLite file: on Postgres, autovacuum reuses the space, and VACUUM FULL gives it back")
			}
			engine, err := a.engine(true)
			before := sizeOnDisk(a.database())
			if err == nil {
				err = sqlite.Compact(command.Context(), engine)
			}
			if err != nil {
				return err
			}
			after := sizeOnDisk(a.database())
			return a.say(object{"bytesBefore": before, "bytesAfter": after}, "Compacted %s from %s to %s", a.database(), humanize.Bytes(before), humanize.Bytes(after))
		},
	}
}

// sizeOnDisk is that of a database with its log.
func sizeOnDisk(path string) (bytes uint64) {
	for _, file := range []string{path, path + "-wal"} {
		if info, err := os.Stat(file); err == nil {
			bytes += uint64(info.Size())
		}
	}
	return bytes
}

// copyToNewFile has the file appear complete, or not at all.
func copyToNewFile(ctx context.Context, engine queue.Engine, path string) error {
	if _, err := os.Lstat(path); err == nil {
		return errs.New(queue.ErrConflict, "", "%s exists", path)
	}
	folder, err := os.MkdirTemp(filepath.Dir(path), ".liteboss-backup-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	staged := sqlite.File(filepath.Join(folder, "staged.db"), &sqlite.Options{Synchronous: sqlite.Normal})
	if err := transfer.Copy(ctx, store.Engine(engine), store.Engine(staged), transfer.Options{OnProgress: func(transfer.Progress) {}}); err != nil {
		return fmt.Errorf("%w\nTo back up Postgres while it is in use, run pg_dump.", err)
	}
	return sqlite.Backup(ctx, staged, path)
}

func (a *app) checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "check",
		Short:   "Check a file's integrity, and the schema for drift",
		Long:    "Runs SQLite's integrity check, and compares the schema with the declared one.\nOn Postgres it also fails while pg-boss has index builds left. It repairs nothing.",
		Example: "  liteboss check --db jobs.db",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			found, err := a.check(command.Context())
			if err == nil {
				err = a.printFindings(found)
			}
			if err == nil && !found.OK {
				return errUnsound
			}
			return err
		},
	}
}

type findings struct {
	OK        bool                     `json:"ok"`
	Integrity string                   `json:"integrity"`
	Drift     *queue.SchemaDriftReport `json:"drift"`
	// Builds counts the unfinished index builds of pg-boss's migrations.
	Builds string `json:"unfinishedBuilds,omitempty"`
}

func (a *app) check(ctx context.Context) (findings, error) {
	found := findings{Integrity: "not checked on Postgres"}
	engine, err := a.engine(true)
	if err == nil && !isPostgres(a.database()) {
		if found.Integrity, err = "ok", sqlite.CheckIntegrity(ctx, engine); errs.Code(err) == errs.CodeCorrupt {
			return findings{Integrity: err.Error()}, nil
		}
	}
	if err != nil {
		return found, err
	}
	boss, err := queue.New(engine, nil)
	if err = errors.Join(err, store.RequireInstalled(ctx, store.Engine(engine))); err != nil {
		return found, err
	}
	found.Drift, err = boss.DetectSchemaDrift(ctx)
	if err == nil && !slices.Contains(found.Drift.MissingTables, "bam") {
		err = store.AsFound(ctx, store.Engine(engine), func(db store.Database) error {
			summaries, err := db.BamStatus(ctx)
			found.Builds = store.UnfinishedBuilds(summaries)
			return err
		})
	}
	found.OK = err == nil && found.Drift.OK && found.Builds == ""
	return found, err
}

func (a *app) printFindings(found findings) error {
	if a.json {
		return a.printJSON(found)
	}
	lines := []display.Field{{Name: "integrity", Value: found.Integrity}}
	if found.Drift == nil {
		return a.printFields(lines)
	}
	lines = append(lines, display.Field{Name: "drift", Value: map[bool]string{true: "none", false: "found"}[found.Drift.OK]})
	if found.Builds != "" {
		lines = append(lines, display.Field{Name: "index builds", Value: found.Builds + ". " + store.FinishBuildsAdvice})
	}
	parts, err := display.Fields(found.Drift)
	for _, part := range parts {
		if part.Name != "ok" && part.Value != "[]" {
			lines = append(lines, part)
		}
	}
	return errors.Join(err, a.printFields(lines))
}
