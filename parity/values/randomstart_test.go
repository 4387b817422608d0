package values

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

func randomStart(d dice) exchange {
	var text string
	switch d.IntN(10) {
	case 0, 1, 2:
		text = d.phrase()
	case 3, 4:
		text = d.duration()
	case 5, 6:
		text = d.isoTimestamp()
	case 7:
		text = d.nearZoneChange()
	case 8:
		text = d.spokenTimestamp()
	default:
		text = d.jumble()
	}
	for d.oneIn(5) {
		text = d.mistype(text, "0123456789 -+:./,TZPdhms@_é")
	}
	now := d.word("2026-01-31T10:17:23.456Z 2028-02-29T23:59:59.999Z 2026-03-31T00:00:00Z 2026-12-15T05:00:00Z")
	return exchange{Now: now, StartAfter: &text}
}

const (
	unitWords = `us usec usecs usecond useconds microsecond microseconds ms msec msecs msecond mseconds millisecond
		milliseconds s sec secs second seconds m mm min mins minute minutes h hr hrs hour hours d day days w week weeks
		mon mons month months y yr yrs year years dec decs decade decades c cent century centuries mil mils millennium
		millennia qtr quarter timezone_h timezone wk mo j dow`
	monthWords = `jan january feb february mar march apr april may jun june jul july aug august sep sept september
		oct october nov november dec december`
	weekdayWords = "sun sunday mon monday tue tues tuesday wed weds wednesday thu thur thurs thursday fri friday sat saturday"
	otherWords   = "am pm ad bc at on dst allballs today tomorrow yesterday now epoch infinity -infinity t j jd julian y m d ago junk"
	zoneNames    = `America/New_York America/Sao_Paulo America/St_Johns America/Havana America/Port-au-Prince Europe/London
		America/Argentina/Buenos_Aires Europe/Dublin Europe/Berlin Africa/Cairo Asia/Kolkata Asia/Kathmandu Asia/Tehran
		Australia/Lord_Howe Pacific/Chatham Pacific/Apia Antarctica/Troll Etc/GMT+5 Etc/GMT-14 US/Pacific Japan NZ-CHAT`
	zoneWords = "Z z UTC GMT zulu PST PDT est EDT CET CEST MESZ IST BST JST AEDT NST NPT MSK SGT XYZ Mars/Olympus"
)

func (d dice) recase(text string) string {
	return d.pick(text, text, strings.ToLower(text), strings.ToUpper(text))
}

func (d dice) fraction() string { return "." + d.digits(d.IntN(10)) }

func (d dice) amount() string {
	whole := strconv.Itoa(d.IntN(100))
	switch d.IntN(16) {
	case 0:
		whole = d.digits(d.IntN(21))
	case 1:
		whole = d.word("2147483647 2147483648 178956970 306783378 2562047788 9223372036854 9223372036854775807 292000")
	}
	return whole + d.sometimes(3, d.fraction())
}

// field is nearly always in range, and nearly always of two digits.
func (d dice) field(least, most int) string {
	if d.oneIn(30) {
		return d.pick("00", strconv.Itoa(most+1), d.digits(1+d.IntN(11)))
	}
	return fmt.Sprintf(d.pick("%02d", "%02d", "%02d", "%02d", "%02d", "%02d", "%d"), least+d.IntN(most-least+1))
}

func (d dice) clock() string {
	return d.field(0, 23) + ":" + d.field(0, 59) + d.pick("", ":"+d.field(0, 59), ":"+d.field(0, 59)) + d.sometimes(4, d.fraction())
}

func (d dice) phraseTerm() string {
	sign := d.sometimes(5, d.pick("-", "-", "+", "- "))
	switch d.IntN(12) {
	case 0:
		return sign + d.clock()
	case 1:
		return sign + d.amount()
	case 2:
		return sign + d.field(0, 99) + "-" + d.field(0, 11)
	}
	return sign + d.amount() + d.pick(" ", " ", "") + d.recase(d.word(unitWords))
}

func (d dice) phrase() string {
	return d.sometimes(10, "@ ") + strings.Join(d.several(4, d.phraseTerm), d.pick(" ", " ", " ", ", ", "", "\t")) + d.sometimes(6, " ago")
}

func (d dice) duration() string {
	number := func() string {
		return d.sometimes(8, "-") + d.sometimes(60, "0x") + d.amount() + d.sometimes(20, d.word("e1 E-2 e+3 e400 e-400"))
	}
	section := func(designators, separator string, width int) string {
		switch d.IntN(8) {
		case 0:
			return d.sometimes(8, "-") + d.sometimes(2, "00") + d.digits(width-2) + d.sometimes(3, d.fraction())
		case 1:
			return strings.Join(d.several(4, number), separator)
		}
		return strings.Join(d.several(3, func() string { return number() + d.word(designators) }), "")
	}
	date, clock := section("Y M W D", "-", 8), "T"+section("H M S", ":", 6)
	return "P" + d.pick(date, clock, date+clock)
}

func (d dice) year() string {
	if d.oneIn(8) {
		return d.digits(d.IntN(7))
	}
	return strconv.Itoa(1970 + d.IntN(130))
}

func (d dice) zone() string {
	offset := d.pick("+", "-") + d.field(0, 15) + d.pick("", d.field(0, 59), ":"+d.field(0, 59), ":"+d.field(0, 59)+":"+d.field(0, 59))
	return d.pick("Z", offset, " "+offset, " "+d.recase(d.word(zoneNames)), " "+d.word(zoneWords), " "+d.word("UTC GMT abc")+offset)
}

func (d dice) timeOfDay() string {
	packed := d.field(0, 23) + d.field(0, 59) + d.sometimes(2, d.field(0, 59)) + d.sometimes(4, d.fraction())
	return d.pick(d.clock(), d.clock(), d.clock(), packed) + d.sometimes(10, d.pick(" AM", " pm", "pm"))
}

func (d dice) isoTimestamp() string {
	date := d.year() + "-" + d.field(1, 12) + "-" + d.field(1, 31)
	return date + d.pick("", "T"+d.timeOfDay(), "T"+d.timeOfDay(), " "+d.timeOfDay()) + d.pick("", d.zone(), d.zone()) +
		d.sometimes(15, " "+d.word(otherWords))
}

// nearZoneChange is a wall time within two hours of a change of offset. The years are past ones,
// so that the questions stay the same when a zone's rules change.
func (d dice) nearZoneChange() string {
	name := d.word(zoneNames)
	zone, err := time.LoadLocation(name)
	if err != nil {
		panic(err)
	}
	at := time.Date(1980+d.IntN(42), 1, d.IntN(365), 0, 0, 0, 0, zone)
	if change, _ := at.ZoneBounds(); change.Year() >= 1980 {
		at = change
	}
	_, offset := at.Zone()
	wall := at.UTC().Add(time.Duration(offset)*time.Second + time.Duration(d.IntN(17)-8)*15*time.Minute)
	return wall.Format(time.DateTime) + " " + name
}

func (d dice) spokenDate() string {
	year, month, day := d.pick(d.year(), d.digits(2)), d.pick(d.field(1, 12), d.recase(d.word(monthWords))), d.field(1, 31)
	separator := d.pick(" ", " ", ", ", "-", "/", ".", "")
	return d.pick(
		year+separator+month+separator+day,
		month+separator+day+separator+year,
		day+separator+month+separator+year,
		year+separator+fmt.Sprintf("%03d", d.IntN(370)),
		"J"+d.digits(7)+d.sometimes(3, d.pick(d.fraction(), "-08")),
	)
}

func (d dice) spokenTimestamp() string {
	return d.sometimes(5, d.word(weekdayWords)+", ") + d.spokenDate() + d.sometimes(2, d.pick(" ", "T", " at ")+d.timeOfDay()) +
		d.sometimes(10, " BC") + d.pick("Z", " Z")
}

// jumble puts valid pieces in any order.
func (d dice) jumble() string {
	piece := func() string {
		return d.pick(d.spokenDate(), d.timeOfDay(), d.zone(), d.amount(), d.year(), d.field(1, 31),
			d.word(monthWords), d.word(weekdayWords), d.word(otherWords), d.word(otherWords), d.word(unitWords))
	}
	text := strings.Join(d.several(4, piece), d.pick(" ", " ", " ", ""))
	return d.pick(text, text+" Z", "2026-03-01 "+text)
}
