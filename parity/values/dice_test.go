package values

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// dice make the random choices of a generator.
type dice struct{ *rand.Rand }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d dice) pick(choices ...string) string { return choices[d.IntN(len(choices))] }

// word picks from a list separated by spaces.
func (d dice) word(list string) string { return d.pick(strings.Fields(list)...) }

// sometimes returns text one time in n.
func (d dice) sometimes(n int, text string) string {
	if d.oneIn(n) {
		return text
	}
	return ""
}

func (d dice) digits(n int) string {
	text := make([]byte, n)
	for i := range text {
		text[i] = '0' + byte(d.IntN(10))
	}
	return string(text)
}

func (d dice) several(most int, item func() string) []string {
	items := make([]string, 1+d.IntN(most))
	for i := range items {
		items[i] = item()
	}
	return items
}

// mistype inserts, drops or replaces one character.
func (d dice) mistype(text, alphabet string) string {
	runes, choices := []rune(text), []rune(alphabet)
	at := d.IntN(len(runes) + 1)
	edit := d.IntN(3)
	if edit != 0 && at < len(runes) {
		runes = slices.Delete(runes, at, at+1)
	}
	if edit != 1 {
		runes = slices.Insert(runes, at, choices[d.IntN(len(choices))])
	}
	return string(runes)
}
