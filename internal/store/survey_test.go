package store

import (
	"fmt"
	"slices"
	"testing"
)

func TestOnlyQueuesWithJobsAreWorthProbing(t *testing.T) {
	var names []string
	for i := range 2 * FewQueues {
		names = append(names, fmt.Sprint("q", i))
	}
	for what, c := range map[string]struct{ asked, withJobs, want []string }{
		"few are not narrowed":    {names[:FewQueues], nil, names[:FewQueues]},
		"many are":                {names, []string{"q7", "other", "q20"}, []string{"q7", "q20"}},
		"unless the list was cut": {names, slices.Repeat([]string{"other"}, 100), names},
	} {
		got, err := WorthProbing(c.asked, func(limit int) ([]string, error) { return c.withJobs[:min(limit, len(c.withJobs))], nil })
		if err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, %v", what, got, err)
		}
	}
}
