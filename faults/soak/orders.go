//go:build unix

package main

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/liteboss/liteboss/queue"
)

const (
	parcelsOfAnOrder = 3
	// A producer may be killed before it signals, so the wait has an end.
	signalTimeout = 2 * time.Second
	shipped       = `"shipped"`
)

var orderSteps = []string{"reserve", "charge", "ship"}

// order has a few customers each send an order, signal it and await it, until ctx ends.
func (c *child) order(ctx context.Context) {
	var customers sync.WaitGroup
	for range 3 {
		customers.Go(func() {
			for ; ctx.Err() == nil; sleep(ctx, 50*time.Millisecond) {
				c.orderOnce(ctx)
			}
		})
	}
	customers.Wait()
}

func (c *child) orderOnce(ctx context.Context) {
	id, err := c.Send(ctx, orders, payload{}, nil)
	if c.failed(err) {
		return
	}
	ids := []queue.ID{id}
	c.journal.write(entry{Event: acknowledged, Queue: orders, IDs: ids})
	sleep(ctx, rand.N(100*time.Millisecond))
	// A frozen customer may find its order finished.
	if err := c.Signal(ctx, orders, id, "paid", true); errors.Is(err, queue.ErrConflict) || c.failed(err) {
		return
	}
	c.journal.write(entry{Event: signalled, IDs: ids})
	if _, err := c.Await(ctx, orders, id); !c.failed(err) {
		c.journal.write(entry{Event: answered, IDs: ids})
	}
}

// fulfil works the orders.
func (c *child) fulfil(ctx context.Context) error {
	_, err := c.Work(ctx, orders, queue.HandleOutput(func(ctx context.Context, j *job) (output, error) {
		c.note(started, []*job{j})
		result, err := c.workflow(ctx, j)
		if errors.Is(err, queue.ErrBusy) {
			c.journal.fail(err)
		} else if err == nil {
			c.note(succeeded, []*job{j})
		}
		return result, err
	}), &queue.WorkOptions{LocalConcurrency: 4})
	return err
}

func (c *child) workflow(ctx context.Context, j *job) (result output, err error) {
	begin := func(name string) (stepRun, error) {
		run := stepRun{j.ID, name, j.RetryCount, time.Now().UnixNano()}
		c.journal.write(entry{Event: stepped, Step: run})
		if time.Sleep(rand.N(4 * time.Millisecond)); flaky() {
			return run, errFlaky
		}
		return run, nil
	}
	reserved, err := queue.Step(ctx, "reserve", func(context.Context) (stepRun, error) { return begin("reserve") })
	if err != nil {
		return result, err
	}
	if err := queue.Sleep(ctx, "think", 10*time.Millisecond); err != nil {
		return result, err
	}
	if result.Signalled, err = queue.WaitFor[bool](ctx, "paid", signalTimeout); err != nil && !errors.Is(err, queue.ErrWaitTimeout) {
		return result, err
	}
	charged, err := queue.StepTx(ctx, "charge", func(ctx context.Context, tx *sql.Tx) (stepRun, error) {
		if _, err := c.WithTx(tx).Send(ctx, effects, payload{Parent: j.ID}, nil); err != nil {
			return stepRun{}, err
		}
		return begin("charge")
	})
	if err != nil {
		return result, err
	}
	gathered, err := queue.Gather(ctx, "pack", parcels, slices.Repeat([]queue.JobInsert{{Data: payload{Parent: j.ID}}}, parcelsOfAnOrder))
	if err != nil {
		return result, err
	}
	sent, err := queue.Step(ctx, "ship", func(context.Context) (stepRun, error) { return begin("ship") })
	if err != nil {
		return result, err
	}
	result.Attempt, result.Steps, result.Parcels = j.RetryCount, []stepRun{reserved, charged, sent}, gathered.Completed
	return result, queue.SetProgress(ctx, "shipped")
}

// checkOrders requires that no step ran again once its result was stored, and that each wait ended as it should.
func (c *checker) checkOrders() {
	latest := map[stepRun]stepRun{}
	for e := range c.entries(stepped) {
		step := stepRun{Job: e.Step.Job, Name: e.Step.Name}
		if cmp.Or(cmp.Compare(e.Step.Attempt, latest[step].Attempt), cmp.Compare(e.Step.Began, latest[step].Began)) > 0 {
			latest[step] = e.Step
		}
	}
	packed := map[queue.ID]int{}
	for id, job := range c.jobs {
		if job.queue != parcels {
			continue
		}
		packed[job.origin]++
		if order := c.jobs[job.origin]; order == nil || order.finished < job.finished {
			c.report(wrongSteps, "%s finished before its parcel %s", job.origin, id)
		}
	}
	for id, job := range c.jobs {
		if job.queue != orders || job.state != queue.StateCompleted {
			continue
		}
		for i, name := range orderSteps {
			if last := latest[stepRun{Job: id, Name: name}]; i >= len(job.result.Steps) || job.result.Steps[i] != last {
				c.report(wrongSteps, "%s last ran as %+v, and the stored results are %+v", name, last, job.result.Steps)
			}
		}
		if packed[id] != parcelsOfAnOrder || job.result.Parcels != parcelsOfAnOrder || job.progress != shipped {
			c.report(wrongSteps, "%s sent %d parcels, gathered %d, and has the progress %s", id, packed[id], job.result.Parcels, job.progress)
		}
	}
	c.checkCustomers()
}

// checkCustomers requires that a signal which came in time was heard, and that no order was answered before it had finished.
func (c *checker) checkCustomers() {
	for e := range c.entries(signalled) {
		if job := c.jobs[e.IDs[0]]; job != nil && !job.result.Signalled && e.Seen < job.created+signalTimeout.Microseconds() {
			c.report(wrongSteps, "%s missed its signal", e.IDs[0])
		}
	}
	for e := range c.entries(answered) {
		if job := c.jobs[e.IDs[0]]; job != nil && e.Seen < job.finished {
			c.report(falseResult, "%s was answered before it had finished", e.IDs[0])
		}
	}
}
