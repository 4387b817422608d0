package schedules

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/pgcompat/recurrence/timeline"
)

// dice make the random choices of a generator.
type dice struct{ *rand.Rand }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

// word picks from a list separated by spaces.
func (d dice) word(list string) string {
	words := strings.Fields(list)
	return words[d.IntN(len(words))]
}

func (d dice) number(low, high int) string { return strconv.Itoa(low + d.IntN(high-low+1)) }

// list joins up to most different items with commas.
func (d dice) list(most int, item func() string) string {
	var items []string
	for range 1 + d.IntN(most) {
		if next := item(); !slices.Contains(items, next) {
			items = append(items, next)
		}
	}
	return strings.Join(items, ",")
}

// garble replaces up to two characters with up to one from an alphabet.
func (d dice) garble(text, alphabet string) string {
	at, choices := d.IntN(len(text)), []rune(alphabet)
	insert := string(choices[d.IntN(len(choices))])
	if d.oneIn(4) {
		insert = ""
	}
	return text[:at] + insert + text[min(len(text), at+d.IntN(3)):]
}

// changingZones have every shape of change: at midnight, over midnight, off the hour, by half an hour and by two.
const changingZones = `America/New_York America/New_York Europe/London Europe/Berlin Australia/Sydney Australia/Lord_Howe
	America/Havana America/Santiago Africa/Cairo Asia/Beirut America/Nuuk Atlantic/Azores Pacific/Chatham
	Antarctica/Troll America/St_Johns Pacific/Easter`

const otherZones = `UTC UTC UTC UTC UTC utc GMT Asia/Tokyo Asia/Kolkata asia/kathmandu US/PACIFIC Etc/GMT+5 EST5EDT CET
	+05:30 -0800 +14 -00:30 UTC+3 utc-9:30 IST pst Mars/Olympus GMT+2 +24:00`

func (d dice) zone() string {
	if d.oneIn(2) {
		return d.word(changingZones)
	}
	return d.word(otherZones)
}

// moment returns a time from 2024 to 2029, often a round one.
func (d dice) moment() time.Time {
	at := time.Date(2024, 1, 1, 0, 0, d.IntN(6*365*timeline.Day), d.IntN(1000)*1e6, time.UTC)
	return d.round(at)
}

func (d dice) round(at time.Time) time.Time {
	return at.Truncate([]time.Duration{time.Millisecond, time.Second, time.Minute, 15 * time.Minute}[d.IntN(4)])
}

// nearChange returns a time close to one of a zone's changes of offset, mostly before it.
func (d dice) nearChange(name string) time.Time {
	at := d.moment()
	zone, ok := timeline.RuleZone(name)
	if !ok {
		return at
	}
	change, ok := zone.NextChange(at.Unix(), timeline.Last)
	if !ok {
		return at
	}
	span := []time.Duration{4 * time.Second, 2 * time.Hour, 6 * time.Hour, 40 * time.Hour, 120 * time.Hour}[d.IntN(5)]
	return d.round(time.Unix(change.At, 0).UTC().Add(span/4 - time.Duration(d.Int64N(int64(span)))))
}
