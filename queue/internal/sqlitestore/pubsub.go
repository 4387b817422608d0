package sqlitestore

import (
	"context"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) Subscribe(ctx context.Context, event, name string) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		missing := func() error { return store.MissingReference("subscription", "subscription_name_fkey") }
		if err := requireQueue(ctx, tx, &name, missing); err != nil {
			return err
		}
		return tx.Subscribe(ctx, sqlitegen.SubscribeParams{Event: event, Name: name, Now: tx.Now})
	})
}

func (t tables) Unsubscribe(ctx context.Context, event, name string) error {
	return t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.Unsubscribe(ctx, sqlitegen.UnsubscribeParams{Event: event, Name: name})
	})
}

func (t tables) GetSubscriptions(ctx context.Context, event string, after store.Subscription, limit int) ([]store.Subscription, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.LitebossSubscription, error) {
		if event == "" {
			return tx.GetSubscriptions(ctx, sqlitegen.GetSubscriptionsParams{AfterEvent: after.Event, AfterName: after.Name, MaxRows: int64(limit)})
		}
		return tx.GetSubscriptionsByEvent(ctx, sqlitegen.GetSubscriptionsByEventParams{
			Event: event, AfterEvent: after.Event, AfterName: after.Name, MaxRows: int64(limit),
		})
	})
	return column.Mapped(rows, func(row *sqlitegen.LitebossSubscription) store.Subscription {
		return store.Subscription{Event: row.Event, Name: row.Name, CreatedOn: instant(row.CreatedOn), UpdatedOn: instant(row.UpdatedOn)}
	}), err
}
