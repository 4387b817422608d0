package query

import (
	"io/fs"
	"regexp"
	"strings"
	"unicode"

	"github.com/liteboss/liteboss/translator/finding"
)

// checkASCII guards against sqlc counting bytes for characters, which cuts the end off a query: LIMIT 100 becomes LIMIT 10.
func checkASCII(file, text string, findings *finding.List) {
	for i, line := range strings.Split(text, "\n") {
		if strings.ContainsFunc(line, func(r rune) bool { return r > unicode.MaxASCII }) {
			findings.Addf(finding.Place{File: file, Line: i + 1}, "a character outside ASCII: sqlc would silently cut a query short")
		}
	}
}

var (
	generatedQuery = regexp.MustCompile("(?s)= `-- name: (\\w+) .*?`\n")
	// leftover matches strings and line comments too, so that they can be passed over.
	leftover = regexp.MustCompile(`'[^']*'|--.*|@[A-Za-z_]\w*|\bsqlc\.\w+|/\*SLICE:`)
)

// checkGenerated looks for parameters that sqlc left as text, as it does in DO UPDATE, FILTER and ORDER BY,
// and for sqlc.slice, which shifts the parameters after it.
func checkGenerated(repository fs.FS, engine *Engine, findings *finding.List) error {
	generated := map[string]bool{}
	err := eachFile(repository, "generated/"+engine.Name+"/*.go", func(file, text string) {
		for _, span := range generatedQuery.FindAllStringSubmatchIndex(text, -1) {
			name := text[span[2]:span[3]]
			generated[name] = true
			for _, match := range leftover.FindAllStringIndex(text[span[0]:span[1]], -1) {
				start, end := span[0]+match[0], span[0]+match[1]
				place := finding.Place{File: file, Line: 1 + strings.Count(text[:start], "\n")}
				switch text[start] {
				case '\'', '-':
				case '/':
					findings.Addf(place, "%s uses sqlc.slice, which binds later parameters wrongly: pass a JSON array to json_each", name)
				default:
					findings.Addf(place, "sqlc left %s in %s as text, which fails at run time: move it out of that clause", text[start:end], name)
				}
			}
		}
	})
	for _, s := range engine.Statements {
		if !s.Schema && !generated[s.Name] {
			findings.Addf(s.Place, "%s is not in generated/%s: run make generate", s.Name, engine.Name)
		}
	}
	return err
}
