package registrar

// pg-boss (file): registrar.js #values, #workers

import (
	"encoding/json"
	"os"
	"runtime"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/run/worker"
	"github.com/liteboss/liteboss/internal/store"
)

// pgBossVersion is the release that liteboss follows.
const pgBossVersion = "12.40.0"

// describe returns the part of the instance's row that no heartbeat changes.
//
// pg-boss: registrar.js #values, #recordedConfig
func describe(c *core.Core, attempt int) store.Instance {
	config := &c.Config
	recorded := members(config)
	delete(recorded, "registerInstance")
	recorded["adapter"] = encode("liteboss")
	if attempt > 1 {
		recorded["startAttempt"] = encode(attempt)
	}
	host, _ := os.Hostname() // A host with no name can still register.
	return store.Instance{
		ID: c.InstanceID, Name: config.InstanceName, Host: host, PID: os.Getpid(), Version: pgBossVersion, NodeVersion: runtime.Version(),
		Heartbeat: config.InstanceHeartbeat.Duration(),
		Supervise: config.Supervise.Value, Schedule: config.Schedule.Value, Migrate: config.Migrate.Value,
		PersistQueueStats: config.PersistQueueStats.Value, PersistWarnings: config.PersistWarnings.Value, Config: encode(recorded),
	}
}

// Worker is one call of work, as the registry's JSON has it. A time is ISO 8601 text.
type Worker struct {
	ID               string          `json:"id"`
	Queue            string          `json:"queue"`
	LocalConcurrency int             `json:"localConcurrency"`
	BatchSize        int             `json:"batchSize"`
	PollingInterval  attorney.Number `json:"pollingIntervalSeconds"`
	Active           int             `json:"active"`
	LastFetchedOn    *string         `json:"lastFetchedOn"`
	LastJobEndedOn   *string         `json:"lastJobEndedOn"`
	LastErrorOn      *string         `json:"lastErrorOn"`
	Options          json.RawMessage `json:"options"`
}

// pg-boss: registrar.js #workers
func describeWorkers(statuses []worker.Status) []byte {
	workers, byID := []*Worker{}, map[string]*Worker{}
	for _, status := range statuses {
		w := byID[status.WorkID]
		if w == nil {
			w = newWorker(status.WorkID, status.Spec)
			workers, byID[w.ID] = append(workers, w), w
		}
		w.LocalConcurrency++
		w.Active += status.Count
		w.LastFetchedOn = later(w.LastFetchedOn, status.LastFetchedOn)
		w.LastJobEndedOn = later(w.LastJobEndedOn, status.LastJobEndedOn)
		w.LastErrorOn = later(w.LastErrorOn, status.LastErrorOn)
	}
	return encode(workers)
}

func newWorker(id string, spec *worker.Spec) *Worker {
	others := members(&spec.Options)
	for _, hasField := range []string{"localConcurrency", "batchSize", "pollingIntervalSeconds"} {
		delete(others, hasField)
	}
	return &Worker{
		ID: id, Queue: spec.Name, BatchSize: spec.Options.BatchSize.Or(1).Int(), PollingInterval: spec.Options.PollingInterval,
		Options: encode(others),
	}
}

func later(known *string, t time.Time) *string {
	if text := attorney.Instant(t); !t.IsZero() && (known == nil || text > *known) {
		return &text
	}
	return known
}

// members returns the options that are set, in pg-boss's spelling.
func members(options any) map[string]json.RawMessage {
	set := map[string]json.RawMessage{}
	_ = json.Unmarshal(encode(options), &set)
	return set
}

// encode is for checked options and finite figures, which always encode.
func encode(value any) []byte {
	text, _ := json.Marshal(value)
	return text
}
