package schedules

import (
	"slices"
	"strings"
	"time"
)

const ordinaryDay = "2026-01-14T10:17:23Z"

// edges asks about expressions in one zone from one time, and expects a verdict.
func edges(verdict, tz, from string, exprs ...string) []exchange {
	at, err := time.Parse(time.RFC3339, from)
	if err != nil {
		panic(err)
	}
	var asked []exchange
	for _, expr := range exprs {
		asked = append(asked, exchange{Kind: verdict, Expr: expr, TZ: tz, From: at, Count: 3})
	}
	return asked
}

// inZones asks about one expression in unusual zones.
//
//nolint:misspell // names of zones
func inZones(expr string) []exchange {
	var asked []exchange
	for zone := range strings.FieldsSeq(`ACT AET AGT ART AST BET BST CAT CNT CST CTT EAT ECT IET ist JST MIT NET NST PLT PNT PRT PST SST VST
		EDT MST HST UCT Zulu Z Factory local SYSTEM default Local/x US/Pacific-New Canada/East-Saskatchewan utc+0 UTC-0:30 UTC+99:99 UTC+123
		UTC+0530 GMT0 gmt+0 Etc/GMT-14 +23:59 -00 +5 +0560 +05:30:00 −05:00 Etc/GMT−5 Asia/Kolkata etc/utc ../UTC`) {
		asked = append(asked, edges("", zone, ordinaryDay, expr)...)
	}
	return append(asked, edges(unsupported, "SystemV/EST5", ordinaryDay, expr)...)
}

func cronEdges() []exchange {
	return slices.Concat(
		inZones("0 9 * * *"),
		edges(sameTimes, "UTC", ordinaryDay,
			"0 0 1,31,31 2 *", "0 0 * * 1#02", "0 0 * * 1#2.0", "0 0 * * 1#+2", "0 0 * * ?#2", "0 0 * * 0-0", "0 0 * * 7/2", "0 0 * * */7",
			"*/99999999999999999999999 * * * *", "?/15 * * * *", "H(50-99) H/100 * * *", "0 0 * * H(1-5)L", "1H(1-5) * * * *", "0 0 29 2 1#5",
			"0 9 * * *"+strings.Repeat("\u2003", 1015)),
		edges(sameRefusal, "UTC", ordinaryDay,
			"0 0 31,31 2 1", "0 0 1,31,31 2,4 *", "0 0 L,L * *", "0 0 * * 5L,5L", "0 0 * * 05L", "0 0 * * 8L", "0 0 * * H/1", "0 0 * * #2",
			"0 0 * * 1#2#3", "0 0 L/2 * *", "1-+5 * * * *", "5/ * * * *", "\u0085", "\ufeff", "0 9 * * *"+strings.Repeat(" ", 1016),
			"0 0 1"+strings.Repeat(",31", 257)+" 2 *"),
		edges(sameRefusal, "Mars/Olympus", ordinaryDay, "61 * * * *", ""),
		edges(redraws, "UTC", ordinaryDay, "H(1-2),1 * * * *"),
	)
}

func changeEdges() []exchange {
	return slices.Concat(
		edges(sameTimes, "America/New_York", "2026-03-08T07:10:00Z", "30 2 * * *"),
		edges(sameTimes, "America/New_York", "2026-11-01T05:59:59.5Z", "* * 1 * * *", "30 1 * * *", "* * * * * *"),
		edges(sameTimes, "America/New_York", "2040-12-30T00:00:00Z", "0 9 * * *", "30 2 * 3 0#2"),
		edges(sameTimes, "America/New_York", "1883-11-17T00:00:00Z", "0 9 * * *"),
		edges(sameTimes, "America/Nuuk", "2026-03-27T12:00:00Z", "0 22 * * *", "30 23 * * *", "0 0 * * *"),
		edges(sameTimes, "America/Havana", "2026-10-30T12:00:00Z", "0 0 * * *", "0 0 * * 0", "0 0,22 * * *"),
		edges(sameTimes, "Pacific/Apia", "2011-12-29T00:00:00Z", "0 0 * * *", "0 */12 * * *", "0 9 30 * *"),
		edges(searchesOn, "Australia/Lord_Howe", "2026-04-04T13:00:00Z", "0 9 * * *", "0 * * * *"),
		edges(goesBack, "Australia/Lord_Howe", "2026-04-04T14:00:00Z", "5,10 * * * *"),
	)
}

func ruleEdges() []exchange {
	const start = "DTSTART:20260131T090000Z\n"
	return slices.Concat(
		inZones("FREQ=DAILY;BYHOUR=9"),
		edges(sameTimes, "PST", ordinaryDay, `DTSTART;TZID="Asia/Tokyo":20260105T090000`+"\nFREQ=DAILY"),
		edges(sameTimes, "UTC", ordinaryDay,
			start+"FREQ=DAILY;COUNT=-1", start+"FREQ=DAILY;COUNT=0", start+"FREQ=DAILY;COUNT=-1\nRDATE:20260120T000000Z",
			start+"FREQ=SECONDLY;COUNT=99999999999999999999", start+"FREQ=SECONDLY;INTERVAL=3000000000", start+"FREQ=DAILY;UNTIL=20250101T000000Z",
			start+"FREQ=YEARLY;RSCALE=GREGORIAN;SKIP=FORWARD;BYMONTH=2,4", start+"FREQ=YEARLY;RSCALE=GREGORIAN;SKIP=BACKWARD;BYMONTHDAY=-31",
			start+"FREQ=MONTHLY;RSCALE=GREGORIAN;SKIP=BACKWARD;BYMONTHDAY=31", "FREQ=YEARLY;BYDAY=53TH,-53TH,99MO", "FREQ=MONTHLY;BYDAY=53MO,1TU",
			"DTSTART:20260201T0930\nFREQ=DAILY", "DTSTART:20260201T09:30:60\nFREQ=DAILY", "DTSTART:20260201T093000+0100\nFREQ=DAILY",
			"DTSTART:20260201T093000.123Z\nFREQ=DAILY", "DTSTART;VALUE=DATE:20260201T093000\nFREQ=DAILY", "DTSTART:00000101T000000Z\nFREQ=YEARLY",
			"FREQ=DAILY=x;;BYHOUR=+9;BYMINUTE=-0", "FREQ=DAILY;X-NOTE=two words", "FREQ=YEARLY;BYWEEKNO=20;BYYEARDAY=1",
			"FREQ=DAILY;INTERVAL=14;BYDAY=MO"),
		edges(sameRefusal, "UTC", ordinaryDay,
			"FREQ=DAILY;BYHOUR=9,09", "FREQ=DAILY ;BYHOUR=9", "FREQ=DAILY;BYDAY=MO,", "FREQ=DAILY;BYHOUR=9;byhour=10", "RRULE;X=1:FREQ=DAILY",
			"FREQ=MONTHLY;BYDAY=0MO", "FREQ=DAILY;BYHOUR=25;BYSETPOS=1", start+start+"FREQ=DAILY", "DTSTART:20260101\nFREQ=DAILY\nRDATE:20260102T000000",
			start+"FREQ=DAILY;COUNT=2;UNTIL=20270101T000000Z", "DTSTART;TZID=Mars/Olympus:20260101T000000\nFREQ=DAILY", "DTSTART:20260101T\nFREQ=DAILY"),
		edges(sameRefusal, "Mars/Olympus", ordinaryDay, "FREQ=DAILY;BYHOUR=24", "FREQ=DAILY"),
		edges(sameTimes, "UTC", "2026-12-30T00:00:00Z", "FREQ=YEARLY;BYWEEKNO=53;BYDAY=TH,FR,SA,SU"),
		edges(sameTimes, "America/New_York", "2026-11-01T00:00:00Z", "DTSTART:20261101T063000Z\nFREQ=DAILY", "DTSTART:20261101T063000Z\nFREQ=HOURLY"),
		edges(sameTimes, "America/New_York", "2026-03-01T00:00:00Z", "FREQ=MONTHLY;BYDAY=SU;BYHOUR=2;BYSETPOS=2"),
		edges(sameTimes, "Pacific/Apia", "2011-12-29T00:00:00Z", "FREQ=DAILY;BYHOUR=9", "FREQ=HOURLY;BYHOUR=9"),
		edges(searchesOn, "UTC", ordinaryDay, "DTSTART:20260101T000000Z\nFREQ=MINUTELY;COUNT=100000"),
		edges(unsupported, "UTC", ordinaryDay, start+"RSCALE=HEBREW;FREQ=YEARLY", "FREQ=DAILY;BYMONTH=5L", "DTSTART:20260201T093000.5\nFREQ=DAILY"),
	)
}
