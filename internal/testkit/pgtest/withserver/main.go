// Withserver runs a command with a PostgreSQL server for its tests, and removes the server afterwards. If the
// environment names a server already, the command uses that one.
//
//	go run ./internal/testkit/pgtest/withserver go test ./queue/...
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"

	"github.com/liteboss/liteboss/internal/testkit/pgtest"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "withserver:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) == 0 {
		return errors.New("name a command to run")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	command := exec.CommandContext(ctx, args[0], args[1:]...)
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
	if pgtest.Available() {
		return command.Run()
	}
	server, err := pgtest.StartServer()
	if err != nil {
		return err
	}
	command.Env = append(os.Environ(), pgtest.Variable+"="+server.URL)
	return errors.Join(command.Run(), server.Close())
}
