package postgres

// addition (file): SchedulePause, Declare

import (
	"cmp"
	"context"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) GetPausedSchedules(ctx context.Context, first, last store.ScheduleRef) (map[store.ScheduleRef]bool, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (map[store.ScheduleRef]bool, error) {
		if readable, err := readsLaterTables(ctx, tx); !readable {
			return nil, err
		}
		return store.RefSet(tx.GetPausedSchedules(ctx, pggen.GetPausedSchedulesParams{
			FirstName: first.Name, FirstKey: first.Key, LastName: last.Name, LastKey: last.Key,
		}))
	})
}

func (t tables) SetSchedulePaused(ctx context.Context, ref store.ScheduleRef, paused bool) error {
	return t.on.Transact(ctx, func(ctx context.Context, tx *conn.Tx) error {
		if err := requireLaterTables(ctx, tx); err != nil {
			return err
		}
		if held, err := tx.HoldSchedule(ctx, pggen.HoldScheduleParams{Name: ref.Name, Key: ref.Key, Now: tx.Now}); held == 0 {
			return cmp.Or(err, store.NoSuchSchedule(ref))
		}
		if paused {
			return tx.PauseSchedule(ctx, pggen.PauseScheduleParams{Name: ref.Name, Key: ref.Key})
		}
		if resumed, err := tx.ResumeSchedule(ctx, pggen.ResumeScheduleParams{Name: ref.Name, Key: ref.Key}); resumed == 0 {
			return err
		}
		return tx.SkipOccurrences(ctx, pggen.SkipOccurrencesParams{Name: ref.Name, Key: ref.Key, Now: tx.Now})
	})
}

func (t tables) GetOwnedSchedules(ctx context.Context, owner string) (map[store.ScheduleRef]bool, error) {
	return run(ctx, t, func(ctx context.Context, tx *conn.Tx) (map[store.ScheduleRef]bool, error) {
		if readable, err := readsLaterTables(ctx, tx); !readable {
			return nil, err
		}
		return store.RefSet(tx.GetOwnedSchedules(ctx, owner))
	})
}

func (t tables) OwnSchedule(ctx context.Context, ref store.ScheduleRef, owner string) error {
	return t.on.Run(ctx, func(ctx context.Context, tx *conn.Tx) error {
		if err := requireLaterTables(ctx, tx); err != nil {
			return err
		}
		return tx.OwnSchedule(ctx, pggen.OwnScheduleParams{Name: ref.Name, Key: ref.Key, Owner: owner})
	})
}
