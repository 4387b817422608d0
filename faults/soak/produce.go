//go:build unix

package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"time"

	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

const (
	keys = 8
	// Producers leave a queue alone while this many of its jobs wait.
	bulkBacklog, singleBacklog = 20_000, 200
	// commitGrace is how long a commit on Postgres may outlast its context. The last release allows no time.
	commitGrace = 3 * time.Second
)

type payload struct {
	// Parent is the job whose handler sent this one, or that it waits for.
	Parent  queue.ID `json:",omitempty"`
	Padding string   `json:",omitempty"`
}

var (
	errRolledBack = errors.New("rolled back on purpose")
	errCommitCut  = errors.New("the commit was cut short")
)

// produce sends until ctx ends, at the pace that reaches the plan's jobs along with its kills.
func (c *child) produce(ctx context.Context, queues []string) {
	var senders sync.WaitGroup
	senders.Go(func() {
		random := rand.New(rand.NewPCG(c.Plan.Seed, c.Serial<<8))
		pace := time.NewTicker(c.Plan.Pause*time.Duration(c.Plan.Kills*c.Plan.Batch)/time.Duration(c.Plan.Jobs) + 1)
		defer pace.Stop()
		for ; ctx.Err() == nil; <-pace.C {
			c.send(ctx, random, bulk, c.Plan.Batch, bulkBacklog)
		}
	})
	// One sender a queue, so that the journal has each key's jobs in the order of their sending.
	for i, name := range queues {
		senders.Go(func() {
			random := rand.New(rand.NewPCG(c.Plan.Seed, c.Serial<<8+uint64(i)+1))
			for ; ctx.Err() == nil; sleep(ctx, 10*time.Millisecond) {
				c.send(ctx, random, name, 1, singleBacklog)
			}
		})
	}
	senders.Wait()
}

// send stores some jobs, at times under a tight deadline or in a transaction, and journals what it was told.
func (c *child) send(ctx context.Context, random *rand.Rand, name string, count, backlog int) {
	if q, err := c.GetQueue(ctx, name); c.failed(err) || q.QueuedCount > backlog {
		return
	}
	jobs, ids := make([]queue.JobInsert, count), make([]queue.ID, count)
	for i := range jobs {
		jobs[i] = newJob(random, name)
		ids[i] = jobs[i].ID
	}
	if name == limited {
		child := newJob(random, name)
		child.Data = payload{Parent: ids[0]}
		jobs, ids = append(jobs, child), append(ids, child.ID)
	}
	// The last release can report a deadline that falls in a dial as a failure to connect.
	if random.IntN(5) == 0 && c.Role != released {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Duration(random.Int64N(int64(2*time.Millisecond))))
		defer cancel()
	}
	var stored bool
	insert := func(boss *queue.Boss) (err error) {
		stored, err = insertAll(ctx, boss, name, jobs)
		return err
	}
	began, how := time.Now(), random.IntN(10)
	var err error
	if how < 3 {
		err = c.inTx(ctx, how > 0, insert)
	} else {
		err = insert(c.Boss)
	}
	told := entry{Event: acknowledged, Queue: name, IDs: ids, Took: time.Since(began)}
	if c.failed(err) || !stored {
		told.Event, told.Error = declined, fmt.Sprint(err)
	}
	if outcomeUnknown(err) {
		told.Event = unanswered
	}
	c.journal.write(told)
}

// outcomeUnknown reports the two errors that docs/postgres.md says are no proof that nothing was stored.
func outcomeUnknown(err error) bool {
	var refusal *queue.Error
	return errors.Is(err, errCommitCut) || errors.As(err, &refusal) && refusal.Code == "08007"
}

func newJob(random *rand.Rand, name string) queue.JobInsert {
	size := 80
	if random.IntN(200) == 0 {
		size = 5000
	}
	job := queue.JobInsert{ID: queue.ID(store.NewID()), Data: payload{Padding: strings.Repeat("x", size)}}
	switch key := fmt.Sprint("key-", random.IntN(keys)); name {
	case bulk:
	case grouped, limited:
		job.Group.ID = key
	case sized:
		job.Labels = sides[random.IntN(len(sides))]
	case beating:
		job.StartAfter = queue.In(time.Duration(random.IntN(2)) * time.Second)
	default:
		job.SingletonKey = key
	}
	return job
}

func insertAll(ctx context.Context, boss *queue.Boss, name string, jobs []queue.JobInsert) (stored bool, err error) {
	if job := jobs[0]; len(jobs) == 1 {
		options := &queue.SendOptions{ID: job.ID, SingletonKey: job.SingletonKey, Group: job.Group, StartAfter: job.StartAfter, Labels: job.Labels}
		id, err := boss.Send(ctx, name, job.Data, options)
		return id != "", err
	}
	if name == limited {
		parent, child := jobs[0], jobs[1]
		_, err = boss.Flow(ctx, []queue.FlowJob{
			{Ref: "parent", Name: name, Data: parent.Data, Options: &queue.SendOptions{ID: parent.ID, Group: parent.Group}},
			{Ref: "child", Name: name, Data: child.Data, Options: &queue.SendOptions{ID: child.ID, Group: child.Group}, DependsOn: []string{"parent"}},
		})
		return true, err
	}
	_, err = boss.Insert(ctx, name, jobs, nil)
	return true, err
}

func (c *child) inTx(ctx context.Context, commit bool, fn func(*queue.Boss) error) error {
	tx, err := c.BeginTx(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if err = fn(c.WithTx(tx)); err == nil && !commit {
		return errRolledBack
	} else if err == nil {
		err = c.commit(tx)
	}
	if err != nil && ctx.Err() != nil {
		// database/sql has several words for a transaction that its context ended.
		return errors.Join(err, ctx.Err())
	}
	return err
}

func (c *child) commit(tx *sql.Tx) error {
	began := time.Now()
	err := tx.Commit()
	if err != nil && c.Plan.Database.onPostgres() && (c.Role == released || time.Since(began) >= commitGrace) {
		return errors.Join(err, errCommitCut)
	}
	return err
}

// failed reports whether there is an error, and journals one that the caller did not bring on itself.
func (c *child) failed(err error) bool {
	excused := errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, errRolledBack) ||
		errors.Is(err, queue.ErrQueueFull)
	if err != nil && !excused || errors.Is(err, queue.ErrBusy) {
		c.journal.fail(err)
	}
	return err != nil
}
