package pgboss

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

var versionPattern = regexp.MustCompile(`^(\d+\.\d+\.\d+(-[\w.-]+)?|latest)$`)

// Fetch downloads a version with npm, unpacks it under dir and returns the package's folder.
func Fetch(dir, version string) (string, error) {
	if !versionPattern.MatchString(version) {
		return "", fmt.Errorf("%q is not a version: give one such as TO=12.38.1, or TO=latest", version)
	}
	name, err := run(dir, nil, "npm", "pack", "--loglevel=error", "--ignore-scripts", "pg-boss@"+version)
	if err != nil {
		return "", err
	}
	dir, archive := filepath.Join(dir, version), filepath.Join(dir, strings.TrimSpace(string(name)))
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	_, err = run(dir, nil, "tar", "-xzf", archive)
	return filepath.Join(dir, "package"), err
}

// evaluate has Node run a script in dir, with JSON on standard input and output.
func evaluate(dir, script string, request, answer any) error {
	input, err := json.Marshal(request)
	if err != nil {
		return err
	}
	output, err := run(dir, input, "node", "--no-warnings", "--input-type=module", "--eval", script)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(output, answer); err != nil {
		return fmt.Errorf("reading Node's answer: %w", err)
	}
	return nil
}

func run(dir string, input []byte, program string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	command := exec.Command(program, args...)
	command.Dir, command.Stdin, command.Stderr = dir, bytes.NewReader(input), &stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("running %s: %w\n%s", program, err, stderr.Bytes())
	}
	return output, nil
}
