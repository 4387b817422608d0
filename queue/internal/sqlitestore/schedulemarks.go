package sqlitestore

// addition (file): SchedulePause, Declare

import (
	"cmp"
	"context"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

func (t tables) GetPausedSchedules(ctx context.Context, first, last store.ScheduleRef) (map[store.ScheduleRef]bool, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.GetPausedSchedulesRow, error) {
		return tx.GetPausedSchedules(ctx, sqlitegen.GetPausedSchedulesParams{
			FirstName: first.Name, FirstKey: first.Key, LastName: last.Name, LastKey: last.Key,
		})
	})
	return store.RefSet(rows, ifLaterTables(err))
}

func (t tables) SetSchedulePaused(ctx context.Context, ref store.ScheduleRef, paused bool) error {
	return needingLaterTables(t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		if held, err := tx.HoldSchedule(ctx, sqlitegen.HoldScheduleParams{Name: ref.Name, Key: ref.Key, Now: tx.Now}); held == 0 {
			return cmp.Or(err, store.NoSuchSchedule(ref))
		}
		if paused {
			return tx.PauseSchedule(ctx, sqlitegen.PauseScheduleParams{Name: ref.Name, Key: ref.Key})
		}
		if resumed, err := tx.ResumeSchedule(ctx, sqlitegen.ResumeScheduleParams{Name: ref.Name, Key: ref.Key}); resumed == 0 {
			return err
		}
		return tx.SkipOccurrences(ctx, sqlitegen.SkipOccurrencesParams{Name: ref.Name, Key: ref.Key, Now: tx.Now})
	}))
}

func (t tables) GetOwnedSchedules(ctx context.Context, owner string) (map[store.ScheduleRef]bool, error) {
	rows, err := read(ctx, t, func(ctx context.Context, tx *conn.Tx) ([]*sqlitegen.GetOwnedSchedulesRow, error) {
		return tx.GetOwnedSchedules(ctx, owner)
	})
	return store.RefSet(rows, ifLaterTables(err))
}

func (t tables) OwnSchedule(ctx context.Context, ref store.ScheduleRef, owner string) error {
	return needingLaterTables(t.run.Write(ctx, func(ctx context.Context, tx *conn.Tx) error {
		return tx.OwnSchedule(ctx, sqlitegen.OwnScheduleParams{Name: ref.Name, Key: ref.Key, Owner: owner})
	}))
}
