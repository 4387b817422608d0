package values

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/big"
	"reflect"
	"strings"
	"testing"

	"github.com/liteboss/liteboss/internal/pgcompat/jsonb"
)

func TestJSONCorpus(t *testing.T) {
	type line struct {
		Kind string
		exchange
	}
	for _, c := range readLines[line](t, "../testdata/json.jsonl") {
		t.Run(c.Kind, func(t *testing.T) { checkJSON(t, c.exchange) })
	}
}

func TestDocuments(t *testing.T) {
	checkAllJSON(t, subject{recording: "documents.jsonl", edges: edgeDocuments(), random: randomDocument, recorded: 150})
}

func TestComparisons(t *testing.T) {
	checkAllJSON(t, subject{recording: "comparisons.jsonl", edges: edgeComparisons(), random: randomComparison, recorded: 200})
}

func checkAllJSON(t *testing.T, s subject) {
	t.Helper()
	outcomes := map[string]int{}
	for _, c := range s.exchanges(t) {
		outcomes[checkJSON(t, c)]++
	}
	t.Log(outcomes)
}

// checkJSON compares our answer with pg-boss's, and returns the kind of outcome.
func checkJSON(t *testing.T, c exchange) string {
	t.Helper()
	data := []byte(c.Data)
	if c.Bytes != nil {
		data = c.Bytes
	}
	question := fmt.Sprintf("%.300q", data)
	stored, err := jsonb.Normalize(data)
	var verdict *bool
	switch {
	case err != nil:
	case c.Other != nil:
		question += fmt.Sprintf(" = %.300q", *c.Other)
		verdict = new(jsonb.Equal(stored, []byte(*c.Other)))
	case c.Filter != nil:
		question += fmt.Sprintf(" @> %.300q", *c.Filter)
		var filter *jsonb.Filter
		if filter, err = jsonb.NewFilter([]byte(*c.Filter)); err == nil {
			verdict = new(filter.Matches(stored))
		}
	}
	switch {
	case !sameRefusal(err, c.Error):
		t.Errorf("%s: got error %v, want %v", question, err, c.Error)
		return "different"
	case err != nil:
		return c.Error.Code
	case verdict != nil:
		if *verdict != decode[bool](t, c.Want) {
			t.Errorf("%s: got %v, want %s", question, *verdict, c.Want)
		}
		return string(c.Want)
	}
	if want := decode[string](t, c.Want); !reflect.DeepEqual(exactValue(t, stored), exactValue(t, []byte(want))) {
		t.Errorf("%s: stored %.300q, want %.300q", question, stored, want)
	}
	return "stored"
}

// exactValue decodes text without package jsonb. Numbers stay exact, and a duplicate key fails the test.
func exactValue(t *testing.T, text []byte) any {
	t.Helper()
	if !json.Valid(text) {
		t.Fatalf("%.300q is not JSON", text)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var read func() any
	read = func() any {
		token, err := decoder.Token()
		if err != nil {
			t.Fatal(err)
		}
		if number, ok := token.(json.Number); ok {
			exact, _ := new(big.Rat).SetString(string(number))
			return json.Number(exact.String())
		}
		if token != json.Delim('[') && token != json.Delim('{') {
			return token
		}
		items := map[any]any{}
		for decoder.More() {
			var key any = len(items)
			if token == json.Delim('{') {
				key = read()
			}
			if _, repeated := items[key]; repeated {
				t.Errorf("%.300q repeats the key %q", text, key)
			}
			items[key] = read()
		}
		return []any{items, read()} // the closing bracket tells an empty array from an empty object
	}
	return read()
}

func edgeDocuments() []exchange {
	var edges []exchange
	for _, text := range []string{
		"1e131072", "10e131071", "1e-16384", "1.0e-16383", "10e-16384", "0e-16384", "0e1073741823", "0e1073741824",
		"1e99999999999999999999", `{"a":1e131072,"a":1}`, "-", "1.", ".5", "1e", "+1", "-01", "\ufeff1", "1\f", `"\u00"`, `"\U0041"`,
		"9e740993e15", "[1e131072,", `[1e131072,"\u0000"]`,
	} {
		edges = append(edges, exchange{Data: text})
	}
	for _, text := range []string{
		"\"\xff\"", "\"\x80\"", "\"\xc3\"", "\"\xc0\x80\"", "\"\xe2\x82", "\"\xed\xa0\x80\"", "\"\xf4\x90\x80\x80\"",
		"\"\xf8\x88\x80\x80\x80\"", "\"\x00\"", "1\x00", "[}\xff", "\"\\u0000\xff\"", "\"\xef\xbf\xbd\"",
	} {
		edges = append(edges, exchange{Bytes: []byte(text)})
	}
	return edges
}

func edgeComparisons() []exchange {
	var edges []exchange
	for pair := range strings.FieldsSeq(`1e131071|0.1e131072 1e131071|1e131070 1e-16383|0.1e-16382 1e-16383|0 0e1073741823|-0.0
		9007199254740993|9007199254740992 [[1]]|1 [null]|null [1,1]|[1] [1,2]|[2,1] {"a":[1]}|{"a":1} {"a":1}|{"a":2,"a":1}
		[{"a":1},{"b":2}]|[{"a":1,"b":2}] {"a":"b"}|{"ab":""} []|{}`) {
		data, other, _ := strings.Cut(pair, "|")
		edges = append(edges, exchange{Data: data, Filter: &other}, exchange{Data: data, Other: &other})
	}
	return edges
}
