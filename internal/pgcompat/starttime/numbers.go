package starttime

import "strings"

// number reads an unlabelled number of a timestamp: a dotted date, a packed date or time, or one field.
func (ts *timestamp) number(text string) (part, error) {
	point := strings.IndexByte(text, '.')
	noDate, noTime := ts.stated&partDate == 0, ts.stated&partTime == 0
	switch {
	case point >= 0 && noDate:
		return ts.separatedDate(text)
	case point > 2, len(text) >= 6 && (noDate || noTime):
		return ts.packed(text, ts.stated)
	}
	return ts.field(text, ts.stated, ts.namedMonth)
}

// separatedDate reads 2026-03-01, 3/1/26, 1-mar-2026 or 2026.060.
func (ts *timestamp) separatedDate(text string) (part, error) {
	fields, err := splitDate(text)
	if err != nil {
		return 0, err
	}
	// A month's name is taken first, since it decides what the numbers mean.
	stated, namedMonth := ts.stated, false
	var numbers []string
	for _, field := range fields {
		switch k := keywords[field]; {
		case startsWith(field, digits), k.role == roleFiller:
			numbers = append(numbers, field)
		case k.role != roleMonth || stated.add(partMonth) != nil:
			return 0, errSyntax
		default:
			ts.month, namedMonth = k.value, true
		}
	}
	for _, number := range numbers {
		more, err := ts.field(number, stated, namedMonth)
		if err == nil {
			err = stated.add(more)
		}
		if err != nil {
			return 0, err
		}
	}
	if stated&^(partDayOfYear|partZone) != partDate {
		return 0, errSyntax
	}
	return stated &^ ts.stated, nil
}

// splitDate returns the runs of digits and of letters. The character after a run is dropped, whatever it is.
func splitDate(text string) ([]string, error) {
	var fields []string
	for s := (scanner{text}); !s.done() && len(fields) < maxTokens; {
		s.run(punctuation + "+-.")
		field := s.run(digits)
		if field == "" {
			field = s.run(letters)
		}
		if field == "" {
			return nil, errSyntax
		}
		fields = append(fields, field)
		s.rest = s.rest[min(len(s.rest), 1):]
	}
	return fields, nil
}

// field reads a number as the next field of the date, or as a packed time once the date is whole.
func (ts *timestamp) field(text string, stated part, namedMonth bool) (part, error) {
	s := scanner{text}
	value, err := s.integer(32)
	if err != nil {
		return 0, err
	}
	if s.rest == text {
		return 0, errSyntax
	}
	if !s.done() {
		if ts.micros, err = s.fractionMicros(); err != nil {
			return 0, err
		}
	}
	if stated.has(partDate) {
		return ts.packed(text, stated)
	}
	return ts.nextField(int(value), len(text), stated, namedMonth)
}

// packed reads YYYYMMDD or YYMMDD while the date is wanted, and else hhmmss or hhmm. As in Postgres,
// a packed time has no range check: 0875 is 09:15.
func (ts *timestamp) packed(text string, stated part) (part, error) {
	s := scanner{text}
	whole := s.run(digits)
	if !s.done() {
		var err error
		if ts.micros, err = s.fractionMicros(); err != nil {
			return 0, err
		}
	} else if n := len(whole); !stated.has(partDate) && n >= 6 {
		ts.year, ts.month, ts.day = ts.digitsValue(whole[:n-4]), ts.digitsValue(whole[n-4:n-2]), ts.digitsValue(whole[n-2:])
		ts.shortYear = ts.shortYear || n == 6
		return partDate, nil
	}
	if stated.has(partTime) || len(whole) != 6 && len(whole) != 4 {
		return 0, errSyntax
	}
	ts.hour = int64(ts.digitsValue(whole[:2]))
	ts.minute = int64(ts.digitsValue(whole[2:4]))
	ts.second = int64(ts.digitsValue(whole[4:]))
	return partTime, nil
}

// digitsValue wraps at 32 bits, as Postgres does with a packed year. That keeps its errors, but is no time to accept.
func (ts *timestamp) digitsValue(text string) int {
	var value int64
	for _, digit := range text {
		if value = value*10 + int64(digit-'0'); !fits32(value) {
			value, ts.unsupported = int64(int32(value)), errTooLate
		}
	}
	return int(value)
}
