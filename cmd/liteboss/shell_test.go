package main

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/liteboss/liteboss/internal/testkit/pgtest"
)

// idleProgram does nothing and succeeds, on every platform.
var idleProgram = []string{os.Args[0], "-test.list=^$"}

// shell runs commands on one database: a file or, given a server, a Postgres schema.
type shell struct {
	t     *testing.T
	flags []string
	input io.Reader
}

func emptyShell(t *testing.T) *shell {
	if pgtest.Available() {
		return &shell{t: t, flags: []string{"--db", pgtest.URL(t), "--schema", pgtest.Schema(t)}}
	}
	return &shell{t: t, flags: []string{"--db", filepath.Join(t.TempDir(), "jobs.db")}}
}

// newShell has a queue "q", made with some flags.
func newShell(t *testing.T, flags ...string) *shell {
	s := emptyShell(t)
	s.run("queue create q", flags...).want(0)
	return s
}

type result struct {
	t                 *testing.T
	line, out, logged string
	code              int
}

func (s *shell) arguments(line string, more ...string) []string {
	return append(append(append([]string{}, s.flags...), strings.Fields(line)...), more...)
}

// run takes words, and then arguments that are not to be split.
func (s *shell) run(line string, more ...string) result {
	var out, log bytes.Buffer
	code := (&app{in: s.input, out: &out, log: &log}).run(s.t.Context(), s.arguments(line, more...))
	return result{s.t, line, out.String(), log.String(), code}
}

func (s *shell) piping(input string) *shell {
	return &shell{s.t, s.flags, strings.NewReader(input)}
}

// want checks the exit code, and that what was printed or logged matches each pattern.
func (r result) want(code int, patterns ...string) result {
	r.t.Helper()
	if r.code != code {
		r.t.Fatalf("%s: exit code %d, want %d\n%.2000s%s", r.line, r.code, code, r.out, r.logged)
	}
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(r.out + r.logged) {
			r.t.Fatalf("%s: no %s in\n%.2000s%s", r.line, pattern, r.out, r.logged)
		}
	}
	return r
}

func (s *shell) send(data string, flags ...string) string {
	s.t.Helper()
	return strings.TrimSpace(s.run("send q", append([]string{data}, flags...)...).want(0).out)
}

type listedJob struct {
	ID, State string
	Data      json.RawMessage
	Output    outcome
}

func (s *shell) jobs() (jobs []listedJob) {
	s.t.Helper()
	if err := json.Unmarshal([]byte(s.run("job list q --json --limit 10000").want(0).out), &jobs); err != nil {
		s.t.Fatal(err)
	}
	return jobs
}

func tempFile(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
