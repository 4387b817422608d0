package sqlitestore

// engine (file): deferred jobs are kept out of the fetch's index until they fall due, for speed.

import (
	"context"
	"math"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
)

// promotionBatch bounds how many due jobs one transaction promotes, so that a million falling due together
// do not hold up the senders.
const promotionBatch = 2000

// promoteDueJobs sets when the next deferred job falls due. If more are due than one batch, it has the claim promote those
// that it needs. Its first statement also tells whether the queue has features.
func (t tables) promoteDueJobs(ctx context.Context, tx *conn.Tx, c *claim) (featured bool, _ error) {
	name := c.request.Name
	for {
		first, err := tx.BeforeClaim(ctx, name)
		switch {
		case err != nil:
			return false, err
		case first.NextDue == math.MaxInt64:
			return first.Featured, nil
		case first.NextDue > tx.Now:
			c.NextDue = instant(first.NextDue)
			return first.Featured, nil
		}
		left, err := t.backlogs.promoteNewlyDue(ctx, tx, name)
		if err != nil {
			return false, err
		}
		if left != nil {
			c.take = left.before(c.take)
			next, err := tx.NextDueAfter(ctx, sqlitegen.NextDueAfterParams{Name: name, Now: tx.Now})
			found, err := column.Found(err)
			if found {
				c.NextDue = instant(next)
			}
			return first.Featured, err
		}
	}
}
