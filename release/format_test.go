package release_test

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

var write = flag.Int("write", 0, "write the file of this format, and what it reads as")

// A format's file is written from writtenAt on, and read at readAt.
var (
	writtenAt = time.Date(2026, 1, 14, 10, 0, 0, 0, time.UTC)
	readAt    = writtenAt.Add(5 * time.Minute)
)

func open(t *testing.T, path string, at time.Time, config queue.Config) wire.Session {
	frozen := clock.NewManual(at, 0)
	config.Clock, config.Keys = clock.Wrap(frozen), []queue.Key{{ID: "k1", Secret: bytes.Repeat([]byte{7}, 32)}}
	config.PersistQueueStats, config.PersistWarnings, config.Events.Warning = true, true, func(queue.Warning) {}
	config.Events.Error = func(err error) { t.Error(err) }
	boss := must(queue.New(sqlite.File(path, nil), &config))(t)
	check(t, boss.Start(t.Context(), nil))
	t.Cleanup(func() { check(t, boss.Stop(context.Background(), nil)) })
	return wire.Session{Boss: boss, Clock: frozen}
}

var readOnly = queue.Config{NoSupervise: true, NoSchedule: true, NoRegisterInstance: true}

// do makes a call that is written as a method and its arguments, and returns the result's JSON.
func do(t *testing.T, session wire.Session, call string) []byte {
	t.Helper()
	method, args, _ := strings.Cut(strings.TrimSpace(call), " ")
	reply := session.Do(t.Context(), must(wire.ParseRequest(fmt.Appendf(nil, `{"method":%q,"args":[%s]}`, method, args)))(t))
	if reply.Err != nil {
		t.Fatalf("%s: %v", call, reply.Err)
	}
	return must(wire.Marshal(reply.Result))(t)
}

// callsIn returns a file's lines that are neither blank nor comments.
func callsIn(t *testing.T, name string) (calls []string) {
	ids := []string{"$large", `"` + strings.Repeat("0123456789", 200) + `"`}
	for i := range 10 {
		ids = append(ids, fmt.Sprint("$", i), fmt.Sprintf(`"00000000-0000-4000-8000-00000000000%d"`, i))
	}
	for line := range strings.Lines(strings.NewReplacer(ids...).Replace(string(must(os.ReadFile("testdata/" + name))(t)))) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			calls = append(calls, line)
		}
	}
	return calls
}

func copyOf(t *testing.T, path string) string {
	copied := enginetest.TempFile(t)
	check(t, os.WriteFile(copied, must(os.ReadFile(path))(t), 0o600))
	return copied
}

func writeFormat(t *testing.T, name string) {
	if _, err := os.Stat(name + ".sqlite"); err == nil {
		t.Fatalf("%s.sqlite exists, and a format's file never changes", name)
	}
	session := open(t, name+".sqlite", writtenAt, queue.Config{InstanceName: "writer"})
	for _, call := range callsIn(t, "writes.txt") {
		do(t, session, call)
	}
	check(t, session.Boss.Stop(t.Context(), nil))
	// A file is no place for the name of the machine that wrote it.
	pool := enginetest.Open(t, name+".sqlite", "secure_delete(ON)")
	must(pool.Exec("UPDATE liteboss_instance SET host = 'host'"))(t)
	check(t, pool.Close())

	var answers bytes.Buffer
	session = open(t, copyOf(t, name+".sqlite"), readAt, readOnly)
	for _, call := range callsIn(t, "reads.txt") {
		fmt.Fprintf(&answers, "%s\t%s\n", call, do(t, session, call))
	}
	check(t, os.WriteFile(name+".txt", answers.Bytes(), 0o644))
}

// holds reports whether got has all that want has. A later release may add members to an object.
func holds(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		got, ok := got.(map[string]any)
		for name, member := range want {
			_, has := got[name]
			ok = ok && has && holds(got[name], member)
		}
		return ok
	case []any:
		got, ok := got.([]any)
		for i := range want {
			ok = ok && len(got) == len(want) && holds(got[i], want[i])
		}
		return ok && len(got) == len(want)
	}
	return got == want
}

func decoded(t *testing.T, text []byte) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	check(t, decoder.Decode(&value))
	return value
}

// formats returns each format's name, oldest first.
func formats(t *testing.T) (names []string) {
	for number := 1; ; number++ {
		name := filepath.Join("testdata", fmt.Sprint("format-", number))
		if _, err := os.Stat(name + ".sqlite"); err != nil && number > 1 {
			return names
		} else if err != nil {
			t.Fatal(err)
		}
		names = append(names, name)
	}
}

func TestAFileOfEachFormatOpensWholeAndWorksOn(t *testing.T) {
	if *write > 0 {
		writeFormat(t, fmt.Sprint("testdata/format-", *write))
	}
	for _, name := range formats(t) {
		session := open(t, copyOf(t, name+".sqlite"), readAt, readOnly)
		for line := range strings.Lines(string(must(os.ReadFile(name + ".txt"))(t))) {
			call, want, _ := strings.Cut(line, "\t")
			if got := do(t, session, call); !holds(decoded(t, got), decoded(t, []byte(want))) {
				t.Errorf("%s: %s gave\n%s\nwant\n%s", name, call, got, want)
			}
		}
	}
}

func column(t *testing.T, pool *sql.DB, query string) (values []string) {
	rows, err := pool.Query(query)
	check(t, err)
	defer rows.Close()
	for rows.Next() {
		values = append(values, "")
		check(t, rows.Scan(&values[len(values)-1]))
	}
	check(t, rows.Err())
	return values
}

func TestTheNewestFormatIsTodaysSchemaAndUsesEveryTableAndState(t *testing.T) {
	names := formats(t)
	path := copyOf(t, names[len(names)-1]+".sqlite")
	if drift := must(must(queue.New(sqlite.File(path, nil), nil))(t).DetectSchemaDrift(t.Context()))(t); !drift.OK {
		t.Fatalf("the schema has changed, so add a format, as docs/releasing.md says: %+v", drift)
	}
	pool := enginetest.Open(t, path)
	for _, table := range column(t, pool, "SELECT name FROM sqlite_schema WHERE type = 'table' AND name LIKE 'liteboss%'") {
		// Only a crash leaves a row in the list of eager instances.
		if len(column(t, pool, "SELECT 1 FROM "+table)) == 0 && table != "liteboss_eager" {
			t.Errorf("%s is empty", table)
		}
	}
	for query, want := range map[string]int{"state": 6, "policy": 6, "deferred": 3} {
		if got := column(t, pool, "SELECT DISTINCT "+query+" FROM liteboss_job WHERE policy IS NOT NULL"); len(got) != want {
			t.Errorf("%s is only %v", query, got)
		}
	}
}

func TestNoMigrateDoesWithoutTheTablesThatTheFirstFormatLacks(t *testing.T) {
	config, ctx := readOnly, t.Context()
	config.NoMigrate = true
	boss := open(t, copyOf(t, "testdata/format-1.sqlite"), readAt, config).Boss
	check(t, boss.CreateQueue(ctx, "small", &queue.QueueOptions{MaxSize: 1}))
	id := must(boss.Send(ctx, "small", nil, nil))(t)
	if _, err := boss.Send(ctx, "small", nil, nil); !errors.Is(err, queue.ErrQueueFull) {
		t.Errorf("a send past MaxSize gave %v", err)
	}
	must(boss.GetJobByID(ctx, "small", id))(t)
	for _, err := range []error{boss.UpdateQueue(ctx, "small", &queue.UpdateQueueOptions{History: new(1)}), boss.Signal(ctx, "small", id, "paid", nil)} {
		if !errors.Is(err, queue.ErrInvalid) || !strings.Contains(err.Error(), "without NoMigrate") {
			t.Errorf("a later addition gave %v", err)
		}
	}
	must(boss.Complete(ctx, "small", must(boss.Fetch(ctx, "small", nil))(t)[0], nil, nil))(t)
	check(t, boss.Supervise(ctx, ""))
}
