package wire

import (
	"encoding/json"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/queue"
)

// idleConfig lists the constructor options that have no effect: those of the connection, which the engine
// decides, and those of upkeep that only Postgres needs.
var idleConfig = []string{
	"application_name", "database", "user", "password", "host", "port", "ssl", "connectionString", "options", "max",
	"connectionTimeoutMillis", "notifyHeartbeatIntervalMs", "notifyHeartbeatTimeoutMs", "notifyKeepAliveInitialDelayMs",
	"backend", "schema", "createSchema", "allowSchemaCaseVariant", "allowNewerSchema",
	"reindex", "reindexIntervalSeconds", "monitorVacuum", "bamIntervalSeconds", "cronWorkerIntervalSeconds",
	"openTelemetry",
}

// Config reads pg-boss's constructor options. Nil text means the defaults.
func Config(text json.RawMessage) (*queue.Config, error) {
	var given struct {
		attorney.Config
		Name            json.RawMessage `json:"instanceName"`
		MaxPayloadBytes attorney.Number `json:"maxPayloadBytes"`
	}
	var a arguments
	a.check(decodeObject("the configuration", text, &given, idleConfig...))
	resolved := given.Config
	a.check(resolved.Resolve())
	a.assert(given.Name == nil || json.Unmarshal(given.Name, &given.InstanceName) == nil && given.InstanceName != "",
		"configuration assert: instanceName must be a non-empty string")
	a.assert(!given.MaxPayloadBytes.Given || given.MaxPayloadBytes.Value >= 1, "configuration assert: maxPayloadBytes must be at least 1")
	config := &queue.Config{
		NoSupervise:          a.negated("supervise", given.Supervise),
		NoSchedule:           a.negated("schedule", given.Schedule),
		NoMigrate:            a.negated("migrate", given.Migrate),
		UseListenNotify:      orZero(a.flag("useListenNotify", given.UseListenNotify)),
		SuperviseInterval:    span(given.SuperviseInterval),
		MonitorInterval:      span(given.MonitorInterval),
		MaintenanceInterval:  span(given.MaintenanceInterval),
		QueueCacheInterval:   span(given.QueueCacheInterval),
		FlowInterval:         span(given.FlowInterval),
		CronMonitorInterval:  span(given.CronMonitorInterval),
		ClockMonitorInterval: span(given.ClockMonitorInterval),
		WarningQueueSize:     given.WarningQueueSize.Int(),
		WarningSlowQuery:     span(given.WarningSlowQuery),
		PersistWarnings:      orZero(a.flag("persistWarnings", given.PersistWarnings)),
		WarningRetentionDays: given.WarningRetentionDays.Int(),
		MaxPayloadBytes:      orZero(a.integer(given.MaxPayloadBytes)),

		PersistQueueStats:      orZero(a.flag("persistQueueStats", given.PersistQueueStats)),
		QueueStatRetentionDays: given.QueueStatRetentionDays.Int(),
		NoRegisterInstance:     a.negated("registerInstance", given.RegisterInstance),
		Eager:                  orZero(a.flag("eager", given.Eager)),
		InstanceName:           given.InstanceName,
		InstanceHeartbeat:      span(given.InstanceHeartbeat),
	}
	return config, a.err
}

// negated converts an option whose default is true.
func (a *arguments) negated(option string, f attorney.Flag) bool {
	return a.flag(option, f) != nil && !f.Value
}
