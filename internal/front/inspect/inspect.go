// Package inspect has the listings that the command line and the dashboard share.
package inspect

// addition (package): Browse

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/front/explain"
	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/internal/memory"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

const pageSize = 1000

// all gathers a listing page by page. after is the last item so far, or the zero value.
func all[T any](page func(after T) ([]T, error)) (items []T, _ error) {
	var after T
	for {
		more, err := page(after)
		if items = append(items, more...); err != nil || len(more) < pageSize {
			return items, err
		}
		after = more[len(more)-1]
	}
}

// Queues lists the named queues or, with no name, all but pg-boss's own.
func Queues(ctx context.Context, boss *queue.Boss, names []string) ([]*queue.Queue, error) {
	queues, err := all(func(after *queue.Queue) ([]*queue.Queue, error) {
		return boss.GetQueues(ctx, names, &queue.ListOptions{Limit: pageSize, After: cmp.Or(after, &queue.Queue{}).Name})
	})
	return slices.DeleteFunc(queues, func(q *queue.Queue) bool { return len(names) == 0 && q.Name == store.SendIt }), err
}

// Queue returns a queue that must exist.
func Queue(ctx context.Context, boss *queue.Boss, name string) (*queue.Queue, error) {
	q, err := boss.GetQueue(ctx, name)
	if errors.Is(err, queue.ErrNotFound) {
		return nil, errs.QueueNotFound(name)
	}
	return q, err
}

// Instances lists every instance.
func Instances(ctx context.Context, boss *queue.Boss) ([]queue.Instance, error) {
	return all(func(after queue.Instance) ([]queue.Instance, error) {
		return boss.GetInstances(ctx, &queue.ListOptions{Limit: pageSize, After: after.ID})
	})
}

// keptBytes is how much of a schedule's data a listing keeps.
const keptBytes = 256

// Schedules lists a queue's schedules or, with "", all, with only the start of their data and, of their options, the precision. It needs no key:
// data that cannot be decrypted is left as it is.
func Schedules(ctx context.Context, boss *queue.Boss, name string) (schedules []*store.Schedule, err error) {
	err = memory.Pages(ctx, math.MaxInt, func(after *store.Schedule, rows int) ([]*store.Schedule, error) {
		return core.StoreOf(boss).GetSchedules(ctx, name, cmp.Or(after, &store.Schedule{}).ScheduleRef, rows)
	}, func(s *store.Schedule) int { return len(s.Data) + len(s.Options) }, func(s *store.Schedule) error {
		s.Data = bytes.Clone(s.Data[:min(len(s.Data), keptBytes)])
		s.Options, _ = json.Marshal(map[string]string{"precision": precisionOf(s)}) // only strings
		schedules = append(schedules, s)
		return nil
	})
	return schedules, err
}

// NextTimes returns a schedule's next occurrences.
func NextTimes(boss *queue.Boss, s *store.Schedule, count int) ([]time.Time, error) {
	return boss.PreviewSchedule(s.Cron, &queue.PreviewScheduleOptions{TZ: s.Timezone, Name: s.Name, Key: s.Key, Count: count})
}

func precisionOf(s *store.Schedule) string {
	var options struct{ Precision string }
	_ = json.Unmarshal(s.Options, &options) // It may have none.
	return options.Precision
}

// Warnings tell how a schedule is read, where that is unlikely to be meant.
func Warnings(boss *queue.Boss, s *store.Schedule) []string {
	next, _ := NextTimes(boss, s, 5) // With none there is no pace to warn of.
	return slices.DeleteFunc(append(explain.Warnings(s.Cron, s.Timezone), explain.Pace(s.Cron, precisionOf(s), next)), func(w string) bool { return w == "" })
}

// Job is a job that may be encrypted with a key that this process lacks.
type Job struct {
	*wire.RawJob
	// Unreadable says why its payload and outputs are left out.
	Unreadable error
}

// GetJob is Boss.GetJobByID, except that it needs no key.
func GetJob(ctx context.Context, boss *queue.Boss, name, id string) (Job, error) {
	job, err := boss.GetJobByID(ctx, name, queue.ID(id))
	if unreadable, ok := errors.AsType[*core.UnreadableJob](err); ok {
		return Job{unreadable.Job.(*wire.RawJob), unreadable.Err}, nil
	}
	return Job{RawJob: job}, err
}

// VisitJob is GetJob for a server, which reserves memory for the job until visit returns.
func VisitJob(ctx context.Context, boss *queue.Boss, name, id string, visit func(Job)) error {
	if canonical, err := attorney.UUID(id); err == nil {
		held, err := memory.ReserveJob(ctx, core.StoreOf(boss), name, canonical)
		if err != nil {
			return err
		}
		defer held.Release()
	}
	job, err := GetJob(ctx, boss, name, id)
	if err == nil {
		visit(job)
	}
	return err
}

// Locate lists the queues that have a job with an id, and fails if none has.
func Locate(ctx context.Context, boss *queue.Boss, id string) ([]string, error) {
	id, err := attorney.UUID(id)
	if err != nil {
		return nil, err
	}
	names, err := core.StoreOf(boss).QueuesWithJob(ctx, id)
	if err == nil && len(names) == 0 {
		err = errs.New(errs.ErrNotFound, errs.CodeJobNotFound, "Job %s does not exist in any queue", id)
	}
	return names, err
}
