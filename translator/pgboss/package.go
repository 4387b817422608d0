// Package pgboss reads a copy of the pg-boss npm package: its functions, their hashes and the SQL that they render.
package pgboss

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// PlansFile is the file that holds pg-boss's SQL.
const PlansFile = "plans.js"

//go:embed inspect.js
var inspectScript string

// Package is one version of pg-boss.
type Package struct {
	Version string
	// Files holds each file of dist/, and in it each declaration by name.
	Files    map[string]map[string]*Declaration
	rendered map[string]Rendering
}

// Declaration is a function, a class, a member or a top-level variable.
type Declaration struct {
	First, Last        int
	Exported, Function bool
	// Digest covers the declaration's own tokens, and Text is its source. Neither has comments.
	Digest, Text string
	// Uses names the file's top-level variables that it mentions, and in plans.js the functions too.
	Uses []string
}

// Args are a function's arguments by name.
type Args map[string]any

// Call asks for a function of plans.js to be rendered.
type Call struct {
	Function string `json:"function"`
	Args     Args   `json:"args"`
}

func (c Call) String() string {
	var args []string
	for _, name := range slices.Sorted(maps.Keys(c.Args)) {
		value, _ := json.Marshal(c.Args[name])
		args = append(args, name+": "+string(value))
	}
	return c.Function + "(" + strings.Join(args, ", ") + ")"
}

// Rendering is the SQL that a call gave, or why it gave none.
type Rendering struct {
	SQL, Error string
}

// Load reads the package in dir and makes the calls. Samples stand in for required arguments that a call leaves out.
// Node runs in root, whose node_modules has TypeScript.
func Load(root, dir string, samples Args, calls []Call) (*Package, error) {
	p := &Package{rendered: map[string]Rendering{}}
	manifest, err := os.ReadFile(filepath.Join(dir, "package.json"))
	if err != nil {
		return nil, fmt.Errorf("pg-boss is not installed (run make node_modules): %w", err)
	}
	var answer struct {
		Version  string
		Rendered []Rendering
	}
	if err := json.Unmarshal(manifest, &answer); err != nil {
		return nil, fmt.Errorf("reading pg-boss's package.json: %w", err)
	}
	request, err := json.Marshal(map[string]any{"dist": filepath.Join(dir, "dist"), "samples": samples, "calls": append([]Call{}, calls...)})
	if err != nil {
		return nil, err
	}
	output, err := run(root, request, "node", "--no-warnings", "--input-type=module", "--eval", inspectScript)
	if err != nil {
		return nil, err
	}
	for _, target := range []any{p, &answer} {
		if err := json.Unmarshal(output, target); err != nil {
			return nil, fmt.Errorf("reading inspect.js's answer: %w", err)
		}
	}
	p.Version = answer.Version
	for i, call := range calls {
		p.rendered[call.String()] = Rendering{dedent(answer.Rendered[i].SQL), answer.Rendered[i].Error}
	}
	return p, nil
}

var versionPattern = regexp.MustCompile(`^(\d+\.\d+\.\d+(-[\w.-]+)?|latest)$`)

// Fetch downloads a version with npm, unpacks it under dir and returns the package's folder.
func Fetch(dir, version string) (string, error) {
	if !versionPattern.MatchString(version) {
		return "", fmt.Errorf("%q is not a version: give one such as TO=12.38.1, or TO=latest", version)
	}
	name, err := run(dir, nil, "npm", "pack", "--loglevel=error", "--ignore-scripts", "pg-boss@"+version)
	if err != nil {
		return "", err
	}
	dir, archive := filepath.Join(dir, version), filepath.Join(dir, strings.TrimSpace(string(name)))
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	_, err = run(dir, nil, "tar", "-xzf", archive)
	return filepath.Join(dir, "package"), err
}

func run(dir string, input []byte, program string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	command := exec.Command(program, args...)
	command.Dir, command.Stdin, command.Stderr = dir, bytes.NewReader(input), &stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("running %s: %w\n%s", program, err, stderr.Bytes())
	}
	return output, nil
}

// Rendered gives the outcome of one of the calls that were passed to Load.
func (p *Package) Rendered(call Call) Rendering { return p.rendered[call.String()] }

// Plans lists the functions that plans.js exports.
func (p *Package) Plans() []string {
	var names []string
	for name, declaration := range p.Files[PlansFile] {
		if declaration.Exported && declaration.Function {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Closure lists a declaration and, after it, all that it uses directly or not. It is empty if there is no such declaration.
func (p *Package) Closure(file, name string) []string {
	if p.Files[file][name] == nil {
		return nil
	}
	names := []string{name}
	for i := 0; i < len(names); i++ {
		for _, used := range p.Files[file][names[i]].Uses {
			if !slices.Contains(names, used) {
				names = append(names, used)
			}
		}
	}
	return names
}

// Hash covers the tokens of a declaration's closure.
func (p *Package) Hash(file, name string) string {
	var digests []string
	for _, used := range p.Closure(file, name) {
		digests = append(digests, p.Files[file][used].Digest)
	}
	return hash(digests)
}

// Lines gives the declaration's place as "first-last".
func (d *Declaration) Lines() string { return fmt.Sprintf("%d-%d", d.First, d.Last) }

func hash(tokens []string) string {
	sum := sha256.Sum256([]byte(strings.Join(tokens, "\x00")))
	return hex.EncodeToString(sum[:6])
}
