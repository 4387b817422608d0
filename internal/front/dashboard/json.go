package dashboard

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/liteboss/liteboss/internal/front/display"
)

// Bytes of JSON that a page shows, in a list and alone.
const previewBytes, shownBytes = 100, 64 << 10

func preview(text []byte) string {
	return display.Plain(display.Cut(string(text[:min(len(text), previewBytes+1)]), previewBytes))
}

// startOf copies as much of some JSON as indented needs, so that the rest can be freed.
func startOf(text []byte) []byte { return bytes.Clone(text[:min(len(text), 2*shownBytes+1)]) }

// deepestIndented keeps deeply nested JSON from growing with the square of its size.
const deepestIndented = 1000

func indented(text []byte) string {
	var spread bytes.Buffer
	if len(text) <= shownBytes && bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) <= deepestIndented &&
		json.Indent(&spread, text, "", "  ") == nil {
		text = spread.Bytes()
	}
	lines := strings.Split(display.Cut(string(text), 2*shownBytes), "\n")
	for i, line := range lines {
		lines[i] = display.Plain(line)
	}
	return strings.Join(lines, "\n")
}

// unescaper lets a stack trace have its lines. An escaped backslash stays, so that what follows it is not misread.
var unescaper = strings.NewReplacer(
	`\\`, `\\`, `\r\n`, "\n    ", `\n`, "\n    ", `\t`, "    ", `\u003c`, "<", `\u003e`, ">", `\u0026`, "&")

// readable is indented for an output, which is there to be read and not to be copied.
func readable(text []byte) string { return unescaper.Replace(indented(text)) }
