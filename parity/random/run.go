package random

import (
	"slices"

	"github.com/liteboss/liteboss/parity"
)

// rowsEvery is the most calls that pass between two comparisons of the rows.
const rowsEvery = 25

// Run makes a seed's sequence of calls on a pair, and counts them in mix. It returns the steps up to the first error.
func Run(pair *parity.Pair, seed uint64, calls int, mix *Mix) ([]parity.Step, error) {
	g := newGenerator(seed)
	var steps []parity.Step
	var jobs []parity.Job
	for left := calls - 1; left >= 0; left-- {
		step, err := parity.ParseStep(g.next(jobs))
		if err != nil {
			return steps, err
		}
		steps = append(steps, step)
		observation, err := pair.Step(step, left%rowsEvery == 0)
		if err != nil {
			return steps, err
		}
		before := jobs
		jobs = pair.Jobs()
		mix.count(step.Method, observation, before, jobs, g.policy)
	}
	return steps, nil
}

// Replay makes steps on a pair, and compares the rows after each. It returns the steps up to the first error.
func Replay(pair *parity.Pair, steps []parity.Step) ([]parity.Step, error) {
	for i, step := range steps {
		if _, err := pair.Step(step, true); err != nil {
			return steps[:i+1], err
		}
	}
	return steps, nil
}

// Shrink returns a part of some diverging steps that still diverges, and from which no one step can be dropped.
// try replays steps on a new pair, and returns them up to the one that diverges, or nil if none does.
func Shrink(steps []parity.Step, try func([]parity.Step) []parity.Step) []parity.Step {
	// Every scenario begins with new and start.
	const opening = 2
	for size := max(1, len(steps)/2); ; size = max(1, size/2) {
		before := len(steps)
		// Later steps go first, because they refer to earlier ones.
		for end := len(steps); end > opening; end = min(end-size, len(steps)) {
			if shorter := try(slices.Concat(steps[:max(opening, end-size)], steps[end:])); shorter != nil {
				steps = shorter
			}
		}
		if size == 1 && len(steps) == before {
			return steps
		}
	}
}
