package sqlitestore

// engine (file): sqlc's types are not the store's.

import (
	"cmp"
	"encoding/json"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/store"
)

// The states' numbers in the job table.
const (
	stateCreated = iota
	stateRetry
	stateActive
	stateCompleted
	stateCancelled
	stateFailed
)

var states = map[int64]store.State{
	stateCreated: store.Created, stateRetry: store.Retry, stateActive: store.Active,
	stateCompleted: store.Completed, stateCancelled: store.Cancelled, stateFailed: store.Failed,
}

// jobRow is the result of every query for whole jobs.
type jobRow = struct {
	LitebossJob sqlitegen.LitebossJob
	Payload     *string
}

func toJobs[Row ~jobRow](rows []*Row) []*store.Job {
	jobs := make([]*store.Job, len(rows))
	for i, row := range rows {
		jobs[i] = toJob(jobRow(*row))
	}
	return jobs
}

func toJob(row jobRow) *store.Job {
	j := &row.LitebossJob
	return &store.Job{
		StoredSettings: store.ReadSettings(
			j.RetryLimit, j.RetryDelay, j.RetryBackoff, j.RetryDelayMax, j.ExpireSeconds, j.DeletionSeconds, j.HeartbeatSeconds, j.DeadLetter),
		ID:                  j.ID,
		Name:                j.Name,
		Data:                bytesOf(cmp.Or(j.Data, row.Payload)),
		Output:              bytesOf(j.Output),
		State:               states[j.State],
		Policy:              store.Policy(column.OrZero(j.Policy)),
		Priority:            int(j.Priority),
		SingletonKey:        column.OrZero(j.SingletonKey),
		SingletonOn:         instantAt(j.SingletonOn),
		GroupID:             column.OrZero(j.GroupID),
		GroupTier:           column.OrZero(j.GroupTier),
		RetryCount:          int(j.RetryCount),
		StartAfter:          instant(j.StartAfter),
		KeepUntil:           instant(j.KeepUntil),
		CreatedOn:           instant(j.CreatedOn),
		StartedOn:           instantAt(j.StartedOn),
		HeartbeatOn:         instantAt(j.HeartbeatOn),
		CompletedOn:         instantAt(j.CompletedOn),
		Blocked:             j.Blocked,
		Blocking:            j.Blocking,
		PendingDependencies: int(j.PendingDependencies),
		SourceName:          column.OrZero(j.SourceName),
		SourceID:            column.OrZero(j.SourceID),
		SourceRootID:        column.OrZero(j.SourceRootID),
		SourceCreatedOn:     instantAt(j.SourceCreatedOn),
		SourceRetryCount:    int(column.OrZero(j.SourceRetryCount)),
		SourceOutput:        bytesOf(j.SourceOutput),
		TraceContext:        bytesOf(j.TraceContext),
	}
}

func toQueue(q *sqlitegen.LitebossQueue) *store.Queue {
	return &store.Queue{
		StoredSettings: store.ReadSettings(
			q.RetryLimit, q.RetryDelay, q.RetryBackoff, q.RetryDelayMax, q.ExpireSeconds, q.DeletionSeconds, q.HeartbeatSeconds, q.DeadLetter),
		Name:             q.Name,
		Policy:           store.Policy(q.Policy),
		Partition:        q.Partitioned,
		Table:            q.TableName,
		Notify:           q.Notify,
		WarningQueueSize: int(q.WarningQueued),
		Retention:        column.Seconds(q.RetentionSeconds),
		Paused:           q.PausedOn != nil,
		PausedOn:         instantAt(q.PausedOn),
		CreatedOn:        instant(q.CreatedOn),
		UpdatedOn:        instant(q.UpdatedOn),
		QueuedCount:      int(q.QueuedCount),
		ReadyCount:       int(q.ReadyCount),
		DeferredCount:    int(q.DeferredCount),
		BlockedCount:     int(q.BlockedCount),
		ActiveCount:      int(q.ActiveCount),
		FailedCount:      int(q.FailedCount),
		TotalCount:       int(q.TotalCount),
		SingletonsActive: listOf[string](q.SingletonsActive),
		CreatedDelta:     int(q.CreatedDelta),
		CompletedDelta:   int(q.CompletedDelta),
		FailedDelta:      int(q.FailedDelta),
		Delta:            column.SecondsAt(q.DeltaSeconds),
		DeltaOn:          instantAt(q.DeltaOn),
		WaitBins:         listOf[int](q.WaitBins),
		RunBins:          listOf[int](q.RunBins),
		ReadyOldest:      column.SecondsAt(q.ReadyOldestSeconds),
	}
}

func bytesOf(column *string) []byte {
	if column == nil {
		return nil
	}
	return []byte(*column)
}

func instant(micros int64) time.Time { return time.UnixMicro(micros).UTC() }

func instantAt(micros *int64) time.Time {
	if micros == nil {
		return time.Time{}
	}
	return instant(*micros)
}

// jsonList is how a list becomes one parameter, for json_each.
func jsonList[T string | int | int64](items []T) string {
	if len(items) == 0 {
		return "[]"
	}
	text, _ := json.Marshal(items)
	return string(text)
}

// listOf reads a cached list. One that is damaged reads as empty until the next pass rewrites it.
func listOf[T any](column *string) (items []T) {
	if column != nil {
		_ = json.Unmarshal([]byte(*column), &items)
	}
	return items
}
