package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// Subscription says that the queue Name gets a job each time that Event is published.
type Subscription struct {
	Event, Name          string
	CreatedOn, UpdatedOn time.Time
}

// SubscriptionListOptions page through subscriptions.
type SubscriptionListOptions struct {
	// Limit is the size of a page, at most 100,000. Default 1,000.
	Limit int
	// After is the last item of the previous page. Only its Event and Name are used.
	After Subscription
}

// pg-boss: manager.js subscribe, unsubscribe, publish
func checkArguments(arguments ...string) (err error) {
	for _, argument := range arguments {
		err = cmp.Or(err, attorney.Required(argument, "Missing required argument"))
	}
	return cmp.Or(err, attorney.Text(arguments...))
}

// Subscribe makes [Boss.Publish] send a job to a queue for each publication of an event.
//
// pg-boss: manager.js subscribe
func (b *Boss) Subscribe(ctx context.Context, event, name string) error {
	if err := checkArguments(event, name); err != nil {
		return err
	}
	return b.store.Subscribe(ctx, event, name)
}

// Unsubscribe ends a subscription, if there is one.
//
// pg-boss: manager.js unsubscribe
func (b *Boss) Unsubscribe(ctx context.Context, event, name string) error {
	if err := checkArguments(event, name); err != nil {
		return err
	}
	return b.store.Unsubscribe(ctx, event, name)
}

// GetSubscriptions lists an event's subscriptions or, with "", all. It stops at 1,000 with no error: see [SubscriptionListOptions].
//
// pg-boss: manager.js getSubscriptions
func (b *Boss) GetSubscriptions(ctx context.Context, event string, options *SubscriptionListOptions) ([]Subscription, error) {
	options = orDefault(options)
	limit, err := attorney.ListLimit("getSubscriptions", attorney.Int(options.Limit))
	if err = cmp.Or(err, attorney.Text(event, options.After.Event, options.After.Name)); err != nil {
		return nil, err
	}
	found, err := b.store.GetSubscriptions(ctx, event, store.Subscription(options.After), limit)
	return column.Mapped(found, func(s store.Subscription) Subscription { return Subscription(s) }), err
}

// Publish sends a job to each queue that subscribes to an event. If some sends fail, the others still happen, and the
// error wraps all the failures. Under [Boss.WithTx] the sends commit together.
//
// pg-boss: manager.js publish, #publish
func (b *Boss) Publish(ctx context.Context, event string, data any, options *SendOptions) (err error) {
	if err := checkArguments(event); err != nil {
		return err
	}
	ctx, operation := b.core.Telemetry.Send(ctx, "publish", event)
	defer func() { operation.Sent(0, "", err) }()

	subscriptions, err := b.store.GetSubscriptions(ctx, event, store.Subscription{}, store.NoLimit)
	var failures []error
	for _, subscription := range subscriptions {
		if _, err := b.Send(ctx, subscription.Name, data, options); err != nil && errs.Code(err) != errs.CodeQueueNotFound {
			failures = append(failures, fmt.Errorf("%s: %w", subscription.Name, err))
		}
	}
	if failures != nil {
		return attorney.NotPublished(event, len(failures), len(subscriptions), errors.Join(failures...))
	}
	return err
}
