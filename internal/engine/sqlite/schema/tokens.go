package schema

import (
	"regexp"
	"slices"
	"strings"
)

// token is a word, literal or sign of a statement that SQLite has accepted.
type token struct {
	// key is the same for every spelling of the token.
	key string
	// bare is set for a word without quotes, which alone can be a keyword.
	bare, word bool
	// depth counts the parentheses around the token. A parenthesis is outside itself.
	depth      int
	source     string
	start, end int
}

// phrase is a run of one statement's tokens.
type phrase []token

var lexeme = regexp.MustCompile(`(?s)(--[^\n]*|/\*.*?(?:\*/|$))` + // a comment
	`|([\w$[:^ascii:]]+)` + // a bare word or a number
	`|("(?:[^"]|"")*"|\[[^\]]*\]|` + "`(?:[^`]|``)*`)" + // a quoted name
	`|'(?:[^']|'')*'|==|!=|<>|<=|>=|\S`)

var synonyms = map[string]string{"==": "=", "!=": "<>"}

func tokenize(source string) phrase {
	var tokens phrase
	depth := 0
	for _, match := range lexeme.FindAllStringSubmatchIndex(source, -1) {
		t := token{key: source[match[0]:match[1]], depth: depth, source: source, start: match[0], end: match[1]}
		switch comment, bare, quoted := match[2] >= 0, match[4] >= 0, match[6] >= 0; {
		case comment:
			continue
		case bare:
			t.key, t.word, t.bare = fold(t.key), true, true
		case quoted:
			t.key, t.word = fold(unquote(t.key)), true
		case t.key == "(":
			depth++
		case t.key == ")":
			depth--
			t.depth = depth
		case synonyms[t.key] != "":
			t.key = synonyms[t.key]
		}
		tokens = append(tokens, t)
	}
	return tokens
}

// fold lowers a name as SQLite does to compare it: in ASCII only.
func fold(name string) string {
	folded := []byte(name)
	for i, letter := range folded {
		if 'A' <= letter && letter <= 'Z' {
			folded[i] += 'a' - 'A'
		}
	}
	return string(folded)
}

func quote(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

func unquote(quoted string) string {
	mark := quoted[len(quoted)-1:]
	return strings.ReplaceAll(quoted[1:len(quoted)-1], mark+mark, mark)
}

// name reads the token where a name must stand, and SQLite takes a string for one too.
func (t token) name() string {
	if !t.word && strings.HasPrefix(t.key, "'") {
		return fold(unquote(t.key))
	}
	return t.key
}

// is reports whether the token at i, if there is one, is among the keywords or signs.
func (p phrase) is(i int, keys ...string) bool {
	return i >= 0 && i < len(p) && p[i].bare == p[i].word && slices.Contains(keys, p[i].key)
}

// find returns the place of the first keyword or sign that is no deeper than the phrase's start, or the phrase's length.
func (p phrase) find(key string) int {
	for i := range p {
		if p.is(i, key) && p[i].depth == p[0].depth {
			return i
		}
	}
	return len(p)
}

// parenthesized returns what is in the first parentheses, and what follows them.
func (p phrase) parenthesized() (inside, after phrase) {
	opening, closing := p.find("("), p.find(")")
	if closing == len(p) {
		return nil, nil
	}
	return p[opening+1 : closing], p[closing+1:]
}

// unwrapped takes off the parentheses that go around all of the phrase.
func (p phrase) unwrapped() phrase {
	for p.is(0, "(") && p.find(")") == len(p)-1 {
		p = p[1 : len(p)-1]
	}
	return p
}

// items cuts a list at its commas.
func (p phrase) items() []phrase {
	var items []phrase
	for len(p) > 0 {
		comma := p.find(",")
		items, p = append(items, p[:comma]), p[min(comma+1, len(p)):]
	}
	return items
}

// statements cuts a script at its semicolons. A trigger goes on to the END that follows one.
func (p phrase) statements() []phrase {
	var statements []phrase
	for len(p) > 0 {
		end := 0
		for end < len(p) && (!p.is(end, ";") || p.is(1, "trigger") && (!p.is(end-1, "end") || !p.is(end-2, ";"))) {
			end++
		}
		statements, p = append(statements, p[:end]), p[min(end+1, len(p)):]
	}
	return statements
}

// String returns the phrase as it was written.
func (p phrase) String() string {
	if len(p) == 0 {
		return ""
	}
	return p[0].source[p[0].start:p[len(p)-1].end]
}

// meaning is the same for phrases that differ only in comments, spacing, letter case, quoting or an ASC.
func (p phrase) meaning() string {
	var keys []string
	for i, t := range p {
		if !p.is(i, "asc") {
			keys = append(keys, t.key)
		}
	}
	return strings.Join(keys, " ")
}

// names is a set of folded names.
type names map[string]bool

func (p phrase) words() names {
	words := names{}
	for i, t := range p {
		if t.word && !p.is(i, "asc") {
			words[t.key] = true
		}
	}
	return words
}

// extends reports whether a definition has all the words of the declared one, and an unknown name besides. The
// declaration knows every name of its past, so only a later release can have written it.
func (p phrase) extends(declared phrase, unknown names) bool {
	added := p.words()
	for word := range declared.words() {
		if !added[word] {
			return false
		}
		delete(added, word)
	}
	for word := range added {
		if unknown[word] {
			return true
		}
	}
	return false
}
