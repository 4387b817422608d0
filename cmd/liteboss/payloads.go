package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"unicode"
)

// payload is a job's JSON, and the line of the input that it starts on.
type payload struct {
	json json.RawMessage
	line int
}

// splitPayloads reads JSON Lines or, unless onlyLines is set, one JSON value. If that is an array, each item is a payload.
func splitPayloads(text []byte, onlyLines bool) ([]payload, error) {
	if onlyLines || !isDocument(text) {
		return splitLines(text)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(json.RawMessage))); ok {
		return nil, invalid("line %d is not JSON: %v", 1+newlines(bytes.TrimRight(text[:syntax.Offset], "\n")), syntax)
	}
	value := bytes.TrimSpace(text)
	if value[0] != '[' {
		return []payload{{value, 1 + newlines(text[:bytes.IndexByte(text, value[0])])}}, nil
	}
	var payloads []payload
	items, line, counted := json.NewDecoder(bytes.NewReader(text)), 1, 0
	for _, _ = items.Token(); items.More(); {
		var item json.RawMessage
		if err := items.Decode(&item); err != nil {
			return nil, err
		}
		start := int(items.InputOffset()) - len(item)
		line, counted = line+newlines(text[counted:start]), start
		payloads = append(payloads, payload{item, line})
	}
	return payloads, nil
}

// isDocument reports whether text is one value, or begins as one that is spread over lines.
func isDocument(text []byte) bool {
	first, _, _ := bytes.Cut(bytes.TrimSpace(text), []byte("\n"))
	first = bytes.TrimSpace(first)
	return json.Valid(text) || len(first) > 0 && !json.Valid(first) && (first[0] == '[' || bytes.ContainsAny(first[len(first)-1:], "[{,"))
}

func newlines(text []byte) int { return bytes.Count(text, []byte("\n")) }

func splitLines(text []byte) (payloads []payload, _ error) {
	number := 0
	for line := range bytes.Lines(text) {
		// Files that were joined have a byte order mark in the middle.
		line = bytes.TrimFunc(line, func(r rune) bool { return unicode.IsSpace(r) || string(r) == byteOrderMark })
		if number++; len(line) == 0 {
			continue
		}
		if !json.Valid(line) {
			return nil, invalid("line %d is not JSON: %v", number, json.Unmarshal(line, new(json.RawMessage)))
		}
		payloads = append(payloads, payload{line, number})
	}
	return payloads, nil
}
