package interop_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/liteboss/liteboss/internal/pgtest"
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
	onEachInstallation(t, timekeeping, func(t *testing.T, schema string, x, y *side) {
		x.do(t, "createQueue", "second")
		y.do(t, "createQueue", "minute")
		for key := range keys {
			s, options := []*side{x, y}[key%2], object{"key": fmt.Sprint(key)}
			s.do(t, "schedule", "minute", "* * * * *", options, options)
			s.do(t, "schedule", "second", "* * * * * *", options, object{"key": fmt.Sprint(key), "precision": "second"})
		}

		// Left alone, one side would keep the claim. With it cleared again and again, both send at once.
		pool := pgtest.Open(t, os.Getenv(pgtest.Variable))
		await(t, "each side to send its share", func() bool {
			_, err := pool.Exec("UPDATE " + schema + ".version SET cron_on = now() - interval '2 seconds'")
			check(t, err)
			// liteboss makes ids of version 7, and pg-boss of version 4.
			var fewer int
			check(t, pool.QueryRow(`SELECT least(count(*) FILTER (WHERE ours), count(*) FILTER (WHERE NOT ours))
				FROM (SELECT substr(id::text, 15, 1) = '7' AS ours FROM `+schema+`.job WHERE name = 'second') j`).Scan(&fewer))
			return fewer >= share
		})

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
			// A new schedule of minute precision also sends the minute that it was created in.
			if want := map[string]int{"second": seconds, "minute": seconds/60 + 1}[name]; jobs != want {
				t.Errorf("schedule %s of every %s sent %d jobs for %d occurrences", key, name, jobs, want)
			}
		}
		if check(t, rows.Err()); counted != 2*keys {
			t.Errorf("there are %d schedules", counted)
		}
	})
}
