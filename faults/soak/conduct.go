//go:build unix

package main

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/liteboss/liteboss/queue"
)

var cast = []role{producer, producer, worker, worker, worker, service, service, supervisor, supervisor}

// patience is how long a run may make no progress. After that, the checks say what is left undone.
const patience = 2 * time.Minute

type conductor struct {
	plan
	folder   string
	released string // the path of the last release's child
	logf     func(format string, args ...any)

	processes    []*process
	spawned      uint64
	running      sync.WaitGroup
	acknowledged atomic.Int64

	mu     sync.Mutex // guards the record's journals
	record record
}

// conduct carries out a plan, and keeps the journals in folder.
func conduct(ctx context.Context, p plan, folder string, logf func(string, ...any)) (_ *record, err error) {
	if p.Kills < 1 || p.Jobs < 1 || p.Batch < 1 || p.Pause < time.Millisecond {
		return nil, errors.New("a run needs at least one kill, one job, a batch of one and a pause of a millisecond")
	}
	// No background writes, which the integrity check would lock out.
	config := &queue.Config{NoSupervise: true, NoSchedule: true, NoRegisterInstance: true, Keys: encryptionKeys}
	boss, err := queue.New(p.Database.engine(p.BusyTimeout), config)
	if err != nil {
		return nil, err
	}
	if err := boss.Start(ctx, nil); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, boss.Stop(ctx, nil)) }()
	if err := p.install(ctx, boss); err != nil {
		return nil, err
	}
	schedule, err := boss.GetSchedule(ctx, ticks, "")
	if err != nil {
		return nil, err
	}
	c := &conductor{plan: p, folder: folder, logf: logf, record: record{scheduledOn: schedule.CreatedOn, onPostgres: p.Database.onPostgres()}}
	if p.LastRelease {
		if c.released, err = buildReleased(ctx, filepath.Join(folder, "last-release")); err != nil {
			return nil, err
		}
	}
	if err := c.perform(ctx, boss); err != nil {
		return nil, err
	}
	if err := p.Database.checkIntegrity(ctx, boss); err != nil {
		return nil, err
	}
	if c.record.readable, err = p.Database.countReadable(ctx, boss, sized); err != nil {
		return nil, err
	}
	return &c.record, c.record.readJobs(ctx, boss)
}

func (c *conductor) perform(ctx context.Context, boss *queue.Boss) error {
	defer c.dismiss()
	if err := c.engage(cast...); err != nil {
		return err
	}
	if c.LastRelease {
		if err := c.engage(released); err != nil {
			return err
		}
	}
	began := time.Now()
	if err := c.torment(); err != nil {
		return err
	}
	c.record.took = time.Since(began)

	// With no sender left, the work can end.
	c.dismiss()
	if err := boss.Unschedule(ctx, ticks, ""); err != nil {
		return err
	}
	if err := c.engage(worker, service, supervisor); err != nil {
		return err
	}
	return c.awaitEmpty(ctx, boss)
}

func (c *conductor) engage(roles ...role) error {
	for _, role := range roles {
		p, err := c.spawn(role)
		if err != nil {
			return err
		}
		c.processes = append(c.processes, p)
	}
	return nil
}

func (c *conductor) dismiss() {
	for _, p := range c.processes {
		p.stop()
	}
	hung := c.processes
	c.processes = nil
	defer time.AfterFunc(patience, func() {
		for _, p := range hung {
			p.signal(syscall.SIGQUIT)
		}
	}).Stop()
	c.running.Wait()
}

// freezeEvery is how many faults there are to a freeze.
const freezeEvery = 30

// torment brings on faults until the plan is met.
func (c *conductor) torment() error {
	r, random := &c.record, rand.New(rand.NewPCG(c.Seed, 0))
	for fault := 0; r.kills < c.Kills; fault++ {
		time.Sleep(time.Duration(random.Int64N(int64(2 * c.Pause))))
		// On a slow machine the kills wait for the jobs, or processes would do little but start.
		jobs, err := c.awaitJobs(c.Jobs * (r.kills + 1) / c.Kills)
		if err != nil {
			return err
		}
		r.largestLog = max(r.largestLog, c.Database.logBytes())
		if fault%100 == 99 {
			c.logf("%d kills, %d jobs, a log of at most %d MiB", r.kills, jobs, r.largestLog>>20)
		}

		place := c.pickVictim(random)
		victim := c.processes[place]
		switch {
		case fault%freezeEvery == 5:
			// A frozen process may hold the write lock, so no freeze comes near the busy timeout.
			r.freezes++
			victim.signal(syscall.SIGSTOP)
			time.Sleep(time.Duration(random.Int64N(int64(c.Expiry + 2*time.Second))))
			victim.signal(syscall.SIGCONT)
			continue
		case fault%10 == 3:
			r.stops++
			victim.stop()
		default:
			r.kills++
			if victim.role == released {
				r.releasedKills++
			}
			victim.kill()
		}
		c.processes = slices.Delete(c.processes, place, place+1)
		if err := c.engage(victim.role); err != nil {
			return err
		}
	}
	return nil
}

// pickVictim mostly spares the supervisors. A pass ends with expiry, so one that seldom lasts a pass recovers no jobs,
// and the keys that those hold would stand idle for the rest of the run.
func (c *conductor) pickVictim(random *rand.Rand) int {
	for {
		if place := random.IntN(len(c.processes)); c.processes[place].role != supervisor || random.IntN(8) == 0 {
			return place
		}
	}
}

// awaitJobs returns how many jobs have been acknowledged, once that is enough.
func (c *conductor) awaitJobs(enough int) (int, error) {
	for began := time.Now(); time.Since(began) < patience; time.Sleep(20 * time.Millisecond) {
		if jobs := int(c.acknowledged.Load()); jobs >= enough {
			return jobs, nil
		}
	}
	return 0, errors.New("jobs are no longer being acknowledged")
}

// awaitEmpty returns when no job is waiting or active, or none has finished for too long.
func (c *conductor) awaitEmpty(ctx context.Context, boss *queue.Boss) error {
	for fewest, progressed := math.MaxInt, time.Now(); time.Since(progressed) < patience; time.Sleep(200 * time.Millisecond) {
		left, err := c.Database.countUnfinished(ctx, boss)
		if err != nil || left == 0 {
			return err
		}
		if left < fewest {
			fewest, progressed = left, time.Now()
		}
	}
	return nil
}
