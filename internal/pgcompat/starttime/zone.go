package starttime

import (
	"time"

	"github.com/liteboss/liteboss/internal/pgcompat/zonedb"
)

// parseOffset reads ±h, ±hmm, ±h:m or ±h:m:s, and returns seconds east of UTC.
func parseOffset(text string) (int64, error) {
	s := scanner{text}
	sign := s.accept("+-")
	if sign == "" {
		return 0, errSyntax
	}
	var hms [3]int64
	for i := range hms {
		var err error
		if hms[i], err = s.integer(32); err != nil {
			return 0, errOffsetRange
		}
		if i == 0 && s.done() && len(text) > len("+hh") {
			hms[0], hms[1] = hms[0]/100, hms[0]%100
		}
		if i == len(hms)-1 || s.accept(":") == "" {
			break
		}
	}
	if min(hms[0], hms[1], hms[2]) < 0 || hms[0] > 15 || max(hms[1], hms[2]) > 59 {
		return 0, errOffsetRange
	}
	if !s.done() {
		return 0, errSyntax
	}
	return signedSeconds(sign, hms), nil
}

func signedSeconds(sign string, hms [3]int64) int64 {
	seconds := (hms[0]*60+hms[1])*60 + hms[2]
	if sign == "-" {
		return -seconds
	}
	return seconds
}

// nameZone takes an IANA name or a POSIX zone, and reports whether name is either.
func (ts *timestamp) nameZone(name string) bool {
	ts.namedZone = true
	if zone, known := zonedb.Find(name); known {
		ts.zone = zone
		return true
	}
	s := scanner{name}
	skipPosixName(&s)
	west, ok := posixOffset(&s)
	if ts.offset = -west; !ok || s.done() {
		return ok
	}
	ts.unsupported = unsupportedError("a POSIX zone with summer time has no dates for it; give an IANA zone name")
	if !skipPosixName(&s) {
		return false
	}
	if !s.done() {
		_, ok = posixOffset(&s)
	}
	return ok && s.done()
}

func skipPosixName(s *scanner) bool { return s.run(letters+"/_.:") != "" }

// posixOffset reads the +3 of UTC+3, which counts westwards.
func posixOffset(s *scanner) (seconds int64, ok bool) {
	sign := s.accept("+-")
	var hms [3]int64
	for i, limit := range [...]int64{7*24 - 1, 59, 60} {
		if i > 0 && s.accept(":") == "" {
			break
		}
		if !s.at(digits) {
			return 0, false
		}
		var err error
		if hms[i], err = s.integer(32); err != nil || hms[i] > limit {
			return 0, false
		}
	}
	return signedSeconds(sign, hms), true
}

// offsetOfWallTime returns a zone's offset when its clocks show wall, which is given as if in UTC.
// A time that is skipped takes the offset before the change, and one that is repeated the offset after.
func offsetOfWallTime(zone *time.Location, wall time.Time) int64 {
	offsetAt := func(shift int64) int64 {
		_, offset := addSeconds(wall, shift).In(zone).Zone()
		return int64(offset)
	}
	if after := offsetAt(secondsPerDay); offsetAt(-after) == after {
		return after
	}
	return offsetAt(-secondsPerDay)
}
