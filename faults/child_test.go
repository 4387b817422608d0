package faults

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/liteboss/liteboss/queue"
)

// A script is what a child process runs, on the database at path. The child is this test binary, started again.
type script func(c *child, path string)

// scripts lists them all, for a child to find its own by name.
var scripts = append([]script{
	holdTheLock, sendAndDrain, startAndCreate, hangInHandler, hangEagerly, answerLate, sendUntilKilled, commitEffectsUntilKilled,
	compactUntilKilled,
}, platformScripts...)

func (s script) name() string { return runtime.FuncForPC(reflect.ValueOf(s).Pointer()).Name() }

const scriptVariable, pathVariable = "LITEBOSS_FAULTS_SCRIPT", "LITEBOSS_FAULTS_PATH"

func TestMain(m *testing.M) {
	name := os.Getenv(scriptVariable)
	if name == "" {
		os.Exit(m.Run())
	}
	c := &child{input: bufio.NewScanner(os.Stdin)}
	scripts[slices.IndexFunc(scripts, func(s script) bool { return s.name() == name })](c, os.Getenv(pathVariable))
	for _, cleanup := range slices.Backward(c.cleanups) {
		cleanup()
	}
}

// child is a script's tester, and its line to the test.
type child struct {
	input    *bufio.Scanner
	cleanups []func()
}

func (*child) Helper() {}

func (*child) Fatalf(format string, args ...any) {
	_, file, line, _ := runtime.Caller(2)
	fmt.Fprintf(os.Stderr, "%s:%d: %s\n", file, line, fmt.Sprintf(format, args...))
	os.Exit(1)
}

func (c *child) Cleanup(cleanup func()) { c.cleanups = append(c.cleanups, cleanup) }

// say writes a line at once, so that a kill cannot lose it.
func (*child) say(words ...any) { fmt.Println(words...) }

// awaitCue returns when the test gives a cue or has gone.
func (c *child) awaitCue() { c.input.Scan() }

// process is a test's hold on a child.
type process struct {
	t       *testing.T
	command *exec.Cmd
	input   io.WriteCloser
	lines   chan string
	stderr  strings.Builder
	wait    func() error
}

func spawn(t *testing.T, s script, path string) *process {
	t.Helper()
	p := &process{t: t, command: exec.Command(must(os.Executable())(t)), lines: make(chan string, 100_000)}
	p.command.Env = append(os.Environ(), scriptVariable+"="+s.name(), pathVariable+"="+path)
	p.command.Stderr = &p.stderr
	p.input = must(p.command.StdinPipe())(t)
	output := bufio.NewReader(must(p.command.StdoutPipe())(t))
	check(t, p.command.Start())
	ended := make(chan error, 1)
	go func() {
		for line, err := output.ReadString('\n'); err == nil; line, err = output.ReadString('\n') {
			p.lines <- strings.TrimSpace(line)
		}
		ended <- p.command.Wait()
		close(p.lines)
	}()
	p.wait = sync.OnceValue(func() error { return receive(t, ended) })
	t.Cleanup(func() { p.kill() })
	return p
}

// hear returns the child's next line.
func (p *process) hear() string {
	p.t.Helper()
	line := receive(p.t, p.lines)
	if line == "" {
		p.t.Fatalf("the child has ended: %v\n%s", p.wait(), &p.stderr)
	}
	return line
}

func (p *process) expect(line string) {
	p.t.Helper()
	equal(p.t, "the child's line", p.hear(), line)
}

func (p *process) cue() {
	p.t.Helper()
	must(io.WriteString(p.input, "\n"))(p.t)
}

// finish requires the child to end well, and returns the lines that were not heard.
func (p *process) finish() []string {
	p.t.Helper()
	p.input.Close()
	if err := p.wait(); err != nil {
		p.t.Fatalf("the child failed: %v\n%.4000s", err, &p.stderr)
	}
	return p.unheard()
}

// kill ends the child at once, and returns the lines that were not heard.
func (p *process) kill() []string {
	_ = p.command.Process.Kill() // it may have finished
	_ = p.wait()
	return p.unheard()
}

func (p *process) unheard() (lines []string) {
	for line := range p.lines {
		lines = append(lines, line)
	}
	return lines
}

// idsAfter returns the ids of the lines that start with a word.
func idsAfter(word string, lines []string) (ids []queue.ID) {
	for _, line := range lines {
		if id, ok := strings.CutPrefix(line, word+" "); ok {
			ids = append(ids, queue.ID(id))
		}
	}
	return ids
}
