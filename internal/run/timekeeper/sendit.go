package timekeeper

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/store"
)

// How much of the send-it queue one pass forwards.
const (
	drainBatch          = 50
	drainBatchesPerPass = 20
)

// sendItJob is the payload of a job on the send-it queue. A bridge has only the first three fields.
type sendItJob struct {
	Name    string              `json:"name"`
	Key     *string             `json:"key"`
	Slot    string              `json:"slot"`
	Data    json.RawMessage     `json:"data,omitempty"`
	Options attorney.JobOptions `json:"options,omitzero"`
}

// occurrenceKey joins a name and a key so that no two schedules get the same text.
//
// pg-boss: timekeeper.js occurrenceKey
func occurrenceKey(ref store.ScheduleRef) string {
	return strings.ReplaceAll(ref.Name, "_", `\_`) + "__" + ref.Key
}

// slotName returns the minute that t is in, in a form that sorts by time.
//
// pg-boss: timekeeper.js throttleSlot
func slotName(t time.Time) string { return t.Truncate(time.Minute).UTC().Format(time.DateTime) }

// pg-boss: timekeeper.js sendCursorChunk
func newBridge(ref store.ScheduleRef, occurrence time.Time) *store.Bridge {
	data, _ := json.Marshal(sendItJob{Name: ref.Name, Key: &ref.Key, Slot: slotName(occurrence)}) // only strings
	return &store.Bridge{ID: store.NewID(), SingletonKey: occurrenceKey(ref), Slot: occurrence.Truncate(time.Minute), Data: data}
}

// pg-boss: timekeeper.js start
func (t *Timekeeper) createSendIt(ctx context.Context) error {
	if t.core.Queues.Cached(store.SendIt) != nil {
		return nil
	}
	return t.core.DB.CreateQueue(ctx, store.SendIt, &store.QueueSettings{Policy: store.Standard})
}

// drainSendIt forwards the occurrences that a pg-boss before 12.40 has left on the send-it queue.
//
// pg-boss: timekeeper.js drainSendIt
func (t *Timekeeper) drainSendIt(ctx context.Context) error {
	queue, err := t.core.Queues.Get(ctx, t.core.DB, store.SendIt)
	if err != nil {
		return err
	}
	options := attorney.FetchOptions{BatchSize: attorney.Int(drainBatch)}
	request, err := options.Request(queue)
	for batch := 0; batch < drainBatchesPerPass && err == nil; batch++ {
		var fetched store.Fetched
		if fetched, err = t.core.DB.ClaimJobs(ctx, request); len(fetched.Jobs) > 0 {
			// A batch that was left half done would expire and be sent again, so a stop waits for it.
			err = t.forward(t.core.Life(), fetched.Jobs)
		}
		if len(fetched.Jobs) < drainBatch {
			break
		}
	}
	return err
}

// forward sends the job that each send-it job describes, and completes them all, whether or not that works.
//
// pg-boss: timekeeper.js onSendIt
func (t *Timekeeper) forward(ctx context.Context, jobs []*store.Job) error {
	type sent struct{ slot, id string }
	newest := map[store.ScheduleRef]sent{}
	targets := make([]store.Target, len(jobs))
	for i, job := range jobs {
		targets[i] = job.Claim(nil)
		var request sendItJob
		if err := json.Unmarshal(job.Data, &request); err != nil {
			t.core.Report(ctx, fmt.Errorf("job %s of queue %s cannot be forwarded: %w", job.ID, store.SendIt, err))
			continue
		}
		id, err := t.send(ctx, request.Name, payload(request.Data), request.Options)
		if t.core.Report(ctx, err); id == "" || request.Key == nil {
			continue
		}
		ref := store.ScheduleRef{Name: request.Name, Key: *request.Key}
		if slot := cmp.Or(request.Slot, slotName(t.core.DatabaseNow())); slot >= newest[ref].slot {
			newest[ref] = sent{slot, id}
		}
	}
	for ref, job := range newest {
		t.setLastJobID(ctx, ref, job.id)
	}
	_, err := t.core.DB.CompleteJobs(ctx, store.SendIt, targets, false)
	return err
}
