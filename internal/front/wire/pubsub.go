package wire

import (
	"context"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/queue"
)

// onSubscription is subscribe or unsubscribe.
func onSubscription(call func(*queue.Boss, context.Context, string, string) error) handler {
	return func(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
		event, name := a.text("event"), a.name()
		if a.err != nil {
			return nil, a.err
		}
		return nil, call(boss, ctx, event, name)
	}
}

type subscription struct {
	Event     string  `json:"event"`
	Name      string  `json:"name"`
	CreatedOn instant `json:"createdOn"`
	UpdatedOn instant `json:"updatedOn"`
}

func getSubscriptions(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	var given pageOptions
	event := a.text("event")
	a.options(&given)
	options := &queue.SubscriptionListOptions{Limit: a.limit(given.Limit)}
	options.After.Event, options.After.Name = a.afterRow(given.After, "event", "name")
	if a.err != nil {
		return nil, a.err
	}
	found, err := boss.GetSubscriptions(ctx, event, options)
	return list(found, func(s queue.Subscription) subscription {
		return subscription{s.Event, s.Name, instant(s.CreatedOn), instant(s.UpdatedOn)}
	}), err
}

func publish(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	var given jobOptions
	event := a.text("event")
	a.check(attorney.Required(event, "Missing required argument"))
	a.options(&given)
	// pg-boss leaves the checks to each subscriber's send, so only what Go cannot carry is refused here.
	a.check(given.CheckGroup())
	options := a.newJob(&given)
	if a.err != nil {
		return nil, a.err
	}
	return nil, boss.Publish(ctx, event, payload(a.raw["data"]), options)
}
