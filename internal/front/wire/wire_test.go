package wire_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// What pg-boss decides is tested in parity/. These tests cover what only the wire does.

const id = "00000000-0000-4000-8000-000000000001"

func newSession(t *testing.T) wire.Session {
	t.Helper()
	frozen := clock.NewManual(time.Date(2026, 1, 14, 0, 0, 0, 0, time.UTC), 0)
	boss, err := queue.New(sqlite.Memory(nil), &queue.Config{Clock: clock.Wrap(frozen), NoSupervise: true, NoSchedule: true})
	if err == nil {
		err = errors.Join(boss.Start(t.Context(), nil), boss.CreateQueue(t.Context(), "q", nil))
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = boss.Stop(context.Background(), nil) })
	return wire.Session{Boss: boss, Clock: frozen}
}

func do(t *testing.T, session wire.Session, method, args string) wire.Reply {
	t.Helper()
	request, err := wire.ParseRequest(fmt.Appendf(nil, `{"method":%q,"args":[%s]}`, method, args))
	if err != nil {
		t.Fatal(err)
	}
	return session.Do(t.Context(), request)
}

func TestWhatGoCannotCarryIsRefused(t *testing.T) {
	session := newSession(t)
	do(t, session, "subscribe", `"e", "q"`)
	for _, test := range [][3]string{
		{"nope", ``, `unknown method "nope"`},
		{"getQueue", `"q", 1`, "too many arguments for getQueue(name)"},
		{"getQueue", `5`, "Name must be a string"},
		{"send", `{"name":"q","payload":1}`, `send has no argument "payload"`},
		{"update", `{"name":"q"}, 1`, "update() object API only accepts 1 argument"},
		{"send", `"q", {}, {"retrylimit":1}`, `unknown name "retrylimit" in options`},
		{"send", `"q", {}, {"group":{"id":"g","teir":"t"}}`, `unknown name "teir" in group`},
		{"fetch", `"q", {"groupConcurrency":{"default":1,"teirs":{}}}`, `unknown name "teirs" in groupConcurrency`},
		{"insert", `"q", [{"payload":1}]`, `unknown name "payload" in a job`},
		{"cancel", `"q", "` + id + `", {"db":{}}`, `unknown name "db" in options`},
		{"send", `"q", {}, {"singletonKey":5}`, "singletonKey must be a string"},
		{"send", `"q", {}, {"startAfter":true}`, "startAfter must be a number or a string"},
		{"send", `"q", {}, {"startAfter":-1e12,"priority":"1"}`, "priority must be an integer"},
		{"send", `"q", {}, {"singletonSeconds":0}`, "could not be created"},
		{"send", `"q", {}, {"singletonSeconds":"5"}`, "invalid input syntax for type integer"},
		{"insert", `"q", [null]`, "a job must be an object"},
		{"insert", `"q", [{"retryBackoff":"yes"}]`, "retryBackoff must be a boolean"},
		{"insert", `"q", [{"heartbeatSeconds":0}]`, "heartbeatSeconds must not be 0"},
		{"insert", `"q", [{"id":""}]`, "invalid input syntax for type uuid"},
		{"publish", `"e", {}, {"retentionSeconds":0}`, "failed for 1 of 1 subscribed"},
		{"createQueue", `"n", {"partition":1}`, "partition must be a boolean"},
		{"fetch", `"q", {"ignoreGroups":"a"}`, "ignoreGroups must be an array of strings"},
		{"supervise", `""`, "Name is required"},
		{"stop", `{"graceful":"no"}`, "graceful must be a boolean"},
		{"clock.tick", `-1`, "clock.tick takes a number"},
		{"clock.tick", `1e300`, "clock.tick takes a number"},
		{"clock.tick", ``, "clock.tick takes one argument"},
		{"clock.setTime", `"soon"`, `invalid time "soon"`},
	} {
		if reply := do(t, session, test[0], test[1]); reply.Err == nil || !strings.Contains(reply.Err.Error(), test[2]) {
			t.Errorf("%s(%s) gave %s, want %q", test[0], test[1], reply.Line(), test[2])
		}
	}
	if line := do(t, session, "findJobs", `"q"`).Line(); string(line) != `{"ok":true,"result":[]}`+"\n" {
		t.Errorf("a refused call stored a job: %s", line)
	}
}

func TestEveryMethodAnswersAnyValueInAnyPlace(t *testing.T) {
	session := newSession(t)
	usual := map[string]string{"name": `"q"`, "event": `"e"`, "id": `"` + id + `"`, "jobs": `[{}]`, "seconds": `1`}
	values := []string{`null`, `true`, `0`, `-1.5`, `1e999`, `""`, `"\u0000"`, `[]`, `[null]`, `[[]]`, `[{}]`, `{}`, `{"":null}`}
	for _, method := range wire.Methods() {
		for _, param := range method.Params {
			for _, value := range values {
				args := wire.Args{}
				for _, other := range method.Params {
					if text, ok := usual[other]; ok {
						args[other] = json.RawMessage(text)
					}
				}
				args[param] = json.RawMessage(value)
				if method.Name == "request" { // no worker will answer it
					args["options"] = json.RawMessage(`{"timeoutSeconds":0.05}`)
				}
				reply := method.Call(t.Context(), session.Boss, args)
				if _, worded := errors.AsType[*queue.Error](reply.Err); reply.Err != nil && !worded || !json.Valid(reply.Line()) {
					t.Errorf("%s with %s = %s gave %s", method.Name, param, value, reply.Line())
				}
			}
		}
		// The method may have stopped the queue or deleted q.
		if err := errors.Join(session.Boss.Start(t.Context(), nil), session.Boss.CreateQueue(t.Context(), "q", nil)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestInstantsPrintAsInJavaScript(t *testing.T) {
	for startAfter, want := range map[string]string{
		"2026-03-01T08:00:00.123999+01:00": "2026-03-01T07:00:00.123Z",
		"0900-01-01T00:00:00Z":             "0900-01-01T00:00:00.000Z",
		"10000 years":                      "+012026-01-14T00:00:00.000Z",
	} {
		session := newSession(t)
		do(t, session, "send", `"q", null, {"startAfter":"`+startAfter+`"}`)
		if line := string(do(t, session, "findJobs", `"q"`).Line()); !strings.Contains(line, `"startAfter":"`+want+`"`) {
			t.Errorf("%s: want %s in %s", startAfter, want, line)
		}
	}
}

func TestConfig(t *testing.T) {
	config, err := wire.Config(json.RawMessage(`{"supervise":false,"migrate":true,"flowIntervalSeconds":1.5,"schema":"jobs"}`))
	if err != nil || !config.NoSupervise || config.NoMigrate || config.NoSchedule || config.FlowInterval != 1500*time.Millisecond {
		t.Errorf("got %+v, %v", config, err)
	}
	for _, text := range []string{`{"supervize":false}`, `{"supervise":0}`, `{"maxPayloadBytes":0}`, `[]`} {
		if _, err := wire.Config(json.RawMessage(text)); !errors.Is(err, queue.ErrInvalid) {
			t.Errorf("%s gave %v", text, err)
		}
	}
}

func TestTheManualListsEveryMethod(t *testing.T) {
	page, err := os.ReadFile("../../../docs/wire.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, method := range wire.Methods() {
		row := regexp.MustCompile("(?m)^\\|[^|]*`" + method.Name + "`[^|]*\\| ?" + strings.Join(method.Params, ", ") + ` \|$`)
		if !row.Match(page) {
			t.Errorf("docs/wire.md has no row for %s(%s)", method.Name, strings.Join(method.Params, ", "))
		}
	}
}
