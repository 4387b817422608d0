package values

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/liteboss/liteboss/internal/errs"
)

var (
	live   = flag.Bool("live", false, "ask real pg-boss, which needs Node")
	record = flag.Bool("record", false, "with -live, rewrite the recordings")
	seed   = flag.Uint64("seed", 1, "with -live, the seed of the random questions")
	cases  = flag.Int("cases", 3000, "with -live, how many random questions each test asks")
)

// An exchange is a question, as oracle.js describes one, and its answer.
type exchange struct {
	Now        string  `json:"now,omitempty"`
	StartAfter *string `json:"startAfter,omitempty"`
	Data       string  `json:"data,omitempty"`
	Filter     *string `json:"filter,omitempty"`
	Other      *string `json:"other,omitempty"`
	Bytes      []byte  `json:"bytes,omitempty"`

	Want  json.RawMessage `json:"want,omitempty"`
	Error *refusal        `json:"error,omitempty"`
}

type refusal struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

// A subject is the questions of one test.
type subject struct {
	recording string
	edges     []exchange // always asked, and recorded
	random    func(dice) exchange
	recorded  int // how many of the random questions the recording keeps
}

// exchanges returns the recording or, with -live, pg-boss's answers to it and to fresh questions.
func (s subject) exchanges(t *testing.T) []exchange {
	t.Helper()
	path := filepath.Join("testdata", s.recording)
	if !*live {
		return readLines[exchange](t, path)
	}
	t.Logf("-seed %d", *seed)
	questions := slices.Clone(s.edges)
	d := dice{rand.New(rand.NewPCG(*seed, 0))}
	for range max(*cases, s.recorded) {
		questions = append(questions, s.random(d))
	}
	answered := ask(t, questions)
	kept := encodeLines(t, slices.DeleteFunc(slices.Clone(answered[:len(s.edges)+s.recorded]), followsTheDate))
	if *record {
		if err := os.WriteFile(path, kept, 0o644); err != nil {
			t.Fatal(err)
		}
	} else if *seed == 1 && !bytes.Equal(kept, readFile(t, path)) {
		t.Errorf("%s is not what pg-boss answers now; rewrite it with -record", path)
	}
	return answered
}

var relativeDay = regexp.MustCompile(`(?i)today|tomorrow|yesterday`)

// followsTheDate reports an answer that no recording can keep: Postgres reads a relative day from its own clock, not pg-boss's.
func followsTheDate(e exchange) bool {
	return e.Error == nil && e.StartAfter != nil && relativeDay.MatchString(*e.StartAfter)
}

func ask(t *testing.T, questions []exchange) []exchange {
	t.Helper()
	node := exec.CommandContext(t.Context(), "node", "oracle.js")
	node.Stdin, node.Stderr = bytes.NewReader(encodeLines(t, questions)), os.Stderr
	output, err := node.Output()
	if err != nil {
		t.Fatalf("node oracle.js: %v", err)
	}
	answers := decodeLines[exchange](t, output)
	if len(answers) != len(questions) {
		t.Fatalf("%d answers to %d questions", len(answers), len(questions))
	}
	for i, answer := range answers {
		questions[i].Want, questions[i].Error = answer.Want, answer.Error
	}
	return questions
}

// sameRefusal reports whether err is pg-boss's refusal, or is nil where there is none.
func sameRefusal(err error, want *refusal) bool {
	if err == nil || want == nil {
		return err == nil && want == nil
	}
	return errors.Is(err, errs.ErrInvalid) && refusal{errs.Code(err), err.Error()} == *want
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func readLines[T any](t *testing.T, path string) []T {
	t.Helper()
	lines := decodeLines[T](t, readFile(t, path))
	if len(lines) == 0 {
		t.Fatalf("%s is empty", path)
	}
	return lines
}

func decodeLines[T any](t *testing.T, text []byte) []T {
	t.Helper()
	var lines []T
	for decoder := json.NewDecoder(bytes.NewReader(text)); ; {
		var line T
		if err := decoder.Decode(&line); errors.Is(err, io.EOF) {
			return lines
		} else if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, line)
	}
}

func decode[T any](t *testing.T, text []byte) T {
	t.Helper()
	return decodeLines[T](t, text)[0]
}

func encodeLines(t *testing.T, lines []exchange) []byte {
	t.Helper()
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	for _, line := range lines {
		if err := encoder.Encode(line); err != nil {
			t.Fatal(err)
		}
	}
	return text.Bytes()
}
