package parity_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/liteboss/liteboss/parity"
	"github.com/liteboss/liteboss/queue"
)

// These tests show where the drift reports differ on SQLite. They check pg-boss's side under -live.

// driftAfter changes a side's schema, in which @ stands for the tables' prefix, and returns its report.
func driftAfter(t *testing.T, side parity.Side, isPgBoss bool, change string) (report queue.SchemaDriftReport) {
	change = strings.ReplaceAll(change, "@", map[bool]string{true: "pgboss.", false: "liteboss_"}[isPgBoss])
	scenarios, err := parity.ParseScenarios(fmt.Sprintf("== drift\ndb.run %q\ndetectSchemaDrift", change))
	if err != nil {
		t.Fatal(err)
	}
	observations, err := parity.Play(side, scenarios[0])
	if err != nil {
		t.Fatal(err)
	}
	for _, observation := range observations {
		if observation.Reply.(map[string]any)["ok"] != true {
			t.Fatalf("%s: %v", observation.Step, observation.Reply)
		}
	}
	text, _ := json.Marshal(observations[len(observations)-1].Reply.(map[string]any)["result"])
	if err := json.Unmarshal(text, &report); err != nil {
		t.Fatal(err)
	}
	return report
}

func TestDriftOfWhatIsUnknown(t *testing.T) {
	for change, pgBossMinds := range map[string]bool{
		"ALTER TABLE @queue ADD COLUMN mine TEXT":  true,
		"CREATE TABLE @mine (id TEXT)":             false,
		"CREATE INDEX mine ON @queue (created_on)": false,
	} {
		eachSide(t, func(t *testing.T, side parity.Side, isPgBoss bool) {
			if report := driftAfter(t, side, isPgBoss, change); report.OK == (isPgBoss && pgBossMinds) {
				t.Errorf("pg-boss: %t, after %s: %+v", isPgBoss, change, report)
			}
		})
	}
}

func TestDriftOfAnIndexThatIsNoLongerUnique(t *testing.T) {
	eachSide(t, func(t *testing.T, side parity.Side, isPgBoss bool) {
		change := map[bool]string{
			true: "DROP INDEX @job_common_i1; CREATE INDEX job_common_i1 ON @job_common (name, COALESCE(singleton_key, '')) " +
				"WHERE state = 'created' AND policy = 'short'",
			false: "DROP INDEX @job_i1; CREATE INDEX @job_i1 ON @job (name, COALESCE(singleton_key, '')) WHERE policy = 'short' AND state = 0",
		}[isPgBoss]
		report := driftAfter(t, side, isPgBoss, change)
		reported := len(report.Mismatched) == 1 && slices.Equal(report.Mismatched[0].Differs, []string{"unique"})
		if report.OK != isPgBoss || reported == isPgBoss {
			t.Errorf("pg-boss: %t, report: %+v", isPgBoss, report)
		}
	})
}
