//go:build linux

package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

const (
	processes = 2
	// cutsPerFile bounds the database, all of which is checked after every cut.
	cutsPerFile = 10
	// patience is how long the children may take to get to work.
	patience = time.Minute
)

// result counts what a run has checked.
type result struct{ cuts, sends, completions, controlsLost int }

func (r result) String() string {
	return fmt.Sprintf("%d cuts; %d acknowledged jobs and %d acknowledged completions checked; the unsynced control was lost in %d cuts",
		r.cuts, r.sends, r.completions, r.controlsLost)
}

var errLost = errors.New("acknowledged, and lost")

type conductor struct {
	plan
	disk *disk
	path string
	// cutAt is the uptime at which the present cut began.
	cutAt atomic.Int64

	mu sync.Mutex
	result
	// acknowledged has the last word for each job of the file.
	acknowledged map[queue.ID]string
}

func conduct(ctx context.Context, p plan) (_ result, err error) {
	d, err := newDisk()
	if err != nil {
		return result{}, err
	}
	defer func() { err = errors.Join(err, d.remove()) }()
	c, random := &conductor{plan: p, disk: d}, rand.New(rand.NewPCG(p.seed, 0))
	for cut := range p.cuts {
		if cut%cutsPerFile == 0 {
			err = c.newFile(ctx, cut)
		}
		if err == nil {
			err = c.cutOnce(ctx, time.Duration(random.Int64N(int64(300*time.Millisecond))))
		}
		if err != nil {
			return c.result, fmt.Errorf("cut %d: %w", cut+1, err)
		}
		c.result.cuts++
	}
	if c.controlsLost == 0 {
		return c.result, errors.New("no unsynced write was lost, so the cuts prove nothing")
	}
	return c.result, nil
}

// with runs fn on the database, with no background work.
func (c *conductor) with(ctx context.Context, fn func(*queue.Boss) error) error {
	boss, err := queue.New(sqlite.File(c.path, nil), &queue.Config{NoSupervise: true, NoSchedule: true, NoRegisterInstance: true})
	if err == nil {
		err = boss.Start(ctx, nil)
	}
	if err != nil {
		return err
	}
	return errors.Join(fn(boss), boss.Stop(context.WithoutCancel(ctx), nil))
}

func (c *conductor) newFile(ctx context.Context, number int) error {
	if c.path != "" {
		if err := os.Remove(c.path); err != nil {
			return err
		}
	}
	c.path, c.acknowledged = c.disk.path(fmt.Sprintf("jobs-%d.db", number)), map[queue.ID]string{}
	return c.with(ctx, func(boss *queue.Boss) error { return boss.CreateQueue(ctx, queueName, nil) })
}

// cutOnce cuts the disk off once the children have been at work for some time, and checks what it then holds.
func (c *conductor) cutOnce(ctx context.Context, after time.Duration) error {
	control, content := c.disk.path("control"), fmt.Appendln(nil, "unsynced before cut", c.result.cuts)
	c.cutAt.Store(math.MaxInt64)
	if err := c.underLoad(ctx, func() error {
		// A new file, since ext4 flushes one that is overwritten.
		if err := os.Remove(control); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err := os.WriteFile(control, content, 0o600); err != nil {
			return err
		}
		time.Sleep(after)
		c.cutAt.Store(uptime())
		return c.disk.cut()
	}); err != nil {
		return err
	}
	if err := c.disk.unmount(); err != nil {
		return err
	}
	if err := c.disk.mount(); err != nil {
		return err
	}
	if found, _ := os.ReadFile(control); !bytes.Equal(found, content) {
		c.controlsLost++
	}
	if err := sqlite.CheckIntegrity(ctx, sqlite.File(c.path, nil)); err != nil {
		return err
	}
	return c.with(ctx, func(boss *queue.Boss) error { return c.check(ctx, boss) })
}

// underLoad runs fn while children send and work, and returns when they are dead and all their lines are read.
func (c *conductor) underLoad(ctx context.Context, fn func() error) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	var children sync.WaitGroup
	defer children.Wait()
	ctx, kill := context.WithTimeout(ctx, patience)
	defer kill()
	working := make(chan bool, processes)
	for range processes {
		child := exec.CommandContext(ctx, self)
		child.Env = append(os.Environ(), pathVariable+"="+c.path, synchronousVariable+"="+string(c.synchronous))
		var complaints bytes.Buffer
		child.Stderr = &complaints
		_, inputErr := child.StdinPipe()
		output, outputErr := child.StdoutPipe()
		if err := errors.Join(inputErr, outputErr, child.Start()); err != nil {
			return err
		}
		children.Go(func() {
			atWork := false
			for lines := bufio.NewScanner(output); lines.Scan(); {
				var word string
				var id queue.ID
				var at int64
				// A machine with no power acknowledges nothing, whereas a sync that ext4's shutdown overtakes may report success.
				if _, err := fmt.Sscan(lines.Text(), &word, &id, &at); err != nil || at >= c.cutAt.Load() {
					continue
				}
				if c.note(word, id); word == completed && !atWork {
					atWork = true
					working <- true
				}
			}
			if _ = child.Wait(); !atWork {
				fmt.Fprint(os.Stderr, &complaints)
				working <- false
			}
		})
	}
	for range processes {
		if !<-working {
			return errors.Join(errors.New("a child ended before it had completed a job"), ctx.Err())
		}
	}
	return fn()
}

func (c *conductor) note(word string, id queue.ID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if word == sent {
		c.sends++
	} else {
		c.completions++
	}
	if c.acknowledged[id] != completed {
		c.acknowledged[id] = word
	}
}

func (c *conductor) check(ctx context.Context, boss *queue.Boss) error {
	states := map[queue.ID]queue.State{}
	for page, more := (queue.FindJobsOptions{Limit: 5000}), true; more; {
		jobs, err := boss.FindJobs(ctx, queueName, &page)
		if err != nil {
			return err
		}
		for _, job := range jobs {
			states[job.ID], page.After = job.State, job.ID
		}
		more = len(jobs) == page.Limit
	}
	for id, word := range c.acknowledged {
		if state := states[id]; state == "" || word == completed && state != queue.StateCompleted {
			return fmt.Errorf("%w: job %s was %s, and its state is %q", errLost, id, word, state)
		}
	}
	return nil
}
