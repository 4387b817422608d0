package conn

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func TestRunsStayPreparedOnlyWhileTheyKeepUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var sticks yardsticks[string]
		const ms = time.Millisecond
		for _, step := range []struct {
			what, key    string
			after, takes time.Duration
			calls        int
			prepared     bool
		}{
			{"the first", "a", 0, 10 * ms, 10, false},
			{"the next", "a", 0, 20 * ms, 10, true},
			{"another key's first", "b", 0, ms, 10, false},
			{"one that is slow for being large", "a", 0, 60 * ms, 30, true},
			{"one that is 5 ms too slow", "a", 0, 25 * ms, 2, true},
			{"the one after that", "a", 0, 10 * ms, 10, false},
			{"one before the penalty is over", "a", 80 * ms, 10 * ms, 10, false},
			{"one after it", "a", 0, 10 * ms, 10, true},
			{"one after a pause", "a", longestGap, 10 * ms, 10, false},
			{"a long one", "a", 0, yardstickLife, 1000, true},
			{"one whose yardstick is old", "a", 0, 10 * ms, 10, false},
		} {
			time.Sleep(step.after)
			ctx, end := sticks.begin(context.Background(), step.key, step.calls)
			time.Sleep(step.takes)
			end()
			same(t, step.what, ctx.Value(keepPrepared{}) == true, step.prepared)
		}
	})
}
