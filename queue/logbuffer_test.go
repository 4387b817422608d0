package queue_test

import (
	"bytes"
	"log/slog"
	"strings"
	"sync"
	"testing"
)

// logBuffer is a log that tests can read while the queue writes to it.
type logBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *logBuffer) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

func (l *logBuffer) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

func (l *logBuffer) count(text string) int { return strings.Count(l.String(), text) }

func (l *logBuffer) logger() *slog.Logger { return slog.New(slog.NewTextHandler(l, nil)) }

// shownOnFailure returns a logger whose lines are printed only if the test fails, so that they bury no other test's failure.
func shownOnFailure(t *testing.T) *slog.Logger {
	var log logBuffer
	t.Cleanup(func() {
		if text := log.String(); t.Failed() && text != "" {
			t.Logf("the queue's log:\n%s", text)
		}
	})
	return log.logger()
}
