package random

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/parity"
)

// Mix counts what sequences did. The zero value is ready.
type Mix struct {
	// Calls counts the calls by method, and Refused those that got an error.
	// Changed counts those that stored or deleted a job, or changed its state, priority or block.
	Calls, Refused, Changed map[string]int
	// Reached counts the times that a job came to a state, as in "stately: retry" or "dead letter".
	Reached map[string]int
}

func (m *Mix) count(method string, observation parity.Observation, before, after []parity.Job, policy map[string]string) {
	if m.Calls == nil {
		*m = Mix{map[string]int{}, map[string]int{}, map[string]int{}, map[string]int{}}
	}
	m.Calls[method]++
	if reply, _ := observation.Reply.(map[string]any); reply["ok"] == false {
		m.Refused[method]++
	}
	if slices.Equal(before, after) {
		return
	}
	m.Changed[method]++
	for _, job := range after {
		var old parity.Job
		if i := slices.IndexFunc(before, func(j parity.Job) bool { return j.Ref == job.Ref && j.Queue == job.Queue }); i >= 0 {
			old = before[i]
		}
		for state, reached := range map[string]bool{
			policy[job.Queue] + ": " + job.State: job.State != old.State,
			"dead letter":                        job.DeadLettered && old.Ref == "",
			"redriven":                           method == "redrive" && old.Ref == "",
			"unblocked":                          old.Blocked && !job.Blocked,
			"timed out":                          method == "supervise" && old.State == "active" && job.State != "active",
			"third try or later":                 job.RetryCount > old.RetryCount && job.RetryCount >= 2,
		} {
			if reached {
				m.Reached[state]++
			}
		}
	}
}

// String returns the counts as a table.
func (m *Mix) String() string {
	var text strings.Builder
	var calls, refused, changed int
	const row = "%-28s %8v %8v %8v\n"
	fmt.Fprintf(&text, row, "method", "calls", "refused", "changed")
	for _, method := range slices.Sorted(maps.Keys(m.Calls)) {
		fmt.Fprintf(&text, row, method, m.Calls[method], m.Refused[method], m.Changed[method])
		calls, refused, changed = calls+m.Calls[method], refused+m.Refused[method], changed+m.Changed[method]
	}
	fmt.Fprintf(&text, row, "all", calls, refused, changed)
	for _, state := range slices.Sorted(maps.Keys(m.Reached)) {
		fmt.Fprintf(&text, "%-28s %8d\n", state, m.Reached[state])
	}
	return text.String()
}
