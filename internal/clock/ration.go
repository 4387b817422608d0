package clock

// engine (file): a poll must stay cheap, however much there is to look at.

import "time"

// Ration keeps a look that repeats to a small share of the time, however much there is to look at. The zero value is ready.
type Ration struct{ last time.Duration }

// Rest returns the pause that is owed for a look: ratio times its cost. The cost is the lesser of the last two, since one
// may have been held up by something else.
func (r *Ration) Rest(took time.Duration, ratio int) time.Duration {
	cost := min(took, r.last)
	r.last = took
	return min(cost*time.Duration(ratio), longestRationedRest)
}

const longestRationedRest = 400 * time.Millisecond
