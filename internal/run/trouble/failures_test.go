package trouble

import (
	"strings"
	"testing"
)

func TestFailuresWithOneCauseHaveOneKind(t *testing.T) {
	for output, want := range map[string]string{
		`{"message":"order 17 of 2027-01-05 is gone\n  at main.go:12","stack":"…"}`:                        "order # of #-#-# is gone",
		`{"value":{"message":"job timed out"}}`:                                                            "job timed out",
		`{"value":"550 mailbox user12@example.com is full"}`:                                               "550 mailbox user#@example.com is full",
		`{"error":"HTTP 502 from 10.0.0.17"}`:                                                              "HTTP 502 from #",
		`{"message":"exit status 3","stderr":"starting\nno such file\n"}`:                                  "exit status 3: no such file",
		`"job 019bbc01-e340-7b1c-8a55-3f0c6d2e91a7 has hash deadbeefcafe01"`:                               "job # has hash #",
		`{"message":"exit status 1","stderr":"TypeError: no\n    at onError (a.js)\n\nNode.js v22.1.0\n"}`: "exit status 1: TypeError: no",
		`{"message":"exit status 7","stderr":"get 10%\rcurl: refused"}`:                                    "exit status 7: curl: refused",
		`{"why":[true]}`:                     `{"why":[true]}`,
		`"` + strings.Repeat("é", 500) + `"`: strings.Repeat("é", 200) + "…",
		``:                                   ``,
	} {
		if got := Kind(Message([]byte(output))); got != want || Kind(got) != got {
			t.Errorf("the kind of %s is %q, want %q", output, got, want)
		}
	}
}
