package wire

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/errs"
)

func isNull(text json.RawMessage) bool { return text == nil || string(text) == "null" }

// view is JSON that, unlike a json.RawMessage, shares the memory of the text that it was read from. json.Unmarshal hands
// over a part of its input, which nothing here changes, so a payload is not copied at each level that encloses it.
type view []byte

func (v *view) UnmarshalJSON(text []byte) error {
	*v = slices.Clip(text)
	return nil
}

// ParseArgs splits a JSON object into its members, which share its memory. It returns nil for null.
func ParseArgs(text []byte) (Args, error) {
	var members map[string]view
	if err := json.Unmarshal(text, &members); err != nil || members == nil {
		return nil, err
	}
	args := make(Args, len(members))
	for name, member := range members {
		args[name] = json.RawMessage(member)
	}
	return args, nil
}

// itemsOf is ParseArgs for an array.
func itemsOf(text []byte) ([]json.RawMessage, error) {
	var items []view
	if err := json.Unmarshal(text, &items); err != nil || items == nil {
		return nil, err
	}
	return list(items, func(item view) json.RawMessage { return json.RawMessage(item) }), nil
}

// decodeObject fills the struct that into points to. Unlike encoding/json it matches names exactly, refuses by name
// any that is neither a field nor ignored, and words a wrong type as pg-boss does.
func decodeObject(label string, text json.RawMessage, into any, ignored ...string) error {
	if isNull(text) {
		return nil
	}
	members, err := ParseArgs(text)
	if err != nil {
		if label == "options" {
			return errs.Assert("options should be an object")
		}
		return errs.Assert("%s must be an object", label)
	}
	target := reflect.ValueOf(into).Elem()
	fields := fieldsOf(target.Type())
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if index, ok := fields[name]; ok {
			if err := decodeField(name, members[name], target.FieldByIndex(index).Addr().Interface()); err != nil {
				return err
			}
		} else if !slices.Contains(ignored, name) {
			return invalid("unknown name %q in %s", name, label)
		}
	}
	if nulls, ok := into.(nullReader); ok {
		nulls.readNulls(members)
	}
	return nil
}

// A nullReader tells a null member from a missing one where its fields cannot.
type nullReader interface {
	readNulls(members map[string]json.RawMessage)
}

func decodeField(name string, text json.RawMessage, into any) error {
	switch field := into.(type) {
	case *json.RawMessage:
		*field = text
		return nil
	case *[]json.RawMessage:
		if items, err := itemsOf(text); err == nil {
			*field = items
			return nil
		}
	case **attorney.Group:
		if !isNull(text) {
			*field = &attorney.Group{}
		}
		return decodeObject(name, text, *field)
	case **attorney.GroupConcurrency:
		if text[0] == '{' {
			*field = &attorney.GroupConcurrency{}
			return decodeObject(name, text, *field)
		}
		if !isNull(text) && !isNumber(text) {
			return errs.Assert("%s must be a number or an object with { default, tiers? }", name)
		}
	case **attorney.RateLimit:
		if !isNull(text) {
			*field = &attorney.RateLimit{}
		}
		return decodeObject(name, text, *field)
	case *map[string]string:
		return decodeLabels(text, field)
	case *attorney.StartAfter:
		if !isNull(text) && !isNumber(text) && text[0] != '"' {
			return errs.Assert("%s must be a number or a string", name)
		}
	}
	if json.Unmarshal(text, into) != nil {
		return errs.Assert("%s must be %s", name, describe(reflect.TypeOf(into)))
	}
	return nil
}

func isNumber(text json.RawMessage) bool { return text[0] == '-' || text[0] >= '0' && text[0] <= '9' }

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer:
		return describe(t.Elem())
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "a boolean"
	case reflect.Slice:
		if t.Elem().Kind() == reflect.String {
			return "an array of strings"
		}
		return "an array"
	}
	return "an object"
}

var fieldCache sync.Map // of reflect.Type to the result of fieldsOf

// fieldsOf returns the index of each field of a struct, by its JSON name. An outer field hides an embedded one.
func fieldsOf(t reflect.Type) map[string][]int {
	if cached, ok := fieldCache.Load(t); ok {
		return cached.(map[string][]int)
	}
	fields := map[string][]int{}
	for _, field := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if other, taken := fields[name]; cmp.Or(name, "-") != "-" && (!taken || len(field.Index) < len(other)) {
			fields[name] = field.Index
		}
	}
	fieldCache.Store(t, fields)
	return fields
}
