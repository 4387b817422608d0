package release_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/lastrelease"
)

// buildLastRelease returns the path of the last release's command.
func buildLastRelease(t *testing.T) string {
	source := t.TempDir()
	check(t, lastrelease.Unpack(t.Context(), source))
	return must(lastrelease.Build(t.Context(), source, "./cmd/liteboss"))(t)
}

// buildThisCode returns the path of this tree's command.
func buildThisCode(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "liteboss.exe")
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", path, "../cmd/liteboss").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return path
}

// process is a running `liteboss call`, on a frozen clock.
type process struct {
	t        *testing.T
	name     string
	requests io.WriteCloser
	replies  *bufio.Reader
}

// startProcess returns once the process has opened the database. Anything on its standard error fails the test.
func startProcess(t *testing.T, name, command string, database []string) *process {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	call := exec.CommandContext(ctx, command, append([]string{"call", "--clock", writtenAt.Format(time.RFC3339)}, database...)...)
	call.Env = append(os.Environ(), "LITEBOSS_KEYS=k1:"+base64.StdEncoding.EncodeToString(bytes.Repeat([]byte{7}, 32)))
	var complaints bytes.Buffer
	call.Stderr = &complaints
	p := &process{t, name, must(call.StdinPipe())(t), bufio.NewReader(must(call.StdoutPipe())(t))}
	check(t, call.Start())
	t.Cleanup(func() {
		defer cancel()
		p.requests.Close()
		if err := call.Wait(); err != nil || complaints.Len() > 0 {
			t.Errorf("%s ended with %v: %s", name, err, &complaints)
		}
	})
	p.want(`isInstalled`, `true`)
	return p
}

type reply struct {
	OK     bool
	Result json.RawMessage
	Error  struct{ Message string }
}

// try makes a call that is written as a method and its arguments.
func (p *process) try(call string) (answer reply) {
	p.t.Helper()
	method, args, _ := strings.Cut(call, " ")
	must(fmt.Fprintf(p.requests, `{"method":%q,"args":[%s]}`+"\n", method, args))(p.t)
	check(p.t, json.Unmarshal(must(p.replies.ReadBytes('\n'))(p.t), &answer))
	return answer
}

func (p *process) do(call string) json.RawMessage {
	p.t.Helper()
	answer := p.try(call)
	if !answer.OK {
		p.t.Fatalf("%s: %s: %s", p.name, call, answer.Error.Message)
	}
	return answer.Result
}

// want fails unless a call's result has all that some JSON has.
func (p *process) want(call, result string) {
	p.t.Helper()
	if got := p.do(call); !holds(decoded(p.t, got), decoded(p.t, []byte(result))) {
		p.t.Fatalf("%s: %s gave\n%s\nwant\n%s", p.name, call, got, result)
	}
}

func (p *process) wantFull(call string) {
	p.t.Helper()
	if answer := p.try(call); !strings.Contains(answer.Error.Message, "is full") {
		p.t.Fatalf("%s: %s gave %s %q, want the queue to be full", p.name, call, answer.Result, answer.Error.Message)
	}
}
