package wire

import (
	"context"
	"encoding/json"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

// Work is what a call of pg-boss's work asks for. It is not a [Method], since its handler is code.
type Work struct {
	Options queue.WorkOptions
	// In Go, the choice of handler says these.
	IncludeMetadata, PerJobResults, Transactional bool
}

// ParseWork reads the options of work on a queue.
func ParseWork(name string, options json.RawMessage) (Work, error) {
	var given attorney.WorkOptions
	a := &arguments{method: "work", raw: Args{"options": options}}
	a.options(&given)
	a.check(given.Check(name))
	fetch := a.fetchOptions(&given.FetchOptions)
	work := Work{
		IncludeMetadata: given.IncludeMetadata.Value, PerJobResults: given.PerJobResults.Value, Transactional: given.Transactional.Value,
		Options: queue.WorkOptions{
			BatchSize: fetch.BatchSize, MinPriority: fetch.MinPriority, MaxPriority: fetch.MaxPriority,
			IgnoreStartAfter:      fetch.IgnoreStartAfter,
			GroupConcurrency:      fetch.GroupConcurrency,
			Labels:                fetch.Labels,
			LocalGroupConcurrency: queue.GroupConcurrency(given.LocalGroupConcurrency.Limits()),
			LocalConcurrency:      given.LocalConcurrency.Int(),
			Continuous:            given.Continuous,
			PollingInterval:       span(given.PollingInterval),
			NotifyPollingInterval: span(given.NotifyPollingInterval),
			BurstWhenReadyExceeds: given.BurstWhenReadyExceeds.Int(),
			BurstWhenBatchFull:    given.BurstWhenBatchFull.Value,
			HeartbeatRefresh:      span(given.HeartbeatRefresh),
			TransactionTimeout:    a.seconds(given.TransactionTimeout),
		},
	}
	return work, a.err
}

func offWork(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	var given struct {
		ID   queue.WorkID `json:"id"`
		Wait bool         `json:"wait"`
	}
	name := a.name()
	if a.options(&given); a.err != nil {
		return nil, a.err
	}
	// pg-boss waits by default only when there are no options at all.
	wait := given.Wait || isNull(a.raw["options"])
	return nil, boss.OffWork(ctx, name, &queue.OffWorkOptions{ID: given.ID, NoWait: !wait})
}

func notifyWorker(_ context.Context, boss *queue.Boss, a *arguments) (any, error) {
	boss.NotifyWorker(queue.WorkID(a.text("id")))
	return nil, a.err
}

type drainResult struct {
	Processed int  `json:"processed"`
	Failed    int  `json:"failed"`
	TimedOut  bool `json:"timedOut"`
}

func drain(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	var given struct {
		Timeout attorney.Number `json:"timeoutSeconds"`
	}
	name := a.optionalQueueName()
	a.options(&given)
	if a.check(attorney.DrainTimeout(given.Timeout)); a.err != nil {
		return nil, a.err
	}
	result, err := boss.Drain(ctx, name, &queue.DrainOptions{Timeout: span(given.Timeout)})
	return drainResult(result), err
}

func getWIPData(_ context.Context, boss *queue.Boss, a *arguments) (any, error) {
	a.options(&struct{}{}, "includeInternal")
	return list(boss.GetWIPData(), wipOf), a.err
}

// wip has its times and its duration in milliseconds.
type wip struct {
	ID               queue.WorkID      `json:"id"`
	WorkID           queue.WorkID      `json:"workId"`
	Name             string            `json:"name"`
	Options          wipOptions        `json:"options"`
	State            queue.WorkerState `json:"state"`
	Count            int               `json:"count"`
	CreatedOn        *int64            `json:"createdOn"`
	LastFetchedOn    *int64            `json:"lastFetchedOn"`
	LastJobStartedOn *int64            `json:"lastJobStartedOn"`
	LastJobEndedOn   *int64            `json:"lastJobEndedOn"`
	LastJobDuration  *int64            `json:"lastJobDuration"`
	LastError        *Error            `json:"lastError"`
	LastErrorOn      *int64            `json:"lastErrorOn"`
}

// wipOptions are the options that were given, and the two intervals that they come to.
type wipOptions struct {
	attorney.WorkOptions
	PollingMillis       int64 `json:"pollingInterval"`
	NotifyPollingMillis int64 `json:"notifyPollingInterval"`
}

// pg-boss: worker.js toWipData
func wipOf(w queue.WIPData) wip {
	result := wip{
		ID: w.ID, WorkID: w.WorkID, Name: w.Name, Options: wipOptionsOf(&w.Options), State: w.State, Count: w.Count,
		CreatedOn: epochMillis(w.CreatedOn), LastFetchedOn: epochMillis(w.LastFetchedOn), LastErrorOn: epochMillis(w.LastErrorOn),
		LastJobStartedOn: epochMillis(w.LastJobStartedOn), LastJobEndedOn: epochMillis(w.LastJobEndedOn),
	}
	if w.LastJobDuration != nil {
		result.LastJobDuration = new(w.LastJobDuration.Milliseconds())
	}
	if w.LastError != nil {
		result.LastError = new(ErrorOf(w.LastError))
	}
	return result
}

func wipOptionsOf(o *queue.WorkOptions) wipOptions {
	given := attorney.WorkOptions{
		FetchOptions: attorney.FetchOptions{
			BatchSize: attorney.Int(o.BatchSize), MinPriority: attorney.IntAt(o.MinPriority), MaxPriority: attorney.IntAt(o.MaxPriority),
			GroupConcurrency: attorney.Groups(store.GroupLimits(o.GroupConcurrency)), IgnoreStartAfter: attorney.Bool(o.IgnoreStartAfter),
			Labels: o.Labels,
		},
		LocalConcurrency:      attorney.Int(o.LocalConcurrency),
		LocalGroupConcurrency: attorney.Groups(store.GroupLimits(o.LocalGroupConcurrency)),
		Continuous:            o.Continuous,
		PollingInterval:       attorney.Seconds(o.PollingInterval),
		NotifyPollingInterval: attorney.Seconds(o.NotifyPollingInterval),
		BurstWhenReadyExceeds: attorney.Int(o.BurstWhenReadyExceeds),
		BurstWhenBatchFull:    attorney.Bool(o.BurstWhenBatchFull),
		HeartbeatRefresh:      attorney.Seconds(o.HeartbeatRefresh),
		TransactionTimeout:    attorney.SecondsAt(o.TransactionTimeout),
	}
	return wipOptions{given, given.Interval(false).Milliseconds(), given.Interval(true).Milliseconds()}
}
