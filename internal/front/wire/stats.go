package wire

import (
	"context"
	"encoding/json"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/run/stats"
	"github.com/liteboss/liteboss/queue"
)

func getQueueStats(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	var given struct {
		attorney.StatsOptions
		Aggregate   json.RawMessage `json:"aggregate"`
		From        json.RawMessage `json:"from"`
		To          json.RawMessage `json:"to"`
		Force       attorney.Flag   `json:"force"`
		Percentiles json.RawMessage `json:"percentiles"`
	}
	name := a.queueName()
	a.options(&given)
	options := &queue.QueueStatsOptions{Percentiles: a.percents(given.Percentiles), Force: orZero(a.flag("force", given.Force.UnlessNull()))}
	// As in pg-boss, the options of a history are not looked at without one, or before the queue is.
	if a.err == nil && core.Of(boss).Config.PersistQueueStats.Value {
		c, history := core.Of(boss), &given.StatsOptions
		if given.Aggregate != nil && (json.Unmarshal(given.Aggregate, &history.Aggregate) != nil || history.Aggregate == "") {
			history.Aggregate = attorney.Aggregate(given.Aggregate) // which is not one, and must not pass for none
		}
		if history.Bucket.Null && history.MaxDataPoints.Given {
			history.Bucket = history.MaxDataPoints // as pg-boss reads it
		}
		if err := history.Check(); err != nil {
			_, missing := c.Queues.Get(ctx, c.DB, name)
			a.check(missing)
			a.check(err)
		}
		options.From, options.To = a.dateOrNull("from", given.From), a.dateOrNull("to", given.To)
		options.Limit, options.Aggregate = given.Limit.Int(), queue.Aggregate(history.Aggregate)
		options.Bucket, options.MaxDataPoints = span(given.Bucket), given.MaxDataPoints.Int()
	}
	if a.err != nil {
		return nil, a.err
	}
	snapshots, err := boss.GetQueueStats(ctx, name, options)
	return list(snapshots, statsOf), err
}

func (a *arguments) percents(text json.RawMessage) (percents []float64) {
	if json.Unmarshal(text, &percents) != nil {
		percents = nil
	}
	percents, err := attorney.Percents(percents, text != nil)
	a.check(err)
	return percents
}

func (a *arguments) dateOrNull(option string, text json.RawMessage) time.Time {
	if isNull(text) {
		return time.Time{}
	}
	return a.date(option, text)
}

type statsResult struct {
	Name               string             `json:"name"`
	DeferredCount      int                `json:"deferredCount"`
	QueuedCount        int                `json:"queuedCount"`
	ReadyCount         int                `json:"readyCount"`
	ActiveCount        int                `json:"activeCount"`
	FailedCount        int                `json:"failedCount"`
	TotalCount         int                `json:"totalCount"`
	CompletedDelta     *int               `json:"completedDelta"`
	FailedDelta        *int               `json:"failedDelta"`
	CreatedDelta       *int               `json:"createdDelta"`
	DeltaSeconds       *float64           `json:"deltaSeconds"`
	DeltaOn            instant            `json:"deltaOn"`
	WaitBins           []int              `json:"waitBins"`
	RunBins            []int              `json:"runBins"`
	ReadyOldestSeconds *float64           `json:"readyOldestSeconds"`
	CapturedOn         instant            `json:"capturedOn"`
	Percentiles        []percentileResult `json:"percentiles,omitempty"`
}

type percentileResult struct {
	P           float64  `json:"p"`
	WaitSeconds *float64 `json:"waitSeconds"`
	RunSeconds  *float64 `json:"runSeconds"`
}

func statsOf(s queue.QueueStats) statsResult {
	result := statsResult{
		Name: s.Name, DeferredCount: s.DeferredCount, QueuedCount: s.QueuedCount, ReadyCount: s.ReadyCount,
		ActiveCount: s.ActiveCount, FailedCount: s.FailedCount, TotalCount: s.TotalCount,
		DeltaSeconds: inSecondsOrNull(s.Delta), DeltaOn: instant(s.DeltaOn), WaitBins: s.WaitBins, RunBins: s.RunBins,
		ReadyOldestSeconds: inSecondsOrNull(s.ReadyOldest), CapturedOn: instant(s.CapturedOn),
		// Read again from the histograms, since a Duration has fewer digits than pg-boss gives.
		Percentiles: list(s.Percentiles, func(at queue.QueueStatsPercentile) percentileResult {
			return percentileResult{at.P, orNull(stats.Percentile(s.WaitBins, at.P)), orNull(stats.Percentile(s.RunBins, at.P))}
		}),
	}
	if !s.DeltaOn.IsZero() {
		result.CreatedDelta, result.CompletedDelta, result.FailedDelta = &s.CreatedDelta, &s.CompletedDelta, &s.FailedDelta
	}
	return result
}
