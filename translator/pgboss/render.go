package pgboss

import (
	_ "embed"
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

//go:embed render.js
var renderScript string

// Parameter is one that a function takes. An object that is taken apart is called options.
type Parameter struct {
	Name     string `json:"name"`
	Optional bool   `json:"optional"`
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

// Rendered gives the outcome of one of the calls that were passed to Load.
func (p *Package) Rendered(call Call) Rendering { return p.rendered[call.String()] }

// render makes the calls on the plans.js at path.
func (p *Package) render(root, path string, samples Args, calls []Call) error {
	type signature struct {
		Exported   bool        `json:"exported"`
		Parameters []Parameter `json:"parameters"`
	}
	signatures := map[string]signature{}
	for name, d := range p.Files[PlansFile] {
		if d.Function && !d.Member {
			signatures[name] = signature{d.Exported, d.Parameters}
		}
	}
	request := map[string]any{"path": path, "signatures": signatures, "samples": samples, "calls": append([]Call{}, calls...)}
	var outcomes []Rendering
	if err := evaluate(root, renderScript, request, &outcomes); err != nil {
		return err
	}
	p.rendered = map[string]Rendering{}
	for i, call := range calls {
		p.rendered[call.String()] = Rendering{dedent(outcomes[i].SQL), outcomes[i].Error}
	}
	return nil
}
