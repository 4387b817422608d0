package errs

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A hint goes by its message's text, so one that is reworded would lose it.
func TestEachHintIsForAMessageThatExists(t *testing.T) {
	var source strings.Builder
	for _, folder := range []string{"..", "../../queue"} {
		if err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") || filepath.Base(path) == "hint.go" {
				return err
			}
			text, err := os.ReadFile(path)
			source.Write(text)
			return err
		}); err != nil {
			t.Fatal(err)
		}
	}
	for message := range hints {
		if _, span, ok := strings.Cut(message, ".perSeconds"); ok { // which is joined from parts
			message = span
		}
		if !strings.Contains(source.String(), message) {
			t.Errorf("nothing says %q", message)
		}
	}
}
