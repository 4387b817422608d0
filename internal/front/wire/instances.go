package wire

import (
	"context"
	"encoding/json"

	"github.com/liteboss/liteboss/internal/run/registrar"
	"github.com/liteboss/liteboss/queue"
)

func getInstances(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	options := a.page()
	if a.err != nil {
		return nil, a.err
	}
	instances, err := boss.GetInstances(ctx, options)
	return list(instances, instanceOf), err
}

type instanceResult struct {
	ID                 string             `json:"id"`
	Name               *string            `json:"name"`
	Host               string             `json:"host"`
	PID                int                `json:"pid"`
	Version            string             `json:"version"`
	NodeVersion        string             `json:"nodeVersion"`
	ApplicationName    *string            `json:"applicationName"`
	HeartbeatSeconds   float64            `json:"heartbeatSeconds"`
	Supervise          bool               `json:"supervise"`
	Schedule           bool               `json:"schedule"`
	Migrate            bool               `json:"migrate"`
	PersistQueueStats  bool               `json:"persistQueueStats"`
	PersistWarnings    bool               `json:"persistWarnings"`
	PoolMax            *int               `json:"poolMax"`
	PoolTotal          *int               `json:"poolTotal"`
	PoolIdle           *int               `json:"poolIdle"`
	PoolWaiting        *int               `json:"poolWaiting"`
	Workers            []instanceWorker   `json:"workers"`
	Metrics            *registrar.Metrics `json:"metrics"`
	Config             json.RawMessage    `json:"config"`
	CrashRestarts      int                `json:"crashRestarts"`
	CrashRestartsSince instant            `json:"crashRestartsSince"`
	StartedOn          instant            `json:"startedOn"`
	HeartbeatOn        instant            `json:"heartbeatOn"`
	StoppedOn          instant            `json:"stoppedOn"`
	Live               bool               `json:"live"`
}

type instanceWorker struct {
	ID                     queue.WorkID    `json:"id"`
	Queue                  string          `json:"queue"`
	LocalConcurrency       int             `json:"localConcurrency"`
	BatchSize              int             `json:"batchSize"`
	PollingIntervalSeconds *float64        `json:"pollingIntervalSeconds"`
	Active                 int             `json:"active"`
	LastFetchedOn          instant         `json:"lastFetchedOn"`
	LastJobEndedOn         instant         `json:"lastJobEndedOn"`
	LastErrorOn            instant         `json:"lastErrorOn"`
	Options                json.RawMessage `json:"options,omitempty"`
}

func instanceOf(i queue.Instance) instanceResult {
	return instanceResult{
		ID: i.ID, Name: orNull(i.Name), Host: i.Host, PID: i.PID, Version: i.Version, NodeVersion: i.NodeVersion,
		ApplicationName: orNull(i.ApplicationName), HeartbeatSeconds: i.Heartbeat.Seconds(),
		Supervise: i.Supervise, Schedule: i.Schedule, Migrate: i.Migrate,
		PersistQueueStats: i.PersistQueueStats, PersistWarnings: i.PersistWarnings,
		PoolMax: i.PoolMax, PoolTotal: i.PoolTotal, PoolIdle: i.PoolIdle, PoolWaiting: i.PoolWaiting,
		Workers: list(i.Workers, func(w queue.InstanceWorker) instanceWorker {
			return instanceWorker{
				w.ID, w.Queue, w.LocalConcurrency, w.BatchSize, orNull(w.PollingInterval.Seconds()), w.Active,
				instant(w.LastFetchedOn), instant(w.LastJobEndedOn), instant(w.LastErrorOn), w.Options,
			}
		}),
		Metrics: (*registrar.Metrics)(i.Metrics), Config: i.Config,
		CrashRestarts: i.CrashRestarts, CrashRestartsSince: instant(i.CrashRestartsSince),
		StartedOn: instant(i.StartedOn), HeartbeatOn: instant(i.HeartbeatOn), StoppedOn: instant(i.StoppedOn), Live: i.Live,
	}
}
