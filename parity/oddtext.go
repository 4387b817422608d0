package parity

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
)

var (
	codeUnit = regexp.MustCompile(`^u[0-9a-f]{4}$`)
	longText = regexp.MustCompile(`^text(\d{1,6})$`)
)

// oddText reads the references to text that a step cannot spell: $ud83d is half a surrogate pair, and $text3000 is so
// many letters and digits, which Postgres cannot compress.
func oddText(reference string) (any, bool) {
	if codeUnit.MatchString(reference) {
		return json.RawMessage(`"\` + reference + `"`), true
	}
	match := longText.FindStringSubmatch(reference)
	if match == nil {
		return nil, false
	}
	length, _ := strconv.Atoi(match[1])
	var text strings.Builder
	for sum := sha256.Sum256(nil); text.Len() < length; sum = sha256.Sum256(sum[:]) {
		text.WriteString(base32.StdEncoding.EncodeToString(sum[:30]))
	}
	return text.String()[:length], true
}
