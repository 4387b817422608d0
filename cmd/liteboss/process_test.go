//go:build unix

package main

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// process is the command in a process group of its own, as a terminal would start it.
type process struct {
	*exec.Cmd
	t     *testing.T
	lines *bufio.Scanner
}

func (s *shell) start(line string, more ...string) *process {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), time.Minute)
	s.t.Cleanup(cancel)
	command := exec.CommandContext(ctx, os.Args[0], s.arguments(line, more...)...)
	command.Env, command.SysProcAttr = append(os.Environ(), asCommand+"=1"), &syscall.SysProcAttr{Setpgid: true}
	out, err := command.StdoutPipe()
	if command.Stderr = command.Stdout; err != nil || command.Start() != nil {
		s.t.Fatal("the command did not start")
	}
	s.t.Cleanup(func() { _ = command.Wait() })
	return &process{command, s.t, bufio.NewScanner(out)}
}

// line returns the next line that has a text.
func (p *process) line(text string) string {
	p.t.Helper()
	for p.lines.Scan() {
		if strings.Contains(p.lines.Text(), text) {
			return p.lines.Text()
		}
	}
	p.t.Fatalf("the command ended without %q", text)
	return ""
}

func (p *process) ctrlC() { _ = syscall.Kill(-p.Process.Pid, syscall.SIGINT) }

func (p *process) wantSuccess() {
	p.t.Helper()
	if err := p.Wait(); err != nil {
		p.t.Fatal(err)
	}
}

// pipe is a FIFO that a program holds open: opening it waits for the program to start, and reading for it to end.
type pipe string

func newPipe(t *testing.T) pipe {
	path := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	return pipe(path)
}

func (p pipe) awaitHolder(t *testing.T) (awaitEnd func()) {
	file, err := os.Open(string(p))
	if err != nil {
		t.Fatal(err)
	}
	return func() {
		defer file.Close()
		timeout := time.AfterFunc(20*time.Second, func() { file.Close() })
		if _, _ = io.ReadAll(file); !timeout.Stop() {
			t.Error("a program is still running")
		}
	}
}

// stubborn ignores SIGTERM, as does the child that it starts.
const stubborn = `trap '' TERM; exec 3>"$0"; sleep 50 & wait`

func TestAProgramGetsItsPayloadAndSettlesItsJob(t *testing.T) {
	s := newShell(t, "--retry-limit", "1")
	good, bad := s.send(`{"text":"$(touch x); 'a'"}`), s.send(`"bad"`)
	const script = `read -r data; [ "$data" = '"bad"' ] && { printf 'no\033[2J %s\n' $LITEBOSS_RETRY_COUNT >&2; exit 3; }
printf '%s|' "$data" "$1" $LITEBOSS_QUEUE $LITEBOSS_JOB_ID; printf '\0\377'`
	s.run("work q --drain --concurrency 2 -- sh -c", script, "sh", "$HOME; *").want(0, good+" succeeded", bad+` failed.*exit status 3: no\\u001b`)
	jobs := s.jobs()
	if want := (outcome{Message: "exit status 3", ExitCode: 3, Stderr: "no\x1b[2J 1\n"}); jobs[0].State != "failed" || jobs[0].Output != want {
		t.Errorf("the bad job is %+v", jobs[0])
	}
	if want := `{"text":"$(touch x); 'a'"}|$HOME; *|q|` + good + "|\ufffd\ufffd"; jobs[1].State != "completed" || jobs[1].Output.Stdout != want {
		t.Errorf("the good job is %+v", jobs[1])
	}
}

func TestAProgramThatReadsNothingAndPrintsMuchIsBounded(t *testing.T) {
	s := newShell(t)
	s.piping(`"` + strings.Repeat("x", 1<<20) + `"`).run("send q").want(0)
	s.run("work q --drain --max-output 8 -- sh -c", "seq 200000; seq 200000 >&2").want(0)
	if job := s.jobs()[0]; job.State != "completed" || job.Output != (outcome{Stdout: "1\n2\n3\n4\n", Stderr: "\n200000\n", Truncated: true}) {
		t.Errorf("the job is %s with %+v", job.State, job.Output)
	}
}

func TestExpiryEndsAProgramAndAllThatItStarted(t *testing.T) {
	s, held := newShell(t, "--expire-in", "1", "--retry-limit", "0"), newPipe(t)
	s.send("1")
	worker := s.start("work q -- sh -c", stubborn, string(held))
	held.awaitHolder(t)()
	worker.line("failed")
	worker.ctrlC()
	worker.wantSuccess()
	if job := s.jobs()[0]; job.State != "failed" || !strings.Contains(job.Output.Message, "exceeded") {
		t.Errorf("the job is %+v", job)
	}
}

func TestCtrlCLetsAProgramFinishAndTakesNoOtherJob(t *testing.T) {
	s, held := newShell(t), newPipe(t)
	s.send("1")
	s.send("2")
	worker := s.start("work q -- sh -c", `exec 3>"$0"; sleep 1`, string(held))
	defer held.awaitHolder(t)()
	worker.ctrlC()
	worker.wantSuccess()
	if jobs := s.jobs(); jobs[1].State != "completed" || jobs[0].State != "created" {
		t.Errorf("the jobs are %+v", jobs)
	}
}

func TestASecondCtrlCStopsTheProgramAndFailsItsAttempt(t *testing.T) {
	s, held := newShell(t), newPipe(t)
	s.send("1")
	worker := s.start("work q -- sh -c", stubborn, string(held))
	defer held.awaitHolder(t)()
	worker.ctrlC()
	worker.line("Stopping")
	worker.ctrlC()
	worker.wantSuccess()
	if job := s.jobs()[0]; job.State != "retry" {
		t.Errorf("the job is %+v", job)
	}
}

func TestAWorkerOutlivesItsOutputAndAnIgnoredHangup(t *testing.T) {
	s := newShell(t)
	s.piping("1\n2\n3").run("send q").want(0)
	const script = `trap '' HUP; "$0" "$@" -- sh -c 'kill -HUP $PPID; sleep 0.1' | true`
	command := exec.Command("sh", append([]string{"-c", script, os.Args[0]}, s.arguments("work q --drain")...)...)
	command.Env = append(os.Environ(), asCommand+"=1")
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	s.run("job list q").want(0, `(completed.*\n.*){3}`)
}

func TestCtrlCEndsASendThatWaitsForItsFile(t *testing.T) {
	s, input := newShell(t), newPipe(t)
	sender := s.start("send q --file", string(input))
	file, err := os.OpenFile(string(input), os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	sender.ctrlC()
	if _ = sender.Wait(); sender.ProcessState.ExitCode() != exitInterrupted {
		t.Errorf("it ended with %v", sender.ProcessState)
	}
}

func TestServeAnswersWithCredentialsAndShutsDownGracefully(t *testing.T) {
	s := emptyShell(t)
	server := s.start("serve --addr 127.0.0.1:0 --client-timeout 500ms --auth-file", tempFile(t, "auth.txt", "\ufeffada:sesame\r\n"))
	address := strings.TrimPrefix(server.line("Serving"), "Serving on http://")
	client := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	post := func(credentials, method, body string) string {
		reply, err := client.Post("http://"+credentials+address+"/api/"+method, "application/json", strings.NewReader(body))
		if err != nil {
			return err.Error()
		}
		defer reply.Body.Close()
		text, _ := io.ReadAll(reply.Body)
		return string(text)
	}
	wantIn(t, post("", "createQueue", `{"name":"q"}`), "Credentials are required")
	wantIn(t, post("ada:sesame@", "createQueue", `{"name":"q"}`), done)

	polled := make(chan string)
	go func() { polled <- post("ada:sesame@", "fetch", `{"name":"q","options":{"waitSeconds":300}}`) }()
	silent, err := net.Dial("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	defer silent.Close()
	_ = silent.SetDeadline(time.Now().Add(20 * time.Second))
	if _, err := io.ReadAll(silent); err != nil {
		t.Errorf("a client that sent no headers was not cut off: %v", err)
	}
	_ = server.Process.Signal(syscall.SIGTERM)
	wantIn(t, <-polled, `{"ok":true,"result":[]}`)
	server.wantSuccess()
}

// Each of these is refused before anything listens.
func TestServeRefusesToBeOpenByAccident(t *testing.T) {
	s := emptyShell(t)
	for _, address := range []string{"0.0.0.0:0", ":0", "[::]:0"} {
		s.run("serve --addr", address).want(exitUsage, "is not loopback", "--insecure-no-auth")
	}
	s.run("serve --addr 127.0.0.1:0 --auth-file", tempFile(t, "auth.txt", "")).want(exitUsage, "user:password")
	t.Setenv(authEnv, "ada:")
	s.run("serve --addr 127.0.0.1:0").want(exitUsage, "user:password")
	t.Setenv(authEnv, "ada:sesame")
	s.run("serve --addr 127.0.0.1:0 --insecure-no-auth").want(exitUsage, "contradicts")
}

func TestCallGivesBackTheJobsThatItCouldNotPrint(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.send("1")
	closed, out, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	closed.Close()
	defer out.Close()
	command := exec.CommandContext(t.Context(), os.Args[0], s.arguments("call")...)
	command.Env, command.Stdout = append(os.Environ(), asCommand+"=1"), out
	command.Stdin = strings.NewReader(`{"method":"fetch","args":["q"]}`)
	if _ = command.Run(); command.ProcessState.ExitCode() != exitFailure {
		t.Errorf("it ended with %v", command.ProcessState)
	}
	s.piping(`{"method":"fetch","args":["q"]}`).run("call").want(0, `"retryCount":0`)
}

func TestAnEagerWorkersProgramsDoNotOutliveIt(t *testing.T) {
	s, held := newShell(t), newPipe(t)
	s.send("1")
	worker := s.start("work q --eager -- sh -c", stubborn, string(held))
	awaitEnd := held.awaitHolder(t)
	if err := worker.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	awaitEnd()
}

func TestACancelEndsAnEagerWorkersProgramAndAllThatItStarted(t *testing.T) {
	s, held := newShell(t), newPipe(t)
	id := s.send("1")
	worker := s.start("work q --eager --drain -- sh -c", stubborn, string(held))
	awaitEnd := held.awaitHolder(t)
	s.run("job cancel q " + id).want(0)
	awaitEnd()
	worker.wantSuccess()
}

func TestExitStatusesSnoozeAndFailForGood(t *testing.T) {
	s := newShell(t, "--history", "5")
	snoozed, permanent := s.send("75"), s.send("65")
	s.run("work q --eager --drain --permanent-exit 64,65 --snooze-exit 75 --snooze 1h -- sh -c", "read -r status; exit $status").
		want(0, snoozed+" snoozed", permanent+" failed")
	s.run("job history q "+snoozed).want(0, `(?m)^0 +snoozed`)
	s.run("job history q --json "+permanent).want(0, `"outcome": ?"failed"`, `"exitCode": ?65`)
	for flags, cause := range map[string]string{
		"--snooze-exit 0": "from 1", "--snooze-exit 3 --permanent-exit 3": "both", "--snooze -1": "negative",
	} {
		s.run("work q "+flags+" -- true").want(2, cause)
	}
}

func TestAStopCanReleaseItsJobs(t *testing.T) {
	s, held := newShell(t, "--retry-limit", "0"), newPipe(t)
	s.send("1")
	worker := s.start("work q --release --grace 0 -- sh -c", `exec 3>"$0"; sleep 50`, string(held))
	awaitEnd := held.awaitHolder(t)
	worker.ctrlC()
	awaitEnd()
	worker.wantSuccess()
	if job := s.jobs()[0]; job.State != "retry" {
		t.Errorf("the job is %+v", job)
	}
}

func TestTopSaysWithinThirtySecondsThatAnEagerWorkerWasKilled(t *testing.T) {
	t.Parallel()
	s, held := newShell(t), newPipe(t)
	s.send("1")
	s.send("2")
	worker := s.start("work q --eager -- sh -c", stubborn, string(held))
	awaitEnd := held.awaitHolder(t)
	if out := s.run("top -n 1 --interval 0.02").want(0).out; strings.Contains(out, "died") {
		t.Errorf("of a live worker, top says %s", out)
	}
	if err := worker.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	awaitEnd()
	top := s.start("top -n 30")
	top.line("nobody is claiming: 1 job left active")
	top.ctrlC()
}
