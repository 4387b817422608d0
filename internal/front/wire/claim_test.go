package wire_test

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestAClaimMatchesOnlyItself(t *testing.T) {
	session := newSession(t)
	call := func(method, args string) string {
		t.Helper()
		reply := do(t, session, method, args)
		if reply.Err != nil {
			return reply.Err.Error()
		}
		text, _ := json.Marshal(reply.Result)
		return string(text)
	}
	claim := func() (job, token string) {
		call("send", `"q", {}, {"id":"`+id+`"}`)
		job = strings.Trim(call("fetch", `"q"`), "[]")
		var fields struct{ Claim json.RawMessage }
		if err := json.Unmarshal([]byte(job), &fields); err != nil {
			t.Fatal(err)
		}
		return job, string(fields.Claim)
	}
	staleJob, staleToken := claim()
	call("deleteJob", `"q", "`+id+`"`)
	job, token := claim()
	for target, want := range map[string]string{
		staleJob:                             `"affected":0`,
		staleToken:                           `"affected":0`,
		`{"claim":` + staleToken + `}`:       `"affected":0`,
		job:                                  `"affected":1`,
		token:                                `"affected":1`,
		"[" + token + "]":                    `"affected":1`,
		`{"id":"` + id + `","retryCount":0}`: `"affected":1`,
		`{"claim":"nonsense"}`:               "claim must be the string that a fetch gave",
	} {
		if got := call("touch", `"q", `+target); !strings.Contains(got, want) {
			t.Errorf("touch of %s gave %s, want %s", target, got, want)
		}
	}
}
