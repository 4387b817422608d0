package starttime

import "strings"

// A part is a set of things that a text may state. Stating one twice is a syntax error.
type part uint32

const (
	partMicrosecond part = 1 << iota
	partMillisecond
	partSecond
	partMinute
	partHour
	partDay
	partWeek
	partMonth
	partYear
	partDecade
	partCentury
	partMillennium
	partDayOfYear
	partWeekday
	partMeridiem
	partEra
	partZone
	partSummerZone
	partSummerShift

	partAllSeconds = partSecond | partMillisecond | partMicrosecond
	partTime       = partHour | partMinute | partAllSeconds
	partDate       = partYear | partMonth | partDay
)

func (p part) has(all part) bool { return p&all == all }

func (p *part) add(more part) error {
	if *p&more != 0 {
		return errSyntax
	}
	*p |= more
	return nil
}

// A unit is worth so many of one of a delay's four counters.
type unit struct {
	part                        part
	years, months, days, micros int64
}

var (
	microsecond = unit{part: partMicrosecond, micros: 1}
	second      = unit{part: partSecond, micros: microsPerSecond}
	minute      = unit{part: partMinute, micros: microsPerMinute}
	hour        = unit{part: partHour, micros: microsPerHour}
	day         = unit{part: partDay, days: 1}
	week        = unit{part: partWeek, days: 7}
	month       = unit{part: partMonth, months: 1}
	year        = unit{part: partYear, years: 1}

	// noUnit is a word that Postgres reads as a unit and then has no use for in an interval.
	noUnit unit
)

// Postgres compares only this many letters of a word.
const significantLetters = 10

var units = byWord(map[string]unit{
	"us usec usecs usecond useconds microsecon": microsecond,
	"ms msec msecs msecond mseconds millisecon": {part: partMillisecond, micros: 1000},
	"s sec secs second seconds":                 second,
	"m mm min mins minute minutes":              minute,
	"h hr hrs hour hours":                       hour,
	"d day days":                                day,
	"w week weeks":                              week,
	"mon mons month months":                     month,
	"y yr yrs year years":                       year,
	"dec decs decade decades":                   {part: partDecade, years: 10},
	"c cent century centuries":                  {part: partCentury, years: 100},
	"mil mils millennium millennia":             {part: partMillennium, years: 1000},

	"qtr quarter timezone dow doy isodow isoyear j jd julian": noUnit,
})

// A keyword is a word of a timestamp.
type keyword struct {
	role  role
	value int
}

type role uint8

const (
	roleFiller role = iota + 1
	roleMonth
	roleWeekday
	roleMeridiem // the value is the hours that it adds
	roleEra      // the value is 1 for BC
	roleSummerShift
	roleMidnightUTC
	roleRelativeDay
	roleWholeTimestamp
	roleTimeLabel
	roleJulianLabel
	roleOtherLabel
)

var keywords = byWord(map[string]keyword{
	"jan january":        {roleMonth, 1},
	"feb february":       {roleMonth, 2},
	"mar march":          {roleMonth, 3},
	"apr april":          {roleMonth, 4},
	"may":                {roleMonth, 5},
	"jun june":           {roleMonth, 6},
	"jul july":           {roleMonth, 7},
	"aug august":         {roleMonth, 8},
	"sep sept september": {roleMonth, 9},
	"oct october":        {roleMonth, 10},
	"nov november":       {roleMonth, 11},
	"dec december":       {roleMonth, 12},
	"am":                 {roleMeridiem, 0},
	"pm":                 {roleMeridiem, 12},
	"ad":                 {roleEra, 0},
	"bc":                 {roleEra, 1},

	"sun sunday mon monday tue tues tuesday wed weds wednesday": {role: roleWeekday},
	"thu thur thurs thursday fri friday sat saturday":           {role: roleWeekday},

	"at on":                                  {role: roleFiller},
	"dst":                                    {role: roleSummerShift},
	"allballs":                               {role: roleMidnightUTC},
	"yesterday today tomorrow":               {role: roleRelativeDay},
	"now epoch infinity +infinity -infinity": {role: roleWholeTimestamp},
	"t":                                      {role: roleTimeLabel},
	"j jd julian":                            {role: roleJulianLabel},
	"y m d h mm s dow doy isodow isoyear":    {role: roleOtherLabel},
})

// byWord turns a table keyed by lists of words into one keyed by each word.
func byWord[V any](lists map[string]V) map[string]V {
	table := map[string]V{}
	for list, value := range lists {
		for word := range strings.FieldsSeq(list) {
			table[word] = value
		}
	}
	return table
}
