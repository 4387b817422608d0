package sqlite

import (
	"context"
	"math"

	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
)

// promotionBatch bounds how many due jobs one transaction promotes, so that a million falling due together
// do not hold up the senders.
const promotionBatch = 2000

// promoteDueJobs sets when the next deferred job falls due or, if due ones are left to promote, Again. Its first
// statement also tells whether the queue has features.
func (c *claim) promoteDueJobs(ctx context.Context, tx *conn.Tx) (featured bool, _ error) {
	for !c.Again {
		first, err := tx.BeforeClaim(ctx, c.request.Name)
		switch {
		case err != nil:
			return false, err
		case first.NextDue == math.MaxInt64:
			return first.Featured, nil
		case first.NextDue > tx.Now:
			c.NextDue = instant(first.NextDue)
			return first.Featured, nil
		}
		promoted, err := tx.PromoteDueJobs(ctx, c.request.Name, tx.Now, promotionBatch)
		if c.Again = promoted == promotionBatch; err != nil {
			return false, err
		}
	}
	return false, nil
}
