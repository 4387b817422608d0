package ical

import (
	"sync"

	"github.com/liteboss/liteboss/internal/pgcompat/recurrence/timeline"
)

func (s *Schedule) applyCount(e *Expression) {
	count := *e.count
	// pg-boss previews the first time before it looks at a negative count.
	if count < 0 && e.added == nil && e.excluded == nil {
		count = 1
	}
	grid, isGrid := s.periods.(*clockPeriods)
	switch {
	case count <= 0:
		s.until = s.start - 1
	case isGrid && !e.filters() && !grid.skipsRepeatedHour():
		s.until = min(s.until, s.start+min(count-1, grid.periodFrom(timeline.Last))*grid.step)
	default:
		s.counter = &counter{periods: s.periods, from: s.start, left: count, budget: timeline.SearchSteps}
	}
}

// A counter applies COUNT, which includes the times that EXDATE removes. It counts from DTSTART only
// as far as it is asked, and keeps its place. Its answers do not depend on the order of the questions.
type counter struct {
	periods periods

	mu     sync.Mutex
	period int64 // the next to count
	from   int64 // the instant after the last one counted
	left   int64
	budget timeline.Budget // for all its counting
}

// reaches reports whether the rule's last time is not before an instant. If finding out takes too
// long, it uses up the caller's budget.
func (c *counter) reaches(at int64, budget *timeline.Budget) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.left > 0 && c.from <= at && c.periods.floor(c.period) <= at {
		if !c.budget.Spend(1) {
			*budget = c.budget
			return false
		}
		var runs []run
		runs, c.period = c.periods.expand(c.period, &c.budget)
		for _, r := range runs {
			_, r = r.cut(c.from)
			if n := min(c.left, int64(len(r.slots))); n > 0 {
				c.from, c.left = r.at(int(n-1))+1, c.left-n
			}
		}
	}
	return c.left > 0 || at < c.from
}
