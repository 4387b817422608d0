package shape

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	pg "github.com/pganalyze/pg_query_go/v5"
)

// Tree is parsed SQL.
type Tree struct {
	Statements []*pg.Node
	// ignoresConflicts stands for SQLite's OR IGNORE, which Postgres's grammar lacks.
	ignoresConflicts bool
	// variables names the arguments and variables of a PL/pgSQL function.
	variables []string
}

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
	tree, err := ParsePlan(respelling.ReplaceAllStringFunc(sql, respell))
	if err != nil {
		return nil, err
	}
	tree.ignoresConflicts = ignoresConflicts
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
	tree := &Tree{}
	procedural := false
	for _, raw := range parsed.Stmts {
		tree.Statements = append(tree.Statements, raw.Stmt)
		procedural = procedural || raw.Stmt.GetCreateFunctionStmt() != nil || raw.Stmt.GetDoStmt() != nil
	}
	if !procedural {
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

// columnName gives pg-boss's name for one of our columns.
func columnName(name string) string {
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
