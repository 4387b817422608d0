package schedules

import (
	"strings"
	"time"
)

func randomRule(d dice) exchange {
	c := exchange{TZ: d.zone(), From: d.moment(), Count: 5}
	ruleZone, form := c.TZ, stampForm{layout: "20060102T150405"}
	hasStart := !d.oneIn(3)
	if hasStart {
		switch d.IntN(6) {
		case 0, 1:
			form.layout += "Z"
		case 2, 3:
			ruleZone = d.word(changingZones + " UTC europe/paris +0530 PST")
			form.parameters = ";TZID=" + ruleZone
		case 4:
			form = stampForm{"20060102", strings.Repeat(";VALUE=DATE", d.IntN(2))}
		}
	}
	if d.oneIn(2) {
		c.From = d.nearChange(ruleZone)
	}
	frequency := d.word("YEARLY YEARLY MONTHLY MONTHLY WEEKLY DAILY DAILY HOURLY HOURLY MINUTELY SECONDLY")
	unit := map[string]time.Duration{
		"YEARLY": 365 * 24 * time.Hour, "MONTHLY": 30 * 24 * time.Hour, "WEEKLY": 7 * 24 * time.Hour, "DAILY": 24 * time.Hour,
		"HOURLY": time.Hour, "MINUTELY": time.Minute, "SECONDLY": time.Second,
	}[frequency]
	start := d.round(c.From.Add(2*unit - time.Duration(d.Int64N(int64(10*unit)))))
	later := func() time.Time { return start.Add(time.Duration(d.IntN(16)) * unit) }

	parts := d.ruleParts(frequency)
	switch {
	case d.oneIn(6) && (hasStart || d.oneIn(5)):
		parts = append(parts, "COUNT="+d.number(-1, 25))
	case d.oneIn(6):
		layout := form.layout
		if form.parameters != ";VALUE=DATE" && len(layout) > 8 && !d.oneIn(4) {
			layout = "20060102T150405Z"
		}
		parts = append(parts, "UNTIL="+later().Format(layout))
	}
	d.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
	lines := []string{strings.Repeat("RRULE:", d.IntN(2)) + strings.Join(parts, ";")}
	if hasStart {
		lines = append(lines, "DTSTART"+form.parameters+":"+start.Format(form.layout))
	}
	for _, name := range []string{"EXDATE", "RDATE"} {
		if d.oneIn(6) {
			lines = append(lines, name+form.parameters+":"+d.list(4, func() string { return later().Format(form.layout) }))
		}
	}
	d.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	c.Expr = strings.Join(lines, []string{"\n", "\r\n"}[d.IntN(2)])
	if d.oneIn(40) {
		c.Expr = strings.ToLower(c.Expr)
	}
	if d.oneIn(5) {
		c.Expr = d.garble(c.Expr, "0123456789-+,;:=TZLX\" \t\n\r.a")
	}
	return c
}

// A stampForm is how an entry writes its dates.
type stampForm struct{ layout, parameters string }

// ruleParts returns FREQ and parts that mostly suit it.
func (d dice) ruleParts(frequency string) []string {
	parts := []string{"FREQ=" + frequency}
	// add gives the frequencies that suit a part one chance in n of having it, and the rest a slim one.
	add := func(name string, n int, suits string, most int, item func() string) {
		if suits != "" && !strings.Contains(suits, frequency) {
			n = 100
		}
		if d.oneIn(n) {
			parts = append(parts, name+"="+d.list(most, item))
		}
	}
	words := func(list string) func() string { return func() string { return d.word(list) } }
	weekday := words("MO TU WE TH FR SA SU SU")
	add("BYMONTH", 5, "", 4, func() string { return d.number(1, 12) })
	add("BYMONTHDAY", 5, "YEARLY MONTHLY DAILY HOURLY MINUTELY SECONDLY", 4, words("1 2 8 13 15 28 29 30 31 -1 -2 -31"))
	add("BYYEARDAY", 10, "YEARLY HOURLY MINUTELY SECONDLY", 4, words("1 2 59 60 100 365 366 -1 -100 -366"))
	add("BYWEEKNO", 4, "YEARLY", 3, words("1 1 2 10 20 52 53 -1 -2 -53"))
	add("BYDAY", 3, "", 4, func() string {
		if (frequency == "YEARLY" || frequency == "MONTHLY") && d.oneIn(3) || d.oneIn(100) {
			return d.word("1 1 2 +3 4 5 -1 -1 -2 -5 20 53") + weekday()
		}
		return weekday()
	})
	add("BYHOUR", 3, "", 3, words("0 1 1 2 2 3 9 12 17 23"))
	add("BYMINUTE", 3, "", 3, words("0 0 10 15 30 45 50 59"))
	add("BYSECOND", 6, "", 3, words("0 1 15 30 59"))
	if len(parts) > 1 || d.oneIn(20) {
		add("BYSETPOS", 5, "", 3, words("1 1 -1 -1 -1 2 -2 3"))
	}
	add("INTERVAL", 3, "", 1, words("1 2 2 3 5 6 7 13 30 90"))
	add("WKST", 6, "", 1, weekday)
	if frequency != "SECONDLY" && frequency != "MINUTELY" && frequency != "HOURLY" && d.oneIn(15) {
		parts = append(parts, "RSCALE=GREGORIAN;SKIP="+d.word("OMIT BACKWARD FORWARD"))
	}
	return parts
}
