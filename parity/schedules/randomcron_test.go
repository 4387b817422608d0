package schedules

import (
	"strconv"
	"strings"
)

func randomCron(d dice) exchange {
	fields := []string{
		d.cronField(0, 59, "0"),
		d.cronField(0, 59, "0 30"),
		d.cronField(0, 23, "0 1 2"),
		d.cronField(1, 31, "* * * * ? L 15,L 29 30,31 31,L L-1 5L 15W LW"),
		d.cronField(1, 12, "* * * * * * 2 JAN feb Mar-oct apr,jun nov/1 jan-dec/3 june"),
		d.cronField(0, 7, "* * * * * ? MON sun-thu fri-sun sat,SUN 5-7 5L 7L friL 1,3L 0L,7L L 1#1 thu#4 0#5 7#2 *#3 H#2 2#6 1,2#1"),
	}
	expr := strings.Join(fields[[]int{0, 0, 1, 1, 1, 1, 1, 2, 3, 5}[d.IntN(10)]:], " ")
	if d.oneIn(25) {
		expr = "@" + d.word("yearly annually monthly weekly daily hourly minutely secondly weekdays weekends midnight")
	}
	if d.oneIn(6) {
		expr = d.garble(expr, "0123456789*?/-,#LHW()@.+ \t\n\u00a0\u0085\ufeffa;:")
	}
	return exchange{Expr: expr, TZ: d.zone(), From: d.moment(), Count: 5}
}

// cronField returns one of a field's special forms, or any of the general ones.
func (d dice) cronField(low, high int, special string) string {
	if d.oneIn(2) {
		return d.word(special)
	}
	most := 1
	if d.oneIn(4) {
		most = 3
	}
	return d.list(most, func() string {
		first := low + d.IntN(high-low+1)
		span := strconv.Itoa(first) + "-" + d.number(first, high)
		if d.oneIn(30) {
			span = d.number(0, high+1) + "-" + d.number(0, high+9)
		}
		step := "/" + d.number(1, high+2)
		single := strconv.Itoa(first)
		forms := []string{single, single, single, "0" + single, "*", "*" + step, span, span + step, single + step, "H", "H" + step, "H(" + span + ")", "H(" + span + ")" + step}
		return forms[d.IntN(len(forms))]
	})
}

// randomCronAtChange aims at the hours in which zones change their offset.
func randomCronAtChange(d dice) exchange {
	hours := d.list(3, func() string { return d.word("0 1 2 3 4 9 22 23") })
	if d.oneIn(3) {
		hours = d.word("* * */2 1-23/2 0-3 1-2 2-5 22-23 */6")
	}
	fields := []string{
		d.word("0 0 0 0 0 0 30 */20 * 59"),
		d.word("0 0 0 30 30 15 45 59 10,40 15,50 0,30 */15 */20 * 5,10"),
		hours,
		d.word("* * * * * * * 1-31/2 L"),
		d.word("* * * * * * 3,4,9-11"),
		d.word("* * * * * * 0 6 5 0L 1-5"),
	}
	zone := d.word(changingZones)
	return exchange{Expr: strings.Join(fields, " "), TZ: zone, From: d.nearChange(zone), Count: 6}
}
