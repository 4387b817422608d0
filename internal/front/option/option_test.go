package option

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/liteboss/liteboss/internal/attorney"
)

func TestEverySettingHasAFlag(t *testing.T) {
	for _, test := range []struct {
		of      reflect.Type
		flags   []Option
		excused []string
	}{
		// No command updates or debounces a job.
		{reflect.TypeFor[attorney.JobOptions](), Send, []string{"match", "singletonNextSlot"}},
		{reflect.TypeFor[attorney.QueueOptions](), CreateQueue, nil},
	} {
		for _, field := range reflect.VisibleFields(test.of) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if field.Anonymous || name == "-" || slices.Contains(test.excused, name) {
				continue
			}
			if !slices.ContainsFunc(test.flags, func(o Option) bool { return o.Name == name }) {
				t.Errorf("no flag sets %s of %s", name, test.of)
			}
		}
	}
}

func TestASpanIsReadAsPeopleTypeItAndWrittenBack(t *testing.T) {
	for text, want := range map[string]float64{
		"90": 90, "1.5d": 129600, "1h30m": 5400, "5 min": 300, " 5  Minutes ": 300, "1w": 604800, "1 day, 2 hrs": 93600, "250ms": 0.25, "0": 0,
	} {
		if got, err := ParseSeconds(text); got != want || err != nil {
			t.Errorf("%q is %v, %v; want %v", text, got, err, want)
		}
		if back, _ := ParseSeconds(formatSeconds(want)); back != want {
			t.Errorf("%v is written as %s", want, formatSeconds(want))
		}
	}
	for _, text := range []string{"", "min", "1 month", "1M", "1M2d", "17:30", "5 min x", "null"} {
		if got, err := ParseSeconds(text); err == nil {
			t.Errorf("%q is %v", text, got)
		}
	}
}
