package main

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/internal/testkit/pgtest"
)

func TestQueuesAreCreatedChangedPausedAndDeleted(t *testing.T) {
	t.Parallel()
	s := newShell(t, "--retry-limit", "5", "--retry-backoff", "--retention", "2d", "--rate-limit", "100/1m", "--policy", "short")
	s.run("queue show q").want(0, `retryLimit +5\n`, `retryBackoff +true`, `retentionSeconds +172800`, `"count":100,"perSeconds":60`)
	s.run("queue create q --retry-limit 1").want(0, "Left as it is")
	s.run("queue update q --rate-limit none --expire-in 90 --json").want(0, `"retryLimit":5`, `"expireInSeconds":90,`, `Z"}\n`)
	s.run("queue pause q").want(0)
	s.send("1")
	s.run("queues ls").want(0, `^QUEUE +POLICY +READY.*\nq +short +1 .* paused\n$`)
	s.run("queue list --json").want(0, `"readyCount":1`)
	s.run("queue resume q --json").want(0, `"paused":false`)
	s.run("queue delete q").want(exitRefused, "1 job still to finish")
	s.run("queue delete q --force").want(0)
	s.run("queue list --json").want(0, `^\[\]\n$`)
}

func TestAnIDAloneShowsAJobUnlessTwoQueuesHaveIt(t *testing.T) {
	t.Parallel()
	s := emptyShell(t)
	s.run("queue create q").want(0)
	s.run("queue create another").want(0)
	id := s.send(`"first"`)
	s.run("job show", id).want(0, `data +"first"`)
	s.run("send another 2 --id", id).want(0)
	s.run("job show", id).want(exitUsage, "that id is in the queues another, q: name one")
}

func TestJobsAreListedShownAndMoved(t *testing.T) {
	t.Parallel()
	s := emptyShell(t)
	s.run("queue create dead").want(0)
	s.run("queue create q --dead-letter dead --retry-limit 0").want(0)
	first := s.send(`{"n":1}`, "--label", "a=b", "--label", "c=d", "--group", "g", "--group-tier", "t", "--singleton-key", "k")
	second := s.send(`2`, "--start-after", "2040-01-02T03:04:05Z")
	s.run("job show q", first).want(0, `data +{"n":1}`, `labels +{"a":"b","c":"d"}`, `groupTier +t\n`)
	s.run("job show q --json", second).want(0, `"startAfter":"2040-01-02T03:04:05.000Z"`)
	page := strings.Fields(s.run("job list q --limit 1").want(0, second, "There are more").logged)
	s.run("job list q --page", page[len(page)-1]).want(0, `DATA\n`+first+` +created .* k +{"n":1}\n$`)

	s.run("job cancel q", first, second, first).want(0, "Cancelled 2 jobs")
	s.run("job retry q", first).want(exitRefused, "1 job could not be retried")
	s.run("job resume q --json", first).want(0, `"affected":1`)
	s.run("job list q --state cancelled").want(0, `DATA\n`+second+`.*\n$`)
	s.piping(`{"method":"fail","args":["q","`+first+`"]}`).run("call").want(0, `"affected":1`)
	s.run("job redrive dead --dry-run").want(0, `q +1\n`)
	s.run("job redrive dead --source q").want(0, "Redrove 1 job")
	s.run("job retry q", first).want(0, "Retried 1 job")
	s.run("job delete q", first).want(0, "Deleted 1 job")
	s.run("job delete q", first).want(exitNotFound, "does not exist")
}

func TestSchedulesAreSetListedPreviewedAndDeleted(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.run("schedule set q --key k --tz Asia/Tokyo --priority 3 --json", "0 9 1 1 *", `{"a":1}`).want(0, `"priority":3`)
	s.run("schedule list").want(0, `q +k +0 9 1 1 \* +Asia/Tokyo +\d+-01-01 00:00:00Z +{"a":1}`)
	s.run("schedule list q --json").want(0, `"key":"k"`)
	s.run("schedule set q", "61 * * * *").want(exitUsage)
	s.run("schedule pause q --key k").want(0)
	s.run("schedule list").want(0, `Asia/Tokyo +paused`)
	s.run("schedule list --json").want(0, `"paused":true`)
	s.run("schedule resume q --key k").want(0)
	s.run("schedule list").want(0, `Asia/Tokyo +\d`)
	s.run("schedule pause q").want(exitNotFound)
	s.run("schedule delete q").want(exitNotFound)
	s.run("schedule delete q --key k").want(0)
	s.run("schedule list --json").want(0, `^\[\]\n$`)
	(&shell{t: t}).run("schedule preview --count 2 --from 2026-01-14T00:00:00Z --tz Europe/Paris", "0 9 * * MON").
		want(0, "^2026-01-19 08:00:00Z +Monday 09:00 CET\n2026-01-26 08:00:00Z +Monday 09:00 CET\n$")
}

func TestMistakesGetTheirExitCodes(t *testing.T) {
	t.Parallel()
	s := newShell(t, "--max-size", "1")
	s.send("1")
	for line, want := range map[string]struct {
		code    int
		pattern string
	}{
		"quue":                                 {exitUsage, "Did you mean this"},
		"queue destroy":                        {exitUsage, "unknown command"},
		"queue create":                         {exitUsage, "queue create --help"},
		"queue create a:b":                     {exitUsage, "Name can only contain"},
		"queue create r --expire-in soon":      {exitUsage, "such as 90s"},
		"queue create r --expire-in NaN":       {exitUsage, "such as 90s"},
		"queue create r --rate-limit 5":        {exitUsage, "such as 100/1m"},
		"queue create r --retry-limit=-1":      {exitUsage, "retryLimit must be"},
		"send q 1 --retry-delay 500ms":         {exitUsage, "must be an integer >= 0\nhint: RetryDelay must be a whole number of seconds"},
		"queue update q":                       {exitUsage, "no properties"},
		"queue pause nowhere":                  {exitNotFound, "Queue nowhere does not exist"},
		"queue update nowhere --retry-limit 1": {exitNotFound, "Queue nowhere does not exist"},
		"queue delete nowhere":                 {exitNotFound, "Queue nowhere does not exist"},
		"job list q --state lost":              {exitUsage, "not a state"},
		"job list q --limit 0":                 {exitUsage, "--limit must be"},
		"job show q 7":                         {exitUsage, "uuid"},
		"send q 2":                             {exitRefused, "is full"},
		"send q hello":                         {exitUsage, "not JSON"},
		"send q main.go":                       {exitUsage, "use --file"},
		"send q 1 --file x":                    {exitUsage, "either"},
		"send q --file nowhere.json":           {exitFailure, "nowhere.json"},
		"send nowhere 1":                       {exitNotFound, "Queue nowhere does not exist"},
		"work q true":                          {exitUsage, "then --"},
		"work q -- no-such-program":            {exitUsage, "no-such-program"},
		"job redrive q --to nowhere":           {exitNotFound, "Queue nowhere does not exist"},
		"schedule set nowhere @daily":          {exitNotFound, "Queue nowhere not found"},
		"queue create r --db password=secret":  {exitUsage, "needs the path"},
		"backup postgres://a:secret@b":         {exitUsage, `^liteboss: a backup goes [^@]*$`},
		"top nowhere":                          {exitNotFound, "Queue nowhere does not exist"},
		"queue list --db mysql://a:secret@b":   {exitUsage, `^liteboss: --db, or LITEBOSS_DB, needs [^@]*$`},
	} {
		s.run(line).want(want.code, want.pattern)
	}
}

func TestNoCommandButThreeMakesADatabase(t *testing.T) {
	t.Parallel()
	s, backup := emptyShell(t), filepath.Join(t.TempDir(), "backup.db")
	for _, line := range []string{
		"queue list", "queue show q", "job list q", "schedule list", "top", "check", "send q 1", "queue pause q", "job redrive q --dry-run",
		"serve --read-only --addr 127.0.0.1:0",
	} {
		s.run(line).want(exitNotFound, "does not exist|no queue is installed")
	}
	s.run("work q --", idleProgram...).want(exitNotFound, "does not exist|no queue is installed")
	s.run("backup", backup).want(exitNotFound)
	if _, err := os.Stat(s.flags[1]); err == nil {
		t.Error("the file was made")
	}
}

func TestACommandThatReadsChangesNothing(t *testing.T) {
	t.Parallel()
	path := enginetest.TempFile(t)
	s := &shell{t: t, flags: []string{"--db", path}}
	// There is a job to expire, and an occurrence to send.
	s.piping(createQueue + `
{"method":"send","args":["q"]}
{"method":"fetch","args":["q"]}
{"method":"schedule","args":["q","* * * * *",{},{"missed":"once"}]}`).run("call --clock 2020-01-01T00:00:00Z").want(0)
	before, _ := os.ReadFile(path)
	for _, line := range []string{"queue list", "queue show q", "job list q", "schedule list", "job redrive q --dry-run", "check", "top -n 2"} {
		s.run(line).want(0)
	}
	if after, _ := os.ReadFile(path); len(before) == 0 || !bytes.Equal(before, after) {
		t.Error("the file changed")
	}
}

func TestTopGivesAVerdictAtEachReading(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.send("1", "--start-after", "2020-01-01T00:00:00Z")
	s.run("top -n 2 --interval 0.02").want(0, `^(TIME +QUEUE +DEPTH +OLDEST.*\n\S+ +q +1 +\d+d .* nobody is claiming\n){2}q: Start a worker.*\n$`)
	s.run("top q -n 1 --json").want(0, `"verdict":"nobody is claiming"`, `"depth":1`)
}

func TestUsersTextCannotSteerATerminal(t *testing.T) {
	t.Parallel()
	const steering = "\x1b[2J\u009b\u202e\a\r\t"
	s := newShell(t)
	data, _ := json.Marshal(steering)
	id := s.send(string(data), "--singleton-key", steering, "--group", steering, "--label", steering+"="+steering)
	s.run("schedule set q @daily", string(data)).want(0)
	for _, r := range []result{
		s.run("job list q"), s.run("job list q --json"), s.run("job show q", id), s.run("schedule list"), s.run("job show q", steering),
	} {
		if all := r.out + r.logged; strings.ContainsAny(all, "\x1b\u009b\u202e\a\r\t") || !strings.Contains(all, `\u001b[2J`) {
			t.Errorf("%s printed %q", r.line, all)
		}
	}
	if err := json.Unmarshal(s.jobs()[0].Data, &id); err != nil || id != steering {
		t.Errorf("--json gave %q, %v", id, err)
	}
}

func TestKeysAndTheDatabaseComeFromTheEnvironmentOrAFile(t *testing.T) {
	s := newShell(t, "--encrypt")
	t.Setenv(dbEnv, s.flags[1])
	s.flags = s.flags[2:]
	s.run("send q 1").want(exitFailure, "has no key")
	s.run("work q --", idleProgram...).want(exitFailure, "has no key")

	key := func(id string) string {
		return id + ":" + base64.StdEncoding.EncodeToString(bytes.Repeat([]byte(id), 32))
	}
	id := s.send(`"at dawn"`, "--keys-file", tempFile(t, "keys.txt", "\ufeff"+key("a")+"\r\n"))
	s.run("job list q").want(0, `\(encrypted\)`)
	s.run("job list q --json").want(exitFailure, "does not have")
	t.Setenv(keysEnv, key("b"))
	s.run("work q --drain --", idleProgram...).want(exitFailure, "does not have")
	behind := s.send(`"readable"`)
	s.run("work q --drain --", idleProgram...).want(exitFailure, "does not have")
	s.run("job show q", behind).want(0, "completed")
	t.Setenv(keysEnv, key("b")+","+key("a"))
	s.run("job show q", id).want(0, "at dawn")
	t.Setenv(keysEnv, "hunter2")
	s.run("job list q").want(exitUsage, `^liteboss: LITEBOSS_KEYS: key 1 must be an id, a colon, and 32 bytes in base64\n$`)
}

func TestABackupHoldsTheJobsAndChecksOut(t *testing.T) {
	t.Parallel()
	s, path := newShell(t), filepath.Join(t.TempDir(), "backup.db")
	id := s.send("1")
	s.run("check --json").want(0, `^{"ok":true`)
	s.run("backup", path).want(0)
	s.run("backup", path).want(exitRefused, "exists")
	restored := &shell{t: t, flags: []string{"--db", path}}
	restored.run("job list q").want(0, id)
	restored.run("check").want(0, "integrity +ok\ndrift +none\n$")
}

func TestCheckNamesDriftAndDamage(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	if pgtest.Available() {
		if _, err := pgtest.Open(t, s.flags[1]).Exec("DROP INDEX " + s.flags[3] + ".job_common_i15"); err != nil {
			t.Fatal(err)
		}
		s.run("check").want(exitUnsound, "job_common_i15")
		return
	}
	pool := enginetest.Open(t, s.flags[1])
	if _, err := pool.Exec("DROP INDEX liteboss_job_created"); err != nil || pool.Close() != nil {
		t.Fatal(err)
	}
	s.run("check").want(exitUnsound, "integrity +ok", "liteboss_job_created")
	s.run("check --json").want(exitUnsound, `^{"ok":false`)

	content, _ := os.ReadFile(s.flags[1])
	copy(content[len(content)/2:], bytes.Repeat([]byte{0xff}, 20_000))
	damaged := tempFile(t, "damaged.db", string(content))
	s.run("check --db", damaged).want(exitUnsound, "integrity .*(damaged|malformed)")
	if r := s.run("backup --db", damaged, damaged+".backup"); r.code == 0 {
		t.Errorf("a damaged file's backup passed: %s", r.out)
	}
}

func TestEveryCommandHasAnExampleAndQueuesAreCompleted(t *testing.T) {
	t.Parallel()
	var visit func(*cobra.Command)
	visit = func(command *cobra.Command) {
		if !command.HasSubCommands() && !strings.Contains(command.Example, command.CommandPath()) {
			t.Errorf("%s has no example", command.CommandPath())
		}
		for _, child := range command.Commands() {
			visit(child)
		}
	}
	visit((&app{}).root())
	s, bare := newShell(t), &shell{t: t}
	bare.run("__complete send", append(s.flags, "")...).want(0, "^q\n:4")
	bare.run("completion bash").want(0, "bash completion")
	bare.run("version").want(0, `pg-boss 12\.40\.0`)
}
