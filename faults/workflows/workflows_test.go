// Package workflows_test kills processes in the middle of durable steps: on SQLite or, given a server, on Postgres.
package workflows_test

import (
	"bufio"
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/internal/testkit/pgtest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/postgres"
	"github.com/liteboss/liteboss/queue/sqlite"
)

var (
	kills = flag.Int("kills", 12, "how many processes to kill")
	seed  = flag.Uint64("seed", 1, "fixes the load and the waits before the kills, but not how the processes interleave")
)

// A child is this test binary, started again with these.
const placeVariable, schemaVariable = "LITEBOSS_WORKFLOWS_PLACE", "LITEBOSS_WORKFLOWS_SCHEMA"

// place is a file, or a server's URL and a schema.
type place struct{ address, schema string }

func (p place) effects() string { return cmp.Or(p.schema, "main") + ".effects" }

func (p place) start(ctx context.Context) (*queue.Boss, error) {
	engine := sqlite.File(p.address, &sqlite.Options{BusyTimeout: time.Minute})
	if p.schema != "" {
		engine = postgres.URL(p.address, &postgres.Options{Schema: p.schema})
	}
	// With no supervisor to reconcile, a missed wake leaves its job waiting.
	boss, err := queue.New(engine, &queue.Config{
		Eager: true, InstanceHeartbeat: time.Second, NoSupervise: true, Events: queue.Events{Settled: func(queue.Settlement) {}},
	})
	if err != nil {
		return nil, err
	}
	return boss, boss.Start(ctx, nil)
}

// run is one call of a step's function, which a child prints as it begins, and returns as the step's result.
type run struct {
	Job     queue.ID
	Step    string
	Attempt int
	Began   int64
}

func (r run) after(other run) bool {
	return cmp.Or(cmp.Compare(r.Attempt, other.Attempt), cmp.Compare(r.Began, other.Began)) > 0
}

func begin(job *queue.Job[int], step string) run {
	r := run{job.ID, step, job.RetryCount, time.Now().UnixNano()}
	line, _ := json.Marshal(r)
	fmt.Printf("%s\n", line)
	time.Sleep(rand.N(4 * time.Millisecond))
	return r
}

// output is a workflow's: the results that its last run was given, the signal's data, and how its parcels ended.
type output struct {
	Runs                      []run
	Signal, Completed, Failed int
}

const rounds, parcels = 3, 3

func (p place) workflow(ctx context.Context, job *queue.Job[int]) (out output, _ error) {
	for round := range rounds {
		plain, inTx := fmt.Sprint("plain ", round), fmt.Sprint("tx ", round)
		first, err := queue.Step(ctx, plain, func(context.Context) (run, error) { return begin(job, plain), nil })
		if err != nil {
			return out, err
		}
		second, err := queue.StepTx(ctx, inTx, func(ctx context.Context, tx *sql.Tx) (run, error) {
			_, err := tx.ExecContext(ctx, "INSERT INTO "+p.effects()+" VALUES ($1, $2)", job.ID, inTx)
			return begin(job, inTx), err
		})
		if out.Runs = append(out.Runs, first, second); err == nil {
			err = wait(ctx, round, &out)
		}
		if err != nil {
			return out, err
		}
	}
	return out, nil
}

// wait has each round end in another kind of wait.
func wait(ctx context.Context, round int, out *output) (err error) {
	switch round {
	case 0:
		return queue.Sleep(ctx, "nap", 10*time.Millisecond)
	case 1:
		out.Signal, err = queue.WaitFor[int](ctx, "go", 0)
		return err
	}
	jobs := make([]queue.JobInsert, parcels)
	jobs[0].Data = true
	gathered, err := queue.Gather(ctx, "parcels", "parcels", jobs)
	out.Completed, out.Failed = gathered.Completed, gathered.Failed
	return err
}

func parcel(_ context.Context, job *queue.Job[bool]) error {
	if time.Sleep(rand.N(4 * time.Millisecond)); job.Data {
		return queue.Permanent(nil)
	}
	return nil
}

func TestMain(m *testing.M) {
	p := place{os.Getenv(placeVariable), os.Getenv(schemaVariable)}
	if p.address == "" {
		os.Exit(m.Run())
	}
	ctx, workers := context.Background(), &queue.WorkOptions{LocalConcurrency: 4}
	boss, err := p.start(ctx)
	if err == nil {
		_, err = boss.Work(ctx, "parcels", queue.Handle(parcel), workers)
	}
	if err == nil {
		fmt.Println("{}")
		_, err = boss.Work(ctx, "orders", queue.HandleOutput(p.workflow), workers)
	}
	if err != nil {
		log.Fatal(err)
	}
	_, _ = io.Copy(io.Discard, os.Stdin) // until the test has gone
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// journal has the latest run that any child has begun, of each step.
type journal struct {
	mu     sync.Mutex
	latest map[run]run
	runs   int
}

func (j *journal) note(r run) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.runs++; r.after(j.latest[run{Job: r.Job, Step: r.Step}]) {
		j.latest[run{Job: r.Job, Step: r.Step}] = r
	}
}

// spawn returns once a child is working.
func (j *journal) spawn(t *testing.T, p place) (kill func()) {
	child := exec.Command(os.Args[0])
	child.Env, child.Stderr = append(os.Environ(), placeVariable+"="+p.address, schemaVariable+"="+p.schema), os.Stderr
	_, inputErr := child.StdinPipe()
	output, err := child.StdoutPipe()
	check(t, errors.Join(inputErr, err, child.Start()))
	lines := bufio.NewScanner(output)
	if !lines.Scan() {
		t.Fatalf("a child did not start: %v", child.Wait())
	}
	var reading sync.WaitGroup
	reading.Go(func() {
		for r := (run{}); lines.Scan() && json.Unmarshal(lines.Bytes(), &r) == nil; {
			j.note(r)
		}
	})
	kill = sync.OnceFunc(func() {
		_ = child.Process.Kill()
		reading.Wait()
		_ = child.Wait()
	})
	t.Cleanup(kill)
	return kill
}

func setUp(t *testing.T) (place, *queue.Boss) {
	p := place{address: enginetest.TempFile(t)}
	if pgtest.Available() {
		p = place{os.Getenv(pgtest.Variable), pgtest.Schema(t)}
	}
	boss, err := p.start(t.Context())
	check(t, err)
	t.Cleanup(func() { check(t, boss.Stop(context.Background(), nil)) })
	for _, name := range []string{"orders", "parcels"} {
		check(t, boss.CreateQueue(t.Context(), name, &queue.QueueOptions{RetryLimit: new(10_000)}))
	}
	tx, err := boss.BeginTx(t.Context())
	check(t, err)
	_, err = tx.Exec("CREATE TABLE " + p.effects() + " (job TEXT, step TEXT)")
	check(t, errors.Join(err, tx.Commit()))
	return p, boss
}

func TestWorkflowsOutlastKills(t *testing.T) {
	p, boss := setUp(t)
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute+time.Duration(*kills)*time.Second)
	defer cancel()
	j, random := &journal{latest: map[run]run{}}, rand.New(rand.NewPCG(*seed, 0))
	children := []func(){j.spawn(t, p), j.spawn(t, p)}
	var ids []queue.ID
	signalled := 0
	signalUpTo := func(count int) {
		for ; signalled < count; signalled++ {
			check(t, boss.Signal(ctx, "orders", ids[signalled], "go", signalled))
		}
	}
	for range *kills {
		for range 4 {
			id, err := boss.Send(ctx, "orders", 0, nil)
			check(t, err)
			ids = append(ids, id)
		}
		time.Sleep(time.Duration(random.IntN(40)) * time.Millisecond)
		signalUpTo(len(ids) - random.IntN(8))
		victim := random.IntN(len(children))
		children[victim]()
		children[victim] = j.spawn(t, p)
	}
	signalUpTo(len(ids))

	jobs := make([]*queue.Job[json.RawMessage], len(ids))
	for i, id := range ids {
		var err error
		jobs[i], err = boss.Await(ctx, "orders", id)
		check(t, err)
	}
	for _, kill := range children {
		kill()
	}
	interrupted := 0
	for i, job := range jobs {
		j.checkOutput(t, job, i)
		interrupted += job.RetryCount
	}
	checkEffects(t, p, boss, len(ids))
	t.Logf("%d kills interrupted %d attempts of %d workflows, whose %d steps began %d times", *kills, interrupted, len(ids), len(j.latest), j.runs)
	if interrupted == 0 {
		t.Error("no kill fell inside a workflow")
	}
}

func (j *journal) checkOutput(t *testing.T, job *queue.Job[json.RawMessage], signal int) {
	out, err := queue.OutputOf[output](job)
	if err != nil || len(out.Runs) != 2*rounds || out.Signal != signal || out.Completed != parcels-1 || out.Failed != 1 {
		t.Errorf("workflow %d has the output %s: %v", signal, job.Output, err)
	}
	for _, stored := range out.Runs {
		if latest := j.latest[run{Job: job.ID, Step: stored.Step}]; latest != stored {
			t.Errorf("a step ran as %+v, though its stored result is of %+v", latest, stored)
		}
	}
}

func checkEffects(t *testing.T, p place, boss *queue.Boss, workflows int) {
	sent, err := boss.FindJobs(t.Context(), "parcels", &queue.FindJobsOptions{Limit: 100_000})
	check(t, err)
	tx, err := boss.BeginTx(t.Context())
	check(t, err)
	var all, distinct int
	err = tx.QueryRow("SELECT count(*), count(DISTINCT job || step) FROM "+p.effects()).Scan(&all, &distinct)
	check(t, errors.Join(err, tx.Rollback()))
	if all != rounds*workflows || distinct != all || len(sent) != parcels*workflows {
		t.Errorf("%d workflows left %d effects, %d of them distinct, and %d parcels", workflows, all, distinct, len(sent))
	}
}
