package pgtest

import (
	"errors"
	"fmt"
	"net"
	"os"
	osexec "os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Server is a PostgreSQL server on loopback, with its data in a temporary folder.
type Server struct {
	// URL connects to it as its superuser.
	URL          string
	programs     string
	folder       string
	unprivileged func(*osexec.Cmd)
}

// settings suit tests. The time zone is an awkward one, so that nothing rests on UTC.
var settings = []string{
	"listen_addresses = '127.0.0.1'", "unix_socket_directories = ''", "max_connections = 400", "timezone = 'Pacific/Chatham'",
	"fsync = off", "full_page_writes = off", "log_min_messages = fatal", "log_min_error_statement = panic",
}

// StartServer creates and starts a server. Each of extra is a line of postgresql.conf, such as "fsync = on".
func StartServer(extra ...string) (*Server, error) {
	return startServer(extra, "initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
}

// startServer has a program fill the data folder.
func startServer(extra []string, program string, args ...string) (_ *Server, err error) {
	s := &Server{}
	if s.programs, err = findPrograms(); err != nil {
		return nil, err
	}
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	s.URL = fmt.Sprintf("postgres://postgres@127.0.0.1:%d/postgres?sslmode=disable", port)
	if s.folder, err = os.MkdirTemp("", "liteboss-postgres-"); err != nil {
		return nil, err
	}
	if err := s.create(slices.Concat(settings, []string{fmt.Sprint("port = ", port)}, extra), program, args); err != nil {
		return nil, errors.Join(err, os.RemoveAll(s.folder))
	}
	return s, nil
}

// OwnServer is StartServer for a test that stops or restarts it. It is skipped where there is no shared server.
func OwnServer(t testing.TB, extra ...string) *Server {
	t.Helper()
	Require(t)
	s, err := StartServer(extra...)
	return closeAtEnd(t, s, err)
}

// Replica starts a streaming replica of the server, which ends with the test.
func (s *Server) Replica(t testing.TB) *Server {
	t.Helper()
	replica, err := startServer([]string{"primary_conninfo = '" + s.URL + "'"},
		"pg_basebackup", "--dbname="+s.URL, "--checkpoint=fast", "--no-sync", "--write-recovery-conf")
	return closeAtEnd(t, replica, err)
}

// Promote makes a replica a primary, and waits until it takes writes.
func (s *Server) Promote() error { return s.run("pg_ctl", "promote", "--wait") }

func closeAtEnd(t testing.TB, s *Server, err error) *Server {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	return s
}

func findPrograms() (string, error) {
	if path, err := osexec.LookPath("pg_ctl"); err == nil {
		path, err = filepath.EvalSymlinks(path) // not every program has a link
		return filepath.Dir(path), err
	}
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/pg_ctl"); len(found) > 0 {
		return filepath.Dir(found[len(found)-1]), nil
	}
	return "", errors.New("PostgreSQL's pg_ctl is neither on PATH nor in /usr/lib/postgresql: run scripts/need-postgres")
}

func freePort() (int, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, err
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port, nil
}

func (s *Server) create(configuration []string, program string, args []string) (err error) {
	if s.unprivileged, err = giveAway(s.folder); err != nil {
		return err
	}
	if err := s.run(program, args...); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(s.folder, "postgresql.auto.conf"), []byte(strings.Join(configuration, "\n")+"\n"), 0o600); err != nil {
		return err
	}
	return s.Start()
}

func (s *Server) run(program string, args ...string) error {
	command := osexec.Command(filepath.Join(s.programs, program), append([]string{"-D", s.folder}, args...)...)
	command.Dir = s.folder
	s.unprivileged(command)
	if output, err := command.CombinedOutput(); err != nil {
		log, _ := os.ReadFile(s.log())
		return fmt.Errorf("%s: %w\n%s%s", program, err, output, log)
	}
	return nil
}

func (s *Server) log() string { return filepath.Join(s.folder, "server.log") }

// Start starts a stopped server on the same port, and waits until it takes connections.
func (s *Server) Start() error { return s.run("pg_ctl", "start", "--wait", "--log", s.log()) }

// Stop ends every session and shuts the server down.
func (s *Server) Stop() error { return s.run("pg_ctl", "stop", "--wait", "--mode=fast") }

// Crash ends the server with no shutdown, so that Start has to recover it.
func (s *Server) Crash() error { return s.run("pg_ctl", "stop", "--wait", "--mode=immediate") }

// Close ends the server, if it is running, and deletes its data.
func (s *Server) Close() (err error) {
	if s.run("pg_ctl", "status") == nil {
		err = s.Crash()
	}
	return errors.Join(err, os.RemoveAll(s.folder))
}
