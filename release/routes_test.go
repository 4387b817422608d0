package release_test

import (
	"encoding/json"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/liteboss/liteboss/internal/testkit/baseline"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
	"github.com/liteboss/liteboss/queue/web"
)

type schema struct {
	Properties map[string]schema
	Items      *schema
}

// members lists the paths to a schema's innermost members, and to a call's options, which may gain their first.
func (s schema) members(prefix string) (paths []string) {
	if s.Items != nil {
		return s.Items.members(prefix)
	}
	for name, member := range s.Properties {
		paths = append(paths, member.members(prefix+"."+name)...)
	}
	if paths == nil || strings.HasSuffix(prefix, " body.options") {
		return append(paths, prefix)
	}
	return paths
}

type body struct {
	Content map[string]struct{ Schema schema }
}

func TestTheRoutesKeepTheirBaseline(t *testing.T) {
	var description struct {
		Paths map[string]map[string]struct {
			Parameters  []struct{ Name string }
			RequestBody body
			Responses   map[string]body
		}
	}
	reply := httptest.NewRecorder()
	must(web.New(must(queue.New(sqlite.Memory(nil), nil))(t), nil))(t).ServeHTTP(reply, httptest.NewRequest("GET", "/openapi.json", nil))
	check(t, json.Unmarshal(reply.Body.Bytes(), &description))

	var lines []string
	for path, verbs := range description.Paths {
		for verb, operation := range verbs {
			route := strings.ToUpper(verb) + " " + path
			lines = append(lines, route)
			for _, parameter := range operation.Parameters {
				lines = append(lines, route+"?"+parameter.Name)
			}
			if verb == "post" {
				lines = append(lines, operation.RequestBody.Content["application/json"].Schema.members(route+" body")...)
				lines = append(lines, operation.Responses["200"].Content["application/json"].Schema.Properties["result"].members(route+" result")...)
			}
		}
	}
	baseline.Check(t, "routes.txt", lines)
}
