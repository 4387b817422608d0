package web

import (
	"encoding/json"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/internal/store"
)

// description is made from the table of methods that the routes are made from.
var description = sync.OnceValue(func() []byte {
	s := schemas{}
	paths := object{
		"/health":       object{"get": with(s.operation("health", textType), "security", []object{})},
		"/api/meta":     object{"get": s.operation("meta", reflect.TypeFor[meta]())},
		"/metrics":      object{"get": document("metrics", "text/plain")},
		"/openapi.json": object{"get": document("openapi", "application/json")},
	}
	for _, m := range served() {
		verbs := object{"post": with(s.operation(m.Name, m.ResultType()), "requestBody", jsonOf(s.argumentsOf(m)))}
		if takesQuery(m) {
			verbs["get"] = with(s.operation(m.Name+"ByQuery", m.ResultType()), "parameters", s.parametersOf(m))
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
			"schemas":         s,
			"securitySchemes": object{"basic": object{"type": "http", "scheme": "basic"}},
			"responses": object{"Error": with(jsonOf(envelope(false, "error", s.ofResult(reflect.TypeFor[wire.Error]()))), "description",
				"400 for invalid input, 401 or 403 for a caller that is refused, 413 for a body too large, 503 at shutdown, 500 otherwise")},
		},
	}, "", " ")
	return text
})

func serveDescription(w http.ResponseWriter, _ *http.Request) {
	send(w, http.StatusOK, "application/json", description())
}

func jsonOf(schema object) object {
	return object{"content": object{"application/json": object{"schema": schema}}}
}

func envelope(ok bool, member string, schema object) object {
	return object{"type": "object", "required": []string{"ok", member}, "properties": object{"ok": object{"const": ok}, member: schema}}
}

func (s schemas) operation(id string, result reflect.Type) object {
	return object{"operationId": id, "responses": object{
		"200":     with(jsonOf(envelope(true, "result", s.ofResult(result))), "description", "The result"),
		"default": object{"$ref": "#/components/responses/Error"},
	}}
}

func document(id, contentType string) object {
	return object{"operationId": id, "responses": object{"200": object{"description": "The document", "content": object{contentType: object{}}}}}
}

func (s schemas) argumentsOf(m wire.Method) object {
	name, properties := strings.ToUpper(m.Name[:1])+m.Name[1:], object{}
	for _, param := range m.Params {
		switch {
		case param == "options":
			properties[param] = orNull(s.ofMembers(name+"Options", m.OptionTypes(), nil))
		case m.Requires(param):
			properties[param] = s.ofRequest(m.ParamType(param))
		default:
			properties[param] = orNull(s.ofRequest(m.ParamType(param)))
		}
	}
	required := slices.DeleteFunc(append([]string{}, m.Params...), func(param string) bool { return !m.Requires(param) })
	return s.ref(name+"Request", object{"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}

func (s schemas) parametersOf(m wire.Method) []object {
	types, parameters := queryOf(m).types, []object{}
	for _, name := range slices.Sorted(maps.Keys(types)) {
		parameter := object{"name": name, "in": "query", "required": slices.Contains(m.Params, name) && m.Requires(name)}
		if t := types[name]; t.Kind() == reflect.Map || t == anyType && name != "after" {
			maps.Copy(parameter, jsonOf(s.ofRequest(t)))
		} else {
			parameter["schema"] = s.ofRequest(t)
		}
		parameters = append(parameters, parameter)
	}
	return parameters
}
