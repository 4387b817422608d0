package web

import (
	"encoding/json"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/internal/store"
)

// object is a node of the description, whose shapes are OpenAPI's and JSON Schema's.
type object = map[string]any

// description is made from the table of methods that the routes are made from.
var description = sync.OnceValue(func() []byte {
	paths := object{
		"/health":       object{"get": with(operation("health", textType), "security", []object{})},
		"/api/meta":     object{"get": operation("meta", reflect.TypeFor[meta]())},
		"/metrics":      object{"get": document("metrics", "text/plain")},
		"/openapi.json": object{"get": document("openapi", "application/json")},
	}
	for _, m := range served() {
		verbs := object{"post": with(operation(m.Name, m.ResultType()), "requestBody", jsonOf(argumentsOf(m)))}
		if takesQuery(m) {
			verbs["get"] = with(operation(m.Name+"ByQuery", m.ResultType()), "parameters", parametersOf(m))
		}
		paths["/api/"+m.Name] = verbs
	}
	text, _ := json.MarshalIndent(object{
		"openapi": "3.1.0",
		"info": object{
			"title": "liteboss", "version": store.PgBossVersion,
			"description": "pg-boss's methods, with its names, options, results and errors.",
		},
		"servers":  []object{{"url": "."}},
		"security": []object{{}, {"basic": []string{}}},
		"paths":    paths,
		"components": object{
			"securitySchemes": object{"basic": object{"type": "http", "scheme": "basic"}},
			"responses": object{"Error": with(jsonOf(envelope(false, "error", schemaOf(reflect.TypeFor[wire.Error]()))), "description",
				"400 for invalid input, 401 or 403 for a caller that is refused, 413 for a body too large, 503 at shutdown, 500 otherwise")},
		},
	}, "", " ")
	return text
})

func serveDescription(w http.ResponseWriter, _ *http.Request) {
	send(w, http.StatusOK, "application/json", description())
}

func with(o object, name string, value any) object {
	o[name] = value
	return o
}

func jsonOf(schema object) object {
	return object{"content": object{"application/json": object{"schema": schema}}}
}

func envelope(ok bool, member string, schema object) object {
	return object{"type": "object", "required": []string{"ok", member}, "properties": object{"ok": object{"const": ok}, member: schema}}
}

func operation(id string, result reflect.Type) object {
	return object{"operationId": id, "responses": object{
		"200":     with(jsonOf(envelope(true, "result", schemaOf(result))), "description", "The result"),
		"default": object{"$ref": "#/components/responses/Error"},
	}}
}

func document(id, contentType string) object {
	return object{"operationId": id, "responses": object{"200": object{"description": "The document", "content": object{contentType: object{}}}}}
}

func argumentsOf(m wire.Method) object {
	properties := object{}
	for _, param := range m.Params {
		if properties[param] = schemaOf(m.ParamType(param)); param == "options" {
			properties[param] = objectOf(m.OptionTypes())
		}
	}
	required := slices.DeleteFunc(append([]string{}, m.Params...), func(param string) bool { return !isRequired(m, param) })
	return object{"type": "object", "properties": properties, "required": required, "additionalProperties": false}
}

func isRequired(m wire.Method, param string) bool {
	forAll := []string{"deleteAllJobs", "supervise", "getSchedules", "getSubscriptions"}
	return slices.Contains([]string{"name", "event", "id", "jobs", "cron", "seconds", "samples"}, param) && !slices.Contains(forAll, m.Name)
}

func parametersOf(m wire.Method) []object {
	types, parameters := queryOf(m).types, []object{}
	for _, name := range slices.Sorted(maps.Keys(types)) {
		parameter := object{"name": name, "in": "query", "required": slices.Contains(m.Params, name) && isRequired(m, name)}
		if t := types[name]; t.Kind() == reflect.Map || t == anyType && name != "after" {
			maps.Copy(parameter, jsonOf(schemaOf(t)))
		} else {
			parameter["schema"] = schemaOf(t)
		}
		parameters = append(parameters, parameter)
	}
	return parameters
}

func objectOf(types map[string]reflect.Type) object {
	properties := object{}
	for name, t := range types {
		properties[name] = schemaOf(t)
	}
	return object{"type": []string{"object", "null"}, "properties": properties}
}

var anyType = reflect.TypeFor[json.RawMessage]()

// schemaOf describes a type of the wire's. Any of them may be null, as most of pg-boss's values may.
func schemaOf(t reflect.Type) object {
	of := func(kinds string) object { return object{"type": strings.Fields(kinds + " null")} }
	switch t {
	case nil:
		return of("")
	case anyType:
		return object{}
	case wire.InstantType:
		return with(of("string"), "format", "date-time")
	case wire.TargetType:
		return with(of("string object array"), "description", "An id, a job as fetch returned it, or a list of either")
	case reflect.TypeFor[attorney.Number]():
		return of("number")
	case reflect.TypeFor[attorney.Flag]():
		return of("boolean")
	case reflect.TypeFor[attorney.StartAfter]():
		return with(of("number string"), "description", "Seconds, an instant, or an interval such as \"1 hour\"")
	case reflect.TypeFor[*attorney.GroupConcurrency]():
		return with(schemaOf(t.Elem()), "type", of("number object")["type"])
	}
	switch t.Kind() {
	case reflect.Pointer:
		return schemaOf(t.Elem())
	case reflect.Struct:
		return objectOf(wire.FieldTypes(t))
	case reflect.Map:
		return with(of("object"), "additionalProperties", schemaOf(t.Elem()))
	case reflect.Slice:
		return with(of("array"), "items", schemaOf(t.Elem()))
	case reflect.String:
		return of("string")
	case reflect.Bool:
		return of("boolean")
	case reflect.Float64:
		return of("number")
	}
	return of("integer")
}
