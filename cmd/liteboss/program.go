package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/internal/front/wire"
)

// killDelay is how long a program that is told to end has before it is killed. It is also how long its output is
// waited for, should something that it started keep that open.
const killDelay = 2 * time.Second

// program is what work runs.
type program struct {
	argv      []string
	maxOutput int
	children  children
	// tethered has the program die with this process.
	tethered bool
}

// outcome is a job's output.
type outcome struct {
	// Message says why the program failed.
	Message   string `json:"message,omitempty"`
	ExitCode  int    `json:"exitCode"`
	Stdout    string `json:"stdout"`
	Stderr    string `json:"stderr"`
	Truncated bool   `json:"truncated,omitempty"`
}

// reason returns the message and the last line of standard error, to follow a line of the log.
func (o outcome) reason() string {
	if o.Message == "" {
		return ""
	}
	stderr := strings.TrimSpace(o.Stderr)
	return strings.TrimSuffix(": "+o.Message+": "+display.Cut(stderr[strings.LastIndexByte(stderr, '\n')+1:], 200), ": ")
}

func (p *program) run(ctx context.Context, job *wire.RawJob) outcome {
	stdout, stderr := &bounded{limit: p.maxOutput}, &bounded{limit: p.maxOutput, keepEnd: true}
	input := job.Data
	if input == nil {
		input = []byte("null")
	}
	command := exec.CommandContext(ctx, p.argv[0], p.argv[1:]...)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(string(input)+"\n"), stdout, stderr
	command.Env = append(os.Environ(),
		"LITEBOSS_QUEUE="+job.Name, "LITEBOSS_JOB_ID="+string(job.ID), fmt.Sprint("LITEBOSS_RETRY_COUNT=", job.RetryCount))
	command.WaitDelay = killDelay
	family := isolate(command)
	defer family.close()
	if p.tethered {
		defer tether(command, &p.children)()
	}
	err := p.children.run(command, family.started)
	if ctx.Err() != nil {
		family.kill()
		err = context.Cause(ctx)
	}
	result := outcome{ExitCode: command.ProcessState.ExitCode(), Stdout: stdout.text(), Stderr: stderr.text(), Truncated: stdout.cut || stderr.cut}
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		result.Message = err.Error()
	}
	return result
}

// bounded is a writer that keeps only the first or the last limit bytes. It accepts any amount, so a program never blocks on
// its output.
type bounded struct {
	limit        int
	keepEnd, cut bool
	kept         []byte
}

func (b *bounded) Write(more []byte) (int, error) {
	b.kept = append(b.kept, more...)
	if excess := len(b.kept) - b.limit; excess > 0 && b.keepEnd {
		b.kept, b.cut = b.kept[excess:], true
	} else if excess > 0 {
		b.kept, b.cut = b.kept[:b.limit], true
	}
	return len(more), nil
}

// text replaces what a job's JSON cannot hold.
func (b *bounded) text() string {
	return string(bytes.ReplaceAll(bytes.ToValidUTF8(b.kept, []byte("\ufffd")), []byte{0}, []byte("\ufffd")))
}
