package shape

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"sync"

	pg "github.com/pganalyze/pg_query_go/v5"
)

// Tree is parsed SQL.
type Tree struct {
	// Text is the SQL as it was written.
	Text       string
	Statements []*pg.Node
	// Aside lists the conditions that SetAside has removed.
	Aside []Source

	// ours is set for a statement of queries/, whose parameters have names.
	ours bool
	// ignoresConflicts stands for SQLite's OR IGNORE, which Postgres's grammar lacks.
	ignoresConflicts bool
	// variables names the arguments and variables of a PL/pgSQL function.
	variables []string
	// parsed is Text after its respellings. It is empty for PL/pgSQL, whose statements are parsed one by one.
	parsed      string
	respellings []respelled
	scan        sync.Once
	tokens      []Token
}

// respelled is one phrase, in the text as it was written and in what the parser read.
type respelled struct{ written, parsed Span }

// respelling matches what Postgres's grammar refuses in our queries. Comments and strings come first, to be kept whole.
var respelling = regexp.MustCompile(`(?i)--.*|'[^']*'|@[a-z_]\w*|\b(?:UPDATE|INSERT)\s+OR\s+IGNORE\b|\bIS(?:\s+NOT\b)?\s+\w*` +
	`|\)\s*STRICT(?:\s*,\s*WITHOUT\s+ROWID)?|\bINDEXED\s+BY\s+\w+|\bNOT\s+INDEXED\b`)

// ParseQuery parses a statement of queries/, in either dialect, with Postgres's parser.
func ParseQuery(sql string) (*Tree, error) {
	ignoresConflicts := false
	respell := func(text string) string {
		words := strings.Fields(strings.ToUpper(text))
		switch {
		case text[0] == '-', text[0] == '\'':
			return text
		case text[0] == '@':
			return "sqlc.arg('" + text[1:] + "')"
		case text[0] == ')':
			return ")"
		case words[0] == "UPDATE", words[0] == "INSERT":
			ignoresConflicts = true
			return words[0]
		case words[0] == "IS":
			return respellIs(text, words[1:])
		}
		return ""
	}
	var parsed strings.Builder
	var respellings []respelled
	done := 0
	for _, at := range respelling.FindAllStringIndex(sql, -1) {
		start, end := at[0], at[1]
		phrase := respell(sql[start:end])
		if phrase == sql[start:end] {
			continue
		}
		// The operand of IS keeps its own place.
		if operand := phrase[strings.LastIndex(phrase, " ")+1:]; strings.HasPrefix(phrase, "IS ") {
			phrase, end = strings.TrimSuffix(phrase, operand), end-len(operand)
		}
		parsed.WriteString(sql[done:start] + phrase)
		respellings = append(respellings, respelled{Span{start, end}, Span{parsed.Len() - len(phrase), parsed.Len()}})
		done = end
	}
	tree, err := ParsePlan(parsed.String() + sql[done:])
	if err != nil {
		return nil, err
	}
	tree.Text, tree.ours, tree.respellings, tree.ignoresConflicts = sql, true, respellings, ignoresConflicts
	return tree, nil
}

// respellIs turns SQLite's "IS x" into "IS NOT DISTINCT FROM x".
func respellIs(text string, rest []string) string {
	operator := "IS NOT DISTINCT FROM "
	if len(rest) > 0 && rest[0] == "NOT" {
		operator, rest = "IS DISTINCT FROM ", rest[1:]
	}
	switch operand := strings.Join(rest, ""); operand {
	case "NULL", "DISTINCT", "TRUE", "FALSE":
		return text
	default:
		return operator + operand
	}
}

// ParsePlan parses Postgres SQL. The statements inside a PL/pgSQL function take the function's place.
func ParsePlan(sql string) (*Tree, error) {
	parsed, err := pg.Parse(sql)
	if err != nil {
		return nil, err
	}
	tree := &Tree{Text: sql}
	procedural := false
	for _, raw := range parsed.Stmts {
		tree.Statements = append(tree.Statements, raw.Stmt)
		procedural = procedural || raw.Stmt.GetCreateFunctionStmt() != nil || raw.Stmt.GetDoStmt() != nil
	}
	if !procedural {
		tree.parsed = sql
		return tree, nil
	}
	encoded, err := pg.ParsePlPgSqlToJSON(sql)
	if err != nil {
		return nil, err
	}
	for _, match := range embeddedVariable.FindAllStringSubmatch(encoded, -1) {
		tree.variables = append(tree.variables, match[1])
	}
	for _, match := range embeddedStatement.FindAllStringSubmatch(encoded, -1) {
		var text string
		if err := json.Unmarshal([]byte(match[1]), &text); err != nil {
			return nil, fmt.Errorf("reading a PL/pgSQL body: %w", err)
		}
		inner, err := ParsePlan(text)
		if err != nil {
			return nil, err
		}
		tree.Statements = append(tree.Statements, inner.Statements...)
	}
	return tree, nil
}

var embeddedStatement = regexp.MustCompile(`"sqlstmt":\{"PLpgSQL_expr":\{"query":("(?:[^"\\]|\\.)*")`)

var embeddedVariable = regexp.MustCompile(`"refname":"(\w+)"`)

// tableName gives pg-boss's name for one of our tables.
func tableName(v *pg.RangeVar) string {
	name := strings.TrimPrefix(v.Relname, "liteboss_")
	switch name {
	case "upkeep":
		return "version"
	case "job_common":
		return "job"
	}
	return name
}

// ColumnName gives pg-boss's name for one of our columns.
func ColumnName(name string) string {
	if name == "partitioned" {
		return "partition"
	}
	return name
}

func names(nodes []*pg.Node) []string {
	list := make([]string, len(nodes))
	for i, node := range nodes {
		if list[i] = node.GetString_().GetSval(); node.GetAStar() != nil {
			list[i] = "*"
		}
	}
	return list
}

func lastName(nodes []*pg.Node) string {
	if len(nodes) == 0 {
		return ""
	}
	return names(nodes)[len(nodes)-1]
}
