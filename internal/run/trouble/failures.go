package trouble

import (
	"cmp"
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/store"
)

const (
	// A queue's recent jobs are its latest recentJobs that ended within recentSpan of the last.
	recentJobs = 20
	recentSpan = time.Hour
	// PeekBytes is the most JSON of a job that is read along with other jobs'.
	PeekBytes = 16 << 10
	// wholeReads bounds the larger jobs that one sample reads.
	wholeReads = 3
)

// Failures tell how a queue's recent jobs ended. They are zero unless one of those failed.
type Failures struct {
	Recent, RecentFailures int
	FailedOn               time.Time
	CommonError            string
}

func latestFailures(ctx context.Context, db store.Store, name string, sample *store.Sample) (f Failures, err error) {
	var endings, finished []store.Ending
	if sample.Ready+sample.Deferred+sample.Active > 0 {
		endings, err = db.LatestRetries(ctx, name, recentJobs)
	}
	if err == nil && (len(endings) > 0 || sample.Failed > 0) {
		finished, err = db.LatestFinished(ctx, name, recentJobs)
	}
	endings = append(endings, finished...)
	slices.SortStableFunc(endings, func(a, b store.Ending) int { return b.At.Compare(a.At) })
	var failed []string
	for _, ending := range endings[:min(len(endings), recentJobs)] {
		if endings[0].At.Sub(ending.At) > recentSpan {
			break
		}
		if f.Recent++; ending.Failed {
			failed, f.FailedOn = append(failed, ending.ID), cmp.Or(f.FailedOn, ending.At)
		}
	}
	if f.RecentFailures = len(failed); err != nil || failed == nil {
		return Failures{}, err
	}
	f.CommonError, err = commonestError(ctx, db, name, failed)
	return f, err
}

func commonestError(ctx context.Context, db store.Store, name string, ids []string) (commonest string, _ error) {
	peeks, err := db.PeekAtJobs(ctx, name, ids, PeekBytes)
	byKind, most, reads := map[string]int{}, 0, 0
	for _, peek := range peeks {
		job := &peek.Job
		if peek.Cut && reads < wholeReads {
			reads++
			if job, err = db.GetJob(ctx, name, peek.ID); err != nil {
				return "", err
			}
		}
		if job == nil || job.Output == nil {
			continue
		}
		message := Message(job.Output)
		kind := Kind(message)
		if byKind[kind]++; byKind[kind] > most {
			commonest, most = message, byKind[kind]
		}
	}
	return commonest, err
}

// messageRunes is the length of the longest message.
const messageRunes = 200

// Message returns the line of a failure's output that says what went wrong, or "" if there is no output.
func Message(output []byte) string {
	line := append(linesOf(messageIn(output, 0)), "")[0]
	if start := []rune(line[:min(len(line), 4*messageRunes+1)]); len(start) > messageRunes {
		return string(start[:messageRunes]) + "…"
	}
	return strings.TrimSpace(line)
}

// messageIn knows the outputs of pg-boss and of liteboss work. Any other is its own message.
func messageIn(output []byte, depth int) string {
	var text string
	if json.Unmarshal(output, &text) == nil {
		return text
	}
	var members map[string]json.RawMessage
	if depth > 1 || json.Unmarshal(output, &members) != nil {
		return string(output)
	}
	for _, name := range []string{"message", "value", "error"} {
		message := messageIn(members[name], depth+1)
		if message == "" {
			continue
		}
		if json.Unmarshal(members["stderr"], &text) == nil && strings.TrimSpace(text) != "" {
			return message + ": " + errorLine(text)
		}
		return message
	}
	return string(output)
}

// linesOf also breaks at a carriage return, with which a progress meter rewrites its line.
func linesOf(text string) []string {
	return strings.FieldsFunc(strings.TrimSpace(text), func(r rune) bool { return r == '\n' || r == '\r' })
}

var namesError = regexp.MustCompile(`^(\S.*)?(Error|Exception|error|ERROR|panic|[Ff]atal)\b`)

// errorLine returns the last line of a program's standard error that names an error, since a trace or a version may follow. Or else the very last.
func errorLine(stderr string) string {
	lines := linesOf(stderr)
	for _, line := range slices.Backward(lines) {
		if namesError.MatchString(line) {
			return line
		}
	}
	return lines[len(lines)-1]
}

// varying matches a code, which is kept, or else an id or a number.
var varying = regexp.MustCompile(`(?i)((?:^|\b(?:status|code|http|error|errno|sqlstate)\W{1,2})\d{1,5}\b)|\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b[0-9a-f]{12,}\b|\d+(?:\.\d+)*`)

// Kind returns a message with # for its ids and numbers, so that failures with one cause fall together.
func Kind(message string) string {
	var kind strings.Builder
	end := 0
	for _, match := range varying.FindAllStringSubmatchIndex(message, -1) {
		if isCode := match[2] >= 0; !isCode {
			kind.WriteString(message[end:match[0]] + "#")
			end = match[1]
		}
	}
	return kind.String() + message[end:]
}
