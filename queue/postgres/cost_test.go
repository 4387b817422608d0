package postgres_test

import (
	"context"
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
			// A claim that did not look past the runs would find only three or four jobs.
			for column, most := range map[string]int{"started_on": count / 4, "completed_on": count / 2} {
				if statements := s.number("SELECT count(DISTINCT " + column + ") FROM pgboss.job"); statements > most {
					t.Errorf("%d statements set the %s of %d jobs", statements, column, count)
				}
			}
		})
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
