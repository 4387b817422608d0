//go:build unix

package main

import (
	"context"
	"embed"
	"errors"
	"os"
	"path/filepath"

	"github.com/liteboss/liteboss/internal/testkit/lastrelease"
)

// childSource is the part of this program that keeps to the last release's API.
//
//go:embed child.go database.go journal.go produce.go queues.go work.go testdata/released.go
var childSource embed.FS

// buildReleased compiles a child against the last release, in a new folder, and returns its path.
func buildReleased(ctx context.Context, tree string) (string, error) {
	if err := os.Mkdir(tree, 0o700); err != nil {
		return "", err
	}
	if err := lastrelease.Unpack(ctx, tree); err != nil {
		return "", err
	}
	child := filepath.Join(tree, "child")
	if err := errors.Join(
		os.CopyFS(child, childSource), os.Rename(filepath.Join(child, "testdata", "released.go"), filepath.Join(child, "main.go")),
	); err != nil {
		return "", err
	}
	return lastrelease.Build(ctx, tree, "./child")
}
