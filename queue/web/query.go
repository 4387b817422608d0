package web

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/liteboss/liteboss/internal/front/wire"
)

// takesQuery reports whether a method also answers a GET. A series of samples is too long for one.
func takesQuery(m wire.Method) bool { return m.Reads && !slices.Contains(m.Params, "samples") }

// query has the types of what a GET takes: a method's arguments and its options, side by side.
type query struct {
	method wire.Method
	types  map[string]reflect.Type
}

var textType = reflect.TypeFor[string]()

func queryOf(m wire.Method) query {
	q := query{m, map[string]reflect.Type{}}
	maps.Copy(q.types, m.OptionTypes())
	for _, param := range m.Params {
		q.types[param] = m.ParamType(param)
	}
	if delete(q.types, "options"); m.Name == "findJobs" {
		q.types["dataKey"], q.types["dataValue"] = textType, textType
	}
	return q
}

func (q query) arguments(raw string) (wire.Args, error) {
	values, err := url.ParseQuery(raw)
	if err != nil {
		return nil, refuse(http.StatusBadRequest, "The query is malformed: %v", err)
	}
	q.dropEmpty(values)
	args, options := wire.Args{}, wire.Args{}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		into := options
		if slices.Contains(q.method.Params, name) {
			into = args
		}
		if into[name], err = q.encode(name, values[name]); err != nil {
			return nil, err
		}
	}
	if values.Has("dataKey") || values.Has("dataValue") {
		if !values.Has("dataKey") || values.Has("data") {
			return nil, refuse(http.StatusBadRequest, "dataValue needs a dataKey, and they take the place of data")
		}
		// With no dataValue, the value is null.
		options["data"], _ = wire.Marshal(wire.Args{values.Get("dataKey"): options["dataValue"]})
		delete(options, "dataKey")
		delete(options, "dataValue")
	}
	if len(options) > 0 {
		args["options"], err = wire.Marshal(options)
	}
	return args, err
}

// dropEmpty takes an empty parameter as absent, as a form sends a field that was left blank. Either half of a filter
// may be empty if the other is not.
func (q query) dropEmpty(values url.Values) {
	filters := values.Get("dataKey")+values.Get("dataValue") != ""
	maps.DeleteFunc(values, func(name string, given []string) bool {
		return q.types[name] != nil && slices.Equal(given, []string{""}) && (!filters || name != "dataKey" && name != "dataValue")
	})
}

// encode returns a parameter as JSON. A list is a parameter that is repeated.
func (q query) encode(name string, values []string) (json.RawMessage, error) {
	t := q.types[name]
	switch {
	case t == nil:
		return nil, refuse(http.StatusBadRequest, "%s has no parameter %q", q.method.Name, name)
	case !utf8.ValidString(strings.Join(values, " ")):
		return nil, refuse(http.StatusBadRequest, "%s is not UTF-8", name)
	case t.Kind() == reflect.Slice && t != anyType:
		items := make([]json.RawMessage, len(values))
		for i, value := range values {
			items[i] = encodeOne(t.Elem(), value)
		}
		return wire.Marshal(items)
	case len(values) > 1:
		return nil, refuse(http.StatusBadRequest, "%s is given more than once", name)
	case name == "after" && !strings.HasPrefix(values[0], "{"): // a name, an id, or the JSON of a row
		return wire.Text(values[0]), nil
	}
	return encodeOne(t, values[0]), nil
}

// encodeOne leaves a value of the wrong type as a string, for the method to refuse in its own words.
func encodeOne(t reflect.Type, value string) json.RawMessage {
	if value := strings.TrimSpace(value); t.Kind() != reflect.String && json.Valid([]byte(value)) {
		return json.RawMessage(value)
	}
	return wire.Text(value)
}
