package wire

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

type queueOptions struct {
	attorney.QueueOptions
	Name string `json:"name"`

	emptyDeadLetter, namesPolicy, namesAny bool
}

func (o *queueOptions) readNulls(members map[string]json.RawMessage) {
	o.ClearDeadLetter = string(members["deadLetter"]) == "null"
	o.ClearRateLimit, o.ClearNamespace = string(members["rateLimit"]) == "null", string(members["namespace"]) == "null"
	o.ClearGroupRateLimit = string(members["groupRateLimit"]) == "null"
	o.emptyDeadLetter = string(members["deadLetter"]) == `""`
	o.namesPolicy, o.namesAny = members["policy"] != nil, len(members) > 0
}

func (a *arguments) queueChanges(o *queueOptions) *queue.UpdateQueueOptions {
	changes := copyNamesakes(&queue.UpdateQueueOptions{}, a.settings(&o.Settings))
	changes.WarningQueueSize, changes.Notify = a.integer(o.WarningQueueSize), o.Notify.Pointer()
	return copyNamesakes(copyNamesakes(changes, new(o.Cleared())), new(o.Changes()))
}

func createQueue(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	var given queueOptions
	a.options(&given)
	name := cmp.Or(a.name(), given.Name)
	a.check(given.CheckCreate(name))
	options := copyNamesakes(&queue.QueueOptions{}, a.queueChanges(&given))
	options.Policy, options.Encrypt = queue.Policy(given.Policy), given.Encrypt.Value
	options.Partition = orZero(a.flag("partition", given.Partition.UnlessNull()))
	if a.err != nil {
		return nil, a.err
	}
	return nil, boss.CreateQueue(ctx, name, options)
}

func updateQueue(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	var given queueOptions
	name := a.queueName()
	a.options(&given)
	if given.emptyDeadLetter {
		a.check(attorney.QueueName(""))
	}
	if given.QueueOptions != (attorney.QueueOptions{}) || !given.namesAny {
		a.check(given.CheckUpdate(name))
	} else if given.namesPolicy {
		a.check(attorney.Unchangeable("policy"))
	}
	options := a.queueChanges(&given)
	if a.err != nil {
		return nil, a.err
	}
	if *options == (queue.UpdateQueueOptions{}) {
		// Options that change no setting, such as a null, still make an update in pg-boss. Go's cannot say so.
		defer core.Of(boss).Queues.Evict(name)
		return nil, core.StoreOf(boss).UpdateQueue(ctx, name, &store.QueueSettings{})
	}
	return nil, boss.UpdateQueue(ctx, name, options)
}

// onQueue is a method that takes a queue's name and returns nothing.
func onQueue(call func(*queue.Boss, context.Context, string) error) handler {
	return func(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
		name := a.queueName()
		if a.err != nil {
			return nil, a.err
		}
		return nil, call(boss, ctx, name)
	}
}

func getQueue(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	name := a.queueName()
	if a.err != nil {
		return nil, a.err
	}
	found, err := boss.GetQueue(ctx, name)
	return nullIfNotFound(found, err, queueOf)
}

func getQueues(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	options := a.page()
	var names []string
	if text := a.raw["names"]; text != nil && text[0] == '"' {
		names = []string{a.text("names")}
	} else {
		a.value("names", &names)
	}
	if a.err != nil {
		return nil, a.err
	}
	queues, err := boss.GetQueues(ctx, names, options)
	return list(queues, queueOf), err
}

type queueResult struct {
	Name               string       `json:"name"`
	Policy             queue.Policy `json:"policy"`
	RetryLimit         int          `json:"retryLimit"`
	RetryDelay         float64      `json:"retryDelay"`
	RetryBackoff       bool         `json:"retryBackoff"`
	RetryDelayMax      *float64     `json:"retryDelayMax"`
	ExpireInSeconds    float64      `json:"expireInSeconds"`
	RetentionSeconds   float64      `json:"retentionSeconds"`
	DeleteAfterSeconds float64      `json:"deleteAfterSeconds"`
	Partition          bool         `json:"partition"`
	HeartbeatSeconds   *float64     `json:"heartbeatSeconds"`
	Notify             bool         `json:"notify"`
	Paused             bool         `json:"paused"`
	PausedOn           instant      `json:"pausedOn"`
	DeadLetter         *string      `json:"deadLetter"`
	DeferredCount      int          `json:"deferredCount"`
	BlockedCount       int          `json:"blockedCount"`
	WarningQueueSize   int          `json:"warningQueueSize"`
	QueuedCount        int          `json:"queuedCount"`
	ReadyCount         int          `json:"readyCount"`
	ActiveCount        int          `json:"activeCount"`
	FailedCount        int          `json:"failedCount"`
	TotalCount         int          `json:"totalCount"`
	CreatedDelta       int          `json:"createdDelta"`
	CompletedDelta     int          `json:"completedDelta"`
	FailedDelta        int          `json:"failedDelta"`
	DeltaSeconds       *float64     `json:"deltaSeconds"`
	DeltaOn            instant      `json:"deltaOn"`
	WaitBins           []int        `json:"waitBins"`
	RunBins            []int        `json:"runBins"`
	ReadyOldestSeconds *float64     `json:"readyOldestSeconds"`
	SingletonsActive   []*string    `json:"singletonsActive"`
	Table              string       `json:"table"`
	CreatedOn          instant      `json:"createdOn"`
	UpdatedOn          instant      `json:"updatedOn"`
	controlsResult
}

// pg-boss: plans.js getQueues
func queueOf(q *queue.Queue) queueResult {
	result := queueResult{
		Name: q.Name, Policy: q.Policy, Partition: q.Partition, Table: q.Table, DeadLetter: orNull(q.DeadLetter),
		RetryLimit: q.RetryLimit, RetryDelay: q.RetryDelay.Seconds(), RetryBackoff: q.RetryBackoff,
		RetryDelayMax: inSecondsOrNull(q.RetryDelayMax), ExpireInSeconds: q.ExpireIn.Seconds(),
		RetentionSeconds: q.Retention.Seconds(), DeleteAfterSeconds: q.DeleteAfter.Seconds(),
		HeartbeatSeconds: orNull(q.Heartbeat.Seconds()), Notify: q.Notify, WarningQueueSize: q.WarningQueueSize,
		Paused: q.Paused, PausedOn: instant(q.PausedOn), CreatedOn: instant(q.CreatedOn), UpdatedOn: instant(q.UpdatedOn),
		DeferredCount: q.DeferredCount, BlockedCount: q.BlockedCount, QueuedCount: q.QueuedCount, ReadyCount: q.ReadyCount,
		ActiveCount: q.ActiveCount, FailedCount: q.FailedCount, TotalCount: q.TotalCount,
		CreatedDelta: q.CreatedDelta, CompletedDelta: q.CompletedDelta, FailedDelta: q.FailedDelta,
		DeltaSeconds: inSecondsOrNull(q.Delta), DeltaOn: instant(q.DeltaOn),
		WaitBins: q.WaitBins, RunBins: q.RunBins, ReadyOldestSeconds: inSecondsOrNull(q.ReadyOldest),
		controlsResult: controlsOf(q),
	}
	if len(q.SingletonsActive) > 0 {
		result.SingletonsActive = list(q.SingletonsActive, orNull)
	}
	return result
}
