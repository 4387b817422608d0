package attorney

// pg-boss (file): attorney.js applyOpsConfig, validateWarningConfig

import (
	"cmp"

	"github.com/liteboss/liteboss/internal/errs"
)

const day = 24 * 60 * 60

// Config holds the constructor's options that the shared code reads.
type Config struct {
	Supervise         Flag `json:"supervise,omitzero"`
	Schedule          Flag `json:"schedule,omitzero"`
	Migrate           Flag `json:"migrate,omitzero"`
	UseListenNotify   Flag `json:"useListenNotify,omitzero"`
	PersistWarnings   Flag `json:"persistWarnings,omitzero"`
	PersistQueueStats Flag `json:"persistQueueStats,omitzero"`
	RegisterInstance  Flag `json:"registerInstance,omitzero"`
	Eager             Flag `json:"eager,omitzero"`

	InstanceName string `json:"-"`

	SuperviseInterval      Number `json:"superviseIntervalSeconds,omitzero"`
	MaintenanceInterval    Number `json:"maintenanceIntervalSeconds,omitzero"`
	MonitorInterval        Number `json:"monitorIntervalSeconds,omitzero"`
	QueueCacheInterval     Number `json:"queueCacheIntervalSeconds,omitzero"`
	FlowInterval           Number `json:"flowIntervalSeconds,omitzero"`
	ClockMonitorInterval   Number `json:"clockMonitorIntervalSeconds,omitzero"`
	CronMonitorInterval    Number `json:"cronMonitorIntervalSeconds,omitzero"`
	InstanceHeartbeat      Number `json:"instanceHeartbeatSeconds,omitzero"`
	WarningQueueSize       Number `json:"warningQueueSize,omitzero"`
	WarningSlowQuery       Number `json:"warningSlowQuerySeconds,omitzero"`
	WarningRetentionDays   Number `json:"warningRetentionDays,omitzero"`
	QueueStatRetentionDays Number `json:"queueStatRetentionDays,omitzero"`
}

// Resolve checks the options, then fills in the defaults that pg-boss fills in.
//
// pg-boss: attorney.js getConfig, applyOpsConfig, applyScheduleConfig, applyFlowConfig, applyInstanceConfig, validateWarningConfig
func (c *Config) Resolve() error {
	err := cmp.Or(
		checkInterval("superviseIntervalSeconds", c.SuperviseInterval),
		checkInterval("maintenanceIntervalSeconds", c.MaintenanceInterval),
		checkInterval("monitorIntervalSeconds", c.MonitorInterval),
		checkInterval("queueCacheIntervalSeconds", c.QueueCacheInterval),
		checkRetention("queueStatRetentionDays", c.QueueStatRetentionDays),
		assertConfig(
			assertion{c.ClockMonitorInterval.within(1, 600), "clockMonitorIntervalSeconds must be between 1 second and 10 minutes"},
			assertion{c.CronMonitorInterval.within(1, 45), "cronMonitorIntervalSeconds must be between 1 and 45 seconds"},
			assertion{c.FlowInterval.atLeast(1), "flowIntervalSeconds must be at least 1 seconds"},
			assertion{
				c.InstanceHeartbeat.whole() && c.InstanceHeartbeat.within(1, 3600),
				"instanceHeartbeatSeconds must be an integer from 1 to 3600",
			},
			assertion{c.WarningQueueSize.atLeast(1), "warningQueueSize must be at least 1"},
			assertion{c.WarningSlowQuery.atLeast(1), "warningSlowQuerySeconds must be at least 1"},
		),
		checkRetention("warningRetentionDays", c.WarningRetentionDays),
		Text(c.InstanceName),
		c.checkEager(),
	)
	c.Supervise = cmp.Or(c.Supervise, Bool(true))
	c.Schedule = cmp.Or(c.Schedule, Bool(true))
	c.Migrate = cmp.Or(c.Migrate, Bool(true))
	c.RegisterInstance = cmp.Or(c.RegisterInstance, Bool(true))
	c.UseListenNotify.Given = true
	c.SuperviseInterval = c.SuperviseInterval.Or(60)
	c.MaintenanceInterval = c.MaintenanceInterval.Or(day)
	c.MonitorInterval = c.MonitorInterval.Or(60)
	c.QueueCacheInterval = c.QueueCacheInterval.Or(60)
	c.FlowInterval = c.FlowInterval.Or(5)
	c.ClockMonitorInterval = c.ClockMonitorInterval.Or(600)
	c.CronMonitorInterval = c.CronMonitorInterval.Or(30)
	c.InstanceHeartbeat = c.InstanceHeartbeat.Or(30)
	c.WarningRetentionDays = c.WarningRetentionDays.Or(365)
	c.QueueStatRetentionDays = c.QueueStatRetentionDays.Or(7)
	return err
}

func checkInterval(option string, seconds Number) error {
	return assertConfig(
		assertion{seconds.atLeast(1), option + " must be at least every second"},
		assertion{seconds.atMost(day), option + " cannot exceed 24 hours"},
	)
}

func checkRetention(option string, days Number) error {
	return assertConfig(
		assertion{days.wholeFrom(1), option + " must be an integer >= 1"},
		assertion{days.atMost(365), option + " cannot exceed 365 days"},
	)
}

func assertConfig(assertions ...assertion) error {
	if err := assertAll(assertions...); err != nil {
		return errs.Assert("configuration assert: %v", err)
	}
	return nil
}

// StartAttempts returns how often start may try.
//
// pg-boss: index.js start
func StartAttempts(attempts Number) (int, error) {
	if !attempts.wholeFrom(1) {
		return 0, errs.Assert("start() attempts must be an integer of 1 or more")
	}
	return attempts.Or(1).Int(), nil
}
