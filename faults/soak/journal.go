//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"log"
	"sync"
	"time"

	"github.com/liteboss/liteboss/queue"
)

type event string

const (
	acknowledged event = "acknowledged" // the sender was told that the jobs are stored
	declined     event = "declined"     // it was told that they are not: by a policy, its deadline or its own rollback
	unanswered   event = "unanswered"   // it gave up on Postgres's answer, so they may be stored or not
	started      event = "started"      // the attempts reached a handler
	succeeded    event = "succeeded"    // the handler is about to report them done
	stepped      event = "stepped"      // a step's function began
	signalled    event = "signalled"    // the sender was told that an order's signal is stored
	answered     event = "answered"     // Await returned an order as completed
	cancelled    event = "cancelled"    // the sender was told that it had cancelled the job
	failure      event = "failure"      // a caller or the error event got an error that no fault excuses
)

// entry is a line of a process's journal.
type entry struct {
	Event    event
	Queue    string     `json:",omitempty"`
	IDs      []queue.ID `json:",omitempty"`
	Attempts []attempt  `json:",omitempty"`
	// Took is how long a send took.
	Took  time.Duration `json:",omitempty"`
	Error string        `json:",omitempty"`
	Step  stepRun       `json:",omitzero"`
	// Seen is when the conductor read the line, in microseconds. What the line tells of was no later.
	Seen int64 `json:"-"`
}

// stepRun is one call of a step's function.
type stepRun struct {
	Job     queue.ID
	Name    string
	Attempt int
	Began   int64
}

// attempt is a job as a handler got it. Times are the database's, in microseconds.
type attempt struct {
	ID     queue.ID
	Number int
	// Due is when the attempt before this one was failed, since no queue has a retry delay.
	Due, Start int64
}

func attemptOf[T any](job *queue.Job[T]) attempt {
	return attempt{ID: job.ID, Number: job.RetryCount, Due: job.StartAfter.UnixMicro(), Start: job.StartedOn.UnixMicro()}
}

// journal writes each entry through at once, so that a kill loses none that was finished.
type journal struct {
	mu sync.Mutex
	to *json.Encoder
}

func (j *journal) write(e entry) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if err := j.to.Encode(e); err != nil {
		log.Panic(err)
	}
}

func (j *journal) fail(err error) { j.write(entry{Event: failure, Error: err.Error()}) }

// readJournal calls each with every entry, but not a last one that a kill cut short.
func readJournal(from io.Reader, each func(entry)) error {
	lines := bufio.NewReader(from)
	for {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		var e entry
		if err := json.Unmarshal(line, &e); err != nil {
			return err
		}
		each(e)
	}
}
