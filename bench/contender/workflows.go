package contender

import (
	"context"
	"errors"
	"time"

	"github.com/dbos-inc/dbos-transact-golang/dbos"
	_ "github.com/dbos-inc/dbos-transact-golang/dbos/driver/sqlite" // which DBOS asks for

	"github.com/liteboss/liteboss/queue"
)

// The contenders that only run workflows.
const (
	DBOS         = "DBOS"
	DBOSPostgres = "DBOS/Postgres"
)

// StepNames are the steps of the workflow, each of which adds one to a number.
var StepNames = []string{"a", "b", "c", "d", "e"}

// Workflows runs workflows in this process.
type Workflows interface {
	// Run starts one, and returns its result once that is committed.
	Run(ctx context.Context, input int) (int, error)
	Close() error
}

// OpenWorkflows installs a contender that can run place.Workers workflows at once.
func OpenWorkflows(ctx context.Context, name string, place Place) (Workflows, error) {
	if name == DBOS || name == DBOSPostgres {
		return openDBOS(ctx, name, place)
	}
	boss, err := OpenLiteboss(ctx, name, place)
	if err != nil {
		return nil, err
	}
	_, err = boss.Boss.Work(ctx, "q", queue.HandleOutput(func(ctx context.Context, job *queue.Job[int]) (int, error) {
		return addEach(job.Data, func(name string, add func(context.Context) (int, error)) (int, error) {
			return queue.Step(ctx, name, add)
		})
	}), &queue.WorkOptions{Continuous: true, LocalConcurrency: place.Workers})
	return boss, err
}

func addEach(sum int, step func(string, func(context.Context) (int, error)) (int, error)) (_ int, err error) {
	for i := 0; i < len(StepNames) && err == nil; i++ {
		sum, err = step(StepNames[i], func(context.Context) (int, error) { return sum + 1, nil })
	}
	return sum, err
}

// Run implements Workflows.
func (b Boss) Run(ctx context.Context, input int) (int, error) {
	job, err := b.Request(ctx, "q", input, nil)
	if err != nil {
		return 0, err
	}
	return queue.OutputOf[int](job)
}

// transact is DBOS at its defaults. It runs a workflow in its caller's process, with no queue between.
type transact struct{ dbos.Context }

func openDBOS(ctx context.Context, name string, place Place) (Workflows, error) {
	config := dbos.Config{AppName: "bench", DatabaseURL: place.URL, DatabaseSchema: place.Schema, Logger: errorsOnly}
	if name == DBOS {
		if config.DatabaseURL = "sqlite:" + place.Path; place.Synced {
			return nil, errors.New("DBOS opens SQLite with synchronous=NORMAL")
		}
	}
	opened, err := dbos.NewContext(ctx, config)
	if err != nil {
		return nil, err
	}
	dbos.RegisterWorkflow(opened, addInDBOS)
	return transact{opened}, dbos.Launch(opened)
}

func addInDBOS(ctx dbos.Context, input int) (int, error) {
	return addEach(input, func(name string, add func(context.Context) (int, error)) (int, error) {
		return dbos.RunAsStep(ctx, add, dbos.WithStepName(name))
	})
}

func (t transact) Run(_ context.Context, input int) (int, error) {
	handle, err := dbos.RunWorkflow(t.Context, addInDBOS, input)
	if err != nil {
		return 0, err
	}
	return handle.GetResult()
}

func (t transact) Close() error { return dbos.Shutdown(t.Context, time.Minute) }
