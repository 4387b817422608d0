package main

import (
	"encoding/base64"
	"fmt"
	"os"
	"strings"
	"unicode"

	"github.com/liteboss/liteboss/queue"
)

// keysEnv holds keys, for a command that has no --keys-file. A flag would show them in the list of processes.
const keysEnv = "LITEBOSS_KEYS"

// readKeys returns the keys in a file or, with "", in the environment.
func readKeys(path string) ([]queue.Key, error) {
	source, text := keysEnv, os.Getenv(keysEnv)
	if path != "" {
		content, err := readTextFile(path)
		if err != nil {
			return nil, fmt.Errorf("--keys-file: %w", err)
		}
		source, text = path, content
	}
	keys, err := parseKeys(text)
	if err == nil && path != "" && keys == nil {
		err = invalid("there is no key")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	return keys, nil
}

// parseKeys reads id:base64 pairs between commas or white space. Its errors quote nothing, since any part may be a secret.
func parseKeys(text string) (keys []queue.Key, _ error) {
	for i, pair := range strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		id, encoded, found := strings.Cut(pair, ":")
		secret, err := base64.StdEncoding.DecodeString(encoded)
		if !found || err != nil {
			return nil, invalid("key %d must be an id, a colon, and 32 bytes in base64", i+1)
		}
		keys = append(keys, queue.Key{ID: id, Secret: secret})
	}
	return keys, nil
}
