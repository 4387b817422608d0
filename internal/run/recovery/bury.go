package recovery

import (
	"context"
	"errors"
	"slices"

	"github.com/liteboss/liteboss/internal/store"
)

var (
	errDied    = errors.New("the process that was running the job died")
	diedOutput = []byte(`{"message":"` + errDied.Error() + `","reason":"crash"}`)
)

// claimsPerCommit bounds a transaction, since on SQLite it holds up every other write.
const claimsPerCommit = 200

// bury fails a dead instance's attempts, and then takes it off the list. Several processes may do so at once.
func (r *Recovery) bury(ctx context.Context, instance string) error {
	db := r.core.DB
	claims, err := db.GetTiedClaims(ctx, instance)
	if err != nil {
		return err
	}
	for some := range slices.Chunk(claims, claimsPerCommit) {
		var ended []store.Ended
		// The bare store writes the output plain, as all upkeep does, and so needs no key.
		if err := db.Bare().Atomic(ctx, func(ctx context.Context, tx store.Store) (err error) {
			ended, err = failClaims(ctx, tx, some)
			return err
		}); err != nil {
			return err
		}
		r.core.SettledByUpkeep(ctx, ended, errDied)
	}
	// The file goes first, since nothing would find it once the instance is off the list. Without it, heartbeats tell of the death.
	removeLifeLock(db.File(), instance)
	return db.DelistEager(ctx, instance)
}

// failClaims fails the jobs that are still active under some claims.
func failClaims(ctx context.Context, tx store.Store, claims []store.LoggedClaim) (all []store.Ended, _ error) {
	for _, claim := range claims {
		if err := tx.InStep(ctx, claim.Name, func(ctx context.Context, step *store.Step) error {
			standings, err := step.Tx.GetStandings(ctx, claim.Name, claim.IDs)
			var ids []string
			for _, job := range standings {
				if job.State == store.Active && job.StartedOn.Equal(claim.StartedOn) {
					ids = append(ids, job.ID)
				}
			}
			if ids == nil {
				return err
			}
			if _, err := step.Tx.FailJobs(ctx, claim.Name, store.TargetsOf(ids, diedOutput), false); err != nil {
				return err
			}
			ended, err := store.EndedOf(ctx, step.Tx, claim.Name, ids)
			all = append(all, ended...)
			return err
		}); err != nil {
			return nil, err
		}
	}
	return all, nil
}
