package faults

import (
	"os"
	"testing"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
)

// What lost_test.go does to an open database on Unix, Windows refuses.
func TestAnOpenDatabaseCannotBeLost(t *testing.T) {
	t.Parallel()
	path := enginetest.TempFile(t)
	r := startFile(t, path, nil)
	r.send(nil, nil)
	for _, name := range []string{path, path + "-wal", path + "-shm"} {
		must(os.Stat(name))(t)
		equal(t, "deleting "+name+" is refused", os.Remove(name) != nil, true)
		equal(t, "moving "+name+" is refused", os.Rename(name, name+".old") != nil, true)
	}
	r.send(nil, nil)
	equal(t, "jobs", len(r.states()), 2)
}
