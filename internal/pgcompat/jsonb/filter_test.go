package jsonb_test

import (
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/liteboss/liteboss/internal/pgcompat/jsonb"
)

func compile(tb testing.TB, text string) *jsonb.Filter {
	tb.Helper()
	filter, err := jsonb.NewFilter([]byte(text))
	if err != nil {
		tb.Fatal(err)
	}
	return filter
}

func matches(t *testing.T, doc, filter []byte) bool {
	t.Helper()
	return compile(t, string(filter)).Matches(doc)
}

func TestFilterIsReusableAndConcurrent(t *testing.T) {
	filter := compile(t, `[{"a":1,"b":2}]`)
	docs := map[string]bool{
		`[{"a":1,"b":2,"c":3}]`: true, `[{"a":1},{"b":2}]`: false, `[{"a":1}]`: false, `[{"b":2}]`: false,
		`[{"a":1,"b":2}`: false, ``: false, `[{"a":1,"b":2,"a":3}]`: false,
	}
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for range 100 {
				for doc, want := range docs {
					if got := filter.Matches([]byte(doc)); got != want {
						t.Errorf("Matches(%s) = %v", doc, got)
					}
				}
			}
		})
	}
	group.Wait()
}

func TestEqualOfRefusedText(t *testing.T) {
	if !jsonb.Equal(nil, nil) || jsonb.Equal(nil, []byte("null")) || jsonb.Equal([]byte("[1]"), []byte("[1")) {
		t.Error("refused text should equal the same text and no other")
	}
}

// Each document contains its filter, and would take some n² steps to compare pair by pair.
func largePairs(n int) map[string][2]string {
	records := "[" + list(n, `{"kind":"x","id":{"n":%d}}`) + "]"
	return map[string][2]string{
		"scalars": {"[" + list(n, "%d") + "]", "[" + list(n, "%d.0") + "]"},
		"members": {"{" + list(n, `"%d":1`) + "}", "{" + list(n, `"%d":1.0`) + "}"},
		"records": {records, records},
		"repeats": {"[" + strings.Repeat(`[1],[2],`, n) + "[1,2]]", "[" + strings.Repeat("[1,2],", n) + "[]]"},
		"deep":    {nested("[", records, ",[]]", n/10), nested("[[],", records, "]", n/10)},
	}
}

func TestLargeFilters(t *testing.T) {
	for name, pair := range largePairs(20_000) {
		if !matches(t, []byte(pair[0]), []byte(pair[1])) {
			t.Errorf("%s: no match", name)
		}
	}
}

// Ten times the input should take little over ten times as long.
func BenchmarkLargeFilters(b *testing.B) {
	for _, n := range []int{5000, 50_000} {
		for name, pair := range largePairs(n) {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					compile(b, pair[1]).Matches([]byte(pair[0]))
				}
			})
		}
	}
}

func BenchmarkMatches(b *testing.B) {
	doc := []byte(email)
	for name, text := range map[string]string{"hit": `{"attempt":1,"tags":["eu"]}`, "miss": `{"to":"bob@example.com"}`} {
		b.Run(name, func(b *testing.B) {
			filter := compile(b, text)
			b.ReportAllocs()
			for b.Loop() {
				filter.Matches(doc)
			}
		})
	}
}

// FuzzCompare checks Matches and Equal against their plain definitions.
func FuzzCompare(f *testing.F) {
	f.Add(email, `{"tags":["eu"],"total":1.2995e2}`)
	f.Add(`[[1],[2],[1,2,[3]]]`, `[[2,1],[[]]]`)
	f.Add(`[{"a":1},{"b":2}]`, `[{"a":1,"b":2}]`)
	f.Add(`["a",[0]]`, `"\u0061"`)
	f.Add(`{"a":0,"b":[null,true]}`, `{"b":[null,true],"a":-0.0}`)
	f.Fuzz(func(t *testing.T, doc, filter string) {
		for _, text := range []string{doc, filter} {
			if _, err := jsonb.Normalize([]byte(text)); err != nil {
				return
			}
		}
		a, b := exact(decode(t, []byte(doc))), exact(decode(t, []byte(filter)))
		if got, want := jsonb.Equal([]byte(doc), []byte(filter)), fmt.Sprintf("%#v", a) == fmt.Sprintf("%#v", b); got != want {
			t.Errorf("Equal = %v", got)
		}
		want := contains(a, b)
		if _, isArray := b.([]any); !isArray {
			_, isObject := b.(map[string]any)
			want = want || !isObject && contains(a, []any{b})
		}
		if got := matches(t, []byte(doc), []byte(filter)); got != want {
			t.Errorf("Matches = %v", got)
		}
	})
}

type ratio struct{ text string }

// exact replaces each number with its ratio in lowest terms.
func exact(value any) any {
	switch value := value.(type) {
	case json.Number:
		number, _ := new(big.Rat).SetString(string(value))
		return ratio{number.String()}
	case []any:
		for i, item := range value {
			value[i] = exact(item)
		}
	case map[string]any:
		for key, item := range value {
			value[key] = exact(item)
		}
	}
	return value
}

func contains(doc, filter any) bool {
	switch filter := filter.(type) {
	case []any:
		items, ok := doc.([]any)
		for _, wanted := range filter {
			ok = ok && slices.ContainsFunc(items, func(item any) bool { return contains(item, wanted) })
		}
		return ok
	case map[string]any:
		members, ok := doc.(map[string]any)
		for key, wanted := range filter {
			member, present := members[key]
			ok = ok && present && contains(member, wanted)
		}
		return ok
	}
	return doc == filter
}
