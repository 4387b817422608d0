package main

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
		flags   []option
		excused []string
	}{
		// The send command adds id. No command updates or debounces a job.
		{reflect.TypeFor[attorney.JobOptions](), jobOptions, []string{"id", "match", "singletonNextSlot"}},
		// These are fixed at creation, and that command adds them.
		{reflect.TypeFor[attorney.QueueOptions](), queueOptions, []string{"policy", "partition", "encrypt"}},
	} {
		for _, field := range reflect.VisibleFields(test.of) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if field.Anonymous || name == "-" || slices.Contains(test.excused, name) {
				continue
			}
			if !slices.ContainsFunc(test.flags, func(o option) bool { return o.name == name }) {
				t.Errorf("no flag sets %s of %s", name, test.of)
			}
		}
	}
}
