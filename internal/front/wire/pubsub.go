package wire

import (
	"cmp"
	"context"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/store"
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
	if a.err != nil {
		return nil, a.err
	}
	// pg-boss leaves the checks to each subscriber's send. What Go cannot carry there fails them all here.
	cause := given.CheckSend(event)
	a.check(given.CheckGroup())
	options := a.newJob(&given)
	if a.err != nil {
		return nil, refuseSubscribers(ctx, boss, event, cmp.Or(cause, a.err))
	}
	return nil, boss.Publish(ctx, event, payload(a.raw["data"]), options)
}

// refuseSubscribers is the outcome of a publish whose every send is refused for one cause, so it is nil with no subscriber.
//
// pg-boss: manager.js #publish
func refuseSubscribers(ctx context.Context, boss *queue.Boss, event string, cause error) error {
	if err := attorney.Text(event); err != nil {
		return err
	}
	subscriptions, err := core.StoreOf(boss).GetSubscriptions(ctx, event, store.Subscription{}, store.NoLimit)
	if len(subscriptions) == 0 {
		return err
	}
	return attorney.NotPublished(event, len(subscriptions), len(subscriptions), cause)
}
