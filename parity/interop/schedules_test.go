package interop_test

import (
	"database/sql"
	"fmt"
	"os"
	"testing"

	"github.com/liteboss/liteboss/internal/testkit/pgtest"
)

var timekeeping = object{"schedule": true}

func TestEachSendsTheOthersSchedules(t *testing.T) {
	onEachInstallation(t, nil, func(t *testing.T, schema string, x, y *side) {
		bothWays(t, "schedule", x, y, func(t *testing.T, name string, a, b *side) {
			expressions := map[string]string{name + "-cron": "* * * * *", name + "-rule": "FREQ=MINUTELY"}
			for name, expression := range expressions {
				a.do(t, "createQueue", name)
				a.do(t, "schedule", name, expression, object{"n": 7}, object{"key": "k", "tz": "Asia/Kathmandu", "priority": 4})
				a.work(t, name, brisk)
			}
			start(t, b.name, schema, timekeeping)
			for name := range expressions {
				await(t, "a job of "+name, func() bool { return len(a.claims(t, name)) > 0 })
				sent := ask[struct {
					Data     struct{ N int }
					Priority int
				}](t, a, "getJobById", name, a.claims(t, name)[0].ID)
				if sent.Data.N != 7 || sent.Priority != 4 {
					t.Errorf("%s sent %+v to %s", b.name, sent, name)
				}
				a.do(t, "unschedule", name, "k")
			}
		})
	})
}

func TestNoOccurrenceIsSentTwice(t *testing.T) {
	const keys, share = 10, 30
	onEachInstallation(t, nil, func(t *testing.T, schema string, x, y *side) {
		x.do(t, "createQueue", "second")
		y.do(t, "createQueue", "minute")
		for key := range keys {
			s, options := []*side{x, y}[key%2], object{"key": fmt.Sprint(key)}
			s.do(t, "schedule", "minute", "* * * * *", options, options)
			s.do(t, "schedule", "second", "* * * * * *", options, object{"key": fmt.Sprint(key), "precision": "second"})
		}

		// Left alone, one side would keep the claim. With it cleared again and again, both send at once. The quicker one
		// may then win every occurrence, so each also has a spell by itself.
		pool := pgtest.Open(t, os.Getenv(pgtest.Variable))
		sendOn := func(jobs int) {
			await(t, fmt.Sprint(jobs, " jobs"), func() bool {
				_, err := pool.Exec("UPDATE " + schema + ".version SET cron_on = now() - interval '2 seconds'")
				check(t, err)
				return count(t, pool, schema, "true") >= jobs
			})
		}
		first := start(t, x.name, schema, timekeeping)
		sendOn(share)
		start(t, y.name, schema, timekeeping)
		sendOn(count(t, pool, schema, "true") + 2*share)
		first.do(t, "stop", object{"close": false})
		sendOn(count(t, pool, schema, "true") + share)
		// liteboss makes ids of version 7, and pg-boss of version 4.
		for _, version := range []string{"4", "7"} {
			if sent := count(t, pool, schema, "substr(id::text, 15, 1) = '"+version+"'"); sent < share {
				t.Errorf("only %d jobs have ids of version %s", sent, version)
			}
		}

		// A job does not name its occurrence, so each schedule's jobs are counted against the span of its cursor.
		rows, err := pool.Query(`SELECT name, key,
			(SELECT count(*) FROM ` + schema + `.job j WHERE j.name = s.name AND j.data ->> 'key' = s.key),
			extract(epoch FROM date_trunc(name, sent_on) - date_trunc(name, created_on))::int FROM ` + schema + `.schedule s`)
		check(t, err)
		defer rows.Close()
		counted := 0
		for ; rows.Next(); counted++ {
			var name, key string
			var jobs, seconds int
			check(t, rows.Scan(&name, &key, &jobs, &seconds))
			if want := map[string]int{"second": seconds, "minute": seconds / 60}[name]; jobs != want {
				t.Errorf("schedule %s of every %s sent %d jobs for %d occurrences", key, name, jobs, want)
			}
		}
		if check(t, rows.Err()); counted != 2*keys {
			t.Errorf("there are %d schedules", counted)
		}
	})
}

func count(t *testing.T, pool *sql.DB, schema, condition string) (jobs int) {
	check(t, pool.QueryRow("SELECT count(*) FROM "+schema+".job WHERE name = 'second' AND "+condition).Scan(&jobs))
	return jobs
}
