package inspect

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/internal/front/wire"
)

// needle is text to find in JSON, whatever the letter case, the spacing and the escapes of either.
type needle struct {
	// Each of all must be found, in one of its spellings.
	all [][]string
	// fragment is a part that any such JSON has as it is stored, or "".
	fragment string
}

// newNeedle returns nil for no text. It takes members, as in "orderNumber": 7, to mean just those values, as numbers or as strings.
func newNeedle(text string) *needle {
	if text = strings.TrimSpace(text); text == "" {
		return nil
	}
	members, err := wire.ParseArgs([]byte(text))
	if err != nil {
		members, _ = wire.ParseArgs([]byte("{" + strings.TrimSuffix(text, ",") + "}"))
	}
	if len(members) == 0 {
		spellings := []string{strings.ToLower(text), plainJSON([]byte(text)), strings.ReplaceAll(strings.ToLower(text), `": `, `":`)}
		return &needle{[][]string{spellings}, longestRun(spellings[1])}
	}
	n := &needle{}
	for name, member := range members {
		key, value := `"`+strings.ToLower(name)+`":`, plainJSON(member)
		spellings := []string{key + value + ",", key + value + "}"}
		if bare := strings.Trim(value, `"`); number.MatchString(bare) {
			spellings = []string{key + bare + ",", key + bare + "}", key + `"` + bare + `"`}
		}
		if n.all = append(n.all, spellings); len(longestRun(value)) > len(n.fragment) {
			n.fragment = longestRun(value)
		}
	}
	return n
}

func (n *needle) isIn(text []byte) bool {
	plain := plainJSON(text)
	return !slices.ContainsFunc(n.all, func(spellings []string) bool {
		return !slices.ContainsFunc(spellings, func(spelling string) bool { return strings.Contains(plain, spelling) })
	})
}

var (
	number = regexp.MustCompile(`^-?\d+(\.\d+)?$`)
	escape = regexp.MustCompile(`\\(?:u[0-9a-fA-F]{4}(?:\\u[0-9a-fA-F]{4})*|["\\/bfnrt])`)
	// No encoder escapes these characters. A backslash takes the next with it, since that may belong to an escape.
	run = regexp.MustCompile(`\\u[0-9a-f]{0,4}|\\.|[a-z0-9@._-]+`)
)

// plainJSON returns JSON in lower case, with no spaces between its tokens and no escapes.
func plainJSON(text []byte) string {
	var compact bytes.Buffer
	if json.Compact(&compact, text) == nil {
		text = compact.Bytes()
	}
	return strings.ToLower(escape.ReplaceAllStringFunc(string(text), func(escaped string) (plain string) {
		_ = json.Unmarshal([]byte(`"`+escaped+`"`), &plain) // The pattern admits only what decodes.
		return plain
	}))
}

func longestRun(text string) (longest string) {
	for _, found := range run.FindAllString(strings.ToLower(text), -1) {
		if found[0] != '\\' && len(found) > len(longest) {
			longest = found
		}
	}
	return longest
}
