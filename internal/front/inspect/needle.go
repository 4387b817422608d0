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
	// Each of all must be found in the plain form of the JSON.
	all []*regexp.Regexp
	// fragment is a part that any such JSON has as it is stored, or "".
	fragment string
}

// newNeedle returns nil for no text. It takes members, as in "orderNumber": 7, to mean just those values, as numbers or as strings.
func newNeedle(text string) *needle {
	if text = strings.TrimSpace(strings.ToValidUTF8(text, "\ufffd")); text == "" {
		return nil
	}
	members, err := wire.ParseArgs([]byte(text))
	if err != nil {
		members, _ = wire.ParseArgs([]byte("{" + strings.TrimSuffix(text, ",") + "}"))
	}
	if len(members) == 0 {
		// A backslash may be the text's own, or an escape that was pasted with it.
		either := regexp.QuoteMeta(folded(text)) + "|" + regexp.QuoteMeta(plainJSON([]byte(text)))
		return &needle{[]*regexp.Regexp{regexp.MustCompile(either)}, longestRun(text)}
	}
	n := &needle{}
	for name, member := range members {
		pattern, fragment := regexp.QuoteMeta(plainJSON(member)), longestRun(string(member))
		if digits := number.FindStringSubmatch(string(member)); digits != nil {
			pattern, fragment = `"?`+digits[1]+`(\.0+)?"?`, digits[1]
			if digits[2] != "" {
				pattern = `"?` + digits[1] + `\.` + digits[2] + `0*"?`
			}
		}
		if n.all = append(n.all, regexp.MustCompile(regexp.QuoteMeta(`"`+folded(name)+`":`)+pattern+"[,}]")); len(fragment) > len(n.fragment) {
			n.fragment = fragment
		}
	}
	return n
}

func (n *needle) isIn(text []byte) bool {
	plain := plainJSON(text)
	return !slices.ContainsFunc(n.all, func(part *regexp.Regexp) bool { return !part.MatchString(plain) })
}

var (
	// number gives the whole part of one, and its fraction with no zeros at the end.
	number = regexp.MustCompile(`^"?(-?\d+)(?:\.(\d*?)0*)?"?$`)
	escape = regexp.MustCompile(`\\(?:u[0-9a-fA-F]{4}(?:\\u[0-9a-fA-F]{4})*|["\\/bfnrt])`)
	// No encoder escapes these characters. A backslash takes the next with it, since that may belong to an escape.
	run = regexp.MustCompile(`\\u[0-9a-fA-F]{0,4}|\\.|[A-Za-z0-9@._-]+`)
	// spacing is that of JSON which is part of a text, or which a string holds.
	spacing = strings.NewReplacer(": ", ":", ", ", ",", "{ ", "{", " }", "}")
)

func folded(text string) string { return spacing.Replace(strings.ToLower(strings.ToUpper(text))) }

// plainJSON returns JSON in one letter case, with no spaces between its tokens and no escapes.
func plainJSON(text []byte) string {
	var compact bytes.Buffer
	if json.Compact(&compact, text) == nil {
		text = compact.Bytes()
	}
	return folded(escape.ReplaceAllStringFunc(string(text), func(escaped string) (plain string) {
		_ = json.Unmarshal([]byte(`"`+escaped+`"`), &plain) // The pattern admits only what decodes.
		return plain
	}))
}

func longestRun(text string) (longest string) {
	for _, found := range run.FindAllString(text, -1) {
		if found[0] != '\\' && len(found) > len(longest) {
			longest = found
		}
	}
	return strings.ToLower(longest)
}
