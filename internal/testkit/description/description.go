// Package description holds calls and results to the OpenAPI description that package web serves.
package description

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http/httptest"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
	"github.com/liteboss/liteboss/queue/web"
)

type method struct{ request, reply *jsonschema.Schema }

var methods = sync.OnceValues(func() (map[string]method, error) {
	document, err := served()
	if err != nil {
		return nil, err
	}
	open, closed := jsonschema.NewCompiler(), jsonschema.NewCompiler()
	// A result is held to the members that are described, though the description leaves room for later ones.
	strict, _ := served()
	for _, schema := range strict["components"].(object)["schemas"].(object) {
		if schema := schema.(object); schema["properties"] != nil {
			schema["additionalProperties"] = false
		}
	}
	if err := errors.Join(open.AddResource(address, document), closed.AddResource(address, strict)); err != nil {
		return nil, err
	}
	all := map[string]method{}
	for path, verbs := range document["paths"].(object) {
		if name, isAPI := strings.CutPrefix(path, "/api/"); isAPI && verbs.(object)["post"] != nil {
			at := address + "#/paths/~1api~1" + name + "/post/%s/content/application~1json/schema"
			request, requestErr := open.Compile(fmt.Sprintf(at, "requestBody"))
			reply, replyErr := closed.Compile(fmt.Sprintf(at, "responses/200"))
			all[name], err = method{request, reply}, errors.Join(err, requestErr, replyErr)
		}
	}
	return all, err
})

type object = map[string]any

const address = "urn:liteboss:openapi"

func served() (object, error) {
	boss, err := queue.New(sqlite.Memory(nil), nil)
	if err != nil {
		return nil, err
	}
	handler, err := web.New(boss, nil)
	if err != nil {
		return nil, err
	}
	reply := httptest.NewRecorder()
	handler.ServeHTTP(reply, httptest.NewRequest("GET", "/openapi.json", nil))
	var document object
	err = json.Unmarshal(reply.Body.Bytes(), &document)
	return document, err
}

// Misfit returns how a call's arguments by name, or else its successful reply, depart from the description. Each is decoded JSON.
// A nil reply is not looked at, and neither is a method that has no route.
func Misfit(name string, arguments, reply any) error {
	all, err := methods()
	m, served := all[name]
	if err != nil || !served {
		return err
	}
	if err := m.request.Validate(arguments); err != nil || reply == nil {
		return err
	}
	return m.reply.Validate(reply)
}
