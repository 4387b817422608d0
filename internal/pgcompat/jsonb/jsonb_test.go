package jsonb_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/pgcompat/jsonb"
)

// What Postgres decides is tested in parity/values. These tests cover what is ours: the text that is
// kept, the limits, and the cost.

const email = `{"to":"ada@example.com","subject":"Your invoice","attempt":1,"total":129.95,"tags":["billing","eu"]}`

func nested(opener, inside, closer string, depth int) string {
	return strings.Repeat(opener, depth) + inside + strings.Repeat(closer, depth)
}

// list joins n items, each formatted with its index.
func list(n int, format string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, ",")
}

func TestNormalizeRemovesOnlyOverriddenMembers(t *testing.T) {
	wide := list(40, `"k%d":0`)
	for text, want := range map[string]string{
		`{"a":1,"a":2,"a":3}`:                       `{"a":3}`,
		`{ "a": 1, "b": 1.50, "\u0061": 1e400 }`:    `{ "b": 1.50, "\u0061": 1e400 }`,
		`{"a":{"x":1,"x":2},"a":{"y":1,"y":2}}`:     `{"a":{"y":2}}`,
		`[{"":1,"":2},{"a":{"a":1}},{"a":1,"A":2}]`: `[{"":2},{"a":{"a":1}},{"a":1,"A":2}]`,
		`{"\u006b7":1,"k7":2,` + wide + `}`:         `{` + wide + `}`,
	} {
		given := []byte(text)
		got, err := jsonb.Normalize(given)
		if err != nil || string(got) != want {
			t.Errorf("Normalize(%s) = %s, %v; want %s", text, got, err, want)
		}
		if string(given) != text {
			t.Errorf("Normalize(%s) changed its input to %s", text, given)
		}
	}
}

func TestNormalizeReturnsCleanTextWithoutAllocating(t *testing.T) {
	for _, text := range []string{email, `{"\u00e9":"\n😀"}`, "{" + list(1000, `"k%d":1e5`) + "}", nested(`{"a":`, "1", "}", 500)} {
		given := []byte(text)
		// The race detector makes a sync.Pool drop items at random, so the best run counts.
		fewest := 1.0
		for range 30 {
			fewest = min(fewest, testing.AllocsPerRun(1, func() {
				if got, err := jsonb.Normalize(given); err != nil || &got[0] != &given[0] || len(got) != len(given) {
					t.Fatalf("Normalize(%.40s) did not return its input: %v", text, err)
				}
			}))
		}
		if fewest != 0 {
			t.Errorf("Normalize(%.40s) allocates", text)
		}
	}
}

func wantTooDeep(t *testing.T, err error) {
	t.Helper()
	if !errors.Is(err, errs.ErrInvalid) || errs.Code(err) != errs.CodeLimitExceeded || !strings.Contains(err.Error(), "10000") {
		t.Errorf("got %v, want an error that names the nesting limit", err)
	}
}

func TestNestingLimit(t *testing.T) {
	for opener, closer := range map[string]string{"[": "]", `{"a":`: "}"} {
		deepest := []byte(nested(opener, "1", closer, jsonb.MaxDepth))
		respelled := []byte(nested(opener, "1.0", closer, jsonb.MaxDepth))
		if !matches(t, deepest, respelled) || !jsonb.Equal(deepest, respelled) {
			t.Errorf("%s nested to the limit differs from itself", opener)
		}
		for _, text := range []string{nested(opener, "[]", closer, jsonb.MaxDepth), strings.Repeat(opener, 1<<20)} {
			_, err := jsonb.Normalize([]byte(text))
			wantTooDeep(t, err)
		}
	}
}

func TestNumbersWrittenOutToTheLimit(t *testing.T) {
	for text, code := range map[string]string{
		strings.Repeat("9", 131_072) + "." + strings.Repeat("9", 16_383): "",

		strings.Repeat("9", 131_073):            errs.CodeOutOfRange,
		"0." + strings.Repeat("0", 16_384):      errs.CodeOutOfRange,
		"1e" + strings.Repeat("0", 1<<20) + "1": "",
	} {
		if _, err := jsonb.Normalize([]byte(text)); errs.Code(err) != code {
			t.Errorf("a number of %d bytes: got %v, want code %q", len(text), err, code)
		}
	}
}

func BenchmarkNormalize(b *testing.B) {
	for _, c := range []struct{ name, text string }{
		{"email", email},
		{"records", "[" + list(100, `{"id":%d,"name":"Ada Lovelace","admin":false,"scores":[1.5,2,3]}`) + "]"},
		{"prose", `"` + strings.Repeat(`A line of a letter, much like the last one.\n`, 200) + `"`},
		{"wide", "{" + list(1000, `"key%d":true`) + "}"},
	} {
		text := []byte(c.text)
		b.Run(c.name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := jsonb.Normalize(text); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(c.name+"/json.Valid", func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				json.Valid(text)
			}
		})
	}
}

func FuzzNormalize(f *testing.F) {
	for _, seed := range []string{
		email, `{"a":1,"\u0061":{"b":2,"b":3}}`, `"\ud83d\ude00"`, `"\ud83d"`, `"\u0000"`, "\"\xff\"", "-0.1E+5", "1e999999",
		"[1,]", " [ ] ", "{" + list(20, `"%d":null`) + `,"3":1}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		got, err := jsonb.Normalize(text)
		if err != nil {
			surrogate := bytes.Contains(bytes.ToLower(text), []byte(`\ud`))
			if !errors.Is(err, errs.ErrInvalid) || errs.Code(err) == errs.CodeBadText && json.Valid(text) && !surrogate {
				t.Fatalf("refused: %v", err)
			}
			return
		}
		if !json.Valid(text) || !json.Valid(got) || fmt.Sprintf("%#v", decode(t, got)) != fmt.Sprintf("%#v", decode(t, text)) {
			t.Fatalf("gave %q", got)
		}
		if again, err := jsonb.Normalize(got); err != nil || !bytes.Equal(again, got) {
			t.Fatalf("gave %q, and then %q, %v", got, again, err)
		}
	})
}

func decode(t *testing.T, text []byte) (value any) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		t.Fatal(err)
	}
	return value
}
