package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/liteboss/liteboss/internal/testkit/pgtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	createQueue = `{"method":"createQueue","args":["q",{"expireInSeconds":10}]}`
	done        = `{"ok":true,"result":null}`
)

// call runs liteboss call on the requests, and returns a reply for each.
func call(t *testing.T, flags []string, requests ...string) []string {
	t.Helper()
	var out bytes.Buffer
	if err := execute(strings.NewReader(strings.Join(requests, "\n")), &out, io.Discard, flags...); err != nil {
		t.Fatal(err)
	}
	replies := strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")
	if len(replies) != len(requests) {
		t.Fatalf("%d requests got %d replies:\n%s", len(requests), len(replies), &out)
	}
	return replies
}

func execute(in io.Reader, out, log io.Writer, flags ...string) error {
	root := (&app{in: in, out: out, log: log}).root()
	root.SetArgs(append([]string{"call"}, flags...))
	return root.Execute()
}

func wantIn(t *testing.T, text, want string) {
	t.Helper()
	if !strings.Contains(text, want) {
		t.Errorf("want %s in %.300s", want, text)
	}
}

var memoryFlags = []string{"--db", ":memory:"}

func TestAJobOutlivesTheProcess(t *testing.T) {
	t.Parallel()
	name := "my jobs?#%41.db"
	if runtime.GOOS == "windows" { // where no name has a question mark
		name = "my jobs#%41.db"
	}
	onFile := []string{"--db", filepath.Join(t.TempDir(), name)}
	call(t, onFile, createQueue, `{"method":"send","args":["q",{"to":"ada"}]}`)
	wantIn(t, call(t, onFile, `{"method":"fetch","args":["q"]}`)[0], `"name":"q","data":{"to":"ada"},"retryCount":0`)
}

func TestOnPostgresTheConfigurationNamesTheSchema(t *testing.T) {
	t.Parallel()
	url, schema := pgtest.URL(t), pgtest.Schema(t)
	in := func(schema string) []string { return []string{"--db", url, "--config", `{"schema":"` + schema + `"}`} }
	call(t, in(schema), createQueue, `{"method":"send","args":["q",{"to":"ada"}]}`)
	wantIn(t, call(t, in(pgtest.Schema(t)), `{"method":"getQueue","args":["q"]}`)[0], done)
	wantIn(t, call(t, in(schema), `{"method":"fetch","args":["q"]}`)[0], `"ada"`)
}

func TestPayloadsPassThroughAsText(t *testing.T) {
	t.Parallel()
	data := `{"z":12345678901234567890123,"a":1e2,"html":"<&>","long":"` + strings.Repeat("é", 1<<20) + `"}`
	replies := call(t, memoryFlags, createQueue, `{"method":"send","args":["q",`+data+`]}`, `{"method":"fetch","args":["q"]}`)
	if !strings.Contains(replies[2], `"data":`+data+`,`) {
		t.Errorf("got %.300s", replies[2])
	}
}

func TestABadLineGetsAnErrorAndTheNextIsRead(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		``:                                    "the request is not JSON",
		`{"method":`:                          "the request is not JSON",
		createQueue + createQueue:             "the request is not JSON",
		"{\"method\":\"\xff\"}":               "the request is not UTF-8",
		`null`:                                "a request must be an object",
		`{}`:                                  `unknown method \"\"`,
		`{"method":5}`:                        "method must be a string",
		`{"method":"send","args":"q"}`:        "args must be an array",
		`{"method":"send","arguments":["q"]}`: `unknown name \"arguments\" in request`,
		`{"method":"clock.tick","args":[1]}`:  "start with --clock",
		`{"method":"send","args":["none"]}`:   `{"ok":false,"error":{"message":"Queue none does not exist","code":"PGBOSS_QUEUE_NOT_FOUND"}}`,
	} {
		replies := call(t, memoryFlags, line, createQueue+"\r")
		wantIn(t, replies[0], `"ok":false`)
		wantIn(t, replies[0], want)
		wantIn(t, replies[1], done)
	}
}

func TestEachReplyComesBeforeTheNextRequest(t *testing.T) {
	t.Parallel()
	in, requests := io.Pipe()
	replies, out := io.Pipe()
	ended := make(chan error)
	go func() { ended <- execute(in, out, io.Discard, memoryFlags...) }()
	lines := bufio.NewScanner(replies)
	for range 2 {
		if _, err := io.WriteString(requests, createQueue+"\n"); err != nil || !lines.Scan() || lines.Text() != done {
			t.Fatalf("got %q, %v", lines.Text(), err)
		}
	}
	requests.Close()
	if err := <-ended; err != nil {
		t.Error(err)
	}
}

func TestATickRepliesAfterTheUpkeepThatItSetsOff(t *testing.T) {
	t.Parallel()
	const find = `{"method":"findJobs","args":["q"]}`
	flags := slices.Concat(memoryFlags, []string{"--clock", "2026-01-14T10:17:23.456Z", "--config", `{"superviseIntervalSeconds":20}`})
	replies := call(t, flags,
		createQueue, `{"method":"send","args":["q"]}`, `{"method":"fetch","args":["q"]}`,
		`{"method":"clock.tick","args":[19999]}`, find,
		`{"method":"clock.tick","args":[1]}`, find,
		`{"method":"clock.setTime","args":["2027-01-01T00:00:00.000Z"]}`, `{"method":"send","args":["q"]}`, find)
	wantIn(t, replies[4], `"state":"active"`)
	wantIn(t, replies[6], `"state":"retry"`)
	wantIn(t, replies[6], `"startAfter":"2026-01-14T10:17:43.456Z"`)
	wantIn(t, replies[9], `"createdOn":"2027-01-01T00:00:00.000Z"`)
}

func TestWarningsStayOutOfTheReplies(t *testing.T) {
	t.Parallel()
	in := strings.NewReader(createQueue + "\n" + `{"method":"insert","args":["q",[{},{}]]}` + "\n" + `{"method":"supervise"}` + "\n")
	var out, log bytes.Buffer
	if err := execute(in, &out, &log, "--db", ":memory:", "--config", `{"warningQueueSize":1}`); err != nil {
		t.Fatal(err)
	}
	if out.String() != strings.Repeat(done+"\n", 3) {
		t.Errorf("got %s", &out)
	}
	wantIn(t, log.String(), "large queue backlog")
}

func TestABadFlagIsNamed(t *testing.T) {
	t.Parallel()
	for want, flags := range map[string][]string{
		"--db, or LITEBOSS_DB, needs": {},
		"cannot contain periods":      {"--db", "postgres://127.0.0.1:1/jobs", "--config", `{"schema":"a.b"}`},
		"schema cannot be this":       {"--db", ":memory:", "--config", `{"schema":1}`},
		"missing":                     {"--db", filepath.Join(t.TempDir(), "missing", "jobs.db")},
		"--config is not JSON":        {"--db", ":memory:", "--config", "{"},
		`--config: unknown name`:      {"--db", ":memory:", "--config", `{"supervize":false}`},
		`--clock: "noon" is not an`:   {"--db", ":memory:", "--clock", "noon"},
	} {
		if err := execute(strings.NewReader(""), io.Discard, io.Discard, flags...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gave %v, want %q", flags, err, want)
		}
	}
}

func TestRequestsWithAnIDOverlapAndTheirRepliesHaveIt(t *testing.T) {
	replies := call(t, memoryFlags, createQueue,
		`{"id":"poll","method":"fetch","args":["q",{"waitSeconds":60}]}`,
		`{"method":"getQueue","args":["none"],"id":null}`,
		`{"id":1e3,"method":"fly"}`, `{"id":2,"methd":"send"}`, "{\"id\":4,\"method\":\"\xff\"}", `{"id":[3],"method":"isInstalled"}`,
		`{"method":"send","args":["q",{"n":1}]}`)
	all := strings.Join(replies, "\n")
	for _, want := range []string{
		done + "\n", `{"id":1e3,"ok":false,`, `{"id":2,"ok":false,`, `{"id":4,"ok":false,`, `{"ok":false,"error":{"message":"a request's id must be`, `{"id":"poll","ok":true,"result":[{`,
	} {
		wantIn(t, all, want)
	}
}

func TestLongRepliesThatOverlapStayWhole(t *testing.T) {
	requests := []string{createQueue, `{"method":"insert","args":["q",[` + strings.Repeat(`{"data":"`+strings.Repeat("x", 1000)+`"},`, 199) + `{}]]}`}
	for id := range 100 {
		requests = append(requests, fmt.Sprintf(`{"id":%d,"method":"findJobs","args":["q"]}`, id))
	}
	answered := map[int]bool{}
	for _, line := range call(t, memoryFlags, requests...)[2:] {
		var reply struct {
			ID     int
			Result []struct{}
		}
		if err := json.Unmarshal([]byte(line), &reply); err != nil || len(reply.Result) != 200 || answered[reply.ID] {
			t.Fatalf("reply %d has %d jobs, or came twice: %v", reply.ID, len(reply.Result), err)
		}
		answered[reply.ID] = true
	}
}
