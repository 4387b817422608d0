package parity

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
)

// Oracle is real pg-boss in a Node child process. It serves one session at a time, and starts no
// goroutine, so a test may call it from inside a synctest bubble.
type Oracle struct {
	process *exec.Cmd
	stdin   io.WriteCloser
	answers *json.Decoder
}

// StartOracle runs the script oracle/main.js, at the given path, in UTC. pg-boss runs on PGlite or, given its URL, on a
// Postgres server whose schema pgboss it may drop.
func StartOracle(script, server string) (*Oracle, error) {
	process := exec.Command("node", script)
	process.Env = append(os.Environ(), "TZ=UTC", "NODE_NO_WARNINGS=1", "PARITY_ORACLE_URL="+server)
	process.Stderr = os.Stderr
	stdin, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := process.Start(); err != nil {
		return nil, fmt.Errorf("the oracle needs Node, which make parity sets up: %w", err)
	}
	return &Oracle{process: process, stdin: stdin, answers: json.NewDecoder(stdout)}, nil
}

// Begin ends the last session, and returns pg-boss on an empty database.
func (o *Oracle) Begin() (Side, error) {
	_, err := o.Do(Call{Method: "session.begin", Args: []any{Start.Format(instantLayout)}})
	return o, err
}

// Do implements [Side] for the current session.
func (o *Oracle) Do(call Call) (Outcome, error) {
	var outcome Outcome
	err := json.NewEncoder(o.stdin).Encode(call)
	if err == nil {
		err = o.answers.Decode(&outcome)
	}
	if err != nil {
		return outcome, fmt.Errorf("the oracle has gone: %w", err)
	}
	return outcome, nil
}

// Close ends the process.
func (o *Oracle) Close() error {
	return errors.Join(o.stdin.Close(), o.process.Wait())
}
