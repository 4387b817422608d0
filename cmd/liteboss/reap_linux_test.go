package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// asSubreaper has the test binary make itself a subreaper before it acts as the command.
const asSubreaper = "LITEBOSS_TEST_SUBREAPER"

func init() {
	if os.Getenv(asSubreaper) != "" {
		_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
	}
}

// orphaning leaves a child behind, and exits with its payload once that child is gone. A zombie still takes a signal.
const orphaning = `read -r status
orphan=$(sleep 0.05 >/dev/null 2>&1 & echo $!)
for i in $(seq 200); do kill -0 $orphan 2>/dev/null || exit $status; sleep 0.05; done
exit 99`

func TestWorkReapsOrphansAndKeepsEveryExitStatus(t *testing.T) {
	t.Parallel()
	for name, prepare := range map[string]func(*exec.Cmd){
		"subreaper": func(command *exec.Cmd) { command.Env = append(command.Env, asSubreaper+"=1") },
		"first process": func(command *exec.Cmd) {
			command.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWPID}
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const jobs = 40
			s := newShell(t, "--retry-limit", "0")
			s.piping(strings.Repeat("0\n7\n", jobs/2)).run("send q").want(0)
			command := exec.CommandContext(t.Context(), os.Args[0], s.arguments("work q --drain --concurrency 20 -- sh -c", orphaning)...)
			command.Env = append(os.Environ(), asCommand+"=1")
			prepare(command)
			output, err := command.CombinedOutput()
			if command.Process == nil && command.SysProcAttr != nil {
				t.Skipf("this user may not make a PID namespace: %v", err)
			} else if err != nil {
				t.Fatalf("%v: %s", err, output)
			}
			statuses := map[int]int{}
			for _, job := range s.jobs() {
				statuses[job.Output.ExitCode]++
			}
			if got := fmt.Sprint(statuses); got != "map[0:20 7:20]" {
				t.Errorf("the jobs by exit status are %s, where 99 is for a zombie", got)
			}
		})
	}
}
