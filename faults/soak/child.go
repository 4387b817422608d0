//go:build unix

package main

import (
	"context"
	"encoding/json"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"time"

	"github.com/liteboss/liteboss/queue"
)

const partVariable = "LITEBOSS_SOAK_PART"

type role string

const (
	producer   role = "producer"
	worker     role = "worker"
	supervisor role = "supervisor"
	// A service works the limited queue alone, since the others' checks take each run for a new attempt.
	service role = "service"
)

// part is what one child process is to do.
type part struct {
	Plan   plan
	Role   role
	Serial uint64
}

// child is a process that plays a part. It writes its journal to standard output, and stops when standard input ends,
// so that it never outlives the conductor.
type child struct {
	part
	*queue.Boss
	journal *journal
}

// playIfChild never returns in a child process.
func playIfChild() {
	text := os.Getenv(partVariable)
	if text == "" {
		return
	}
	c := &child{journal: &journal{to: json.NewEncoder(os.Stdout)}}
	if err := json.Unmarshal([]byte(text), &c.part); err != nil {
		log.Fatal(err)
	}
	if err := c.play(); err != nil {
		c.journal.fail(err)
	}
	os.Exit(0)
}

func (c *child) play() (err error) {
	c.Boss, err = queue.New(c.Plan.Database.engine(c.Plan.BusyTimeout), &queue.Config{
		NoSupervise: c.Role != supervisor, NoSchedule: c.Role != supervisor,
		SuperviseInterval: time.Second, MonitorInterval: time.Second, CronMonitorInterval: time.Second,
		MaintenanceInterval: time.Minute, InstanceHeartbeat: time.Second,
		Eager:  c.Role == service || c.Role != producer && c.Serial%2 == 0,
		Events: queue.Events{Error: c.journal.fail, Warning: func(queue.Warning) {}, Settled: func(queue.Settlement) {}},
	})
	if err != nil {
		return err
	}
	if err := c.Start(context.Background(), nil); err != nil {
		return err
	}
	running, stop := context.WithCancel(context.Background())
	go func() {
		defer stop()
		_, _ = io.Copy(io.Discard, os.Stdin)
	}()
	switch c.Role {
	case producer:
		c.produce(running)
	case worker:
		err = c.work(context.Background())
	case service:
		err = c.serve(context.Background())
	}
	if err != nil {
		return err
	}
	<-running.Done()
	grace, cancel := context.WithTimeout(context.Background(), rand.N(20*time.Millisecond))
	defer cancel()
	return c.Stop(grace, &queue.StopOptions{Release: c.Role == service, Cleanup: rand.N(5 * time.Millisecond)})
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
