package starttime

import (
	"strings"
	"time"
)

// A timestamp collects the tokens of an instant. What a token means depends on the parts stated before it.
type timestamp struct {
	date
	clock
	stated      part
	label       role // announces the next number, as T and J do
	meridiem    int64
	offset      int64          // seconds east of UTC
	zone        *time.Location // decides the offset, if set
	namedZone   bool
	unsupported error // reported last, so that what Postgres refuses keeps its error
}

func parseTimestamp(text string) (Start, error) {
	tokens, err := tokenize(text, timestampRoom)
	if err != nil {
		return Start{}, err
	}
	var ts timestamp
	for _, t := range tokens {
		stated, err := ts.read(t)
		if err == nil {
			err = ts.stated.add(stated)
		}
		if err != nil {
			return Start{}, err
		}
	}
	at, err := ts.instant()
	switch {
	case err != nil:
		return Start{}, err
	case !inRange(at):
		return Start{}, errResultRange
	case ts.unsupported != nil:
		return Start{}, ts.unsupported
	case at.After(latest):
		return Start{}, errTooLate
	}
	return At(at), nil
}

func (ts *timestamp) instant() (time.Time, error) {
	if ts.label != 0 {
		return time.Time{}, errSyntax
	}
	wall, err := ts.midnight(ts.stated)
	if err != nil {
		return wall, err
	}
	if ts.stated.has(partMeridiem) {
		if ts.hour > 12 {
			return wall, errFieldRange
		}
		ts.hour = ts.hour%12 + ts.meridiem
	}
	fixedOffset := ts.stated.has(partZone) && !ts.namedZone
	if !ts.stated.has(partDate) || ts.stated.has(partSummerShift) && !fixedOffset {
		return wall, errSyntax
	}
	wall = addMicros(wall, ts.total())
	if ts.zone != nil {
		ts.offset = offsetOfWallTime(ts.zone, wall)
	}
	return addSeconds(wall, -ts.offset), nil
}

// read takes in a token, and returns the parts that it states.
func (ts *timestamp) read(t token) (stated part, err error) {
	if t.shape == shapeWord {
		return ts.word(t.text)
	}
	if t.shape == shapeSigned {
		ts.offset, err = parseOffset(t.text)
		return partZone, err
	}
	label := ts.label
	ts.label = 0
	switch {
	case t.shape == shapeNumber && label != 0:
		return ts.labelledNumber(t.text, label)
	case t.shape == shapeNumber:
		return ts.number(t.text)
	case t.shape == shapeCompound && label == roleJulianLabel:
		return ts.julianDayWithOffset(t.text)
	case label != 0 && label != roleTimeLabel:
		return 0, errSyntax
	case t.shape == shapeClock:
		if ts.clock, err = parseClock(t.text); err == nil && ts.total() > microsPerDay {
			err = errFieldRange
		}
		return partTime, err
	case label == 0 && !ts.stated.has(partMonth|partDay):
		return ts.separatedDate(t.text)
	case label == 0 && !startsWith(t.text, digits):
		if !ts.nameZone(t.text) {
			return 0, unknownZoneError(t.text)
		}
		return partZone, nil
	}
	return ts.packedWithOffset(t.text)
}

func (ts *timestamp) word(word string) (part, error) {
	if stated, known := ts.abbreviateZone(word); known {
		return stated, nil
	}
	switch k := keywords[word]; k.role {
	case roleFiller:
		return 0, nil
	case roleMonth:
		return ts.nameMonth(k.value, ts.stated), nil
	case roleWeekday:
		return partWeekday, nil
	case roleMeridiem:
		ts.meridiem = int64(k.value)
		return partMeridiem, nil
	case roleEra:
		ts.bc = k.value == 1
		return partEra, nil
	case roleSummerShift:
		ts.offset += 60 * 60
		return partSummerShift | partSummerZone, nil
	case roleMidnightUTC:
		ts.offset = 0
		return partTime | partZone, nil
	case roleRelativeDay:
		ts.standIn(word)
		return partDate, nil
	case roleWholeTimestamp:
		ts.standIn(word)
		return partDate | partTime | partZone, nil
	case roleTimeLabel, roleJulianLabel, roleOtherLabel:
		if ts.label != 0 || k.role == roleTimeLabel && !ts.stated.has(partDate) {
			return 0, errSyntax
		}
		ts.label = k.role
		return 0, nil
	}
	if !ts.nameZone(word) {
		return 0, errSyntax
	}
	return partZone, nil
}

// standIn lets the rest of the text be checked after a word that Postgres reads off its own clock.
func (ts *timestamp) standIn(word string) {
	ts.year, ts.month, ts.day = 2000, 1, 1
	ts.unsupported = unsupportedError("give a date in place of " + word)
}

func (ts *timestamp) labelledNumber(text string, label role) (part, error) {
	s := scanner{text}
	value, err := s.integer(32)
	switch {
	case err != nil:
		return 0, err
	case label == roleTimeLabel:
		return ts.packed(text, ts.stated|partDate)
	case label != roleJulianLabel:
		return 0, errSyntax
	}
	ts.setJulianDay(value)
	if s.done() {
		return partDate, nil
	}
	fraction, err := s.fraction()
	micros := int64(fraction * microsPerDay)
	ts.clock = clock{hour: micros / microsPerHour, micros: micros % microsPerHour}
	return partDate | partTime, err
}

// julianDayWithOffset reads the 2461101-08 of J2461101-08.
func (ts *timestamp) julianDayWithOffset(text string) (part, error) {
	s := scanner{text}
	value, err := s.integer(32)
	if err != nil {
		return 0, err
	}
	ts.setJulianDay(value)
	ts.offset, err = parseOffset(s.rest)
	return partDate | partTime | partZone, err
}

// packedWithOffset reads 080000-05.
func (ts *timestamp) packedWithOffset(text string) (stated part, err error) {
	minus := strings.IndexByte(text, '-')
	if minus < 0 || ts.stated.has(partTime) {
		return 0, errSyntax
	}
	if ts.offset, err = parseOffset(text[minus:]); err != nil {
		return 0, err
	}
	stated, err = ts.packed(text[:minus], ts.stated)
	return stated | partZone, err
}

func startsWith(text, set string) bool { return (&scanner{text}).at(set) }
