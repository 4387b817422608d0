package queuetest

// addition (file): TestQueue

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
)

type rawJob = queue.Job[json.RawMessage]

// RequireSent returns a queue's oldest job, in any state, whose payload contains data, or fails the test. With nil, any
// job will do. As in [queue.FindJobsOptions], a map matches on just the fields that it has, whereas a struct matches on
// all of its fields, zero ones included.
//
// It reads the database, so it does not see a send that was rolled back. To look inside a transaction, give it the Boss
// of WithTx.
func RequireSent(t testing.TB, boss *queue.Boss, name string, data any) *queue.Job[json.RawMessage] {
	t.Helper()
	found := findJobs(t, boss, name, data, 1)
	if len(found) == 0 {
		t.Fatalf("no job%s was sent to queue %s: %s", describeData(data), name, describeJobs(t, boss, name))
	}
	return found[0]
}

// RequireNotSent fails the test if [RequireSent] would find a job. To rule out a payload by some of its fields, give a
// map: a struct asks for its zero fields too.
func RequireNotSent(t testing.TB, boss *queue.Boss, name string, data any) {
	t.Helper()
	if found := findJobs(t, boss, name, data, 1); len(found) > 0 {
		t.Fatalf("a job%s was sent to queue %s:\n%s", describeData(data), name, describeJob(found[0]))
	}
}

func findJobs(t testing.TB, boss *queue.Boss, name string, data any, limit int) []*rawJob {
	t.Helper()
	found, err := boss.FindJobs(t.Context(), name, &queue.FindJobsOptions{Data: data, Limit: limit})
	if err != nil {
		t.Fatalf("reading queue %s: %v", name, err)
	}
	return found
}

func describeData(data any) string {
	if data == nil {
		return ""
	}
	text, _ := json.Marshal(data) // FindJobs has encoded it
	return fmt.Sprintf(" with %s", text)
}

// listed is how many jobs a failure shows.
const listed = 10

func describeJobs(t testing.TB, boss *queue.Boss, name string) string {
	t.Helper()
	jobs := findJobs(t, boss, name, nil, listed+1)
	if len(jobs) == 0 {
		return "it is empty"
	}
	lines := []string{"it has"}
	for _, job := range jobs[:min(len(jobs), listed)] {
		lines = append(lines, describeJob(job))
	}
	if len(jobs) > listed {
		lines = append(lines, "\tand more")
	}
	return strings.Join(lines, "\n")
}

func describeJob(job *rawJob) string {
	return fmt.Sprintf("\t%s, %s, due %s: %.500s", job.ID, job.State, job.StartAfter.Format(time.RFC3339), job.Data)
}
