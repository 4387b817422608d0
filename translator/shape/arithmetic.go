package shape

import (
	"maps"
	"math/big"
	"slices"
	"strings"
)

// Expanded multiplies out an expression's arithmetic, so that two arrangements of one formula come out the same.
func (e *Expr) Expanded() *Expr {
	sum := expand(e)
	terms := make([]*Expr, 0, len(sum))
	for _, key := range slices.Sorted(maps.Keys(sum)) {
		t := sum[key]
		if t.coefficient.Sign() != 0 {
			terms = append(terms, call("product", append([]*Expr{constant(t.coefficient.RatString())}, t.factors...)...))
		}
	}
	return call("sum", terms...)
}

// polynomial holds its terms by the text of their factors.
type polynomial map[string]term

type term struct {
	coefficient *big.Rat
	factors     []*Expr
}

func (p polynomial) add(coefficient *big.Rat, factors ...*Expr) polynomial {
	slices.SortFunc(factors, func(a, b *Expr) int { return strings.Compare(a.String(), b.String()) })
	key := call("product", factors...).String()
	if like, ok := p[key]; ok {
		coefficient = new(big.Rat).Add(coefficient, like.coefficient)
	}
	p[key] = term{coefficient, factors}
	return p
}

func (p polynomial) plus(other polynomial, times *big.Rat) polynomial {
	for _, t := range other {
		p.add(new(big.Rat).Mul(t.coefficient, times), t.factors...)
	}
	return p
}

func expand(e *Expr) polynomial {
	one := big.NewRat(1, 1)
	if value := e.number(); value != nil {
		return polynomial{}.add(value)
	}
	if len(e.Args) == 2 {
		left, right := e.Args[0], e.Args[1]
		switch value := right.number(); {
		case e.Op == "+":
			return expand(left).plus(expand(right), one)
		case e.Op == "-":
			return expand(left).plus(expand(right), big.NewRat(-1, 1))
		case e.Op == "*":
			product := polynomial{}
			for _, a := range expand(left) {
				for _, b := range expand(right) {
					product.add(new(big.Rat).Mul(a.coefficient, b.coefficient), slices.Concat(a.factors, b.factors)...)
				}
			}
			return product
		// A division of integers rounds, so it stays as it is.
		case e.Op == "/" && value != nil && value.Sign() != 0 && (strings.Contains(right.Name, ".") || left.Op == "^"):
			return polynomial{}.plus(expand(left), value.Inv(value))
		case e.Op == "<<" && left.is("1"):
			return expand(call("^", number(2), right))
		case e.Op == "&" && left.Op == "random" && value != nil && isMask(value):
			// SQLite's random() is an integer. Its low bits are a fraction of their range.
			return polynomial{}.add(value.Add(value, one), left)
		}
	}
	atom := *e
	atom.Args = make([]*Expr, len(e.Args))
	for i, arg := range e.Args {
		if e.Op == "least" && arg.Op == "coalesce" && len(arg.Args) == 2 && isBoundless(arg.Args[1].number()) {
			// Postgres's LEAST skips a NULL, where SQLite's min needs a number that never binds.
			arg = arg.Args[0]
		}
		atom.Args[i] = arg.Expanded()
	}
	return polynomial{}.add(one, &atom)
}

// number gives a numeric constant's value, or else nil.
func (e *Expr) number() *big.Rat {
	if e.Op != OpConstant {
		return nil
	}
	value, _ := new(big.Rat).SetString(e.Name)
	return value
}

func isMask(value *big.Rat) bool {
	n := value.Num().Int64()
	return value.IsInt() && n > 0 && n&(n+1) == 0
}

// isBoundless reports whether a number of seconds is over 30,000 years.
func isBoundless(value *big.Rat) bool { return value != nil && value.Cmp(big.NewRat(1e12, 1)) >= 0 }
