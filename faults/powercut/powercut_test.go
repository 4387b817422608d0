//go:build linux

package main

import (
	"errors"
	"os"
	"testing"

	"github.com/liteboss/liteboss/queue/sqlite"
)

func TestMain(m *testing.M) {
	playIfChild()
	os.Exit(m.Run())
}

// `make check` makes the cuts that must lose nothing.
func TestARunFailsIfCommitsAreNotSynced(t *testing.T) {
	if testing.Short() {
		t.Skip("it makes and mounts a disk")
	}
	if err := possible(); err != nil {
		t.Skip("no power cut was made, since", err)
	}
	if _, err := conduct(t.Context(), plan{cuts: 10, synchronous: sqlite.Normal, seed: 1}); !errors.Is(err, errLost) {
		t.Fatalf("got %v", err)
	}
}
