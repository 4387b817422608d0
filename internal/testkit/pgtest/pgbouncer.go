package pgtest

import (
	"cmp"
	"fmt"
	"net"
	"os"
	osexec "os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// PgBouncer starts PgBouncer with a pool_mode in front of the shared server, and returns a URL that connects through
// it. It ends with the test.
func PgBouncer(t testing.TB, mode string) string {
	t.Helper()
	Require(t)
	program, err := osexec.LookPath("pgbouncer")
	if err != nil {
		program = "/usr/sbin/pgbouncer"
	}
	port, err := freePort()
	if err != nil {
		t.Fatal(err)
	}
	server := parse(t, os.Getenv(Variable))
	target := fmt.Sprintf("host=%s port=%s user=%s", server.Hostname(), cmp.Or(server.Port(), "5432"), server.User.Username())
	if password, given := server.User.Password(); given {
		target += " password=" + password
	}
	// Round robin gives a client another session for each transaction, even when the pool is quiet.
	configuration := fmt.Sprintf("[databases]\n* = %s\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = %d\nunix_socket_dir =\n"+
		"auth_type = any\npool_mode = %s\ndefault_pool_size = 30\nserver_round_robin = 1\n", target, port, mode)
	command := osexec.Command(program, "pgbouncer.ini")
	if command.Dir, err = os.MkdirTemp("", "liteboss-pgbouncer-"); err != nil { //nolint:usetesting // another user cannot enter a test's folder
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(command.Dir) })
	unprivileged, err := giveAway(command.Dir)
	if err = cmp.Or(err, os.WriteFile(filepath.Join(command.Dir, "pgbouncer.ini"), []byte(configuration), 0o644)); err != nil {
		t.Fatal(err)
	}
	unprivileged(command)
	var log strings.Builder
	command.Stderr = &log
	if err := command.Start(); err != nil {
		t.Fatalf("%v: run scripts/need-postgres", err)
	}
	stop := func() { _, _ = command.Process.Kill(), command.Wait() }
	t.Cleanup(stop)

	host := fmt.Sprint("127.0.0.1:", port)
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if socket, err := net.Dial("tcp", host); err == nil {
			socket.Close()
			return "postgres://" + server.User.Username() + "@" + host + server.Path + "?sslmode=disable"
		}
	}
	stop()
	t.Fatalf("PgBouncer did not start:\n%s", &log)
	return ""
}
