package wire

// addition (file): History

import (
	"context"
	"encoding/json"

	"github.com/liteboss/liteboss/internal/memory"
	"github.com/liteboss/liteboss/queue"
)

type historyEntry struct {
	RetryCount int             `json:"retryCount"`
	Outcome    queue.Outcome   `json:"outcome"`
	StartedOn  instant         `json:"startedOn"`
	EndedOn    instant         `json:"endedOn"`
	Output     json.RawMessage `json:"output"`
	Instance   *string         `json:"instance"`
}

func historyEntryOf(e queue.HistoryEntry) historyEntry {
	return historyEntry{e.RetryCount, e.Outcome, instant(e.StartedOn), instant(e.EndedOn), e.Output, orNull(e.Instance)}
}

// History returns a job's history as the method getHistory does.
func History(entries []queue.HistoryEntry) any { return list(entries, historyEntryOf) }

func getHistory(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	name, id := a.queueName(), a.text("id")
	if a.err != nil {
		return nil, a.err
	}
	_, err := boss.GetHistory(memory.WithSink(ctx, func(e queue.HistoryEntry) error { return a.add(historyEntryOf(e)) }), name, queue.ID(id))
	return a.items(), err
}
