package postgres

import (
	"context"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) Subscribe(ctx context.Context, event, name string) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.Subscribe(ctx, pggen.SubscribeParams{Event: event, Name: name, Now: tx.Now})
	})
}

func (t tables) Unsubscribe(ctx context.Context, event, name string) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.Unsubscribe(ctx, pggen.UnsubscribeParams{Event: event, Name: name})
	})
}

func (t tables) GetSubscriptions(ctx context.Context, event string, after store.Subscription, limit int) ([]store.Subscription, error) {
	rows, err := run(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*pggen.PgbossSubscription, error) {
		if event == "" {
			return tx.GetSubscriptions(ctx, pggen.GetSubscriptionsParams{AfterEvent: after.Event, AfterName: after.Name, MaxRows: int64(limit)})
		}
		return tx.GetSubscriptionsByEvent(ctx, pggen.GetSubscriptionsByEventParams{
			Event: event, AfterEvent: after.Event, AfterName: after.Name, MaxRows: int64(limit),
		})
	})
	return column.Mapped(rows, func(row *pggen.PgbossSubscription) store.Subscription {
		return store.Subscription{Event: row.Event, Name: row.Name, CreatedOn: row.CreatedOn.Time, UpdatedOn: row.UpdatedOn.Time}
	}), err
}
