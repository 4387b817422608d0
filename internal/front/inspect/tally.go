package inspect

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/liteboss/liteboss/internal/run/trouble"
)

// A Tally counts the jobs of a search in groups.
type Tally struct {
	*Search
	// Jobs counts all the jobs so far, including those of groups past the limit on their number.
	Jobs int

	keyOf  func(Found) string
	groups map[[2]string]*Group
}

// Group is the jobs of one queue that have a key in common.
type Group struct {
	Queue, Key string
	Jobs       int
	// Newest is the one that was created last, and Oldest is when the first was.
	Newest Found
	Oldest time.Time
}

// mostGroups bounds a tally's memory.
const mostGroups = 5000

// ByError groups jobs by their messages, apart from the ids and numbers in those.
func ByError(s *Search) *Tally {
	s.WithErrors = true
	return &Tally{Search: s, groups: map[[2]string]*Group{}, keyOf: func(job Found) string { return trouble.Kind(job.Error) }}
}

// BySource groups dead letters by the queue that they came from.
func BySource(s *Search) *Tally {
	return &Tally{Search: s, groups: map[[2]string]*Group{}, keyOf: func(job Found) string { return job.SourceName }}
}

// Count goes on until the search is done, or for as long as goOn allows.
func (t *Tally) Count(ctx context.Context, goOn func() bool) error {
	for first := true; !t.Done() && (first || goOn()); first = false {
		found, err := t.Next(ctx)
		if err != nil {
			return err
		}
		for _, job := range found {
			t.add(job)
		}
	}
	return nil
}

func (t *Tally) add(job Found) {
	t.Jobs++
	key := [2]string{job.Queue, t.keyOf(job)}
	if t.groups[key] == nil && len(t.groups) == mostGroups {
		return
	}
	if t.groups[key] == nil {
		t.groups[key] = &Group{Queue: job.Queue, Key: key[1], Newest: job}
	}
	t.groups[key].Jobs++
	t.groups[key].Oldest = job.CreatedOn
}

// Commonest returns up to limit groups, the largest first, and counts the jobs of the rest.
func (t *Tally) Commonest(limit int) (groups []Group, others int) {
	for group := range maps.Values(t.groups) {
		groups = append(groups, *group)
	}
	slices.SortFunc(groups, func(a, b Group) int {
		return cmp.Or(b.Jobs-a.Jobs, cmp.Compare(a.Queue, b.Queue), cmp.Compare(a.Key, b.Key))
	})
	groups, others = groups[:min(len(groups), limit)], t.Jobs
	for _, group := range groups {
		others -= group.Jobs
	}
	return groups, others
}
