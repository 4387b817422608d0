package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
)

const memoryBound = 512_000_000

// measured is the command in a process whose peak of resident memory must stay under memoryBound.
type measured struct {
	*shell
	pid     int
	in      io.Writer
	out     *bufio.Reader
	address string
}

func measure(t *testing.T, line string) *measured {
	if testing.Short() {
		t.Skip("it moves hundreds of megabytes")
	}
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector's own memory would be counted")
	}
	s := newShell(t)
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	command := exec.CommandContext(ctx, os.Args[0], s.arguments(line)...)
	command.Env, command.Stderr = append(os.Environ(), asCommand+"=1", "GOMEMLIMIT="), os.Stderr
	in, _ := command.StdinPipe()
	out, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		cancel()
		_ = command.Wait()
	})
	return &measured{shell: s, pid: command.Process.Pid, in: in, out: bufio.NewReader(out)}
}

func measureServer(t *testing.T) *measured {
	m := measure(t, "serve --addr 127.0.0.1:0 --client-timeout 10m --no-schedule")
	line, _ := m.out.ReadString('\n')
	m.address = strings.TrimSpace(strings.TrimPrefix(line, "Serving on http://"))
	return m
}

var peakLine = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// step runs fn as many clients at once, and checks the peak during them.
func (m *measured) step(name string, clients int, fn func()) {
	m.t.Helper()
	_ = os.WriteFile(fmt.Sprintf("/proc/%d/clear_refs", m.pid), []byte("5"), 0) // If not, the peak covers earlier steps too.
	began := time.Now()
	var running sync.WaitGroup
	for range clients {
		running.Go(fn)
	}
	running.Wait()
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", m.pid))
	found := peakLine.FindSubmatch(status)
	if found == nil {
		m.t.Fatalf("%s: the process has died", name)
	}
	peak, _ := strconv.Atoi(string(found[1]))
	if m.t.Logf("%s: %d MB, %.1f s", name, peak*1024/1e6, time.Since(began).Seconds()); peak*1024 > memoryBound {
		m.t.Errorf("%s took too much memory", name)
	}
}

// with runs fn on the database, from outside the measured process.
func (m *measured) with(fn func(context.Context, *queue.Boss) error) {
	m.t.Helper()
	a := &app{db: m.flags[1], log: io.Discard}
	if len(m.flags) > 2 {
		a.schema = m.flags[3]
	}
	if err := a.withBoss(m.t.Context(), writing, brief(), func(boss *queue.Boss) error { return fn(m.t.Context(), boss) }); err != nil {
		m.t.Fatal(err)
	}
}

func payloadOf(size int) json.RawMessage {
	return json.RawMessage(`{"k":1,"a":"` + strings.Repeat("x", size-len(`{"k":1,"a":""}`)) + `"}`)
}

func (m *measured) fill(jobs int, job queue.JobInsert) (ids []queue.ID) {
	m.with(func(ctx context.Context, boss *queue.Boss) error {
		for some := range slices.Chunk(slices.Repeat([]queue.JobInsert{job}, jobs), 50) {
			stored, err := boss.Insert(ctx, "q", some, &queue.InsertOptions{ReturnID: true})
			if ids = append(ids, stored...); err != nil {
				return err
			}
		}
		return nil
	})
	return ids
}

// countIn counts a text in a reply of any length, up to the end of its input or, for a line, of that.
func countIn(reply *bufio.Reader, text string, line bool) (n int, _ error) {
	var seen []byte
	for {
		piece, err := reply.ReadSlice('\n')
		seen = append(seen[max(len(seen)-len(text)+1, 0):], piece...)
		if n += bytes.Count(seen, []byte(text)); err == io.EOF || err == nil && line {
			return n, nil
		} else if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return n, err
		}
	}
}

// ask makes a request, a POST if it has a body, whose reply must have a text so many times.
func (m *measured) ask(path, body, text string, times int) func() {
	return func() {
		verb := map[bool]string{true: http.MethodGet, false: http.MethodPost}[body == ""]
		request, _ := http.NewRequestWithContext(m.t.Context(), verb, "http://"+m.address+path, strings.NewReader(body))
		request.Close = true
		reply, err := http.DefaultClient.Do(request)
		if err != nil {
			m.t.Error(err)
			return
		}
		defer reply.Body.Close()
		if n, err := countIn(bufio.NewReaderSize(reply.Body, 64<<10), text, false); reply.StatusCode != http.StatusOK || n != times || err != nil {
			m.t.Errorf("%s %.80s gave %d with %s %d times, want %d: %v", path, body, reply.StatusCode, text, n, times, err)
		}
	}
}

// stall sends a text on a connection that then neither reads nor writes.
func (m *measured) stall(text string) net.Conn {
	conn, err := net.Dial("tcp", m.address)
	if err != nil {
		m.t.Fatal(err)
	}
	m.t.Cleanup(func() { conn.Close() })
	_, _ = io.WriteString(conn, text)
	return conn
}

const eachJob, succeeded = `"name":"q"`, `{"ok":true`

func TestServeStaysSmallUnderLargeBodies(t *testing.T) {
	m := measureServer(t)
	list := func(item string, n int) string { return "[" + strings.Repeat(item+",", n-1) + item + "]" }
	m.step("8 inserts of 340,000 jobs", 8, m.ask("/api/insert", `{"name":"q","jobs":`+list("{}", 340_000)+`}`, succeeded, 1))
	m.step("a fetch of 150,000 jobs", 1, m.ask("/api/fetch", `{"name":"q","options":{"batchSize":150000,"includeMetadata":true}}`, eachJob, 150_000))
	m.step("2 searches of 100,000 jobs", 2, m.ask("/api/findJobs?name=q&limit=100000", "", eachJob, 100_000))
	ids := list(`"00000000-0000-4000-8000-000000000001"`, 26_000)
	m.step("40 cancels of 26,000 ids", 40, m.ask("/api/cancel", `{"name":"q","id":`+ids+`}`, succeeded, 1))
	var flow []string
	for i := range 20_000 {
		flow = append(flow, fmt.Sprintf(`{"ref":"%d","name":"q"}`, i))
	}
	m.step("8 flows of 20,000 jobs", 8, m.ask("/api/flow", `{"jobs":[`+strings.Join(flow, ",")+`,{"ref":"a","name":"q","dependsOn":["0"]}]}`, succeeded, 1))
	m.step("1,000 bodies of 1 MB", 1000, m.ask("/api/getQueue", `{"name":"q"}`+strings.Repeat(" ", 1e6), eachJob, 1))
}

func TestServeStaysSmallUnderLargeReplies(t *testing.T) {
	m := measureServer(t)
	m.fill(300, queue.JobInsert{Data: payloadOf(1e6), Labels: queue.Labels{"a": "b"}})
	m.step("a search of 300 jobs of 1 MB", 1, m.ask("/api/findJobs?name=q", "", eachJob, 300))
	m.step("a search by their data", 1, m.ask(`/api/findJobs?name=q&data={"k":1}`, "", eachJob, 300))
	m.step("a search by their label", 1, m.ask(`/api/findJobs?name=q&labels={"a":"b"}`, "", eachJob, 300))
	m.step("a fetch of them", 1, m.ask("/api/fetch", `{"name":"q","options":{"batchSize":300}}`, eachJob, 300))

	var slow []net.Conn
	for i := range 40 {
		slow = append(slow, m.stall("GET /api/findJobs?name=q HTTP/1.1\r\nHost: localhost\r\n\r\n"),
			m.stall("POST /api/send HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000000\r\n\r\n"+strings.Repeat(" ", 10_000)))
		if i > 0 {
			continue
		}
		// The first reply is under way before the others compete for its room.
		if _, err := slow[0].Read(make([]byte, 1)); err != nil {
			t.Fatal(err)
		}
	}
	// The slow clients have longer than the server has to live, so a request that waited for them would fail.
	m.step("small requests beside 80 slow clients", 1, func() {
		m.ask("/health", "", succeeded, 1)()
		m.ask("/api/send", `{"name":"q"}`, succeeded, 1)()
		m.ask("/api/fetch", `{"name":"q"}`, eachJob, 1)()
	})
	for _, conn := range slow {
		conn.Close()
	}

	m.with(func(ctx context.Context, boss *queue.Boss) (err error) {
		for i := 0; i < 200 && err == nil; i++ {
			err = boss.Schedule(ctx, "q", "0 0 1 1 *", payloadOf(1e6), &queue.ScheduleOptions{Key: fmt.Sprint("k", i)})
		}
		return err
	})
	m.step("2 listings of 200 schedules of 1 MB", 2, m.ask("/api/getSchedules", "", eachJob, 200))
	m.step("4 pages of 50 of them", 4, m.ask("/schedules", "", "0 0 1 1 *", 50))
}

func TestServeStaysSmallUnderTheLargestJobs(t *testing.T) {
	m := measureServer(t)
	var polls sync.WaitGroup
	for range 20 {
		polls.Go(m.ask("/api/fetch", `{"name":"q","options":{"waitSeconds":200}}`, eachJob, 1))
	}
	id := string(m.fill(20, queue.JobInsert{Data: payloadOf(16e6)})[0])
	m.step("20 long polls that each get 16 MB", 1, polls.Wait)
	m.step("30 reads of one", 30, m.ask("/api/getJobById?name=q&id="+id, "", eachJob, 1))
	m.step("30 pages of it", 30, m.ask("/job?queue=q&id="+id, "", "<h2>Payload", 1))
	m.step("4 pages of them all", 4, m.ask("/jobs?queue=q", "", "xxx…", 20))
	m.ask("/api/complete", `{"name":"q","id":"`+id+`"}`, succeeded, 1)()
	m.step("30 waits for it", 30, m.ask("/api/await?name=q&id="+id, "", eachJob, 1))
}

func TestCallStaysSmall(t *testing.T) {
	m := measure(t, "call")
	ask := func(text string, times int, request ...string) func() {
		return func() {
			for _, piece := range append(request, "\n") {
				_, _ = io.WriteString(m.in, piece)
			}
			if n, err := countIn(m.out, text, true); n != times || err != nil {
				t.Errorf("%.80s gave %s %d times, want %d: %v", request[0], text, n, times, err)
			}
		}
	}
	m.fill(300, queue.JobInsert{Data: payloadOf(1e6)})
	m.step("a fetch of 300 jobs of 1 MB", 1, ask(eachJob, 300, `{"method":"fetch","args":["q",{"batchSize":300}]}`))
	m.step("a line of 1 GB", 1, ask("--max-line", 1, slices.Repeat([]string{strings.Repeat("x", 1e6)}, 1000)...))
	job := `{"data":` + string(payloadOf(1e6)) + `}`
	m.step("an insert of 60 MB", 1, ask(succeeded, 1, `{"method":"insert","args":["q",[`, strings.Repeat(job+",", 59), job, `]]}`))
}
