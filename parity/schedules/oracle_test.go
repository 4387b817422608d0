package schedules

import (
	"bytes"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

var (
	live   = flag.Bool("live", false, "ask real pg-boss, which needs Node")
	record = flag.Bool("record", false, "with -live, rewrite the recordings")
	seed   = flag.Uint64("seed", 1, "the seed of the random questions")
	cases  = flag.Int("cases", 700, "how many random questions each test asks")
)

// recorded is how many of a test's random questions its recording keeps.
const recorded = 150

// An exchange is a call of previewSchedule and its answer.
type exchange struct {
	Kind  string    `json:"kind,omitempty"`
	Expr  string    `json:"expr"`
	TZ    string    `json:"tz"`
	From  time.Time `json:"from"`
	Count int       `json:"count"`

	Want    []time.Time `json:"want,omitempty"`
	Error   string      `json:"error,omitempty"`
	Code    string      `json:"code,omitempty"`
	Unlucky bool        `json:"unlucky,omitempty"` // pg-boss refuses only some draws of H
}

func newDice(t *testing.T) dice {
	t.Helper()
	t.Logf("-seed %d", *seed)
	return dice{rand.New(rand.NewPCG(*seed, 0))}
}

// exchanges returns a recording or, with -live, pg-boss's answers to the edges and to any random questions.
func exchanges(t *testing.T, recording string, edges []exchange, random func(dice) exchange) []exchange {
	t.Helper()
	path := filepath.Join("testdata", recording)
	if !*live {
		return decodeLines(t, readFile(t, path))
	}
	questions, d := slices.Clone(edges), newDice(t)
	for i := 0; random != nil && i < max(*cases, recorded); i++ {
		questions = append(questions, random(d))
	}
	answered := ask(t, questions)
	kept := encodeLines(t, answered[:min(len(answered), len(edges)+recorded)])
	if *record {
		if err := os.WriteFile(path, kept, 0o644); err != nil {
			t.Fatal(err)
		}
	} else if *seed == 1 && !bytes.Equal(kept, readFile(t, path)) {
		t.Errorf("%s is not what pg-boss answers now; rewrite it with -record", path)
	}
	return answered
}

func ask(t *testing.T, questions []exchange) []exchange {
	t.Helper()
	node := exec.CommandContext(t.Context(), "node", "oracle.js")
	node.Env = append(os.Environ(), "TZ=UTC")
	node.Stdin, node.Stderr = bytes.NewReader(encodeLines(t, questions)), os.Stderr
	output, err := node.Output()
	if err != nil {
		t.Fatalf("node oracle.js: %v", err)
	}
	answers := decodeLines(t, output)
	if len(answers) != len(questions) {
		t.Fatalf("%d answers to %d questions", len(answers), len(questions))
	}
	return answers
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func decodeLines(t *testing.T, text []byte) []exchange {
	t.Helper()
	var lines []exchange
	for line := range bytes.Lines(text) {
		var e exchange
		if err := json.Unmarshal(line, &e); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		lines = append(lines, e)
	}
	if len(lines) == 0 {
		t.Fatal("no exchanges")
	}
	return lines
}

func encodeLines(t *testing.T, lines []exchange) []byte {
	t.Helper()
	var text bytes.Buffer
	for _, line := range lines {
		if err := json.NewEncoder(&text).Encode(line); err != nil {
			t.Fatal(err)
		}
	}
	return text.Bytes()
}
