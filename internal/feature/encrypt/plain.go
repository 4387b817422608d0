package encrypt

import (
	"bytes"
	"context"
	"encoding/json"
	"strings"

	"github.com/liteboss/liteboss/internal/store"
)

// A plain payload may look like ciphertext, and may then reach a queue that holds some, as a dead letter. So it is recorded
// as plain when it is written, by its head. The head of real ciphertext includes its random nonce.

// headLength is in characters. The engines' ForgetPlain has it too.
const headLength = 160

// headOf returns the head of a payload that looks like ciphertext, or would once Postgres had rewritten it, or else "".
func headOf(payload []byte) string {
	payload = bytes.TrimLeft(payload, " \t\r\n")
	if len(payload) < len(prefix) || payload[0] != '"' || !isCiphertext(payload) && bytes.IndexByte(payload[:len(prefix)], '\\') < 0 {
		return ""
	}
	var text string
	if json.Unmarshal(payload, &text) != nil || !strings.HasPrefix(text, prefix[1:]) {
		return ""
	}
	characters := 0
	for end := range text {
		if characters++; characters > headLength {
			return text[:end]
		}
	}
	return text
}

func recordPlain(ctx context.Context, tx store.Store, payloads ...[]byte) error {
	var heads []string
	for _, payload := range payloads {
		if head := headOf(payload); head != "" {
			heads = append(heads, head)
		}
	}
	if heads == nil {
		return nil
	}
	return store.TablesOf[Tables](tx).PutPlain(ctx, heads)
}
