package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/liteboss/liteboss/internal/testkit/pgtest"
)

func (s *shell) fail(id, message string) {
	s.t.Helper()
	s.piping(fmt.Sprintf(`{"method":"fail","args":["q",%q,{"message":%q}]}`, id, message)).run("call").want(0, `"affected":1`)
}

func TestJobsAreFoundAcrossQueuesAndCountedByError(t *testing.T) {
	t.Parallel()
	s := newShell(t, "--retry-limit", "0")
	order := s.send(`{"note":"`+strings.Repeat("x", 500)+`","orderNumber":"ORD-100840"}`, "--label", "a=b", "--group", "g")
	later := s.send("2", "--start-after", "1h")
	s.fail(order, "order 17 is gone")
	s.fail(s.send("3"), "order 18 is gone")
	s.run("job list --search", `"orderNumber":"ORD-100840"`).want(0, `^QUEUE +ID .*\nq +`+order+` +failed .*ORD-100840"}\n$`)
	s.run("job list q --state FAILED --label a=b --group g --since 1h --error", "order 5 is gone").want(0, `^ID .*\n`+order+`.*\n$`)
	s.run("job list --waiting deferred --json").want(0, `^\[{"id":"`+later)
	s.run("job list --until 2020-01-05 --source q --json").want(0, `^\[\]\n$`)
	s.run("job show", later).want(0, `name +q\n`)
	s.run("job show 00000000-0000-4000-8000-000000000000").want(exitNotFound, "any queue")
	s.run("job errors").want(0, `^JOBS +QUEUE +NEWEST +ERROR\n2 +q +\S+ +order # is gone\n$`)
	s.run("top -n 1 --interval 0.02").want(0, `failing: order 1\d is gone\n`, "q: 100% of the latest jobs failed")
}

func TestARefusalNamesThePolicyAndIsCounted(t *testing.T) {
	t.Parallel()
	s := emptyShell(t)
	s.run("queue create dead").want(0)
	s.run("queue create q --policy Exclusive --retry-limit 0 --dead-letter dead").want(0)
	var failed []string
	for range 2 {
		failed = append(failed, s.send("1"))
		s.fail(failed[len(failed)-1], "no")
	}
	s.run("job retry q", failed...).want(exitRefused, "exclusive policy.*each other's way")
	waiting := s.send("1")
	s.run("job retry q", failed[0]).want(exitRefused, "exclusive policy.* Job "+waiting+` \(created\) is in the way`)
	s.run("job redrive dead --dry-run --limit 1").want(0, "there may be more")
	if r := s.run("job redrive dead").want(0, "0 moved, 2 refused"); r.out != "Redrove 0 jobs\n" {
		t.Errorf("it printed %q", r.out)
	}
	s.run("job list dead --search redrive_conflict").want(0, `DATA\n(.* failed .*\n){2}$`)
}

func TestOptionsAreTakenAsPeopleTypeThemAndMisreadingsAreTold(t *testing.T) {
	t.Parallel()
	s := newShell(t, "--retry-delay", "5 min", "--retention", "1w", "--rate-limit", "100/min", "--policy", "Singleton")
	s.run("queue show q").want(0, `retryDelay +300\n`, `retentionSeconds +604800`, `"count":100,"perSeconds":60`, `policy +singleton`)
	for start, warning := range map[string]string{"17:30": "hours and minutes from now", "1799139600": "2027-01-05T09:00:00Z"} {
		if r := s.run("send q 1 --start-after", start).want(0, `Starts at \d{4}-`, "warning: .*"+warning); len(r.out) != 37 {
			t.Errorf("it printed %q", r.out)
		}
	}
	s.run("schedule set q --tz BST", "0 12 * * ? *").want(0, "^Scheduled queue q\nNext: ", "warning: .*minute 12", "warning: .*Bangladesh")
	s.run("schedule set q", "0 9 * * SAT-SUN").want(exitUsage, `hint: .*SAT,SUN`)
	s.run("schedule set q", "DTSTART;TZID=Asia/Tokyo:20270105T090000\nRRULE:FREQ=DAILY").want(0, "09:00:00 JST")
	s.run("schedule list").want(0, ` Asia/Tokyo +\d`)
	s.run("schedule set q", "*/10 * * * * *").want(0, "one job a minute at most")
	s.run("declare", tempFile(t, "d.json", `{"queues":{"q2":{}},"schedules":[{"name":"q2","cron":"0 9 * *"}]}`)).want(0, "warning: .*q2.*day 9")
	s.run("declare", tempFile(t, "d.json", `{"schedules":[{"name":"q2","cron":"@every 5m"}]}`)).want(exitUsage, `hint: Write: \*/5`)
	offline := &shell{t: t}
	offline.run("schedule preview --count 1 --from 2027-01-05 --tz Asia/Tokyo", "0 1 * * *").want(0, "^2027-01-04 16:00:00Z +Tuesday 01:00 JST\n$")
	offline.run("schedule preview", "0 9 * *").want(0, "warning: .*day 9")
	offline.run("schedule preview", "@every 90s").want(exitUsage, "hint: .*FREQ=SECONDLY;INTERVAL=90")
}

func TestCSVIsNamedAndNothingIsStored(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	oneColumn := tempFile(t, "people.CSV", "\"email\"\r\n\"ada@example.com\"\r\n")
	s.run("send q --file", oneColumn).want(exitUsage, "this is CSV")
	s.run("send q --file", tempFile(t, "people.csv", "\ufeffname,email\nAda,ada@example.com\n")).want(exitUsage, "this is CSV")
	s.piping("name;email\nAda;ada@example.com\n").run("send q").want(exitUsage, "line 1 is not JSON", "hint: .*CSV")
	if jobs := s.jobs(); len(jobs) > 0 {
		t.Errorf("%d jobs were stored", len(jobs))
	}
	s.run("send q --lines --file", oneColumn).want(0, "Sent 2 jobs")
	s.run("send q --file", tempFile(t, "misnamed.csv", "{}\n{}\n")).want(0, "Sent 2 jobs")
}

func TestCompactSaysWhatItSaved(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	if pgtest.Available() {
		s.run("compact").want(exitUsage, "VACUUM FULL")
		return
	}
	s.piping(strings.Repeat(`"`+strings.Repeat("x", 10_000)+"\"\n", 500)).run("send q").want(0)
	s.run("queue delete q --force").want(0)
	s.run("compact").want(0, `from \d\.\d MB to \d+ kB\n$`)
	s.run("check").want(0)
}
