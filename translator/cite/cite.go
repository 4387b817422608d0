// Package cite reads and writes plans/: the pin, and a citation for each pg-boss function that we port, follow or leave out.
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

// PinFile holds the Pin.
const PinFile = "plans/pin.yaml"

const logicDir = "plans/logic"

// Pin names the pg-boss that the citations refer to.
type Pin struct {
	Version   string `yaml:"version"`
	Integrity string `yaml:"integrity"`
	// Samples are the arguments that every rendering shares.
	Samples pgboss.Args `yaml:"samples"`
}

// Citation is one function of pg-boss as a reviewer last accepted it.
type Citation struct {
	Function string `yaml:"function"`
	File     string `yaml:"file"`
	Lines    string `yaml:"lines"`
	Hash     string `yaml:"hash"`
	// Excuse says why no query ports the function. ToPort says what it waits for.
	Excuse   string     `yaml:"excuse,omitempty"`
	ToPort   string     `yaml:"toPort,omitempty"`
	Queries  []string   `yaml:"queries,omitempty,flow"`
	Variants []*Variant `yaml:"variants,omitempty"`

	Place finding.Place `yaml:"-"`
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
	// Statements cites the functions of plans.js, for queries. Logic cites what Go comments name.
	Statements, Logic []*Citation

	root  string
	files []string
	// pinText is kept so that Save need not lose its comments.
	pinText yaml.Node
}

// Load reads root's plans/.
func Load(root string) (*Set, error) {
	s := &Set{root: root}
	if err := s.decode(PinFile, &s.Pin, &s.pinText); err != nil {
		return nil, err
	}
	var err error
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
		if file == PinFile {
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
			if first := find(all, c.File, c.Function); first != nil {
				return nil, fmt.Errorf("%s: %s is already cited at %s", place, c.Function, first.Place)
			}
			all = append(all, c)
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

func find(citations []*Citation, file, function string) *Citation {
	for _, c := range citations {
		if c.File == file && c.Function == function {
			return c
		}
	}
	return nil
}

// Statement finds the citation of a function of plans.js, or gives nil.
func (s *Set) Statement(function string) *Citation {
	return find(s.Statements, pgboss.PlansFile, function)
}

// LogicOf finds the citation of a function that Go follows, or gives nil.
func (s *Set) LogicOf(file, function string) *Citation { return find(s.Logic, file, function) }

// AddStatement starts the citation of a plan in a subject's file.
func (s *Set) AddStatement(subject, function string) *Citation {
	c := &Citation{Function: function, File: pgboss.PlansFile, Place: finding.Place{File: "plans/" + subject + ".yaml"}}
	s.Statements = append(s.Statements, c)
	return c
}

// AddLogic starts the citation of a function that Go follows.
func (s *Set) AddLogic(file, function string) {
	name := strings.ReplaceAll(strings.TrimSuffix(file, ".js"), "/", "-")
	s.Logic = append(s.Logic, &Citation{Function: function, File: file, Place: finding.Place{File: logicDir + "/" + name + ".yaml"}})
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
	for _, c := range slices.Concat(s.Statements, s.Logic) {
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
