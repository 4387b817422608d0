package api

import (
	"flag"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var (
	live   = flag.Bool("live", false, "read pg-boss's type declarations, which needs Node")
	record = flag.Bool("record", false, "with -live, rewrite the recording")
)

const recording = "testdata/names.txt"

// A name is a method, option, event or export, with the type that has it.
type name struct{ owner, member string }

func (n name) String() string { return n.owner + "." + n.member }

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// declared returns each of pg-boss's names with its places in a scenario, as declarations.js describes them.
func declared(t *testing.T) map[name][]string {
	if *live {
		checkRecording(t)
	}
	names := map[name][]string{}
	for line := range strings.Lines(readFile(t, recording)) {
		fields := strings.Fields(line)
		names[name{fields[0], fields[1]}] = fields[2:]
	}
	if len(names) < 400 {
		t.Fatalf("only %d names are declared", len(names))
	}
	return names
}

func checkRecording(t *testing.T) {
	node := exec.CommandContext(t.Context(), "node", "declarations.js")
	node.Stderr = os.Stderr
	fresh, err := node.Output()
	if err == nil && *record {
		err = os.WriteFile(recording, fresh, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(readFile(t, recording), string(fresh)); diff != "" {
		t.Fatalf("pg-boss's declarations have changed: run make parity RECORD=1\n%s", diff)
	}
}
