package parity_test

import (
	"net/http/httptest"
	"os"
	"os/exec"
	"testing"

	"github.com/liteboss/liteboss/internal/pgcompat/jsonb"
	"github.com/liteboss/liteboss/queue/web"
)

// printMeta prints pg-boss's enumerations, in the reply that its HTTP proxy makes of them.
const printMeta = `import { states, policies, events } from 'pg-boss'
console.log(JSON.stringify({ ok: true, result: { states, policies, events } }))`

func TestMetaHasPgBosssEnumerations(t *testing.T) {
	const path = "testdata/meta.json"
	var want []byte
	if *live || *record {
		want = must(exec.CommandContext(t.Context(), "node", "--input-type=module", "--eval", printMeta).Output())(t)
	} else {
		want = must(os.ReadFile(path))(t)
	}
	if *record {
		check(t, os.WriteFile(path, want, 0o644))
	}
	reply := httptest.NewRecorder()
	must(web.New(sessionWithQueue(t).Boss, nil))(t).ServeHTTP(reply, httptest.NewRequestWithContext(t.Context(), "GET", "/api/meta", nil))
	if !jsonb.Equal(reply.Body.Bytes(), want) {
		t.Errorf("got %swant %s", reply.Body, want)
	}
}
