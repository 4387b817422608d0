package pgfaults_test

import (
	"context"
	"database/sql"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/pgtest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/postgres"
)

var (
	kills    = flag.Int("kills", 12, "how many workers to kill")
	restarts = flag.Int("restarts", 2, "how often to restart the server, in turn after a shutdown and after a crash")
	seed     = flag.Uint64("seed", 1, "the seed of the kills")
)

// patience is how long anything may take on a loaded machine.
const patience = 2 * time.Minute

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited %v for %s", patience, what)
		}
	}
}

func TestFourWorkersSurviveKillsAndRestarts(t *testing.T) {
	server := pgtest.OwnServer(t)
	boss, pool := install(t, server.URL)
	j := &journal{attempts: map[attempt]int{}}
	workers := make([]*worker, 4)
	for i := range workers {
		workers[i] = startWorker(t, server.URL, j)
	}
	stopSending := keepSending(t, boss, pool)

	random, killed := rand.New(rand.NewPCG(*seed, 0)), 0
	for round := 1; round <= *restarts; round++ {
		for ; killed < *kills*round / *restarts; killed++ {
			i := random.IntN(len(workers))
			workers[i].awaitWork(t)
			time.Sleep(time.Duration(random.Int64N(int64(50 * time.Millisecond))))
			workers[i].kill()
			workers[i] = startWorker(t, server.URL, j)
		}
		for _, w := range workers {
			w.awaitWork(t)
		}
		check(t, []func() error{server.Crash, server.Stop}[round%2]())
		time.Sleep(time.Second)
		check(t, server.Start())
		// The same processes must find their way back.
		for _, w := range workers {
			w.awaitWork(t)
		}
	}

	acknowledged := stopSending()
	await(t, "every job to be completed", func() bool { return unfinished(pool) == 0 })
	for _, w := range workers {
		w.stop(t)
	}
	retried := checkJobs(t, pool, acknowledged, j)
	if retried == 0 {
		t.Error("no fault cut a job short")
	}
	t.Logf("%d kills, %d restarts: %d jobs acknowledged, %d retried", killed, *restarts, len(acknowledged), retried)
}

func install(t *testing.T, url string) (*queue.Boss, *sql.DB) {
	t.Helper()
	boss, err := queue.New(postgres.URL(url, nil), &queue.Config{
		NoSupervise: true, NoSchedule: true, Events: queue.Events{Error: func(error) {}},
	})
	check(t, err)
	check(t, boss.Start(t.Context(), nil))
	t.Cleanup(func() { check(t, boss.Stop(context.WithoutCancel(t.Context()), nil)) })
	for _, name := range []string{plain, partitioned, transactional} {
		check(t, boss.CreateQueue(t.Context(), name, &queue.QueueOptions{
			RetryLimit: new(1000), ExpireIn: 3 * time.Second, Notify: name == plain, Partition: name == partitioned,
		}))
	}
	pool := pgtest.Open(t, url)
	_, err = pool.Exec("CREATE TABLE effect (job uuid)")
	check(t, err)
	return boss, pool
}

// unfinished counts the jobs that are not completed, or is -1 without a server.
func unfinished(pool *sql.DB) int {
	count := -1
	_ = pool.QueryRow("SELECT count(*) FROM pgboss.job WHERE state <> 'completed'").Scan(&count)
	return count
}

// keepSending keeps the workers busy. Its stop returns the jobs whose sends succeeded; others may be stored or not.
func keepSending(t *testing.T, boss *queue.Boss, pool *sql.DB) (stop func() []queue.ID) {
	const backlog = 300
	ctx, cancel := context.WithCancel(t.Context())
	var acknowledged []queue.ID
	var sender sync.WaitGroup
	sender.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
			if unfinished(pool) > backlog {
				continue
			}
			if id, err := boss.Send(ctx, transactional, nil, nil); err == nil {
				acknowledged = append(acknowledged, id)
			}
			if ids, err := boss.Flow(ctx, []queue.FlowJob{
				{Ref: "parent", Name: plain}, {Ref: "child", Name: partitioned, DependsOn: []string{"parent"}},
			}); err == nil {
				acknowledged = append(acknowledged, ids["parent"], ids["child"])
			}
		}
	})
	stop = func() []queue.ID {
		cancel()
		sender.Wait()
		return acknowledged
	}
	t.Cleanup(func() { stop() })
	return stop
}

// checkJobs holds the database to what the sender was told and the handlers saw, and counts the jobs that were retried.
func checkJobs(t *testing.T, pool *sql.DB, acknowledged []queue.ID, j *journal) (retried int) {
	t.Helper()
	rows, err := pool.Query(`SELECT j.id, j.name, j.retry_count, j.output, COALESCE(e.effects, 0), COALESCE(j.started_on < p.completed_on, false)
		FROM pgboss.job j
		LEFT JOIN (SELECT job, count(*) AS effects FROM effect GROUP BY job) e ON e.job = j.id
		LEFT JOIN pgboss.job_dependency d ON (d.child_name, d.child_id) = (j.name, j.id)
		LEFT JOIN pgboss.job p ON (p.name, p.id) = (d.parent_name, d.parent_id)`)
	check(t, err)
	defer rows.Close()
	stored := map[queue.ID]bool{}
	for rows.Next() {
		var (
			last, result attempt
			name         string
			output       []byte
			effects      int
			early        bool
		)
		check(t, rows.Scan(&last.ID, &name, &last.Number, &output, &effects, &early))
		stored[last.ID], retried = true, retried+min(last.Number, 1)
		switch {
		case json.Unmarshal(output, &result) != nil || result != last || j.attempts[last] == 0:
			t.Errorf("%s of %s was completed with %s, and not by its last attempt, %d", last.ID, name, output, last.Number)
		case name == transactional && effects != 1:
			t.Errorf("%s had its effect %d times", last.ID, effects)
		case early:
			t.Errorf("%s started before its parent was completed", last.ID)
		}
	}
	check(t, rows.Err())
	for _, id := range acknowledged {
		if !stored[id] {
			t.Errorf("%s was acknowledged, and is lost", id)
		}
	}
	for a, times := range j.attempts {
		if times > 1 || !stored[a.ID] {
			t.Errorf("attempt %d of %s reached a handler %d times; stored: %v", a.Number, a.ID, times, stored[a.ID])
		}
	}
	return retried
}
