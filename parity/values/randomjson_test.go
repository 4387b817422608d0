package values

import (
	"slices"
	"strconv"
	"strings"
)

// A tree is a random JSON value. Its scalars and keys come from small sets, so that they often
// meet, and each is a list of spellings of one value.
type tree struct {
	key, scalar string
	brackets    string
	items       []tree
}

var (
	keySpellings    = []string{`"a" "\u0061"`, `"b"`, `"c"`, `""`, `"é" "\u00e9" "\u00E9"`, `"a/b" "a\/b"`}
	scalarSpellings = slices.Concat(keySpellings, []string{
		"null", "true", "false", "0 -0 0.00 0e5", "1 1.0 10e-1 0.01E+2", "-1 -1.000", "10 1e1", "120 1.2e2", "0.012 12e-3 0.0120",
		"9007199254740993 9.007199254740993e15", "9007199254740992", `"1"`, `"😀" "\ud83d\ude00"`, `"\n\\" "\u000a\u005c"`,
		`"a-text-that-spans-several-words<&>"`,
	})
)

func (d dice) tree(depth int) tree {
	t := tree{key: d.pick(keySpellings...)}
	if depth == 0 || d.oneIn(depth*depth+1) {
		t.scalar = d.pick(scalarSpellings...)
		return t
	}
	t.brackets = d.pick("[]", "{}")
	if depth == 1 && d.oneIn(25) {
		for range 17 + d.IntN(10) {
			t.items = append(t.items, tree{key: strconv.Quote(d.digits(2)), scalar: d.digits(1)})
		}
	}
	for range d.IntN(5) {
		t.items = append(t.items, d.tree(depth-1))
	}
	return t
}

func (d dice) spell(t tree) string {
	if t.brackets == "" {
		return d.word(t.scalar)
	}
	space := func() string { return d.sometimes(20, d.pick(" ", "\n", "\t\r")) }
	items := make([]string, len(t.items))
	for i, item := range t.items {
		if t.brackets == "{}" {
			items[i] = space() + d.word(item.key) + space() + ":"
		}
		items[i] += space() + d.spell(item) + space()
	}
	return t.brackets[:1] + strings.Join(items, ",") + space() + t.brackets[1:]
}

// vary changes about one value in n. With prune it also drops items, which as a rule leaves a filter that matches.
func (d dice) vary(t tree, n int, prune bool) tree {
	varied := t
	varied.items = nil
	for _, item := range t.items {
		if !prune || !d.oneIn(3) {
			varied.items = append(varied.items, d.vary(item, n, prune))
		}
	}
	if !d.oneIn(n) {
		return varied
	}
	switch count := len(varied.items); {
	case count == 0 || d.oneIn(5):
		varied = d.tree(1)
	case d.oneIn(4):
		varied = varied.items[0]
	case d.oneIn(2):
		slices.Reverse(varied.items)
	default:
		// Each value keeps its path, but two siblings' items now have to be found together.
		varied.items[0].items = slices.Concat(varied.items[0].items, varied.items[count-1].items)
	}
	varied.key = t.key
	return varied
}

func randomDocument(d dice) exchange {
	text := d.spell(d.tree(1 + d.IntN(3)))
	switch d.IntN(8) {
	case 0, 1:
		return exchange{Data: d.mistype(text, "{}[]\",:\\/ue-+.019 \t\x01\x7f")}
	case 2:
		escapes := d.several(3, func() string { return d.word(`\u0000 \ud83d \ude00 \udbff\udfff \uffff \\u0000 x é`) })
		return exchange{Data: "[" + text + `,"` + strings.Join(escapes, "") + `"]`}
	case 3:
		number := d.sometimes(3, "-") + d.pick("0", "1"+d.digits(d.IntN(25))) + d.sometimes(2, "."+d.digits(1+d.IntN(25)))
		return exchange{Data: "[" + number + d.sometimes(2, "e"+d.pick(d.digits(2), "-"+d.digits(2), "2"+d.digits(5), "-2"+d.digits(4))) + "]"}
	case 4:
		raw := []byte(text)
		raw[d.IntN(len(raw))] = byte(d.IntN(256))
		return exchange{Bytes: raw}
	}
	return exchange{Data: text}
}

func randomComparison(d dice) exchange {
	data := d.tree(1 + d.IntN(3))
	if d.oneIn(4) {
		return exchange{Data: d.spell(data), Other: new(d.spell(d.vary(data, 8, false)))}
	}
	return exchange{Data: d.spell(data), Filter: new(d.spell(d.vary(data, 5, true)))}
}
