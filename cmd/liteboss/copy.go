package main

// addition (file): Copy

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/liteboss/liteboss/internal/engine/transfer"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue/postgres"
)

// copyEnd is the source or the target, as its two flags name it.
type copyEnd struct {
	flag, database, schema string
	newerSchema            bool
}

func (a *app) copyCommand() *cobra.Command {
	from, to := copyEnd{flag: "from"}, copyEnd{flag: "to"}
	var options transfer.Options
	command := &cobra.Command{
		Use:   "copy --from DATABASE --to DATABASE",
		Short: "Copy a queue's data between SQLite files and Postgres schemas",
		Long: `Copies queues, jobs, dependencies, schedules and subscriptions, then reads every row back and compares it.
Stop every process that uses either database first. The source is only read, and the target only added to.
If the copy is interrupted, run it again. Progress goes to standard error.`,
		Example: `  liteboss copy --from jobs.db --to postgres://localhost/shop
  liteboss copy --from postgres://localhost/shop --from-schema jobs --to jobs.db`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			from.newerSchema, to.newerSchema = a.newerSchema, a.newerSchema
			source, err := from.engine()
			if err != nil {
				return err
			}
			target, err := to.engine()
			if err != nil {
				return err
			}
			report := copyReport{log: a.log, rows: object{}, logged: time.Now()}
			options.OnProgress = report.note
			if err := transfer.Copy(command.Context(), source, target, options); err != nil {
				return err
			}
			if a.json {
				return a.printJSON(report.rows)
			}
			_, err = fmt.Fprintf(a.out, "Copied and verified:\n%s", &report.totals)
			return err
		},
	}
	flags := command.Flags()
	flags.StringVar(&from.database, "from", "", "the source `database`: a file, or a postgres:// URL")
	flags.StringVar(&to.database, "to", "", "the target `database`, whose file or schema is created if it is missing")
	flags.StringVar(&from.schema, "from-schema", "", "the source's Postgres `schema` (default pgboss)")
	flags.StringVar(&to.schema, "to-schema", "", "the target's Postgres `schema` (default pgboss)")
	flags.BoolVar(&options.Merge, "merge", false, "let the target keep queues and jobs that the source does not have")
	flags.BoolVar(&options.IgnoreInstances, "ignore-instances", false, "go ahead although a killed process is still registered as live")
	return command
}

func (e copyEnd) engine() (store.Engine, error) {
	if e.database == inMemory {
		e.database = "" // which is refused
	}
	engine, err := engineFor("--"+e.flag, e.database, &postgres.Options{Schema: e.schema, AllowNewerSchema: e.newerSchema})
	if err == nil && e.schema != "" && !isPostgres(e.database) {
		err = invalid("--%s-schema is for Postgres, and --%[1]s is a file", e.flag)
	}
	return store.Engine(engine), err
}

// copyReport logs the end of each table that has rows, and otherwise at most a line a second.
type copyReport struct {
	log    io.Writer
	logged time.Time
	totals strings.Builder
	rows   object
}

func (r *copyReport) note(p transfer.Progress) {
	switch {
	case p.Table == transfer.LastPass:
		return
	case p.Done && p.Stage == transfer.Verified:
		fmt.Fprintf(&r.totals, "%10d %s\n", p.Rows, p.Table)
		r.rows[fmt.Sprint(p.Table)] = p.Rows
	}
	switch {
	case p.Done && p.Rows > 0:
		fmt.Fprintf(r.log, "%s: %d %s\n", p.Table, p.Rows, p.Stage)
	case !p.Done && time.Since(r.logged) >= time.Second:
		fmt.Fprintf(r.log, "%s: %d %s so far\n", p.Table, p.Rows, p.Stage)
	default:
		return
	}
	r.logged = time.Now()
}
