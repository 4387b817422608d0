// Package queuetest helps to test code that uses a queue: it has a ready queue, checks on what was sent, a way to run one
// handler, a clock that moves when told to, and spies that wait for jobs.
package queuetest

// addition (file): TestQueue

import (
	"context"
	"testing"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// New returns a started Boss on a database in memory, with the named queues, and stops it when the test ends. config
// may be nil. A background error fails the test, unless config has a listener for errors.
func New(t testing.TB, config *queue.Config, queues ...string) *queue.Boss {
	t.Helper()
	var own queue.Config
	if config != nil {
		own = *config
	}
	if own.Events.Error == nil {
		own.Events.Error = func(err error) { t.Errorf("queue: background error: %v", err) }
	}
	boss, err := queue.New(sqlite.Memory(nil), &own)
	if err == nil {
		err = boss.Start(t.Context(), nil)
	}
	if err != nil {
		t.Fatalf("starting the queue: %v", err)
	}
	t.Cleanup(func() {
		if err := boss.Stop(context.Background(), &queue.StopOptions{NoGraceful: true}); err != nil {
			t.Errorf("stopping the queue: %v", err)
		}
	})
	for _, name := range queues {
		if err := boss.CreateQueue(t.Context(), name, nil); err != nil {
			t.Fatalf("creating queue %s: %v", name, err)
		}
	}
	return boss
}
