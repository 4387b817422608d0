package main

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// asProgram, as the first argument, makes the test binary a worker's program. The second says which.
const asProgram = "as-program"

func init() {
	if len(os.Args) < 3 || os.Args[1] != asProgram {
		return
	}
	switch os.Args[2] {
	case "echo":
		data, _ := io.ReadAll(os.Stdin)
		if string(data) == "\"bad\"\n" {
			os.Exit(3)
		}
		fmt.Print(string(data), os.Args[3:], os.Getenv("LITEBOSS_JOB_ID"))
	case "parent":
		_, _ = io.ReadAll(os.Stdin)
		_ = exec.Command(os.Args[0], asProgram, "holder", os.Args[3]).Run()
	case "holder":
		if connection, err := net.Dial("tcp", os.Args[3]); err == nil {
			_, _ = io.ReadAll(connection)
		}
	}
	os.Exit(0)
}

// startFamily starts a worker whose program starts a child. awaitEnd fails unless that child has ended.
func (s *shell) startFamily(flags string) (worker *exec.Cmd, awaitEnd func()) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		s.t.Fatal(err)
	}
	defer listener.Close()
	worker = exec.CommandContext(s.t.Context(), os.Args[0],
		s.arguments("work q "+flags+" --", os.Args[0], asProgram, "parent", listener.Addr().String())...)
	worker.Env = append(os.Environ(), asCommand+"=1")
	if err := errors.Join(worker.Start(), listener.SetDeadline(time.Now().Add(time.Minute))); err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = worker.Wait() })
	held, err := listener.Accept()
	if err != nil {
		s.t.Fatal(err)
	}
	return worker, func() {
		defer held.Close()
		_ = held.SetDeadline(time.Now().Add(30 * time.Second))
		if _, err := io.ReadAll(held); errors.Is(err, os.ErrDeadlineExceeded) {
			s.t.Error("the program's child is still running")
		}
	}
}

func TestAProgramGetsItsPayloadAndSettlesItsJob(t *testing.T) {
	s := newShell(t, "--retry-limit", "0")
	good, bad := s.send(`{"text":"é & %PATH%"}`), s.send(`"bad"`)
	s.run("work q --drain --", os.Args[0], asProgram, "echo", `a "b" & %PATH%\`).want(0, good+" succeeded", bad+" failed.*exit status 3")
	jobs := s.jobs()
	if jobs[0].State != "failed" || jobs[0].Output.ExitCode != 3 {
		t.Errorf("the bad job is %+v", jobs[0])
	}
	if want := `{"text":"é & %PATH%"}` + "\n" + `[a "b" & %PATH%\]` + good; jobs[1].State != "completed" || jobs[1].Output.Stdout != want {
		t.Errorf("the good job is %+v", jobs[1])
	}
}

func TestExpiryEndsAProgramAndAllThatItStarted(t *testing.T) {
	s := newShell(t, "--expire-in", "8", "--retry-limit", "0")
	s.send("1")
	worker, awaitEnd := s.startFamily("--drain")
	awaitEnd()
	err := worker.Wait()
	if job := s.jobs()[0]; err != nil || job.State != "failed" || !strings.Contains(job.Output.Message, "exceeded") {
		t.Errorf("the job is %+v, and the worker ended with %v", job, err)
	}
}

func TestACancelEndsAnEagerWorkersProgramAndAllThatItStarted(t *testing.T) {
	s := newShell(t)
	id := s.send("1")
	worker, awaitEnd := s.startFamily("--eager --drain")
	s.run("job cancel q " + id).want(0)
	awaitEnd()
	if err := worker.Wait(); err != nil {
		t.Error(err)
	}
}

func TestAnEagerWorkersProgramsDoNotOutliveIt(t *testing.T) {
	s := newShell(t)
	s.send("1")
	worker, awaitEnd := s.startFamily("--eager")
	if err := worker.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	awaitEnd()
}
