package parity

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Scenario is a list of steps that starts on an empty database.
type Scenario struct {
	Name  string
	Steps []Step
}

// Step is one line of a scenario.
type Step struct {
	Call
	// Text is the line as written.
	Text string
	// Variable, if set, keeps the result for later steps.
	Variable string
	// Differences says where liteboss departs from pg-boss on purpose.
	Differences []Difference
}

// Difference is a deliberate departure from pg-boss in one step.
type Difference struct {
	// Row is how its row in docs/differences.md begins.
	Row string
	// Path leads into the observation, as in "reply/result/0/id".
	Path string
	// Value is what liteboss has there. The string "absent" stands for nothing.
	Value any
}

var stepPattern = regexp.MustCompile(`^(?:(\w+) = )?(?:(\w+): )?(go )?([\w.]+)(?: +(.*))?$`)

// ParseScenarios reads a scenario file. A scenario that does not begin with the step "new" is
// given a started instance.
func ParseScenarios(text string) ([]Scenario, error) {
	var scenarios []Scenario
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		var err error
		switch name, isTitle := strings.CutPrefix(line, "== "); {
		case line == "" || line[0] == '#':
		case isTitle && slices.ContainsFunc(scenarios, func(s Scenario) bool { return s.Name == name }):
			err = errors.New("another scenario has this name")
		case isTitle:
			scenarios = append(scenarios, Scenario{Name: name})
		case len(scenarios) == 0:
			err = errors.New(`a step comes before the first "== name"`)
		default:
			err = scenarios[len(scenarios)-1].addLine(line)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	return scenarios, nil
}

func (s *Scenario) addLine(line string) error {
	if rest, ok := strings.CutPrefix(line, "differs "); ok {
		return s.addDifference(rest)
	}
	step, err := ParseStep(line)
	if err != nil {
		return err
	}
	if len(s.Steps) == 0 && (step.Method != "new" || step.Instance != "") {
		for _, method := range []string{"new", "start"} {
			s.Steps = append(s.Steps, Step{Text: method, Call: Call{Method: method}})
		}
	}
	s.Steps = append(s.Steps, step)
	return nil
}

func (s *Scenario) addDifference(text string) error {
	args, err := parseArguments(text)
	if err != nil {
		return err
	}
	if len(args) != 3 || len(s.Steps) == 0 {
		return errors.New(`"differs row, path, value" must follow a step`)
	}
	step := &s.Steps[len(s.Steps)-1]
	difference := Difference{Row: fmt.Sprint(args[0]), Path: fmt.Sprint(args[1])}
	err = recode(args[2], &difference.Value)
	step.Differences = append(step.Differences, difference)
	return err
}

// ParseStep reads "[variable = ][instance: ][go ]method arguments".
func ParseStep(line string) (Step, error) {
	match := stepPattern.FindStringSubmatch(line)
	if match == nil {
		return Step{}, fmt.Errorf("%q is not a step", line)
	}
	args, err := parseArguments(match[5])
	call := Call{Instance: match[2], Background: match[3] != "", Method: match[4], Args: args}
	return Step{Call: call, Text: line, Variable: match[1]}, err
}

// parseArguments reads the items of a YAML flow sequence, which JSON values also are.
func parseArguments(text string) ([]any, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte("["+text+"]"), &document); err != nil {
		return nil, err
	}
	args, ok := fromYAML(document.Content[0]).([]any)
	if !ok {
		return nil, fmt.Errorf("%q is not a list of arguments", text)
	}
	return args, nil
}

// fromYAML keeps to JSON's types: a bare word that JSON cannot read is a string.
func fromYAML(node *yaml.Node) any {
	switch {
	case node.Kind == yaml.SequenceNode:
		items := make([]any, len(node.Content))
		for i, item := range node.Content {
			items[i] = fromYAML(item)
		}
		return items
	case node.Kind == yaml.MappingNode:
		fields := map[string]any{}
		for pair := range slices.Chunk(node.Content, 2) {
			fields[pair[0].Value] = fromYAML(pair[1])
		}
		return fields
	case node.Style == 0 && json.Valid([]byte(node.Value)):
		return json.RawMessage(node.Value)
	}
	return node.Value
}
