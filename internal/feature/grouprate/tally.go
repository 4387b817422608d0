package grouprate

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"
)

// tally is one queue's log, summed over the span of its limit. It is only a cache: whatever it has read from a transaction that
// then rolled back, the next catchUp notices.
type tally struct {
	mu sync.Mutex
	sums
}

type sums struct {
	per time.Duration
	// last is the last entry that was read, and counting holds those within the span, oldest first.
	last     Entry
	counting []starts
	byGroup  map[string]int
	// groupsAt has, for each sum, the number of groups with it. most is the highest.
	groupsAt map[int]int
	most     int
}

type starts struct {
	on      time.Time
	byGroup map[string]int
}

func (t *tally) startsOf(group string) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.byGroup[group]
}

// catchUp brings the tally to now. It returns the highest sum of any group, and when the oldest start that counts was.
func (t *tally) catchUp(ctx context.Context, tables Tables, name string, now time.Time, per time.Duration) (most int, oldest time.Time, _ error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	err := t.read(ctx, tables, name, per)
	if err == nil && t.last.StartedOn.After(now) {
		// The clock has stepped back, which must not stop the groups until it catches up.
		if t.sums, err = (sums{}), tables.RewindGroupStarts(ctx, name, now); err == nil {
			err = t.read(ctx, tables, name, per)
		}
	}
	t.forget(now.Add(-per))
	if len(t.counting) > 0 {
		oldest = t.counting[0].on
	}
	return t.most, oldest, err
}

// forget drops the starts up to a time.
func (s *sums) forget(until time.Time) {
	for len(s.counting) > 0 && !s.counting[0].on.After(until) {
		s.count(s.counting[0], -1)
		s.counting[0], s.counting = starts{}, s.counting[1:]
	}
}

// read adds the entries after the last or, if that one is no longer in the log, starts again.
func (s *sums) read(ctx context.Context, tables Tables, name string, per time.Duration) error {
	entries, err := tables.GetGroupStarts(ctx, name, s.last.Number)
	switch {
	case err != nil:
		return err
	case s.last.Number == 0:
		*s = sums{per: per, byGroup: map[string]int{}, groupsAt: map[int]int{}}
	case s.per == per && len(entries) > 0 && entries[0].Token == s.last.Token && entries[0].StartedOn.Equal(s.last.StartedOn):
		entries = entries[1:]
	default:
		*s = sums{}
		return s.read(ctx, tables, name, per)
	}
	for _, entry := range entries {
		added := starts{on: entry.StartedOn}
		if err := json.Unmarshal([]byte(entry.ByGroup), &added.byGroup); err != nil {
			return fmt.Errorf("entry %d of the log of queue %s's groupRateLimit is damaged: %w", entry.Number, name, err)
		}
		if s.last = entry; !s.takeBack(added) {
			s.count(added, 1)
			s.counting = append(s.counting, added)
		}
	}
	return nil
}

// takeBack applies an entry of negative counts to the starts that it undoes, and reports whether it was one.
func (s *sums) takeBack(entry starts) (negative bool) {
	for group, jobs := range entry.byGroup {
		negative = jobs < 0
		for i := len(s.counting) - 1; i >= 0 && jobs < 0 && !s.counting[i].on.Before(entry.on); i-- {
			if earlier := s.counting[i]; earlier.on.Equal(entry.on) && earlier.byGroup[group] > 0 {
				undone := min(-jobs, earlier.byGroup[group])
				earlier.byGroup[group] -= undone
				jobs += undone
				s.count(starts{byGroup: map[string]int{group: undone}}, -1)
			}
		}
	}
	return negative
}

// count adds starts to the sums or, with a sign of -1, takes them away.
func (s *sums) count(entry starts, sign int) {
	for group, jobs := range entry.byGroup {
		before := s.byGroup[group]
		after := before + sign*jobs
		if s.groupsAt[before]--; s.groupsAt[before] <= 0 {
			delete(s.groupsAt, before)
		}
		if after == 0 {
			delete(s.byGroup, group)
			continue
		}
		s.byGroup[group], s.most = after, max(s.most, after)
		s.groupsAt[after]++
	}
	for s.most > 0 && s.groupsAt[s.most] == 0 {
		s.most--
	}
}
