package parity_test

import (
	"database/sql"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/parity"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// An opener returns an empty database, which it closes when the test ends.
type opener func(*testing.T) parity.Database

var databases = map[string]opener{
	"file": func(t *testing.T) parity.Database {
		return onSQLite(t, sqlite.File(filepath.Join(t.TempDir(), "jobs.db"), &sqlite.Options{Synchronous: sqlite.Normal}))
	},
	"memory": inMemory,
	"borrowed": func(t *testing.T) parity.Database {
		pool, err := sql.Open("sqlite", filepath.Join(t.TempDir(), "app.db")+"?_pragma=synchronous(OFF)")
		if err != nil {
			t.Fatal(err)
		}
		pool.SetMaxOpenConns(1)
		closeAtEnd(t, pool.Close)
		return onSQLite(t, sqlite.DB(pool, nil))
	},
}

func inMemory(t *testing.T) parity.Database { return onSQLite(t, sqlite.Memory(nil)) }

func onSQLite(t *testing.T, engine queue.Engine) parity.Database {
	database := parity.NewSQLite(engine)
	closeAtEnd(t, database.Close)
	return database
}

func closeAtEnd(t *testing.T, closeIt func() error) {
	t.Cleanup(func() {
		if err := closeIt(); err != nil {
			t.Error(err)
		}
	})
}

// withLiteboss runs test in a synctest bubble, which also fails on a goroutine that is left behind.
func withLiteboss(t *testing.T, open opener, test func(*testing.T, parity.Side)) {
	synctest.Test(t, func(t *testing.T) { test(t, newSubject(t, open)) })
}

func newSubject(t *testing.T, open opener) parity.Side {
	subject := parity.NewSubject(open(t), func() {
		// The bubble's time passes at once. This is longer than an engine takes to see another's commit.
		time.Sleep(100 * time.Millisecond)
		synctest.Wait()
	})
	closeAtEnd(t, subject.Close)
	return subject
}

func TestScenarios(t *testing.T) {
	for _, subject := range subjects(t) {
		t.Run(subject, func(t *testing.T) {
			t.Parallel()
			scenarios := readScenarios(t, subject)
			recording := pgBossAnswers(t, subject, scenarios)
			if len(recording) != len(scenarios) {
				t.Errorf("%d scenarios, but %d are recorded: run make parity RECORD=1", len(scenarios), len(recording))
			}
			for _, scenario := range scenarios {
				for name, open := range databases {
					t.Run(scenario.Name+"/"+name, func(t *testing.T) {
						if testing.Short() && name != "file" && len(databases) > 1 {
							t.Skip("-short replays the scenarios on a file alone")
						}
						enginetest.SkipIfExempt(t)
						withLiteboss(t, open, func(t *testing.T, liteboss parity.Side) {
							if err := parity.Verify(described{liteboss, t}, scenario, recording[scenario.Name]); err != nil {
								t.Error(err)
							}
						})
					})
				}
			}
		})
	}
}

func allSteps(t *testing.T) (steps []parity.Step) {
	count := 0
	for _, subject := range subjects(t) {
		for _, scenario := range readScenarios(t, subject) {
			count++
			steps = append(steps, scenario.Steps...)
		}
	}
	t.Logf("%d scenarios, %d steps", count, len(steps))
	return steps
}

func TestEveryMethodHasAScenario(t *testing.T) {
	steps := allSteps(t)
	for _, method := range wire.Methods() {
		if !method.Addition && !slices.ContainsFunc(steps, func(step parity.Step) bool { return step.Method == method.Name }) {
			t.Errorf("no scenario calls %s", method.Name)
		}
	}
}
