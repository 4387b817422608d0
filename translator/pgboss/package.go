// Package pgboss reads a copy of the pg-boss npm package: its declarations, their hashes and the SQL that they render.
package pgboss

import (
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// PlansFile is the file that holds pg-boss's SQL.
	PlansFile = "plans.js"
	// APIFile has pg-boss's public methods.
	APIFile = "index.js"
	// TopLevel names what is left of a file outside its other declarations: imports, exports and loose statements.
	TopLevel = "top-level"
	// manifest is the one file outside dist/ that has declarations.
	manifest = "package.json"
)

//go:embed declarations.js
var declarationsScript string

// Package is one version of pg-boss.
type Package struct {
	Version string
	// Files holds package.json and each file of dist/ but the types and maps, and in it each declaration by name.
	Files map[string]map[string]*Declaration
	// Published maps the path of every file of the package to a hash of its bytes.
	Published map[string]string
	rendered  map[string]Rendering
}

// Ref names a declaration.
type Ref struct{ File, Name string }

func (r Ref) String() string { return r.File + " " + r.Name }

// Compare orders by file, and then by name.
func (r Ref) Compare(other Ref) int { return strings.Compare(r.String(), other.String()) }

// PathOf gives the path in the package of one of Files.
func PathOf(file string) string {
	if file == manifest {
		return file
	}
	return "dist/" + file
}

// Declaration is a function, a method, a constant, a migration or a key of a JSON file. What is left of a class, such as
// its fields, has the class's name.
type Declaration struct {
	First, Last                int
	Exported, Function, Member bool
	Parameters                 []Parameter
	// Digest covers the declaration's own tokens, and Text spells them. Neither has comments, as Source does.
	Digest, Text, Source string
	// Uses lists the declarations that it mentions. It goes by names, and so may miss a method or include a namesake.
	Uses []Ref
}

// Lines gives the declaration's place as "first-last".
func (d *Declaration) Lines() string { return fmt.Sprintf("%d-%d", d.First, d.Last) }

// Load reads the package in dir and makes the calls. Samples stand in for required arguments that a call leaves out.
// Node runs in root, whose node_modules has TypeScript.
func Load(root, dir string, samples Args, calls []Call) (*Package, error) {
	text, err := os.ReadFile(filepath.Join(dir, manifest))
	if err != nil {
		return nil, fmt.Errorf("pg-boss is not installed (run make node_modules): %w", err)
	}
	var named struct{ Version string }
	if err := json.Unmarshal(text, &named); err != nil {
		return nil, fmt.Errorf("reading pg-boss's package.json: %w", err)
	}
	p := &Package{Version: named.Version}
	if p.Published, err = hashFiles(os.DirFS(dir)); err != nil {
		return nil, err
	}
	paths := map[string]string{manifest: filepath.Join(dir, manifest)}
	for path := range p.Published {
		if file, inDist := strings.CutPrefix(path, "dist/"); inDist && !IsTypes(file) {
			paths[file] = filepath.Join(dir, path)
		}
	}
	if paths[PlansFile] == "" {
		return nil, fmt.Errorf("%s has no %s", dir, PathOf(PlansFile))
	}
	if err := evaluate(root, declarationsScript, paths, &p.Files); err != nil {
		return nil, err
	}
	for _, ref := range p.Refs() {
		d := p.Find(ref)
		d.Uses = slices.DeleteFunc(d.Uses, func(used Ref) bool { return used == ref })
		slices.SortFunc(d.Uses, Ref.Compare)
		d.Uses = slices.Compact(d.Uses)
	}
	return p, p.render(root, paths[PlansFile], samples, calls)
}

// IsTypes reports whether a file is TypeScript's declarations or a source map, neither of which is ever run.
func IsTypes(path string) bool {
	return strings.HasSuffix(path, ".d.ts") || strings.HasSuffix(path, ".map")
}

func hashFiles(files fs.FS) (map[string]string, error) {
	hashes := map[string]string{}
	return hashes, fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case path == "node_modules":
			return fs.SkipDir
		case err != nil || entry.IsDir():
			return err
		}
		content, err := fs.ReadFile(files, path)
		hashes[path] = hash([]string{string(content)})
		return err
	})
}

// Find gives a declaration, or nil.
func (p *Package) Find(ref Ref) *Declaration { return p.Files[ref.File][ref.Name] }

// Refs lists every declaration, in order.
func (p *Package) Refs() []Ref {
	var refs []Ref
	for file, declarations := range p.Files {
		for name := range declarations {
			refs = append(refs, Ref{file, name})
		}
	}
	slices.SortFunc(refs, Ref.Compare)
	return refs
}

// Plans lists the functions that plans.js exports.
func (p *Package) Plans() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.Files[PlansFile])), func(name string) bool { return !p.IsPlan(Ref{PlansFile, name}) })
}

// IsPlan reports whether a declaration is a function that plans.js exports.
func (p *Package) IsPlan(ref Ref) bool {
	d := p.Find(ref)
	return ref.File == PlansFile && d != nil && d.Exported && d.Function
}

// Closure lists a declaration and, after it, all that it uses directly or not. It is empty if there is no such declaration.
func (p *Package) Closure(ref Ref) []Ref {
	if p.Find(ref) == nil {
		return nil
	}
	refs := []Ref{ref}
	for i := 0; i < len(refs); i++ {
		for _, used := range p.Find(refs[i]).Uses {
			if !slices.Contains(refs, used) {
				refs = append(refs, used)
			}
		}
	}
	return refs
}

// Hash covers a declaration's own tokens. It is empty if there is no such declaration.
func (p *Package) Hash(ref Ref) string {
	if d := p.Find(ref); d != nil {
		return d.Digest[:12]
	}
	return ""
}

// Link gives the address of a declaration's lines in the published package. It is empty if there is no such declaration.
func (p *Package) Link(ref Ref) string {
	if d := p.Find(ref); d != nil {
		return fmt.Sprintf("https://app.unpkg.com/pg-boss@%s/files/%s#L%s", p.Version, PathOf(ref.File), d.Lines())
	}
	return ""
}

func hash(tokens []string) string {
	sum := sha256.Sum256([]byte(strings.Join(tokens, "\x00")))
	return hex.EncodeToString(sum[:6])
}
