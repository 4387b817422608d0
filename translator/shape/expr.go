package shape

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	pg "github.com/pganalyze/pg_query_go/v5"
)

// Expr is an expression in a form that both dialects share. It has no casts, and its parameters are all alike.
type Expr struct {
	// Op is one of the constants below, an operator or a function's name.
	Op   string
	Args []*Expr
	// Name is a column's name or a constant's text.
	Name  string
	Table string
	// Spelling records how the source differed from this form.
	Spelling Spelling
	// Label is a parameter's name, if it has one. It takes no part in SameNode or String.
	Label string
	// Rows holds the predicates on the rows that an aggregate or an EXISTS reads.
	Rows *Part

	node *pg.Node
	// source is the FROM item that a column was read from. It is nil once the column has passed through a subquery.
	source *relation
	// other marks a column of another row of the same table.
	other bool
}

// The leaves of an expression, and the nodes that have a meaning of their own.
const (
	OpColumn    = "<column>"
	OpTable     = "<table>"
	OpConstant  = "<constant>"
	OpParameter = "?"
	OpNow       = "now"
	// OpStates tests its first argument against the states that follow it.
	OpStates = "in"
	// OpCase holds conditions and results in turn, then the ELSE.
	OpCase = "case"
	// OpDescending wraps a sort key.
	OpDescending = "desc"
)

// Spelling is a set of the ways to write one thing that Expr does not tell apart.
type Spelling uint8

// The spellings.
const (
	AsInteger Spelling = 1 << iota
	AsInterval
	AsList
	AsSeq
	AsDistinctOn
	AsReinsertion
)

func constant(text string) *Expr { return &Expr{Op: OpConstant, Name: text} }

func number(n int64) *Expr { return constant(strconv.FormatInt(n, 10)) }

func parameter() *Expr { return &Expr{Op: OpParameter} }

func labelled(name string) *Expr { return &Expr{Op: OpParameter, Label: Snake(name)} }

// asParameter stands for a whole expression on parameters, under the name of the first.
func (e *Expr) asParameter() *Expr {
	if parameters := e.find(OpParameter); len(parameters) > 0 {
		return &Expr{Op: OpParameter, Label: parameters[0].Label}
	}
	return parameter()
}

func call(op string, args ...*Expr) *Expr { return &Expr{Op: op, Args: args} }

func column(table, name string) *Expr { return &Expr{Op: OpColumn, Table: table, Name: name} }

func (e *Expr) spelled(s Spelling) *Expr {
	marked := *e
	marked.Spelling |= s
	return &marked
}

func (e *Expr) is(text string) bool { return e.Op == OpConstant && e.Name == text }

var keyColumns = []string{"name", "id", "seq", "child_name", "child_id", "parent_name", "parent_id"}

func (e *Expr) isKey() bool { return e.Op == OpColumn && slices.Contains(keyColumns, e.Name) }

// SameNode reports whether two nodes are equal apart from their arguments' contents.
func (e *Expr) SameNode(o *Expr) bool {
	return e.Op == o.Op && e.Name == o.Name && e.Table == o.Table && e.other == o.other && len(e.Args) == len(o.Args)
}

// Contains reports whether any node has the Op.
func (e *Expr) Contains(op string) bool { return e.first(op) != nil }

// first gives the first node that has the Op, or nil.
func (e *Expr) first(op string) *Expr {
	if e == nil || e.Op == op {
		return e
	}
	for _, arg := range e.Args {
		if found := arg.first(op); found != nil {
			return found
		}
	}
	return nil
}

// Tables lists the tables that the expression's EXISTS tests read.
func (e *Expr) Tables() []*Expr { return e.find(OpTable) }

// IsInput reports whether the caller's parameters alone decide the value.
func (e *Expr) IsInput() bool { return e.Contains(OpParameter) && e.isFixed() }

// isFixed reports whether the value depends on neither rows nor the clock.
func (e *Expr) isFixed() bool {
	if len(e.Args) == 0 {
		return e.Op == OpConstant || e.Op == OpParameter || e.Op == "gen_random_uuid"
	}
	return !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return !arg.isFixed() })
}

func (e *Expr) find(op string) []*Expr {
	if e == nil {
		return nil
	}
	if e.Op == op {
		return []*Expr{e}
	}
	var found []*Expr
	for _, arg := range e.Args {
		found = append(found, arg.find(op)...)
	}
	return found
}

// rewrite copies the expression, passing each copied node to change after its arguments.
func (e *Expr) rewrite(change func(*Expr) *Expr) *Expr {
	copied := *e
	copied.Args = make([]*Expr, len(e.Args))
	for i, arg := range e.Args {
		copied.Args[i] = arg.rewrite(change)
	}
	return change(&copied)
}

// Moved gives the expression with one table's columns read from another.
func (e *Expr) Moved(from, to string) *Expr {
	return e.rewrite(func(e *Expr) *Expr {
		if e.Op == OpColumn && e.Table == from {
			e.Table = to
		}
		return e
	})
}

func (e *Expr) isInfix() bool {
	return e.Op == "and" || e.Op == "or" || e.Op == "is" || len(e.Args) == 2 && !unicode.IsLetter(rune(e.Op[0]))
}

// Labelled is String with the names of the parameters.
func (e *Expr) Labelled() string {
	return e.rewrite(func(e *Expr) *Expr {
		if e.Label != "" {
			return constant("@" + e.Label)
		}
		return e
	}).String()
}

func (e *Expr) String() string {
	args := make([]string, len(e.Args))
	for i, arg := range e.Args {
		if args[i] = arg.String(); e.isInfix() && arg.isInfix() {
			args[i] = "(" + args[i] + ")"
		}
	}
	switch {
	case e.Op == OpColumn && e.other:
		return "other." + e.Name
	case e.Op == OpColumn:
		return e.Table + "." + e.Name
	case e.Op == OpTable:
		return e.Table
	case e.Op == OpConstant:
		return e.Name
	case e.Op == OpParameter, e.Op == OpNow:
		return e.Op
	case e.Op == OpStates:
		return args[0] + " in (" + strings.Join(args[1:], ", ") + ")"
	case e.Op == OpDescending:
		return args[0] + " desc"
	case e.isInfix():
		return strings.Join(args, " "+e.Op+" ")
	}
	return e.Op + "(" + strings.Join(args, ", ") + ")"
}
