package pgfaults_test

import (
	"bufio"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/postgres"
)

// workerVariable holds the server's URL in a worker process.
const workerVariable = "LITEBOSS_TEST_WORKER_OF"

// The queues.
const (
	plain         = "plain"
	partitioned   = "partitioned"   // has the second job of each flow
	transactional = "transactional" // its handler adds a row to the table effect
)

// attempt is a job as a handler got it, and the handler's output.
type attempt struct {
	ID     queue.ID
	Number int
}

func TestMain(m *testing.M) {
	if url := os.Getenv(workerVariable); url == "" {
		m.Run()
	} else if err := work(url); err != nil {
		log.Fatal(err)
	}
}

// work is a worker process. It prints each attempt that it begins, and stops at the end of its input.
func work(url string) error {
	ctx := context.Background()
	boss, err := queue.New(postgres.URL(url, nil), &queue.Config{
		UseListenNotify: true, SuperviseInterval: time.Second, MonitorInterval: time.Second, FlowInterval: time.Second,
		Events: queue.Events{Error: func(error) {}, Warning: func(queue.Warning) {}},
	})
	if err != nil {
		return err
	}
	if err := boss.Start(ctx, nil); err != nil {
		return err
	}
	begin := func(job *queue.Job[json.RawMessage]) attempt {
		fmt.Println(job.ID, job.RetryCount)
		time.Sleep(rand.N(100 * time.Millisecond))
		return attempt{job.ID, job.RetryCount}
	}
	simple := queue.HandleOutput(func(_ context.Context, job *queue.Job[json.RawMessage]) (attempt, error) { return begin(job), nil })
	withEffect := queue.HandleTx(func(ctx context.Context, tx *sql.Tx, jobs []*queue.Job[json.RawMessage]) (any, error) {
		_, err := tx.ExecContext(ctx, "INSERT INTO effect VALUES ($1)", string(jobs[0].ID))
		return begin(jobs[0]), err
	})
	for name, handler := range map[string]queue.Handler{plain: simple, partitioned: simple, transactional: withEffect} {
		if _, err := boss.Work(ctx, name, handler, &queue.WorkOptions{Continuous: true, LocalConcurrency: 2}); err != nil {
			return err
		}
	}
	_, _ = io.Copy(io.Discard, os.Stdin)
	return boss.Stop(ctx, nil)
}

// journal counts how often each attempt reached a handler, in any process.
type journal struct {
	mu       sync.Mutex
	attempts map[attempt]int
}

// worker is the test's hold on a worker process.
type worker struct {
	process *os.Process
	input   io.Closer
	begun   atomic.Int64
	killed  atomic.Bool
	ended   chan struct{}
}

func startWorker(t *testing.T, url string, j *journal) *worker {
	t.Helper()
	self, err := os.Executable()
	check(t, err)
	command := exec.Command(self)
	command.Env, command.Stderr = append(os.Environ(), workerVariable+"="+url), os.Stderr
	input, inputErr := command.StdinPipe()
	output, outputErr := command.StdoutPipe()
	check(t, errors.Join(inputErr, outputErr, command.Start()))
	w := &worker{process: command.Process, input: input, ended: make(chan struct{})}
	t.Cleanup(w.kill)
	go func() {
		defer close(w.ended)
		for lines := bufio.NewScanner(output); lines.Scan(); w.begun.Add(1) {
			var a attempt
			if _, err := fmt.Sscan(lines.Text(), &a.ID, &a.Number); err != nil {
				t.Errorf("a worker printed %q", lines.Text())
			}
			j.mu.Lock()
			j.attempts[a]++
			j.mu.Unlock()
		}
		if err := command.Wait(); err != nil && !w.killed.Load() {
			t.Errorf("a worker ended by itself: %v", err)
		}
	}()
	return w
}

func (w *worker) kill() {
	w.killed.Store(true)
	_ = w.process.Kill() // fails only if it has ended
	<-w.ended
}

func (w *worker) stop(t *testing.T) {
	t.Helper()
	check(t, w.input.Close())
	select {
	case <-w.ended:
	case <-time.After(patience):
		t.Error("a worker did not stop")
	}
}

// awaitWork returns when the worker has just begun a job.
func (w *worker) awaitWork(t *testing.T) {
	t.Helper()
	before := w.begun.Load()
	await(t, "a worker to begin a job", func() bool { return w.begun.Load() > before })
}
