package sample

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	"github.com/liteboss/liteboss/translator/mutate"
)

// workshop is a folder with the test binaries and what is known so far.
type workshop struct {
	root, dir string
	deadline  time.Time
	tests     []test
	// hook holds the files that put the hook in, by their paths.
	hook map[string]string

	mutex sync.Mutex
	known knowledge
}

type knowledge struct {
	// Tests holds, by a test's name, how it ran without a mutant.
	Tests map[string]*baseline
	// Fates holds, by a mutant's key, what has become of it.
	Fates map[string]*fate
}

type fate struct {
	// Generated is set once sqlc has seen the mutant.
	Generated bool
	// SQL is the text to swap in. Source is sqlc's Go instead, if its parameters or results are not the query's.
	SQL, Source string
	// Unbuilt is the complaint of sqlc or of the compiler.
	Unbuilt string
	// Compiles is set if the library builds with Source.
	Compiles bool
	Passed   []string
	FailedBy string
}

func openWorkshop(root, dir string, deadline time.Time) (*workshop, error) {
	w := &workshop{root: root, dir: dir, deadline: deadline, known: knowledge{map[string]*baseline{}, map[string]*fate{}}}
	text, err := os.ReadFile(w.path("known.json"))
	if errors.Is(err, fs.ErrNotExist) {
		return w, os.MkdirAll(dir, 0o755)
	} else if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(text, &w.known); err != nil {
		return nil, fmt.Errorf("%s: %w: delete it to start afresh", w.path("known.json"), err)
	}
	return w, nil
}

func (w *workshop) path(name ...string) string { return filepath.Join(w.dir, filepath.Join(name...)) }

func (w *workshop) late() bool { return time.Now().After(w.deadline) }

func (w *workshop) save() error { return writeJSON(w.path("known.json"), w.known) }

// fate gives a mutant's record, which only the goroutine that works on that mutant may use.
func (w *workshop) fate(m *mutate.Mutant) *fate {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	key := keyOf(m)
	if w.known.Fates[key] == nil {
		w.known.Fates[key] = &fate{}
	}
	return w.known.Fates[key]
}

// overlay writes Go files that stand in for those at some paths of the repository, and gives the go command's flag for them.
func (w *workshop) overlay(name string, files map[string]string) (string, error) {
	replace := map[string]string{}
	for path, text := range files {
		stand := w.path(name, path)
		replace[filepath.Join(w.root, path)] = stand
		if err := writeFile(stand, []byte(text)); err != nil {
			return "", err
		}
	}
	list := w.path(name, "overlay.json")
	return "-overlay=" + list, writeJSON(list, struct{ Replace map[string]string }{replace})
}

// goCommand runs the go command in a folder of the repository.
func (w *workshop) goCommand(ctx context.Context, folder string, arguments ...string) (string, error) {
	command := exec.CommandContext(ctx, "go", arguments...)
	command.Dir, command.Env = filepath.Join(w.root, folder), append(os.Environ(), "CGO_ENABLED=0")
	output, err := command.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("go %s: %w\n%s", arguments[0], err, output)
	}
	return string(output), err
}

func writeJSON[T any](path string, value T) error {
	text, err := json.MarshalIndent(value, "", " ")
	if err != nil {
		return err
	}
	return writeFile(path, text)
}

func writeFile(path string, text []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o644)
}
