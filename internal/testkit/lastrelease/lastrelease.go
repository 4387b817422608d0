// Package lastrelease builds programs from the source of the last release, which it takes from git.
package lastrelease

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

// Commit is the last release.
const Commit = "15493ba"

// Unpack writes the last release's source into a folder. The working directory must be inside a full clone.
func Unpack(ctx context.Context, folder string) error {
	root, err := run(ctx, ".", "git", "rev-parse", "--show-toplevel")
	if err != nil {
		return err
	}
	archive := filepath.Join(folder, "source.tar")
	if _, err := run(ctx, root, "git", "archive", "--output", archive, Commit); err != nil {
		return fmt.Errorf("commit %s is needed, and so a full clone: %w", Commit, err)
	}
	_, err = run(ctx, folder, "tar", "-xf", archive)
	return err
}

// Build compiles a program of an unpacked tree, such as "./cmd/liteboss", and returns its path.
func Build(ctx context.Context, tree, program string) (string, error) {
	path := filepath.Join(tree, "program.exe")
	// With -trimpath, Go's cache serves the tree wherever it is unpacked.
	_, err := run(ctx, tree, "go", "build", "-buildvcs=false", "-trimpath", "-o", path, program)
	return path, err
}

func run(ctx context.Context, folder, name string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, name, args...)
	command.Dir = folder
	output, err := command.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w: %s", command, err, output)
	}
	return strings.TrimSpace(string(output)), nil
}
