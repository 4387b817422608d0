package sqlite

import (
	"cmp"
	"encoding/json"
	"time"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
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
		ID:                  j.ID,
		Name:                j.Name,
		Data:                bytesOf(cmp.Or(j.Data, row.Payload)),
		Output:              bytesOf(j.Output),
		State:               states[j.State],
		Policy:              store.Policy(orZero(j.Policy)),
		Priority:            int(j.Priority),
		SingletonKey:        orZero(j.SingletonKey),
		SingletonOn:         instantAt(j.SingletonOn),
		GroupID:             orZero(j.GroupID),
		GroupTier:           orZero(j.GroupTier),
		RetryLimit:          int(j.RetryLimit),
		RetryCount:          int(j.RetryCount),
		RetryDelay:          seconds(j.RetryDelay),
		RetryBackoff:        j.RetryBackoff,
		RetryDelayMax:       secondsAt(j.RetryDelayMax),
		ExpireIn:            seconds(j.ExpireSeconds),
		DeleteAfter:         seconds(j.DeletionSeconds),
		Heartbeat:           seconds(orZero(j.HeartbeatSeconds)),
		StartAfter:          instant(j.StartAfter),
		KeepUntil:           instant(j.KeepUntil),
		CreatedOn:           instant(j.CreatedOn),
		StartedOn:           instantAt(j.StartedOn),
		HeartbeatOn:         instantAt(j.HeartbeatOn),
		CompletedOn:         instantAt(j.CompletedOn),
		DeadLetter:          orZero(j.DeadLetter),
		Blocked:             j.Blocked,
		Blocking:            j.Blocking,
		PendingDependencies: int(j.PendingDependencies),
		SourceName:          orZero(j.SourceName),
		SourceID:            orZero(j.SourceID),
		SourceRootID:        orZero(j.SourceRootID),
		SourceCreatedOn:     instantAt(j.SourceCreatedOn),
		SourceRetryCount:    int(orZero(j.SourceRetryCount)),
		SourceOutput:        bytesOf(j.SourceOutput),
		TraceContext:        bytesOf(j.TraceContext),
	}
}

func toQueue(q *sqlitegen.LitebossQueue) *store.Queue {
	return &store.Queue{
		Name:             q.Name,
		Policy:           store.Policy(q.Policy),
		Partition:        q.Partitioned,
		Table:            q.TableName,
		DeadLetter:       orZero(q.DeadLetter),
		Notify:           q.Notify,
		WarningQueueSize: int(q.WarningQueued),
		RetryLimit:       int(q.RetryLimit),
		RetryDelay:       seconds(q.RetryDelay),
		RetryBackoff:     q.RetryBackoff,
		RetryDelayMax:    secondsAt(q.RetryDelayMax),
		ExpireIn:         seconds(q.ExpireSeconds),
		Retention:        seconds(q.RetentionSeconds),
		DeleteAfter:      seconds(q.DeletionSeconds),
		Heartbeat:        seconds(orZero(q.HeartbeatSeconds)),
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
		Delta:            secondsAt(q.DeltaSeconds),
		DeltaOn:          instantAt(q.DeltaOn),
		WaitBins:         listOf[int](q.WaitBins),
		RunBins:          listOf[int](q.RunBins),
		ReadyOldest:      secondsAt(q.ReadyOldestSeconds),
	}
}

func mapped[From, To any](from []From, convert func(From) To) []To {
	to := make([]To, len(from))
	for i, item := range from {
		to[i] = convert(item)
	}
	return to
}

func orZero[T any](column *T) (value T) {
	if column != nil {
		value = *column
	}
	return value
}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return new(text)
}

func textOf(json []byte) *string { return orNull(string(json)) }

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

func seconds(n int64) time.Duration { return time.Duration(n) * time.Second }

func secondsAt(n *int64) *time.Duration {
	if n == nil {
		return nil
	}
	return new(seconds(*n))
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
