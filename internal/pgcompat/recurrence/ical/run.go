package ical

import "slices"

// A run is a series of instants, each base plus a slot. A dense rule has 86,400 slots a day, and runs
// let it be searched, ranked and counted without listing them.
type run struct {
	base  int64
	slots []int32 // ascending
}

func (r run) at(i int) int64 { return r.base + int64(r.slots[i]) }

// cut divides the run into the instants before at and the rest.
func (r run) cut(at int64) (before, rest run) {
	const beyondAnySlot = 1 << 20
	i, _ := slices.BinarySearch(r.slots, int32(min(max(at-r.base, -beyondAnySlot), beyondAnySlot)))
	return run{r.base, r.slots[:i]}, run{r.base, r.slots[i:]}
}

// clockSlots returns every combination of hours, minutes and seconds, in ascending seconds.
func clockSlots(hours, minutes, seconds []int) []int32 {
	slots := make([]int32, 0, len(hours)*len(minutes)*len(seconds))
	minutes, seconds = slices.Sorted(slices.Values(minutes)), slices.Sorted(slices.Values(seconds))
	for _, hour := range slices.Sorted(slices.Values(hours)) {
		for _, minute := range minutes {
			for _, second := range seconds {
				slots = append(slots, int32((hour*60+minute)*60+second))
			}
		}
	}
	return slots
}

// orElse returns a part's values, or one value if it was left out.
func orElse(values []int, value int) []int {
	if values == nil {
		return []int{value}
	}
	return values
}

// pick applies BYSETPOS to the runs of one period.
func pick(runs []run, positions []int) []run {
	if positions == nil {
		return runs
	}
	total := 0
	for _, r := range runs {
		total += len(r.slots)
	}
	var ranks []int
	for _, position := range positions {
		if position > 0 && position <= total {
			ranks = append(ranks, position-1)
		} else if position < 0 && -position <= total {
			ranks = append(ranks, total+position)
		}
	}
	slices.Sort(ranks)
	var picked []run
	passed := 0
	for _, rank := range slices.Compact(ranks) {
		for ; rank >= passed+len(runs[0].slots); runs = runs[1:] {
			passed += len(runs[0].slots)
		}
		picked = append(picked, run{runs[0].base, runs[0].slots[rank-passed:][:1]})
	}
	return picked
}
