//go:build unix

package main

import (
	"bytes"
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
	// A service works the queues whose jobs snooze or suspend, since the others' checks take each run for a new attempt.
	service role = "service"
	// A released process is of the last release. It sends, works and supervises, on the queues whose features it has.
	released role = "released"
)

// plan is what a run is asked to do. Every process gets a copy.
type plan struct {
	Database database
	// The run lasts until it has had this many kills and acknowledged jobs.
	Kills, Jobs int
	// Batch is how many jobs of the bulk queue are sent or worked at once.
	Batch int
	// BusyTimeout is the engine's. Zero leaves it at its default.
	BusyTimeout time.Duration
	// Pause is the mean time between two faults, on a machine that keeps up.
	Pause time.Duration
	// Expiry bounds an attempt, and so how long the job of a killed worker stays active. A freeze can outlast it.
	Expiry time.Duration
	// Heartbeats has one queue's jobs recovered by heartbeat alone, which takes ten seconds.
	Heartbeats bool
	// LastRelease adds a process of the last release, which is built from git.
	LastRelease bool
	Seed        uint64
}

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

var encryptionKeys = []queue.Key{{ID: "soak", Secret: bytes.Repeat([]byte{7}, 32)}}

func (c *child) play() (err error) {
	config := &queue.Config{
		NoSupervise: c.Role != supervisor, NoSchedule: c.Role != supervisor && c.Role != released,
		SuperviseInterval: time.Second, MonitorInterval: time.Second, CronMonitorInterval: time.Second,
		MaintenanceInterval: time.Minute, InstanceHeartbeat: time.Second, Keys: encryptionKeys,
		Events: queue.Events{Error: c.journal.fail, Warning: func(queue.Warning) {}},
	}
	stopOptions := &queue.StopOptions{}
	c.configure(config, stopOptions)
	c.Boss, err = queue.New(c.Plan.Database.engine(c.Plan.BusyTimeout), config)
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
	if err := c.act(running); err != nil {
		return err
	}
	<-running.Done()
	grace, cancel := context.WithTimeout(context.Background(), rand.N(20*time.Millisecond))
	defer cancel()
	return c.Stop(grace, stopOptions)
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
