package parity_test

import (
	"flag"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/liteboss/liteboss/parity"
	"github.com/liteboss/liteboss/parity/random"
)

var sweep = flag.String("corners", "", "with -live, make each odd call that matches this pattern")

func TestEveryListedCornerIsDocumented(t *testing.T) {
	rows, listed := documentedDifferences(t), map[string]bool{}
	for _, corner := range random.Corners() {
		listed[corner.Listed()] = true
	}
	for beginning := range listed {
		if !slices.ContainsFunc(rows, func(row string) bool { return strings.HasPrefix(row, beginning) }) {
			t.Errorf("no row of docs/differences.md begins with %q", beginning)
		}
	}
}

// TestEveryCorner makes in turn the odd calls that the random sequences draw from.
func TestEveryCorner(t *testing.T) {
	if *sweep == "" || oracle == nil {
		t.Skip("it takes minutes: ask for it with -live -corners .")
	}
	oracleTurn.Lock()
	defer oracleTurn.Unlock()
	pattern := regexp.MustCompile(*sweep)
	left := slices.DeleteFunc(random.Corners(), func(c random.Corner) bool { return c.Listed() != "" || !pattern.MatchString(c.String()) })
	t.Logf("%d corners to make, of %d", len(left), len(random.Corners()))
	on := againstPgBoss(databases[slices.Max(slices.Collect(maps.Keys(databases)))])
	for len(left) > 0 {
		// After a divergence the two databases differ, so the rest go to a new pair.
		on(t, func(pair *parity.Pair) {
			if err := playLines(pair, "new", "start", "createQueue q", "subscribe e, q"); err != nil {
				t.Error(err)
				left = nil
			}
			for err := error(nil); len(left) > 0 && err == nil; left = left[1:] {
				if err = playCorner(pair, left[0]); err != nil {
					t.Errorf("%s: %v", left[0], err)
				}
			}
		})
	}
}

// playCorner makes a call on a queue with one waiting job, reads what it stored, and clears that away.
func playCorner(pair *parity.Pair, corner random.Corner) error {
	serial := 1
	step := corner.Step("q", "$1", func() string { serial++; return "$" + strconv.Itoa(serial) })
	lines := []string{"send q, {}, {id: $1, singletonKey: j}", step, "getJobById q, $" + strconv.Itoa(serial), "deleteAllJobs q"}
	if strings.HasPrefix(step, "createQueue c") {
		lines = append(lines, "deleteQueue c")
	}
	return playLines(pair, lines...)
}

func playLines(pair *parity.Pair, lines ...string) error {
	for _, line := range lines {
		step, err := parity.ParseStep(line)
		if err == nil {
			_, err = pair.Step(step, true)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
