package queue

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/store"
)

// WarningType is the kind of a [Warning].
type WarningType string

const (
	// WarningQueueBacklog is a queue with more queued jobs than its WarningQueueSize.
	WarningQueueBacklog WarningType = "queue_backlog"
	// WarningQueuePaused is a paused queue that holds jobs. It repeats every hour.
	WarningQueuePaused WarningType = "queue_paused"
	// WarningSlowQuery is a maintenance query that took longer than Config.WarningSlowQuery.
	WarningSlowQuery WarningType = "slow_query"
	// WarningHandlerOverrun is a handler that runs on after its jobs have expired.
	WarningHandlerOverrun WarningType = "handler_overrun"
	// WarningInvalidSchedule is a schedule that cannot be evaluated or sent. Each process raises it once, and other
	// schedules go on.
	WarningInvalidSchedule WarningType = "invalid_schedule"
	// WarningClockSkew is a database whose clock is a minute or more from this process's.
	WarningClockSkew WarningType = "clock_skew"
	// WarningClockStep is a clock that has gone back by more than two minutes. The stored times of background work are
	// moved back with it, so that the work goes on.
	WarningClockStep WarningType = "clock_step"
	// WarningStartRetry is a Start that failed and will try again.
	WarningStartRetry WarningType = "start_retry"
	// WarningListenNotifyUnavailable is a process on Postgres that cannot receive notifications. Its workers poll meanwhile.
	WarningListenNotifyUnavailable WarningType = "listen_notify_unavailable"
	// WarningIndexBuildsPending is a Start that found unfinished index builds of pg-boss's: see [Boss.GetBamStatus].
	WarningIndexBuildsPending WarningType = "index_builds_pending"
	// WarningAdditionsUnavailable is a Start by a Postgres role that may not read liteboss's own tables. Like Node's
	// pg-boss, it then honours no addition.
	WarningAdditionsUnavailable WarningType = "additions_unavailable"
	// WarningSecondSQLite is a Start in a program that links another SQLite driver, on a system that cannot tell
	// whether that driver has the queue's file open.
	WarningSecondSQLite WarningType = "second_sqlite"
)

// Warning is something that an operator should look at.
type Warning struct {
	Type    WarningType
	Message string
	// Data is a JSON object with the details.
	Data json.RawMessage
	// ID and CreatedOn are set on a stored warning.
	ID        string
	CreatedOn time.Time
}

// pg-boss: index.js getWarnings
func toWarning(w store.Warning) Warning {
	return Warning{Type: WarningType(w.Type), Message: w.Message, Data: w.Data, ID: w.ID, CreatedOn: w.CreatedOn}
}

// GetWarningsOptions are the options of [Boss.GetWarnings].
type GetWarningsOptions struct {
	// Type selects one kind. Default all.
	Type WarningType
	// Limit is the size of a page, at most 100,000. Default 1,000.
	Limit int
	// After is the ID of the last warning of the previous page.
	After string
}

// GetWarnings lists, newest first, the warnings that processes with Config.PersistWarnings have stored.
// It stops at 1,000 with no error: see [GetWarningsOptions].
//
// pg-boss: index.js getWarnings
func (b *Boss) GetWarnings(ctx context.Context, options *GetWarningsOptions) ([]Warning, error) {
	options = orDefault(options)
	limit, limitErr := attorney.ListLimit("getWarnings", attorney.Int(options.Limit))
	after, afterErr := attorney.AfterID("getWarnings", "after", options.After)
	if err := cmp.Or(limitErr, afterErr, attorney.Text(string(options.Type))); err != nil {
		return nil, err
	}
	warnings, err := b.store.GetWarnings(ctx, string(options.Type), after, limit)
	if err == nil && len(warnings) == 0 && after != "" {
		if exists, err := b.store.WarningExists(ctx, after); !exists {
			return nil, cmp.Or(err, attorney.AfterIsGone("getWarnings"))
		}
	}
	return column.Mapped(warnings, toWarning), err
}
