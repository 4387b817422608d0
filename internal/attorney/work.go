package attorney

import (
	"cmp"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
)

// maxLocalConcurrency is our own limit, so that a mistaken number is an error and not an exhausted machine.
const maxLocalConcurrency = 100_000

// WorkOptions are the options of work.
type WorkOptions struct {
	FetchOptions
	PollingInterval       Number            `json:"pollingIntervalSeconds,omitzero"`
	NotifyPollingInterval Number            `json:"notifyPollingIntervalSeconds,omitzero"`
	BurstWhenReadyExceeds Number            `json:"burstWhenReadyExceeds,omitzero"`
	BurstWhenBatchFull    Flag              `json:"burstWhenBatchFull,omitzero"`
	LocalConcurrency      Number            `json:"localConcurrency,omitzero"`
	LocalGroupConcurrency *GroupConcurrency `json:"localGroupConcurrency,omitempty"`
	HeartbeatRefresh      Number            `json:"heartbeatRefreshSeconds,omitzero"`
	PerJobResults         Flag              `json:"perJobResults,omitzero"`
	Transactional         Flag              `json:"transactional,omitzero"`
	TransactionTimeout    Number            `json:"transactionTimeoutSeconds,omitzero"`
	Continuous            bool              `json:"continuous,omitempty"`
}

// Interval returns the time between a worker's fetches, which is longer if notifications wake it.
//
// pg-boss: attorney.js applyPollingInterval
func (o *WorkOptions) Interval(notified bool) time.Duration {
	interval := o.PollingInterval.Or(2)
	if notified {
		interval = o.NotifyPollingInterval.Or(max(30, interval.Value))
	}
	return interval.Duration()
}

// Check checks the arguments of work.
//
// pg-boss: attorney.js checkWorkArgs, validateHeartbeatRefreshConfig, validateTransactionalConfig
func (o *WorkOptions) Check(name string) error {
	return cmp.Or(
		Required(name, "queue name is required"),
		o.checkPolling(),
		o.checkBatch(),
		assertAll(
			assertion{o.LocalConcurrency.wholeFrom(1), "localConcurrency must be an integer >= 1"},
			assertion{o.LocalConcurrency.atMost(maxLocalConcurrency), "localConcurrency cannot exceed 100000"},
			assertion{!o.PerJobResults.Malformed, "perJobResults must be a boolean"},
			assertion{!o.Transactional.Malformed, "transactional must be a boolean"},
		),
		o.checkPriorities(),
		o.checkGroups(),
		assertAll(
			assertion{!o.HeartbeatRefresh.Set() || o.HeartbeatRefresh.Value > 0, "heartbeatRefreshSeconds must be a number > 0"},
			assertion{
				o.TransactionTimeout.whole() && o.TransactionTimeout.within(0, 2147483),
				"transactionTimeoutSeconds must be an integer from 0 to 2147483",
			},
			assertion{o.Transactional.Value || !o.TransactionTimeout.Given, "transactionTimeoutSeconds requires transactional"},
			assertion{!o.Transactional.Value || !o.PerJobResults.Value, "transactional cannot be combined with perJobResults"},
		),
	)
}

// CheckExpiry refuses to keep a transaction open for more than a day unless the options say for how long.
//
// pg-boss: manager.js work, #processJobs
func (o *WorkOptions) CheckExpiry(expireIn time.Duration) error {
	return assertAll(assertion{
		!o.Transactional.Value || o.TransactionTimeout.Given || expireIn <= day*time.Second,
		"transactional jobs with expiration above 24 hours require transactionTimeoutSeconds",
	})
}

// pg-boss: attorney.js applyPollingInterval
func (o *WorkOptions) checkPolling() error {
	return assertConfig(
		assertion{o.PollingInterval.atLeast(0.5), "pollingIntervalSeconds must be at least every 500ms"},
		assertion{o.NotifyPollingInterval.atLeast(0.5), "notifyPollingIntervalSeconds must be at least every 500ms"},
		assertion{
			o.NotifyPollingInterval.atLeast(o.PollingInterval.Or(2).Value),
			"notifyPollingIntervalSeconds must be at least pollingIntervalSeconds",
		},
		assertion{o.BurstWhenReadyExceeds.wholeFrom(1), "burstWhenReadyExceeds must be an integer >= 1"},
		assertion{!o.BurstWhenBatchFull.Malformed, "burstWhenBatchFull must be a boolean"},
	)
}

// pg-boss: attorney.js validateGroupConcurrencyConfig, validateLocalGroupConcurrencyLimit
func (o *WorkOptions) checkGroups() error {
	workers := o.LocalConcurrency.Or(1)
	return cmp.Or(
		assertAll(assertion{
			o.GroupConcurrency == nil || o.LocalGroupConcurrency == nil,
			"cannot specify both groupConcurrency and localGroupConcurrency - choose one",
		}),
		o.GroupConcurrency.check("groupConcurrency"),
		o.LocalGroupConcurrency.check("localGroupConcurrency"),
		o.LocalGroupConcurrency.each("localGroupConcurrency", func(label string, limit Number) error {
			if limit.Value > workers.Value {
				return errs.Assert("%s (%s) cannot exceed localConcurrency (%s)", label, limit.text(), workers.text())
			}
			return nil
		}),
	)
}

// DrainTimeout checks the timeout of drain.
//
// pg-boss: manager.js drain
func DrainTimeout(timeout Number) error {
	return assertAll(assertion{!timeout.Given || timeout.Value > 0, "timeoutSeconds must be a number > 0"})
}
