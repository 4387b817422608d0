package store

// engine (file): sqlc's types are not the store's.

import (
	"time"

	"github.com/liteboss/liteboss/internal/engine/column"
)

// Settings are what a job takes from its queue unless it has its own. Times are seconds; nil is unset.
// Their JSON, in pg-boss's names, is how they reach Postgres.
type Settings struct {
	RetryLimit    *int64  `json:"retryLimit,omitzero"`
	RetryDelay    *int64  `json:"retryDelay,omitzero"`
	RetryBackoff  *bool   `json:"retryBackoff,omitzero"`
	RetryDelayMax *int64  `json:"retryDelayMax,omitzero"`
	ExpireIn      *int64  `json:"expireInSeconds,omitzero"`
	Retention     *int64  `json:"retentionSeconds,omitzero"`
	DeleteAfter   *int64  `json:"deleteAfterSeconds,omitzero"`
	Heartbeat     *int64  `json:"heartbeatSeconds,omitzero"`
	DeadLetter    *string `json:"deadLetter,omitzero"`
	Cleared       `json:"-"`
}

// Cleared are the settings that an update sets to NULL.
type Cleared struct{ ClearRetryDelayMax, ClearHeartbeat, ClearDeadLetter bool }

// StoredSettings are Settings as the row of a job or a queue has them. Retention is not among them: a job has KeepUntil.
type StoredSettings struct {
	RetryLimit                       int
	RetryDelay                       time.Duration
	RetryBackoff                     bool
	RetryDelayMax                    *time.Duration
	ExpireIn, DeleteAfter, Heartbeat time.Duration
	DeadLetter                       string
}

// ReadSettings converts a row's columns. They are parameters so that no engine compiles until it reads a new one.
func ReadSettings(
	retryLimit, retryDelay int64, retryBackoff bool, retryDelayMax *int64, expireIn, deleteAfter int64, heartbeat *int64, deadLetter *string,
) StoredSettings {
	return StoredSettings{
		int(retryLimit), column.Seconds(retryDelay), retryBackoff, column.SecondsAt(retryDelayMax),
		column.Seconds(expireIn), column.Seconds(deleteAfter), column.Seconds(column.OrZero(heartbeat)), column.OrZero(deadLetter),
	}
}
