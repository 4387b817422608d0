package query

import (
	"regexp"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/translator/compare"
	"github.com/liteboss/liteboss/translator/finding"
)

// Header is the comment above a statement.
type Header struct {
	// Plans names the functions of plans.js that the statement ports.
	Plans []string
	// Repeats names the plans whose rules a query of our own repeats.
	Repeats []string
	// Reason is the "engine:" or "addition:" line of a statement that ports nothing.
	Reason  string
	Rules   []compare.Use
	Differs []Differs
	// Ours names the parameters of additions. The conditions that use them are not compared with the plan.
	Ours []string
	// Reach is what the query declares of [shape.Reach].
	Reach []string
	// InGo names the Go functions that do what the in-go rule leaves out.
	InGo []Function
	// Twin is set if the query says the same as the one of its name for SQLite.
	Twin *Twin
	// Notes holds the plain comments, and the ours and same-as lines, for a reader.
	Notes []string
}

// Function names a Go function, or a method without its type, by its file in the repository.
type Function struct{ File, Name string }

// Twin is a same-as line.
type Twin struct {
	// Except lists the subjects on which the two queries differ, and are not compared.
	Except []string
}

// Compared lists the plans that the statement is compared with.
func (h Header) Compared() []string { return slices.Concat(h.Plans, h.Repeats) }

// Differs accepts the departures on some subjects, exactly as they were when its hash was taken.
type Differs struct {
	Subjects     []string
	Hash, Reason string
}

var (
	rulePattern    = regexp.MustCompile(`([^\s,()]+)(?:\(([^)]*)\))?`)
	differsPattern = regexp.MustCompile(`^([\w, ]+) \[(\w*)\] (\S.*)$`)
	inGoPattern    = regexp.MustCompile(`^(\S+\.go) ([\w, ]+)$`)
	twinPattern    = regexp.MustCompile(`^sqlite(?:, except ([\w, ]+))?$`)
	oursPattern    = regexp.MustCompile(`^([\w, ]+): \S`)
)

func parseHeader(lines []string, s *Statement, findings *finding.List) Header {
	var h Header
	for _, line := range lines {
		key, value, _ := strings.Cut(strings.TrimPrefix(line, "-- "), ":")
		value = strings.TrimSpace(value)
		switch key {
		case "plan":
			h.Plans = append(h.Plans, list(value)...)
		case "repeats":
			h.Repeats = append(h.Repeats, list(value)...)
		case "reach":
			for item := range strings.SplitSeq(value, ",") {
				h.Reach = append(h.Reach, strings.TrimSpace(item))
			}
		case compare.InGo:
			match := inGoPattern.FindStringSubmatch(value)
			if match == nil {
				findings.Addf(s.Place, "%s: an in-go line needs a Go file and its functions: %s", s.Name, line)
				continue
			}
			for _, name := range list(match[2]) {
				h.InGo = append(h.InGo, Function{match[1], name})
			}
		case "same-as":
			if match := twinPattern.FindStringSubmatch(value); match != nil {
				h.Twin, h.Notes = &Twin{list(match[1])}, append(h.Notes, "same-as: "+value)
			} else {
				findings.Addf(s.Place, "%s: a same-as line reads `sqlite` or `sqlite, except <subjects>`: %s", s.Name, line)
			}
		case "engine", "addition":
			if value != "" {
				h.Reason = key + ": " + value
			}
		case "rules":
			h.Rules = append(h.Rules, parseRules(value, s, findings)...)
		case "ours":
			if match := oursPattern.FindStringSubmatch(value); match != nil {
				h.Ours, h.Notes = append(h.Ours, list(match[1])...), append(h.Notes, "ours: "+value)
			} else {
				findings.Addf(s.Place, "%s: an ours line needs parameters, a colon and their purpose: %s", s.Name, line)
			}
		case "differs":
			if match := differsPattern.FindStringSubmatch(value); match != nil && !strings.HasPrefix(match[3], "<") {
				h.Differs = append(h.Differs, Differs{list(match[1]), match[2], match[3]})
			} else {
				findings.Addf(s.Place, "%s: a differs line needs subjects, a [hash] and a reason: %s", s.Name, line)
			}
		default:
			h.Notes = append(h.Notes, strings.TrimSpace(strings.TrimPrefix(line, "--")))
		}
	}
	if len(h.Plans) > 0 && len(h.Repeats) > 0 {
		findings.Addf(s.Place, "%s both ports a plan and repeats one: name them all in its plan line", s.Name)
	}
	if len(h.Plans) == 0 && h.Reason == "" {
		findings.Addf(s.Place, "%s names no plan and no reason: add `-- plan: <function>`, `-- engine: <reason>` or `-- addition: <reason>`", s.Name)
	}
	return h
}

func parseRules(text string, s *Statement, findings *finding.List) []compare.Use {
	var uses []compare.Use
	for _, match := range rulePattern.FindAllStringSubmatch(text, -1) {
		if _, known := compare.Find(match[1]); !known {
			findings.Addf(s.Place, "%s names the rule %q, which is not in docs/auditing.md", s.Name, match[1])
			continue
		}
		for subject := range strings.SplitSeq(match[2], ",") {
			uses = append(uses, compare.Use{Rule: match[1], Subject: strings.TrimSpace(subject)})
		}
	}
	return uses
}

// FormatRules spells uses as a rules line does. Those of one rule must be adjacent.
func FormatRules(uses []compare.Use) string {
	var rules []string
	for i, use := range uses {
		switch {
		case use.Subject == "":
			rules = append(rules, use.Rule)
		case i > 0 && uses[i-1].Rule == use.Rule:
			rules[len(rules)-1] = strings.TrimSuffix(rules[len(rules)-1], ")") + ", " + use.Subject + ")"
		default:
			rules = append(rules, use.Rule+"("+use.Subject+")")
		}
	}
	return strings.Join(rules, ", ")
}

func list(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }
