// Package zonedb finds IANA time zones by name, in any letter case.
package zonedb

// engine (package): Go finds a zone only by its exact name, and Postgres and JavaScript in any letter case.

import (
	_ "embed"
	"iter"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // a machine may have no zone database
)

// names lists the IANA database. Go looks a name up only in its exact case, and also takes
// names such as Local that mean the machine's zone.
//
//go:embed zones.txt
var names string

// Names yields every name that Find knows.
func Names() iter.Seq[string] { return strings.FieldsSeq(names) }

var loaders = sync.OnceValue(func() map[string]func() (*time.Location, error) {
	loaders := map[string]func() (*time.Location, error){}
	for name := range Names() {
		loaders[strings.ToLower(name)] = sync.OnceValues(func() (*time.Location, error) { return time.LoadLocation(name) })
	}
	return loaders
})

// Find returns the zone with a name, and whether there is one.
func Find(name string) (*time.Location, bool) {
	// Lowering shortens the Kelvin sign and the dotted capital I to ASCII letters.
	lower := strings.ToLower(name)
	load, known := loaders()[lower]
	if !known || len(lower) != len(name) {
		return nil, false
	}
	zone, err := load()
	return zone, err == nil
}
