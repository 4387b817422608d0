package postgres_test

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/internal/testkit/pgtest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/postgres"
	"github.com/liteboss/liteboss/queue/queuetest"
)

// `make drivers` also replays every recording with its data methods in a pgx.Tx.

// onPgx is a started queue on a pool of pgx's, with a queue "q" and a table "orders".
type onPgx struct {
	*queue.Boss
	t      *testing.T
	ctx    context.Context
	pool   *pgxpool.Pool
	schema string
}

func startOnPgx(t *testing.T, configure func(*pgxpool.Config)) *onPgx {
	p := &onPgx{t: t, ctx: t.Context(), schema: pgtest.Schema(t)}
	p.pool = enginetest.OpenPgx(t, pgtest.URL(t), configure)
	p.Boss = must(queue.New(postgres.Pool(p.pool, &postgres.Options{Schema: p.schema}), &queue.Config{NoSupervise: true, NoSchedule: true}))(t)
	t.Cleanup(func() { check(t, p.Stop(context.Background(), nil)) })
	check(t, errors.Join(p.Start(p.ctx, nil), p.CreateQueue(p.ctx, "q", nil)))
	must(p.pool.Exec(p.ctx, "CREATE TABLE orders (item text)"))(t)
	return p
}

func (p *onPgx) begin() (pgx.Tx, *queue.Boss) {
	tx := must(p.pool.Begin(p.ctx))(p.t)
	p.t.Cleanup(func() { _ = tx.Rollback(context.Background()) })
	must(tx.Exec(p.ctx, "INSERT INTO orders VALUES ('book')"))(p.t)
	return tx, postgres.WithTx(p.Boss, tx)
}

func (p *onPgx) want(jobs, orders int) {
	p.t.Helper()
	var stored int
	check(p.t, p.pool.QueryRow(p.ctx, "SELECT count(*) FROM orders").Scan(&stored))
	if found := must(p.FindJobs(p.ctx, "q", nil))(p.t); len(found) != jobs || stored != orders {
		p.t.Fatalf("%d jobs and %d orders, want %d and %d", len(found), stored, jobs, orders)
	}
}

func (p *onPgx) refused(boss *queue.Boss, options *queue.SendOptions, want error) {
	p.t.Helper()
	if _, err := boss.Send(p.ctx, "q", nil, options); !errors.Is(err, want) {
		p.t.Fatalf("got %v, want %v", err, want)
	}
}

func TestAJobGoesWithAPgxTransactionInEveryExecMode(t *testing.T) {
	t.Parallel()
	for _, mode := range []pgx.QueryExecMode{
		pgx.QueryExecModeCacheStatement, pgx.QueryExecModeCacheDescribe, pgx.QueryExecModeDescribeExec, pgx.QueryExecModeExec, pgx.QueryExecModeSimpleProtocol,
	} {
		t.Run(mode.String(), func(t *testing.T) {
			p := startOnPgx(t, func(config *pgxpool.Config) { config.MaxConns, config.ConnConfig.DefaultQueryExecMode = 1, mode })
			for want, end := range []func(pgx.Tx, context.Context) error{pgx.Tx.Rollback, pgx.Tx.Commit} {
				tx, joined := p.begin()
				check(t, joined.Declare(p.ctx, queue.Declaration{
					Queues:    map[string]queue.QueueOptions{"own": {Partition: true, MaxSize: 1}},
					Schedules: []queue.ScheduleSpec{{Name: "own", Cron: "0 9 * * *"}},
				}))
				id := must(joined.Send(p.ctx, "q", []int{7}, &queue.SendOptions{Labels: queue.Labels{"a": "b"}}))(t)
				p.refused(joined, &queue.SendOptions{DeadLetter: "missing"}, queue.ErrQueueNotFound)
				job := must(joined.Fetch(p.ctx, "q", nil))(t)[0]
				if job.ID != id || string(job.Data) != "[7]" || job.Labels["a"] != "b" || time.Since(job.CreatedOn).Abs() > time.Hour {
					t.Errorf("fetched %+v", job)
				}
				check(t, end(tx, p.ctx))
				p.refused(joined, nil, pgx.ErrTxClosed)
				if p.want(want, want); len(must(p.GetSchedules(p.ctx, "own", nil))(t)) != want {
					t.Errorf("want %d schedules", want)
				}
			}
			check(t, p.Stop(p.ctx, nil))
			if check(t, p.pool.Ping(p.ctx)); p.pool.Stat().AcquiredConns() > 0 {
				t.Error("the queue has kept a connection")
			}
		})
	}
}

func TestGoroutinesAndNestedTransactionsShareAPgxTransaction(t *testing.T) {
	t.Parallel()
	p := startOnPgx(t, nil)
	tx, joined := p.begin()
	undone := must(tx.Begin(p.ctx))(t)
	must(postgres.WithTx(p.Boss, undone).Send(p.ctx, "q", nil, nil))(t)
	check(t, undone.Rollback(p.ctx))

	nested := postgres.WithTx(joined, must(tx.Begin(p.ctx))(t))
	var calls sync.WaitGroup
	for i := range 20 {
		calls.Go(func() {
			boss, deadLetter := []*queue.Boss{joined, nested}[i/10], []string{"", "missing"}[i%2]
			if _, err := boss.Send(p.ctx, "q", i, &queue.SendOptions{DeadLetter: deadLetter}); (err != nil) != (i%2 == 1) {
				t.Errorf("send %d: %v", i, err)
			}
		})
	}
	calls.Wait()
	check(t, tx.Commit(p.ctx))
	p.want(10, 1)
}

func TestACallThatTimesOutLeavesAPgxTransactionUsable(t *testing.T) {
	t.Parallel()
	p := startOnPgx(t, nil)
	id := must(p.Send(p.ctx, "q", nil, nil))(t)
	holder, _ := p.begin()
	must(holder.Exec(p.ctx, "SELECT FROM "+p.schema+".job FOR UPDATE"))(t)
	tx, joined := p.begin()
	brief, cancel := context.WithTimeout(p.ctx, 100*time.Millisecond)
	defer cancel()
	if _, err := joined.Cancel(brief, "q", id); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("got %v", err)
	}
	check(t, holder.Rollback(p.ctx))

	rows := must(tx.Query(p.ctx, "SELECT generate_series(1, 3)"))(t)
	if _, err := joined.Send(p.ctx, "q", nil, nil); err == nil || !strings.Contains(err.Error(), "busy") {
		t.Errorf("beside open rows: %v", err)
	}
	rows.Close()
	must(joined.Send(p.ctx, "q", nil, nil))(t)
	check(t, tx.Commit(p.ctx))
	p.want(2, 1)
}

func TestWhatPgxCannotJoinIsRefused(t *testing.T) {
	t.Parallel()
	p := startOnPgx(t, nil)
	tx, joined := p.begin()
	p.refused(postgres.WithTx(p.Boss, nil), nil, queue.ErrInvalid)
	p.refused(postgres.WithTx(queuetest.New(t, nil, "q"), tx), nil, queue.ErrInvalid)
	if _, err := joined.Request(p.ctx, "q", nil, nil); !errors.Is(err, queue.ErrInvalid) {
		t.Errorf("a request gave %v", err)
	}
	if err := must(queue.New(postgres.Pool(nil, nil), nil))(t).Start(p.ctx, nil); !errors.Is(err, queue.ErrInvalid) {
		t.Errorf("a nil pool gave %v", err)
	}
}

func TestAPgxPoolOutlivesTheLossOfItsConnections(t *testing.T) {
	t.Parallel()
	p := startOnPgx(t, func(config *pgxpool.Config) { config.ConnConfig.RuntimeParams["application_name"] = t.Name() })
	var held []*pgxpool.Conn
	for range 8 {
		held = append(held, must(p.pool.Acquire(p.ctx))(t))
	}
	for _, conn := range held {
		conn.Release()
	}
	must(pgtest.Open(t, pgtest.URL(t)).Exec("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = $1", t.Name()))(t)
	tx := must(p.BeginTx(p.ctx))(t)
	must(p.WithTx(tx).Send(p.ctx, "q", nil, nil))(t)
	check(t, tx.Commit())
}

func TestTransactionsLeaveAPgxPoolOneConnectionForCalls(t *testing.T) {
	t.Parallel()
	p := startOnPgx(t, func(config *pgxpool.Config) { config.MaxConns = 3 })
	must(p.Insert(p.ctx, "q", make([]queue.JobInsert, 6), nil))(t)
	started, release := make(chan bool, 7), make(chan struct{})
	must(p.Work(p.ctx, "q", queue.HandleTx(func(context.Context, *sql.Tx, []*queue.Job[any]) (any, error) {
		started <- true
		<-release
		return nil, nil
	}), &queue.WorkOptions{LocalConcurrency: 4, Continuous: true}))(t)
	_, _ = <-started, <-started
	time.Sleep(100 * time.Millisecond) // for a third to start, if it could
	_, err := p.Send(p.ctx, "q", nil, nil)
	if close(release); err != nil {
		t.Fatal(err)
	}
	must(p.Drain(p.ctx, "q", nil))(t)
	if done := must(p.FindJobs(p.ctx, "q", &queue.FindJobsOptions{States: []queue.State{queue.StateCompleted}}))(t); len(done) != 7 {
		t.Errorf("%d jobs were completed", len(done))
	}
}
