package timekeeper

import (
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/core"
)

const skewMessage = "Warning: Clock skew between this instance and the database server. " +
	"This will not break scheduling, but is emitted any time the skew exceeds 60 seconds."

// checkSkew measures how far the database's clock is ahead. A reading that falls within the round trip shows no skew,
// so an engine that uses this process's clock never has any.
//
// pg-boss: timekeeper.js cacheClockSkew
func (t *Timekeeper) checkSkew(ctx context.Context) {
	t.checkingSkew.Store(true)
	defer t.checkingSkew.Store(false)

	asked := t.core.Clock.Now().Truncate(time.Millisecond)
	theirs, err := t.core.DB.Now(ctx)
	if err != nil {
		t.core.Report(ctx, err)
		return
	}
	skew := theirs.Sub(t.core.Clock.Now())
	if skew < 0 && !theirs.Before(asked) {
		skew = 0
	}
	t.core.SetSkew(skew)
	if skew.Abs() >= time.Minute {
		direction := "faster"
		if skew > 0 {
			direction = "slower"
		}
		t.core.Warn(ctx, core.NewWarning("clock_skew", skewMessage, core.Fields{"seconds": skew.Abs().Seconds(), "direction": direction}))
	}
}
