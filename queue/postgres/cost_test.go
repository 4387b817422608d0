package postgres_test

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
)

func jobsBy(count int, job func(number int) queue.JobInsert) []queue.JobInsert {
	jobs := make([]queue.JobInsert, count)
	for i := range jobs {
		jobs[i] = job(i)
	}
	return jobs
}

func (s *site) number(query string) int { return must(strconv.Atoi(s.value(query)))(s.t) }

// Jobs that one statement has claimed share their start, and those that one has failed share their end.
func TestOneJobWorkersShareStatementsWhateverLimitsThem(t *testing.T) {
	const count = 1200
	inRuns := func(i int) string { return strconv.Itoa(i / 20) }
	for name, c := range map[string]struct {
		policy queue.Policy
		groups int
		job    func(int) queue.JobInsert
	}{
		"fifo":           {queue.PolicyKeyStrictFIFO, 0, func(i int) queue.JobInsert { return queue.JobInsert{SingletonKey: strconv.Itoa(i)} }},
		"keys in runs":   {queue.PolicySingleton, 0, func(i int) queue.JobInsert { return queue.JobInsert{SingletonKey: inRuns(i)} }},
		"groups in runs": {queue.PolicyStandard, 1, func(i int) queue.JobInsert { return queue.JobInsert{Group: queue.Group{ID: inRuns(i)}} }},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			boss, ctx := s.start(quiet), t.Context()
			check(t, boss.CreateQueue(ctx, "limited", &queue.QueueOptions{Policy: c.policy, RetryLimit: new(0)}))
			must(boss.Insert(ctx, "limited", jobsBy(count, c.job), nil))(t)
			must(boss.Work(ctx, "limited", queue.Handle(func(context.Context, *queue.Job[any]) error { return errors.New("no") }),
				&queue.WorkOptions{Continuous: true, LocalConcurrency: 64, GroupConcurrency: queue.GroupConcurrency{Default: c.groups}}))(t)
			eventually(t, "every job fails", func() bool { return s.number("SELECT count(*) FROM pgboss.job WHERE state = 'failed'") == count })
			for _, column := range []string{"started_on", "completed_on"} {
				if statements := s.number("SELECT count(DISTINCT " + column + ") FROM pgboss.job"); statements > count/2 {
					t.Errorf("%d statements set the %s of %d jobs", statements, column, count)
				}
			}
		})
	}
}

// rowsRead counts what a transaction's session has read of the tables and indexes whose names match a pattern.
func (s *site) rowsRead(tx *sql.Tx, pattern string) (rows int) {
	check(s.t, tx.QueryRow(`SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class
		WHERE relnamespace = $1::text::regnamespace AND relname LIKE $2`, s.options.Schema, pattern).Scan(&rows))
	return rows
}

func TestAnAttemptReadsFewJobsOfABacklogThatIsNewerThanTheStatistics(t *testing.T) {
	const count = 4000
	s := newSite(t)
	boss, ctx := s.start(quiet), t.Context()
	check(t, boss.CreateQueue(ctx, "old", nil))
	s.exec("ALTER TABLE pgboss.job_common SET (autovacuum_enabled = off)")
	s.exec("INSERT INTO pgboss.job (name, state) SELECT 'old', 'completed' FROM generate_series(1, 20000); ANALYZE pgboss.job")
	must(boss.Insert(ctx, "q", make([]queue.JobInsert, count), nil))(t)
	for _, options := range []queue.FetchOptions{{BatchSize: 2}, {BatchSize: 2, GroupConcurrency: queue.GroupConcurrency{Default: 5}}} {
		tx := must(boss.BeginTx(ctx))(t)
		inTx, before := boss.WithTx(tx), s.rowsRead(tx, "job_common%")
		jobs := must(inTx.Fetch(ctx, "q", &options))(t)
		equal(t, "completed", must(inTx.Complete(ctx, "q", jobs[0], nil, nil))(t).Affected, 1)
		equal(t, "failed", must(inTx.Fail(ctx, "q", jobs[1], nil))(t).Affected, 1)
		if rows := s.rowsRead(tx, "job_common%") - before; rows == 0 || rows > count/10 {
			t.Errorf("with %+v, two attempts read %d rows", options.GroupConcurrency, rows)
		}
		check(t, tx.Rollback())
	}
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

// A batch with its own ids takes the statement that looks for conflicts.
func TestAFreshBatchIsStoredAsAnyOther(t *testing.T) {
	const count = 40
	payloads := []any{nil, "text", map[string]any{"a": []any{1.5, nil}}, []any{}}
	for name, options := range map[string]queue.JobInsert{
		"the queue's": {},
		"their own": {
			Priority: 3, StartAfter: queue.In(time.Hour), SingletonKey: "k", Group: queue.Group{ID: "g", Tier: "t"}, DeadLetter: "q",
			RetryLimit: new(7), RetryDelay: new(8 * time.Second), RetryBackoff: new(true), RetryDelayMax: new(9 * time.Second),
			ExpireIn: time.Minute, Retention: 2 * time.Hour, DeleteAfter: new(3 * time.Hour), Heartbeat: 20 * time.Second,
		},
	} {
		for _, policy := range []queue.Policy{queue.PolicyStandard, queue.PolicySingleton, queue.PolicyShort, queue.PolicyStately, queue.PolicyExclusive} {
			t.Run(name+"/"+string(policy), func(t *testing.T) {
				s := newSite(t)
				boss, ctx := s.start(quiet), t.Context()
				var stored []string
				for _, name := range []string{"fresh", "named"} {
					check(t, boss.CreateQueue(ctx, name, &queue.QueueOptions{Policy: policy, RetryLimit: new(4), Heartbeat: 30 * time.Second}))
					ids := must(boss.Insert(ctx, name, jobsBy(count, func(i int) queue.JobInsert {
						job := options
						if job.Data = payloads[i%len(payloads)]; name == "named" {
							job.ID = queue.ID(fmt.Sprintf("00000000-0000-4000-8000-%012d", i))
						}
						return job
					}), &queue.InsertOptions{ReturnID: true}))(t)
					equal(t, "the ids are in order", slices.IsSorted(ids), true)
					stored = append(stored, fmt.Sprint(len(ids), s.value(`
						SELECT jsonb_agg(to_jsonb(j) - '{id,name,created_on,start_after,keep_until}'::text[] || jsonb_build_object(
							'none', data IS NULL, 'delay', start_after - created_on, 'kept', keep_until - start_after) ORDER BY id)::text
						FROM pgboss.job j WHERE name = $1`, name)))
				}
				equal(t, "the jobs", stored[0], stored[1])
			})
		}
	}
}
