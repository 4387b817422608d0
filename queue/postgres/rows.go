package postgres

// engine (file): sqlc's types are not the store's.

import (
	"encoding/json"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/store"
)

func toJob(j *pggen.PgbossJob) *store.Job {
	return &store.Job{
		StoredSettings: store.ReadSettings(
			j.RetryLimit, j.RetryDelay, j.RetryBackoff, j.RetryDelayMax, j.ExpireSeconds, j.DeletionSeconds, j.HeartbeatSeconds, j.DeadLetter),
		ID:                  j.ID,
		Name:                j.Name,
		Data:                j.Data,
		Output:              j.Output,
		State:               store.State(j.State),
		Policy:              store.Policy(column.OrZero(j.Policy)),
		Priority:            int(j.Priority),
		SingletonKey:        column.OrZero(j.SingletonKey),
		SingletonOn:         j.SingletonOn.Time,
		GroupID:             column.OrZero(j.GroupID),
		GroupTier:           column.OrZero(j.GroupTier),
		RetryCount:          int(j.RetryCount),
		StartAfter:          j.StartAfter.Time,
		KeepUntil:           j.KeepUntil.Time,
		CreatedOn:           j.CreatedOn.Time,
		StartedOn:           j.StartedOn.Time,
		HeartbeatOn:         j.HeartbeatOn.Time,
		CompletedOn:         j.CompletedOn.Time,
		Blocked:             j.Blocked,
		Blocking:            j.Blocking,
		PendingDependencies: int(j.PendingDependencies),
		SourceName:          column.OrZero(j.SourceName),
		SourceID:            column.OrZero(j.SourceID),
		SourceRootID:        column.OrZero(j.SourceRootID),
		SourceCreatedOn:     j.SourceCreatedOn.Time,
		SourceRetryCount:    int(column.OrZero(j.SourceRetryCount)),
		SourceOutput:        j.SourceOutput,
		TraceContext:        j.TraceContext,
	}
}

func toQueue(q *pggen.PgbossQueue) *store.Queue {
	return &store.Queue{
		StoredSettings: store.ReadSettings(
			q.RetryLimit, q.RetryDelay, q.RetryBackoff, q.RetryDelayMax, q.ExpireSeconds, q.DeletionSeconds, q.HeartbeatSeconds, q.DeadLetter),
		Name:             q.Name,
		Policy:           store.Policy(q.Policy),
		Partition:        q.Partition,
		Table:            q.TableName,
		Notify:           q.Notify,
		WarningQueueSize: int(q.WarningQueued),
		Retention:        column.Seconds(q.RetentionSeconds),
		Paused:           q.PausedOn.Valid,
		PausedOn:         q.PausedOn.Time,
		CreatedOn:        q.CreatedOn.Time,
		UpdatedOn:        q.UpdatedOn.Time,
		QueuedCount:      int(q.QueuedCount),
		ReadyCount:       int(q.ReadyCount),
		DeferredCount:    int(q.DeferredCount),
		BlockedCount:     int(q.BlockedCount),
		ActiveCount:      int(q.ActiveCount),
		FailedCount:      int(q.FailedCount),
		TotalCount:       int(q.TotalCount),
		SingletonsActive: q.SingletonsActive,
		CreatedDelta:     int(q.CreatedDelta),
		CompletedDelta:   int(q.CompletedDelta),
		FailedDelta:      int(q.FailedDelta),
		Delta:            column.SecondsAt(q.DeltaSeconds),
		DeltaOn:          q.DeltaOn.Time,
		WaitBins:         q.WaitBins,
		RunBins:          q.RunBins,
		ReadyOldest:      column.SecondsAt(q.ReadyOldestSeconds),
	}
}

// jsonOf encodes a parameter made of strings and numbers, which cannot fail.
func jsonOf[T any](value T) string {
	text, _ := json.Marshal(value)
	return string(text)
}

// newIDs gives each id a new one, for a copy of its job.
func newIDs(ids []string) map[string]string {
	copies := make(map[string]string, len(ids))
	for _, id := range ids {
		copies[id] = store.NewID()
	}
	return copies
}
