package timeline

import "time"

// A Zone converts between instants and wall times.
type Zone struct{ location *time.Location }

// In returns a location as a Zone.
func In(location *time.Location) Zone { return Zone{location} }

// Location returns the zone for printing times in.
//
// addition: Command
func (z Zone) Location() *time.Location { return z.location }

// Offset returns the seconds east of UTC at an instant.
func (z Zone) Offset(at int64) int64 {
	_, offset := time.Unix(at, 0).In(z.location).Zone()
	return int64(offset)
}

// Wall returns the wall time at an instant.
func (z Zone) Wall(at int64) int64 { return at + z.Offset(at) }

// A Change is an instant at which the offset goes from Before to After.
type Change struct{ At, Before, After int64 }

// Size returns the length of the skipped or repeated time.
func (c Change) Size() int64 { return max(c.After-c.Before, c.Before-c.After) }

// NextChange returns the first change in (after, limit], and whether there is one.
func (z Zone) NextChange(after, limit int64) (Change, bool) {
	before := z.Offset(after)
	for at := after; ; {
		_, end := time.Unix(at, 0).In(z.location).ZoneBounds()
		switch {
		case end.IsZero():
			return Change{}, false
		case end.Unix() > at:
			at = end.Unix()
		default:
			// Past its table of changes, Go ends a leap year a day early.
			at += Day - Mod(at, Day)
		}
		if at > limit {
			return Change{}, false
		}
		if offset := z.Offset(at); offset != before {
			return Change{at, before, offset}, true
		}
	}
}

// Instant returns the first instant that shows a wall time. A skipped time is not exact: it moves
// forward by the length of the gap.
func (z Zone) Instant(wall int64) (at int64, exact bool) {
	change, near := z.NextChange(wall-Day, wall+Day)
	switch {
	case !near:
		return wall - z.Offset(wall), true
	case wall < change.At+max(change.Before, change.After):
		return wall - change.Before, wall < change.At+change.Before
	}
	return wall - change.After, true
}
