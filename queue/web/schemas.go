package web

import (
	"encoding/json"
	"reflect"
	"slices"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/front/wire"
)

// object is a node of the description, whose shapes are OpenAPI's and JSON Schema's.
type object = map[string]any

func with(o object, name string, value any) object {
	o[name] = value
	return o
}

func ofType(kinds ...string) object {
	if len(kinds) == 1 {
		return object{"type": kinds[0]}
	}
	return object{"type": kinds}
}

// orNull lets a schema take null too.
func orNull(schema object) object {
	switch kind := schema["type"].(type) {
	case string:
		return with(schema, "type", []string{kind, "null"})
	case nil:
		if schema["$ref"] != nil {
			return object{"anyOf": []object{schema, ofType("null")}}
		}
	}
	return schema
}

// schemas are the description's named ones, which it gathers as it goes.
type schemas object

func (s schemas) ref(name string, schema object) object {
	s[name] = schema
	return object{"$ref": "#/components/schemas/" + name}
}

var anyType = reflect.TypeFor[json.RawMessage]()

// ofResult describes what the server writes. A member is null only if its type can be.
func (s schemas) ofResult(t reflect.Type) object {
	switch {
	case t == nil:
		return ofType("null")
	case t.Kind() == reflect.Pointer:
		return orNull(s.ofResult(t.Elem()))
	case t.Kind() != reflect.Struct || t == wire.InstantType || t == reflect.TypeFor[attorney.Number]():
		return s.ofValue(t, s.ofResult)
	}
	properties, promised := object{}, wire.Promised(t)
	for name, member := range wire.FieldTypes(t) {
		schema := s.ofResult(member)
		alwaysSet := slices.Contains([]string{"createdOn", "updatedOn", "startAfter", "keepUntil"}, name)
		if kind := member.Kind(); kind == reflect.Slice || kind == reflect.Map || kind == reflect.Struct && schema["$ref"] == nil && !alwaysSet {
			schema = orNull(schema)
		}
		properties[name] = schema
	}
	schema := object{"type": "object", "properties": properties, "required": promised}
	if name := wire.NameOf(t); name != "" {
		return s.ref(name, schema)
	}
	return schema
}

// ofRequest describes what the server reads. As in pg-boss, a member that is not needed may be null.
func (s schemas) ofRequest(t reflect.Type) object {
	switch t {
	case wire.TargetType:
		return s.target()
	case wire.InstantType:
		return with(ofType("string", "number", "null"), "format", "date-time")
	case wire.AggregateType:
		return object{"description": "max, min or avg"}
	case wire.NamesType:
		return with(ofType("array", "string", "null"), "items", orNull(ofType("string")))
	case reflect.TypeFor[attorney.Number]():
		return ofType("number")
	case reflect.TypeFor[attorney.Flag]():
		return ofType("boolean")
	case reflect.TypeFor[attorney.StartAfter]():
		return with(ofType("number", "string", "null"), "description", "Seconds, an instant, or an interval such as \"1 hour\"")
	case reflect.TypeFor[*attorney.GroupConcurrency]():
		return object{"anyOf": []object{s.ofRequest(t.Elem()), ofType("number", "null")}}
	}
	switch {
	case t.Kind() == reflect.Pointer:
		return s.ofRequest(t.Elem())
	case wire.MayBeEmpty(t):
		return object{"anyOf": []object{s.ofValue(t, nil), {"enum": []any{"", nil}}}}
	case t.Kind() != reflect.Struct:
		return s.ofValue(t, s.ofItem)
	}
	name := wire.NameOf(t)
	if slices.Contains([]string{"Sample", "RateLimit"}, name) { // which results have too
		name += "Input"
	}
	return s.ofMembers(name, wire.FieldTypes(t), wire.Needed(t))
}

// ofItem describes what a list or a map of a request holds.
func (s schemas) ofItem(t reflect.Type) object {
	if t.Kind() == reflect.Struct && wire.NameOf(t) != "QueueOptions" { // which a declaration may leave null
		return s.ofRequest(t)
	}
	return orNull(s.ofRequest(t))
}

func (s schemas) ofMembers(name string, types map[string]reflect.Type, needed []string) object {
	properties := object{}
	for member, t := range types {
		if properties[member] = s.ofRequest(t); !slices.Contains(needed, member) {
			properties[member] = orNull(s.ofRequest(t))
		}
	}
	schema := object{"type": "object", "properties": properties}
	if needed != nil {
		schema["required"] = needed
	}
	if name == "" {
		return schema
	}
	return s.ref(name, schema)
}

// target takes a job with any further members, so that one may be passed on as a fetch gave it.
func (s schemas) target() object {
	jobRef := s.ref("JobRef", object{
		"description": "A job as fetch returned it. Its claim is enough, or else its id and retryCount.",
		"anyOf": []object{
			{"type": "object", "required": []string{"claim"}, "properties": object{"claim": ofType("string")}},
			{"type": "object", "required": []string{"id", "retryCount"}, "properties": object{"id": ofType("string"), "retryCount": ofType("number")}},
		},
	})
	one := []object{with(ofType("string"), "description", "An id, or a job's claim"), jobRef}
	return s.ref("Target", object{"anyOf": append(one, with(ofType("array"), "items", object{"anyOf": one}))})
}

// ofValue describes what is no struct, with ofItem for what it holds.
func (s schemas) ofValue(t reflect.Type, ofItem func(reflect.Type) object) object {
	switch kind := t.Kind(); {
	case t == anyType:
		return object{}
	case t == wire.InstantType:
		return with(ofType("string"), "format", "date-time")
	case wire.Enums[t] != nil:
		return s.ref(wire.NameOf(t), with(ofType("string"), "enum", wire.Enums[t]))
	case kind == reflect.Map:
		return with(ofType("object"), "additionalProperties", ofItem(t.Elem()))
	case kind == reflect.Slice:
		return with(ofType("array"), "items", ofItem(t.Elem()))
	case kind == reflect.String:
		return ofType("string")
	case kind == reflect.Bool:
		return ofType("boolean")
	case kind == reflect.Float64, kind == reflect.Struct:
		return ofType("number")
	}
	return ofType("integer")
}
