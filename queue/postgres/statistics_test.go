package postgres_test

import (
	"database/sql"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

// rowsRead counts what a transaction's session has read of the tables and indexes whose names match a pattern.
func (s *site) rowsRead(tx *sql.Tx, pattern string) (rows int) {
	check(s.t, tx.QueryRow(`SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class
		WHERE relnamespace = $1::text::regnamespace AND relname LIKE $2`, s.options.Schema, pattern).Scan(&rows))
	return rows
}

const oldJobs = 20_000

// analyzeOldJobs leaves statistics that know of one queue alone, and that autovacuum will not renew.
func (s *site) analyzeOldJobs(boss *queue.Boss) {
	check(s.t, boss.CreateQueue(s.t.Context(), "old", nil))
	s.exec("ALTER TABLE pgboss.job_common SET (autovacuum_enabled = off)")
	s.exec(fmt.Sprintf("INSERT INTO pgboss.job (name, state) SELECT 'old', 'completed' FROM generate_series(1, %d); ANALYZE pgboss.job", oldJobs))
}

// analyzedJobs returns how many jobs the last ANALYZE found.
func (s *site) analyzedJobs() int {
	return s.number("SELECT reltuples::bigint FROM pg_class WHERE oid = 'pgboss.job_common'::regclass")
}

func TestAnAttemptReadsFewJobsOfABacklogThatIsNewerThanTheStatistics(t *testing.T) {
	const count = 4000
	s := newSite(t)
	boss, ctx := s.start(quiet), t.Context()
	s.analyzeOldJobs(boss)
	must(boss.Insert(ctx, "q", make([]queue.JobInsert, count), nil))(t)
	for _, options := range []queue.FetchOptions{{BatchSize: 3}, {BatchSize: 3, GroupConcurrency: queue.GroupConcurrency{Default: 5}}} {
		tx := must(boss.BeginTx(ctx))(t)
		inTx, before := boss.WithTx(tx), s.rowsRead(tx, "job_common%")
		jobs := must(inTx.Fetch(ctx, "q", &options))(t)
		equal(t, "completed", must(inTx.Complete(ctx, "q", jobs[0], nil, nil))(t).Affected, 1)
		equal(t, "failed", must(inTx.Fail(ctx, "q", jobs[1], nil))(t).Affected, 1)
		equal(t, "put off", must(inTx.Fail(ctx, "q", jobs[2], queue.RetryAfter(errors.New("no"), time.Hour)))(t).Affected, 1)
		if rows := s.rowsRead(tx, "job_common%") - before; rows == 0 || rows > count/10 {
			t.Errorf("with %+v, three attempts read %d rows", options.GroupConcurrency, rows)
		}
		check(t, tx.Rollback())
	}
}

func TestUpkeepAnalyzesABacklogWhoseFeaturesLookUpEachJob(t *testing.T) {
	const count = 4000
	s, config, clock := newSite(t), quiet, queuetest.NewClock(time.Now())
	config.Clock = clock
	boss, ctx := s.start(config), t.Context()
	check(t, boss.CreateQueue(ctx, "followed", &queue.QueueOptions{History: 1}))
	s.analyzeOldJobs(boss)
	insert := func(name string, count int) { must(boss.Insert(ctx, name, make([]queue.JobInsert, count), nil))(t) }
	analyzedAfterPassOf := func(boss *queue.Boss) int {
		clock.SetTime(clock.Now().Add(time.Hour))
		check(t, boss.Supervise(ctx, ""))
		return s.analyzedJobs()
	}

	insert("q", count)
	insert("followed", count/4)
	equal(t, "jobs analysed for a plain backlog and a small one", analyzedAfterPassOf(boss), oldJobs)
	insert("followed", count*3/4)
	role, asRole := s.role("app")
	s.grantOnAll(dml, role)
	equal(t, "jobs analysed by a role that does not own the table", analyzedAfterPassOf(must(asRole.tryStart(config))(t)), oldJobs)
	equal(t, "jobs analysed by its owner", analyzedAfterPassOf(boss), oldJobs+2*count)
	insert("followed", count)
	equal(t, "jobs analysed while the statistics are near enough", analyzedAfterPassOf(boss), oldJobs+2*count)

	tx := must(boss.BeginTx(ctx))(t)
	inTx, before := boss.WithTx(tx), s.rowsRead(tx, "job_common%")
	job := must(inTx.Fetch(ctx, "followed", nil))(t)[0]
	equal(t, "in progress", must(inTx.SetProgress(ctx, "followed", job, 1))(t).Affected, 1)
	equal(t, "completed", must(inTx.Complete(ctx, "followed", job, nil, nil))(t).Affected, 1)
	if rows := s.rowsRead(tx, "job_common%") - before; rows == 0 || rows > count/10 {
		t.Errorf("an attempt read %d rows", rows)
	}
	check(t, tx.Rollback())
}

func TestAFetchByLabelReadsFewLabelsWithOrWithoutStatistics(t *testing.T) {
	const count = 6000
	s := newSite(t)
	boss, ctx := s.start(quiet), t.Context()
	must(boss.Insert(ctx, "q", jobsBy(count, func(int) queue.JobInsert { return queue.JobInsert{Labels: queue.Labels{"a": "common"}} }), nil))(t)
	rare := must(boss.Send(ctx, "q", nil, &queue.SendOptions{Labels: queue.Labels{"a": "common", "b": "rare"}}))(t)
	for range 2 {
		for _, labels := range []queue.Labels{{"a": "common"}, {"b": "rare"}, {"a": "common", "b": "rare"}} {
			tx := must(boss.BeginTx(ctx))(t)
			before := s.rowsRead(tx, "liteboss_label%")
			jobs := must(boss.WithTx(tx).Fetch(ctx, "q", &queue.FetchOptions{Labels: labels}))(t)
			if rows := s.rowsRead(tx, "liteboss_label%") - before; rows == 0 || rows > count/4 {
				t.Errorf("a fetch of %v read %d labels", labels, rows)
			}
			equal(t, fmt.Sprint("whether ", labels, " gives the last job"), jobs[0].ID == rare, labels["b"] != "")
			check(t, tx.Rollback())
		}
		s.exec("ANALYZE pgboss.job, pgboss.liteboss_label")
	}
}
