package release_test

import (
	"encoding/json"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/liteboss/liteboss/internal/testkit/baseline"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
	"github.com/liteboss/liteboss/queue/web"
)

type schema struct {
	Ref        string `json:"$ref"`
	Type       any
	AnyOf      []schema
	Properties map[string]schema
	Items      *schema
}

// schemas are the named ones.
type schemas map[string]schema

// members lists the paths to a schema's innermost members, and to a call's options, which may gain their first.
func (named schemas) members(s schema, prefix string) (paths []string) {
	switch {
	case s.Ref != "":
		return named.members(named[strings.TrimPrefix(s.Ref, "#/components/schemas/")], prefix)
	case s.Items != nil:
		return named.members(*s.Items, prefix)
	}
	for _, choice := range s.AnyOf {
		if choice.Type != "null" {
			paths = append(paths, named.members(choice, prefix)...)
		}
	}
	for name, member := range s.Properties {
		paths = append(paths, named.members(member, prefix+"."+name)...)
	}
	if paths == nil || strings.HasSuffix(prefix, " body.options") {
		paths = append(paths, prefix)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

type body struct {
	Content map[string]struct{ Schema schema }
}

func TestTheRoutesKeepTheirBaseline(t *testing.T) {
	var description struct {
		Components struct{ Schemas schemas }
		Paths      map[string]map[string]struct {
			Parameters  []struct{ Name string }
			RequestBody body
			Responses   map[string]body
		}
	}
	reply := httptest.NewRecorder()
	must(web.New(must(queue.New(sqlite.Memory(nil), nil))(t), nil))(t).ServeHTTP(reply, httptest.NewRequest("GET", "/openapi.json", nil))
	check(t, json.Unmarshal(reply.Body.Bytes(), &description))

	var lines []string
	named := description.Components.Schemas
	for path, verbs := range description.Paths {
		for verb, operation := range verbs {
			route := strings.ToUpper(verb) + " " + path
			lines = append(lines, route)
			for _, parameter := range operation.Parameters {
				lines = append(lines, route+"?"+parameter.Name)
			}
			if verb == "post" {
				lines = append(lines, named.members(operation.RequestBody.Content["application/json"].Schema, route+" body")...)
				lines = append(lines, named.members(operation.Responses["200"].Content["application/json"].Schema.Properties["result"], route+" result")...)
			}
		}
	}
	baseline.Check(t, "routes.txt", lines)
}
