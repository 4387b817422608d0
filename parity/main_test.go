package parity_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/liteboss/liteboss/internal/testkit/pgtest"
	"github.com/liteboss/liteboss/parity"
)

var (
	live   = flag.Bool("live", false, "run the scenarios on real pg-boss, and check the recordings against it")
	record = flag.Bool("record", false, "with -live, rewrite the recordings")
)

// oracle is real pg-boss under -live, and otherwise nil. Hold oracleTurn for a session.
var (
	oracle     *parity.Oracle
	oracleTurn sync.Mutex
)

func TestMain(m *testing.M) {
	flag.Parse()
	if err := run(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(m *testing.M) (err error) {
	// pg-boss runs in UTC. liteboss must agree with it from a zone that is 13:45 ahead and has daylight saving.
	if time.Local, err = time.LoadLocation("Pacific/Chatham"); err != nil {
		return err
	}
	if !*live && !*record {
		m.Run()
		return nil
	}
	var url string
	if pgtest.Available() {
		server, failure := pgtest.StartServer()
		if failure != nil {
			return failure
		}
		defer func() { err = errors.Join(err, server.Close()) }()
		url = server.URL
	}
	if oracle, err = parity.StartOracle(filepath.Join("oracle", "main.js"), url); err != nil {
		return err
	}
	m.Run()
	return oracle.Close()
}

// subjects returns the name of each file in scenarios/.
func subjects(t *testing.T) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join("scenarios", "*.txt"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no scenarios: %v", err)
	}
	for i, path := range paths {
		paths[i] = strings.TrimSuffix(filepath.Base(path), ".txt")
	}
	return paths
}

func readScenarios(t *testing.T, subject string) []parity.Scenario {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("scenarios", subject+".txt"))
	if err != nil {
		t.Fatal(err)
	}
	scenarios, err := parity.ParseScenarios(string(text))
	if err != nil {
		t.Fatalf("%s: %v", subject, err)
	}
	return scenarios
}

// pgBossAnswers returns a subject's recording. Under -live it first holds the recording to
// pg-boss, or rewrites it. PGlite answers for every subject but "server", and a server for the two about transactions.
func pgBossAnswers(t *testing.T, subject string, scenarios []parity.Scenario) parity.Recording {
	t.Helper()
	path := filepath.Join("recordings", subject+".jsonl")
	answers := subject == "transactions" || pgtest.Available() == (subject == "server")
	if *record && answers {
		if err := playOnOracle(t, scenarios).Write(path, scenarios); err != nil {
			t.Fatal(err)
		}
	}
	recording, err := parity.ReadRecording(path)
	if err != nil {
		t.Fatalf("%v: run make parity RECORD=1", err)
	}
	if *live && !*record && answers {
		checkRecording(t, recording, playOnOracle(t, scenarios))
	}
	return recording
}

func playOnOracle(t *testing.T, scenarios []parity.Scenario) parity.Recording {
	t.Helper()
	oracleTurn.Lock()
	defer oracleTurn.Unlock()
	fresh := parity.Recording{}
	for _, scenario := range scenarios {
		side, err := oracle.Begin()
		if err == nil {
			fresh[scenario.Name], err = parity.Play(side, scenario)
		}
		if err != nil {
			t.Fatalf("pg-boss, %s: %v", scenario.Name, err)
		}
	}
	return fresh
}

func checkRecording(t *testing.T, recording, fresh parity.Recording) {
	t.Helper()
	for name, want := range fresh {
		for i := range min(len(want), len(recording[name])) {
			if err := parity.Compare(want[i], recording[name][i], nil); err != nil {
				t.Errorf("the recording of %q, step %d, %s: %v", name, i+1, want[i].Step, err)
				break
			}
		}
	}
}
