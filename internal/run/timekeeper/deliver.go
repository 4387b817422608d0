package timekeeper

// pg-boss (file): timekeeper.js sendCursorChunk

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// chunkSize is the most schedules that one transaction sends, which bounds how long it holds its locks.
const chunkSize = 500

// receipt is what a transaction did for one schedule.
type receipt struct {
	cursor store.Cursor
	jobs   []store.NewJob
	// refused counts the jobs that a policy or a slot refused.
	refused int
	// lastRefused is set if the newest job was one of them.
	lastRefused bool
}

// deliver sends a batch. It gives up, with an error, only if the database is at fault.
//
// pg-boss: timekeeper.js sendCursors
func (t *Timekeeper) deliver(ctx context.Context, batch []due) error {
	// Two processes that overlap lock the rows in one order.
	slices.SortFunc(batch, func(a, b due) int { return a.Compare(b.ScheduleRef) })
	for chunk := range slices.Chunk(batch, chunkSize) {
		if err := t.deliverChunk(ctx, chunk); err != nil {
			return err
		}
	}
	return nil
}

// deliverChunk sends a chunk in one transaction. If that fails it sends each half, and so finds the schedule at fault.
//
// pg-boss: timekeeper.js sendCursorChunk
// pg-boss: manager.js sendScheduled
func (t *Timekeeper) deliverChunk(ctx context.Context, chunk []due) error {
	receipts := make([]receipt, len(chunk))
	traced, operation := t.core.Telemetry.Send(ctx, "send", "")
	err := t.core.DB.Atomic(traced, func(ctx context.Context, tx store.Store) (err error) {
		for i := 0; i < len(chunk) && err == nil; i++ {
			receipts[i], err = t.write(ctx, tx, chunk[i])
		}
		return err
	})
	operation.Sent(occurrencesIn(chunk), "", err)
	switch half := len(chunk) / 2; {
	case err == nil:
		for i, d := range chunk {
			t.followUp(ctx, d, receipts[i])
		}
	case ctx.Err() != nil, errs.Transient(err):
		return err
	case half == 0:
		t.warnUnsendable(ctx, chunk[0].Schedule, notSent, err)
	default:
		if err := t.deliverChunk(ctx, chunk[:half]); err != nil {
			return err
		}
		return t.deliverChunk(ctx, chunk[half:])
	}
	return nil
}

func occurrencesIn(chunk []due) (count int) {
	for _, d := range chunk {
		count += len(d.times)
	}
	return count
}

// write moves a schedule's cursor, and stores a job for each occurrence that the move passed.
//
// pg-boss: plans.js sendScheduledJobs
func (t *Timekeeper) write(ctx context.Context, tx store.Store, d due) (r receipt, err error) {
	if r.cursor, err = tx.MoveCursor(ctx, d.Schedule, d.through); !r.cursor.Moved {
		return r, err
	}
	for _, occurrence := range d.times {
		if ours, err := claimOccurrence(ctx, tx, d.entry, occurrence, r.cursor); err != nil {
			return r, err
		} else if !ours {
			continue
		}
		job, err := t.newJob(d.entry)
		if err != nil {
			return r, err
		}
		jobs := []store.NewJob{job}
		t.core.Telemetry.Stamp(ctx, jobs)
		ids, err := tx.InsertJobs(ctx, d.Name, jobs, d.queue.Notify)
		if err != nil {
			return r, asForeignKey(err, d.queue)
		}
		if r.lastRefused = len(ids) == 0; r.lastRefused {
			r.refused++
		} else {
			r.jobs = append(r.jobs, job)
		}
	}
	if len(r.jobs) > 0 {
		err = tx.SetLastJobID(ctx, d.ScheduleRef, r.jobs[len(r.jobs)-1].ID)
	}
	return r, err
}

// claimOccurrence reports whether an occurrence is still to be sent.
//
// pg-boss: plans.js sendScheduledJobs
func claimOccurrence(ctx context.Context, tx store.Store, e *entry, occurrence time.Time, cursor store.Cursor) (bool, error) {
	if unsent := occurrence.After(cursor.Prior); !unsent || e.bySecond() {
		return unsent, nil
	}
	return tx.InsertBridge(ctx, newBridge(e.ScheduleRef, occurrence))
}

func (t *Timekeeper) newJob(e *entry) (store.NewJob, error) {
	data, err := t.core.Payloads.Data(payload(e.Data))
	if err != nil {
		return store.NewJob{}, err
	}
	options := e.options.JobOptions
	options.ID = ""
	return options.NewJob(data)
}

// asForeignKey words a missing dead letter queue as Postgres does, since pg-boss's cron pass leaves it at that.
func asForeignKey(err error, queue *store.Queue) error {
	if errors.Is(err, errs.ErrQueueNotFound) && errs.Code(err) == "" {
		return store.MissingReference(queue.Table, "dlq_fkey")
	}
	return err
}

// followUp acts on a receipt once it is committed.
func (t *Timekeeper) followUp(ctx context.Context, d due, r receipt) {
	if !r.cursor.Matched {
		t.reread(ctx, d.ScheduleRef)
		return
	}
	delete(t.unsendable, d.ScheduleRef)
	if r.cursor.Moved || !r.cursor.Prior.Before(d.through) {
		t.sentThrough[d.ScheduleRef] = later(t.sentThrough[d.ScheduleRef], d.through)
	}
	for _, job := range r.jobs {
		t.core.Spies.Created(d.Name, []store.NewJob{job}, []string{job.ID}, false)
	}
	if d.options.SingletonNextSlot {
		t.sendToNextSlot(d.entry, r)
	}
}

// sendToNextSlot gives each refused job the second try that a debounced send gets.
func (t *Timekeeper) sendToNextSlot(e *entry, r receipt) {
	// The cursor has passed these jobs, so a stop waits for them.
	ctx := t.core.Life()
	for range r.refused {
		id, err := t.send(ctx, e.Name, payload(e.Data), e.options.JobOptions)
		if t.core.Report(ctx, err); id != "" && r.lastRefused {
			t.setLastJobID(ctx, e.ScheduleRef, id)
		}
	}
}

// setLastJobID only reports a failure, since the job is sent.
//
// pg-boss: timekeeper.js setLastJobIds
func (t *Timekeeper) setLastJobID(ctx context.Context, ref store.ScheduleRef, id string) {
	if err := t.core.DB.SetLastJobID(ctx, ref, id); err != nil {
		t.core.Report(ctx, fmt.Errorf(`Warning: schedules fired but their last job id could not be recorded for "%s" (key "%s"): %w`,
			ref.Name, ref.Key, err))
	}
}
