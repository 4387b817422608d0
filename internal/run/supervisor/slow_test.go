package supervisor_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

func TestEachStatementOfAPassCanWarnThatItWasSlow(t *testing.T) {
	var slow []string
	boss := queuetest.New(t, &queue.Config{
		NoSupervise: true, NoSchedule: true, NoRegisterInstance: true, PersistWarnings: true, PersistQueueStats: true,
		Events: queue.Events{Warning: func(warning queue.Warning) {
			var data struct{ SQL string }
			if json.Unmarshal(warning.Data, &data) == nil && warning.Type == queue.WarningSlowQuery {
				slow = append(slow, data.SQL)
			}
		}},
	}, "q")
	// Every statement takes longer than this, which the public option would refuse.
	core.Of(boss).Config.WarningSlowQuery = attorney.Int(-1)

	if err := boss.Supervise(t.Context(), ""); err != nil {
		t.Fatal(err)
	}
	want := []string{
		"trySetQueueMonitorTime", "cacheQueueStats", "expireJobs", "trySetQueueDeletionTime", "getTime", "deletion",
		"setRetainedCount", "cleanupDependencies", "deleteOldWarnings", "deleteOldQueueStats", "deleteOldInstances",
	}
	if got := slices.Compact(slow); !slices.Equal(got, want) {
		t.Errorf("warned of %v, want %v", got, want)
	}
}
