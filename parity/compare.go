package parity

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// absent stands for a value that one side does not have.
const absent = "absent"

// Verify plays a scenario on a side, and returns an error at the first step whose observation is
// not pg-boss's.
func Verify(side Side, scenario Scenario, want []Observation) error {
	if !slices.EqualFunc(scenario.Steps, want, func(s Step, o Observation) bool { return s.Text == o.Step }) {
		return fmt.Errorf("the recording of %q is stale: run make parity RECORD=1", scenario.Name)
	}
	player := NewPlayer(side)
	for i, step := range scenario.Steps {
		got, err := player.Step(step)
		if err == nil {
			err = Compare(want[i], got, step.Differences)
		}
		if err != nil {
			return fmt.Errorf("step %d, %s: %w", i+1, step.Text, err)
		}
	}
	return nil
}

// Compare returns an error that lists each place where got is not want. At the path of a
// deliberate difference, got must have the stated value and want must have another.
func Compare(want, got Observation, differences []Difference) error {
	if len(differences) == 0 && reflect.DeepEqual(want, got) {
		return nil
	}
	var wantTree, gotTree any
	if err := recode(want, &wantTree); err != nil {
		return err
	}
	if err := recode(got, &gotTree); err != nil {
		return err
	}
	c := comparison{stated: map[string]any{}}
	for _, difference := range differences {
		c.stated["/"+difference.Path] = difference.Value
	}
	c.walk("", wantTree, gotTree)
	for _, path := range slices.Sorted(maps.Keys(c.stated)) {
		c.faults = append(c.faults, path[1:]+": a difference is stated, but there is none")
	}
	if len(c.faults) == 0 {
		return nil
	}
	return fmt.Errorf("not as pg-boss:\n  %s", strings.Join(c.faults, "\n  "))
}

type comparison struct {
	// stated holds liteboss's value at each path where a difference is yet to be found.
	stated map[string]any
	faults []string
}

func (c *comparison) walk(path string, want, got any) {
	if reflect.DeepEqual(want, got) {
		return
	}
	if value, ok := c.stated[path]; ok {
		delete(c.stated, path)
		c.walk(path, value, got)
		return
	}
	wantParts, gotParts := parts(want), parts(got)
	if wantParts == nil || reflect.TypeOf(want) != reflect.TypeOf(got) {
		c.faults = append(c.faults, fmt.Sprintf("%s: want %s, got %s", path[1:], canonical(want), canonical(got)))
		return
	}
	keys := slices.AppendSeq(slices.Collect(maps.Keys(wantParts)), maps.Keys(gotParts))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		c.walk(path+"/"+key, partOrAbsent(wantParts, key), partOrAbsent(gotParts, key))
	}
}

// parts returns an object's fields or a list's items by index, and nil for anything else.
func parts(value any) map[string]any {
	list, isList := value.([]any)
	if !isList {
		fields, _ := value.(map[string]any)
		return fields
	}
	items := make(map[string]any, len(list))
	for i, item := range list {
		items[strconv.Itoa(i)] = item
	}
	return items
}

func partOrAbsent(parts map[string]any, key string) any {
	if part, ok := parts[key]; ok {
		return part
	}
	return absent
}
