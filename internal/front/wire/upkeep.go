package wire

import (
	"context"
	"encoding/json"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/queue"
)

func start(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	var given struct {
		Attempts attorney.Number `json:"attempts"`
	}
	a.options(&given)
	attempts, err := attorney.StartAttempts(given.Attempts)
	if a.check(err); a.err != nil {
		return nil, a.err
	}
	return nil, boss.Start(ctx, &queue.StartOptions{Attempts: attempts})
}

func stop(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	var given struct {
		Close    attorney.Flag   `json:"close"`
		Graceful attorney.Flag   `json:"graceful"`
		Timeout  attorney.Number `json:"timeout"`
		Release  attorney.Flag   `json:"release"`
		Cleanup  attorney.Number `json:"cleanupSeconds"`
	}
	a.options(&given)
	options := &queue.StopOptions{NoClose: a.negated("close", given.Close), NoGraceful: a.negated("graceful", given.Graceful)}
	a.check(attorney.Wait("cleanupSeconds", given.Cleanup))
	options.Release, options.Cleanup = orZero(a.flag("release", given.Release)), given.Cleanup.Duration()
	if a.number("timeout", given.Timeout).Given {
		options.Timeout = max(time.Duration(given.Timeout.Int())*time.Millisecond, time.Second)
	}
	if a.err != nil {
		return nil, a.err
	}
	return nil, boss.Stop(ctx, options)
}

func supervise(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	name := a.optionalQueueName()
	if a.options(&struct{}{}, "reindex"); a.err != nil {
		return nil, a.err
	}
	return nil, boss.Supervise(ctx, name)
}

func isInstalled(ctx context.Context, boss *queue.Boss, _ *arguments) (any, error) {
	return boss.IsInstalled(ctx)
}

func schemaVersion(ctx context.Context, boss *queue.Boss, _ *arguments) (any, error) {
	version, err := boss.SchemaVersion(ctx)
	return nullIfNotFound(version, err, same)
}

// probe returns a method that reports whether some background work is running.
func probe(call func(*queue.Boss) bool) handler {
	return func(_ context.Context, boss *queue.Boss, _ *arguments) (any, error) { return call(boss), nil }
}

type storedWarning struct {
	ID        string            `json:"id"`
	Type      queue.WarningType `json:"type"`
	Message   string            `json:"message"`
	Data      json.RawMessage   `json:"data"`
	CreatedOn instant           `json:"createdOn"`
}

func getWarnings(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	var given struct {
		pageOptions
		Type json.RawMessage `json:"type"`
	}
	a.options(&given)
	options := &queue.GetWarningsOptions{
		Limit: a.limit(given.Limit), After: a.nonEmpty("after", given.After), Type: queue.WarningType(a.nonEmpty("type", given.Type)),
	}
	if a.err != nil {
		return nil, a.err
	}
	warnings, err := boss.GetWarnings(ctx, options)
	return list(warnings, func(w queue.Warning) storedWarning {
		return storedWarning{w.ID, w.Type, w.Message, w.Data, instant(w.CreatedOn)}
	}), err
}
