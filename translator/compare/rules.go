package compare

import (
	"slices"

	"github.com/liteboss/liteboss/translator/shape"
)

// Rule allows one kind of difference between a plan and its translation.
type Rule struct {
	Name string
	// Allows says what may differ. docs/auditing.md repeats it word for word.
	Allows string
	// SQLiteOnly marks a rule that has no ground on Postgres.
	SQLiteOnly bool

	// dialect marks a rule that allows only what two dialects must spell differently.
	dialect bool
	// spelling is what one side may use and the other not, in facts that are otherwise equal.
	spelling shape.Spelling
	// excuses judges a fact that only one side has. A rule that takes columns returns the one to name.
	excuses func(gap) (subject string, ok bool)
}

const (
	ruleVariants   = "variants"
	ruleSplit      = "split"
	ruleComputes   = "computes"
	ruleArithmetic = "arithmetic"
	// InGo is the rule under which Go does a part of a plan's work.
	InGo = "in-go"
)

// Rules lists every rule. A difference goes to the first that excuses it.
var Rules = []Rule{
	{
		Name: "integers", dialect: true, SQLiteOnly: true, spelling: shape.AsInteger,
		Allows: "A state is its place in pg-boss's enum, from 0, and a flag is 0 or 1.",
	},
	{
		Name: "microseconds", dialect: true, spelling: shape.AsInterval,
		Allows: "An interval is its length in microseconds.",
	},
	{
		Name: "one-writer", dialect: true, SQLiteOnly: true, excuses: plain(gap.isLocking),
		Allows: "Row locks and SKIP LOCKED are left out, and so is a sort that only fixes the order of locking.",
	},
	{
		Name: "seq", dialect: true, SQLiteOnly: true, spelling: shape.AsSeq, excuses: plain(gap.isNameBesideSeq),
		Allows: "A job's row number stands for its name and id.",
	},
	{
		Name: "returns", excuses: func(g gap) (string, bool) { return g.fact.Subject(), g.isExtraResult() },
		Allows: "The named columns are returned, for Go or for the next query, though the plan does not return them.",
	},
	{
		Name: ruleComputes, dialect: true,
		Allows: "The named results are expressions of the plan, over the same rows. If the plan has a value of that name, it is that one.",
	},
	{
		Name: ruleArithmetic, dialect: true,
		Allows: "A result's formula is rearranged, and multiplies out to the same terms.",
	},
	{
		Name: "own-columns", dialect: true, excuses: gap.ownColumn,
		Allows: "A clause is added on the named columns or tables, which pg-boss does not have. Such a table is read by a key.",
	},
	{
		Name: "own-indexes", excuses: plain(func(g gap) bool { return g.role() == shape.Index }),
		Allows: "An index that is not unique has other keys or another predicate.",
	},
	{
		Name: "no-foreign-keys", SQLiteOnly: true,
		excuses: plain(func(g gap) bool { return g.missing && g.fact.Clause == shape.ForeignKey }),
		Allows:  "A foreign key is left out.",
	},
	{
		Name: "in-place", spelling: shape.AsReinsertion,
		Allows: "Rows that the plan deletes and inserts again are updated, to the same values.",
	},
	{
		Name: "distinct-on", dialect: true, spelling: shape.AsDistinctOn,
		Allows: "DISTINCT ON becomes a correlated subquery with LIMIT 1, in the same order.",
	},
	{
		Name: "tie-break", excuses: plain(gap.isTieBreak),
		Allows: "Ascending sort keys follow the plan's last.",
	},
	{
		Name: "row-by-row", dialect: true, spelling: shape.AsList, excuses: plain(gap.isKnownKey),
		Allows: "Go loops over what the plan takes as a list, so the query need not return or group by the key.",
	},
	{
		Name: ruleVariants, excuses: plain(gap.isOtherVariant),
		Allows: "One query serves several variants: a parameter switches a clause or a CASE branch on or off.",
	},
	{
		Name: ruleSplit, dialect: true, excuses: plain(gap.isElsewhere),
		Allows: "The statement is several queries in one transaction, and the clause is in another of them.",
	},
	{
		Name: InGo, excuses: gap.doneInGo,
		Allows: "For the named columns, Go binds a value that the plan computes, tests JSON containment, or counts returned rows.",
	},
}

// Find looks a rule up by its name.
func Find(name string) (Rule, bool) {
	i := slices.IndexFunc(Rules, func(r Rule) bool { return r.Name == name })
	if i < 0 {
		return Rule{}, false
	}
	return Rules[i], true
}

func plain(test func(gap) bool) func(gap) (string, bool) {
	return func(g gap) (string, bool) { return "", test(g) }
}

// gap is a fact that only one side has.
type gap struct {
	*port
	fact shape.Fact
	// missing is set if the plan has the fact, and clear if our query does.
	missing bool
	// theirs and ours are the parts being compared. Both are nil for a loose fact, and one for a part with no counterpart.
	theirs, ours *shape.Part
}

func (g gap) role() shape.Role {
	for _, part := range []*shape.Part{g.ours, g.theirs} {
		if part != nil {
			return part.Role
		}
	}
	return ""
}

func (g gap) paired() bool { return g.theirs != nil && g.ours != nil }

// isExtraResult reports whether we return a column, or the time, that the plan does not.
func (g gap) isExtraResult() bool {
	return !g.missing && (g.fact.Clause == shape.Returns || g.fact.Clause == shape.Computes && g.fact.Value.Op == shape.OpNow)
}

func (g gap) isLocking() bool {
	ordersLocks := g.fact.Clause == shape.Order && g.paired() && g.theirs.Has(shape.Lock) && !g.theirs.Has(shape.Limit)
	return g.missing && (g.fact.Clause == shape.Lock || ordersLocks && !g.ours.Has(shape.Order))
}

func (g gap) isNameBesideSeq() bool {
	return g.missing && g.paired() && g.fact.IsAddress() && slices.ContainsFunc(g.ours.Facts, func(f shape.Fact) bool {
		return f.IsAddress() && f.Value.Args[0].Spelling&shape.AsSeq != 0
	})
}

func (g gap) ownColumn() (string, bool) {
	// One of our tables must be joined by a key.
	if g.missing || g.fact.Clause == shape.Computes || g.role() == shape.Read && !g.paired() && !slices.ContainsFunc(g.ours.Facts, shape.Fact.IsAddress) {
		return "", false
	}
	for _, table := range g.fact.Value.Tables() {
		if g.catalog[table.Table] == nil {
			return table.Table, true
		}
	}
	for _, column := range g.fact.Columns() {
		if !g.catalog.Has(column.Table, column.Name) {
			return column.Name, !shape.IsSystemColumn(column.Name)
		}
		if g.fact.Target != nil {
			break
		}
	}
	return "", false
}

func (g gap) isTieBreak() bool {
	return !g.missing && g.paired() && g.fact.Clause == shape.Order && g.fact.Value.Op == shape.OpColumn && g.theirs.Has(shape.Order) &&
		!slices.ContainsFunc(g.theirs.Facts, func(f shape.Fact) bool { return f.Position == g.fact.Position })
}

func (g gap) isKnownKey() bool {
	if subject := g.fact.Subject(); !g.missing || subject != "id" && subject != "name" {
		return false
	}
	return g.fact.Clause == shape.Returns && g.writes() ||
		g.fact.Clause == shape.Group && g.paired() && slices.ContainsFunc(g.ours.Facts, func(f shape.Fact) bool {
			return f.IsAddress() && f.Subject() == g.fact.Subject()
		})
}

func (g gap) isOtherVariant() bool {
	switchable := g.fact.Guarded() || g.fact.Value != nil && g.fact.Value.Contains(shape.OpParameter)
	return !g.missing && g.paired() && switchable && slices.ContainsFunc(g.plan.parts, func(part *shape.Part) bool {
		return sameKind(part, g.theirs) && slices.ContainsFunc(part.Facts, func(f shape.Fact) bool {
			m, ok := matchFacts(f, g.fact)
			return ok && (!m.bound || f.Clause == shape.Set)
		})
	})
}

func (g gap) isElsewhere() bool {
	switch {
	case !g.paired():
		return false
	case !g.missing:
		return g.fact.Clause == shape.Where && contains(g.plan.loose, g.fact)
	case g.fact.Clause == shape.Where:
		return !g.fact.IsAddress() && g.oursIsAddressed() && anyPart(g.parts(), g.ours, g.fact)
	}
	// Two updates that share no column are halves of one.
	writes := func(part *shape.Part, f shape.Fact) bool {
		return f.Clause == shape.Set && slices.ContainsFunc(part.Facts, func(o shape.Fact) bool { return sameSlot(o, f) })
	}
	return slices.ContainsFunc(g.parts(), func(other *shape.Part) bool {
		return sameKind(other, g.ours) && writes(other, g.fact) &&
			!slices.ContainsFunc(g.ours.Facts, func(f shape.Fact) bool { return writes(other, f) })
	})
}

// oursIsAddressed reports whether our part takes rows by their id, and tests nothing that the plan tests as it picks them.
func (g gap) oursIsAddressed() bool {
	return slices.ContainsFunc(g.ours.Facts, func(f shape.Fact) bool { return f.IsAddress() && f.Subject() == "id" }) &&
		!slices.ContainsFunc(g.ours.Facts, func(f shape.Fact) bool {
			return f.Clause == shape.Where && !f.IsAddress() && !contains(g.plan.loose, f)
		})
}

func (g gap) doneInGo() (string, bool) {
	subject := g.fact.Subject()
	switch {
	case !g.missing:
		// The plan leaves the id to the column's default.
		return subject, g.role() == shape.Insert && subject == "id" && g.fact.Clause == shape.Set && g.fact.Value.Op == shape.OpParameter
	case g.fact.Clause != shape.Where:
		return "", false
	case g.fact.OnReturned:
		columns := g.fact.Columns()
		return subject, len(columns) > 0 && g.returns(columns[0])
	}
	return subject, g.fact.Value.Op == "@>"
}
