package attorney

import (
	"slices"
	"strings"

	"github.com/liteboss/liteboss/internal/errs"
)

// FlowNode is a job's place in a flow.
type FlowNode struct {
	Ref, Name string
	DependsOn []string
}

// CheckFlow checks that the nodes form a graph with edges and no cycle.
//
// pg-boss: attorney.js validateFlowJobs
func CheckFlow(nodes []FlowNode) error {
	if len(nodes) < 2 {
		return errs.Assert("flow requires at least 2 jobs")
	}
	children := make(map[string][]string, len(nodes))
	for _, node := range nodes {
		if err := checkNode(node, children); err != nil {
			return err
		}
		children[node.Ref] = nil
	}
	if !slices.ContainsFunc(nodes, func(node FlowNode) bool { return len(node.DependsOn) > 0 }) {
		return errs.Assert("flow requires at least one job with dependsOn")
	}
	for _, node := range nodes {
		for _, parent := range node.DependsOn {
			_, known := children[parent]
			switch {
			case parent == "":
				return errs.Assert("dependsOn entries must be non-empty strings")
			case parent == node.Ref:
				return errs.Assert(`job "%s" cannot depend on itself`, node.Ref)
			case !known:
				return errs.Assert(`dependsOn ref "%s" not found in flow`, parent)
			}
			children[parent] = append(children[parent], node.Ref)
		}
	}
	if cycle := findCycle(nodes, children); cycle != nil {
		return errs.Assert("flow contains a dependency cycle: %s", strings.Join(cycle, " -> "))
	}
	return nil
}

// pg-boss: attorney.js validateFlowJobs
func checkNode(node FlowNode, earlier map[string][]string) error {
	_, taken := earlier[node.Ref]
	switch {
	case node.Ref == "":
		return errs.Assert("each flow job must have a non-empty ref")
	case taken:
		return errs.Assert(`duplicate ref: "%s"`, node.Ref)
	case node.Name == "":
		return errs.Assert("each flow job must have a non-empty name")
	}
	return ObjectName("Name", node.Name)
}

// findCycle returns the first cycle that a depth-first walk meets, from a ref back to itself.
//
// pg-boss: attorney.js findDependencyCycle
func findCycle(nodes []FlowNode, children map[string][]string) []string {
	const onPath, cleared = 1, 2
	marks := make(map[string]int, len(nodes))
	followed := make(map[string]int, len(nodes))
	for _, root := range nodes {
		if marks[root.Ref] == cleared {
			continue
		}
		for path := []string{root.Ref}; len(path) > 0; {
			ref := path[len(path)-1]
			if followed[ref] == len(children[ref]) {
				marks[ref], path = cleared, path[:len(path)-1]
				continue
			}
			child := children[ref][followed[ref]]
			marks[ref] = onPath
			followed[ref]++
			if marks[child] == onPath {
				return append(path[slices.Index(path, child):], child)
			}
			if marks[child] != cleared {
				path = append(path, child)
			}
		}
	}
	return nil
}
