package clock

// engine (file): a poll must stay cheap, however much there is to look at.

import "time"

// Ration limits a poll to a small share of the time, however much it has to read. The zero value is ready.
type Ration struct{ last time.Duration }

// Rest returns the pause to make after a poll: ratio times its cost, up to 400 ms. The cost is the shorter of the last
// two polls, since one may have been delayed by something else.
func (r *Ration) Rest(took time.Duration, ratio int) time.Duration {
	cost := min(took, r.last)
	r.last = took
	return min(cost*time.Duration(ratio), longestRationedRest)
}

const longestRationedRest = 400 * time.Millisecond
