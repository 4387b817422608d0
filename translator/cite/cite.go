// Package cite reads and writes plans/: the pin, a citation for each declaration of pg-boss, and the names of our additions.
package cite

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/liteboss/liteboss/translator/finding"
	"github.com/liteboss/liteboss/translator/pgboss"
)

// The files of plans/ that hold no citations.
const (
	PinFile       = "plans/pin.yaml"
	AdditionsFile = "plans/additions.yaml"
)

const logicDir = "plans/logic"

// Pin names the pg-boss that the citations refer to.
type Pin struct {
	Version   string `yaml:"version"`
	Integrity string `yaml:"integrity"`
	// Samples are the arguments that every rendering shares.
	Samples pgboss.Args `yaml:"samples"`
}

// Citation is one declaration of pg-boss as a reviewer last accepted it. docs/tracing.md describes the fields.
type Citation struct {
	// Function is the declaration's name, whatever its kind.
	Function string `yaml:"function"`
	File     string `yaml:"file"`
	Does     string `yaml:"does,omitempty"`
	Lines    string `yaml:"lines"`
	Link     string `yaml:"link"`
	// Hash is empty until a reviewer has accepted the declaration.
	Hash string `yaml:"hash,omitempty"`
	// Excuse says why the declaration, or a part of it, is not ported. ToPort says what it waits for.
	Excuse string `yaml:"excuse,omitempty"`
	ToPort string `yaml:"toPort,omitempty"`
	// With names a declaration whose port includes this one, as "name" in the same file or "file name".
	With     string     `yaml:"with,omitempty"`
	Go       []string   `yaml:"go,omitempty"`
	Queries  []string   `yaml:"queries,omitempty,flow"`
	Variants []*Variant `yaml:"variants,omitempty"`

	Place finding.Place `yaml:"-"`
}

// Ref names the cited declaration.
func (c *Citation) Ref() pgboss.Ref { return pgboss.Ref{File: c.File, Name: c.Function} }

// WithRef names the declaration in With.
func (c *Citation) WithRef() pgboss.Ref {
	if file, name, elsewhere := strings.Cut(c.With, " "); elsewhere {
		return pgboss.Ref{File: file, Name: name}
	}
	return pgboss.Ref{File: c.File, Name: c.With}
}

// Variant is one statement that a function renders.
type Variant struct {
	Args pgboss.Args `yaml:"args,omitempty"`
	// SQL is the hash of the statement's tokens.
	SQL string `yaml:"sql"`
}

// MarshalYAML keeps a variant on one line.
func (v *Variant) MarshalYAML() (any, error) {
	type plain Variant
	node := &yaml.Node{}
	err := node.Encode((*plain)(v))
	node.Style = yaml.FlowStyle
	return node, err
}

// Call gives the call that renders one of the citation's variants.
func (c *Citation) Call(v *Variant) pgboss.Call {
	return pgboss.Call{Function: c.Function, Args: v.Args}
}

// Calls lists the calls that render the citation's variants, or the call with no arguments if it has none.
func (c *Citation) Calls() []pgboss.Call {
	if len(c.Variants) == 0 {
		return []pgboss.Call{{Function: c.Function}}
	}
	calls := make([]pgboss.Call, len(c.Variants))
	for i, v := range c.Variants {
		calls[i] = c.Call(v)
	}
	return calls
}

// Subject is the name of the file that holds the citation.
func (c *Citation) Subject() string { return strings.TrimSuffix(path.Base(c.Place.File), ".yaml") }

// Set is the contents of plans/.
type Set struct {
	Pin Pin
	// Statements cites the functions of plans.js that are filed by subject. Logic cites every other declaration.
	Statements, Logic []*Citation
	// Additions maps the name of each addition to what it is.
	Additions map[string]string

	byRef map[pgboss.Ref]*Citation
	root  string
	files []string
	// pinText is kept so that Save need not lose its comments.
	pinText yaml.Node
}

// Load reads root's plans/.
func Load(root string) (*Set, error) {
	s := &Set{root: root, byRef: map[pgboss.Ref]*Citation{}}
	if err := s.decode(PinFile, &s.Pin, &s.pinText); err != nil {
		return nil, err
	}
	err := s.decode(AdditionsFile, &s.Additions, new(yaml.Node))
	if err != nil {
		return nil, err
	}
	if s.Statements, err = s.loadDir("plans"); err != nil {
		return nil, err
	}
	s.Logic, err = s.loadDir(logicDir)
	return s, err
}

func (s *Set) loadDir(dir string) ([]*Citation, error) {
	matches, err := filepath.Glob(filepath.Join(s.root, dir, "*.yaml"))
	if err != nil {
		return nil, err
	}
	var all []*Citation
	for _, match := range matches {
		file := path.Join(dir, filepath.Base(match))
		if file == PinFile || file == AdditionsFile {
			continue
		}
		var citations []*Citation
		var text yaml.Node
		if err := s.decode(file, &citations, &text); err != nil {
			return nil, err
		}
		s.files = append(s.files, file)
		for i, c := range citations {
			place := finding.Place{File: file, Line: text.Content[0].Content[i].Line}
			if c == nil || c.Function == "" || slices.Contains(c.Variants, nil) {
				return nil, fmt.Errorf("%s: a citation needs a function, and a variant at least {}", place)
			}
			c.Place, c.File = place, cmp.Or(c.File, pgboss.PlansFile)
			if first := s.Of(c.Ref()); first != nil {
				return nil, fmt.Errorf("%s: %s is already cited at %s", place, c.Function, first.Place)
			}
			all, s.byRef[c.Ref()] = append(all, c), c
		}
	}
	return all, nil
}

func (s *Set) decode(file string, value any, text *yaml.Node) error {
	data, err := os.ReadFile(filepath.Join(s.root, file))
	if err != nil {
		return err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(value); err != nil && !errors.Is(err, io.EOF) {
		return fmt.Errorf("%s: %w", file, err)
	}
	return yaml.Unmarshal(data, text)
}

// All lists every citation.
func (s *Set) All() []*Citation { return slices.Concat(s.Statements, s.Logic) }

// Of finds a declaration's citation, or gives nil.
func (s *Set) Of(ref pgboss.Ref) *Citation { return s.byRef[ref] }

// Statement finds the citation of a function of plans.js that is filed by subject, or gives nil.
func (s *Set) Statement(function string) *Citation {
	if c := s.Of(pgboss.Ref{File: pgboss.PlansFile, Name: function}); slices.Contains(s.Statements, c) {
		return c
	}
	return nil
}

// Add starts a declaration's citation, in the file of plans/logic/ that is named after its own.
func (s *Set) Add(ref pgboss.Ref) {
	name := strings.ReplaceAll(strings.TrimSuffix(ref.File, path.Ext(ref.File)), "/", "-")
	c := &Citation{Function: ref.Name, File: ref.File, Place: finding.Place{File: logicDir + "/" + name + ".yaml"}}
	s.Logic, s.byRef[ref] = append(s.Logic, c), c
}

// FileUnder makes a citation one of a subject's statements.
func (s *Set) FileUnder(subject string, c *Citation) {
	s.Remove(c)
	c.Place = finding.Place{File: "plans/" + subject + ".yaml"}
	s.Statements, s.byRef[c.Ref()] = append(s.Statements, c), c
}

// Remove drops a citation.
func (s *Set) Remove(c *Citation) {
	same := func(other *Citation) bool { return other == c }
	s.Statements, s.Logic = slices.DeleteFunc(s.Statements, same), slices.DeleteFunc(s.Logic, same)
	delete(s.byRef, c.Ref())
}

// Save writes the set back. Each file's citations are sorted by name, so that an upgrade moves none.
func (s *Set) Save() error {
	pin := s.pinText.Content[0].Content
	for i := 0; i+1 < len(pin); i += 2 {
		switch pin[i].Value {
		case "version":
			pin[i+1].Value = s.Pin.Version
		case "integrity":
			pin[i+1].Value = s.Pin.Integrity
		}
	}
	if err := s.write(PinFile, &s.pinText); err != nil {
		return err
	}
	byFile := map[string][]*Citation{}
	for _, c := range s.All() {
		byFile[c.Place.File] = append(byFile[c.Place.File], c)
	}
	for _, file := range s.files {
		if byFile[file] == nil {
			if err := os.Remove(filepath.Join(s.root, file)); err != nil {
				return err
			}
		}
	}
	for file, citations := range byFile {
		slices.SortFunc(citations, func(a, b *Citation) int { return strings.Compare(a.Function, b.Function) })
		if err := s.write(file, citations); err != nil {
			return err
		}
	}
	return nil
}

func (s *Set) write(file string, value any) error {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(value), encoder.Close()); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	target := filepath.Join(s.root, file)
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	return os.WriteFile(target, bytes.ReplaceAll(text.Bytes(), []byte("\n- "), []byte("\n\n- ")), 0o644)
}
