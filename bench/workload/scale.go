package workload

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/liteboss/liteboss/bench/contender"
	"github.com/liteboss/liteboss/queue"
)

// scale is a workload that asks how liteboss holds up, with Jobs rows in its way.
type scale struct {
	ctx  context.Context
	boss contender.Boss
	Order
	ready func()
}

var litebossOnly = map[string]func(*scale) (Result, error){
	"fill-ready": func(s *scale) (Result, error) { return Result{}, s.fill("q", queue.JobInsert{}) },
	"fill-deferred": func(s *scale) (Result, error) {
		return Result{}, s.fill("q", queue.JobInsert{StartAfter: queue.In(time.Hour)})
	},
	"fill-finished": (*scale).fillFinished,
	"fill-blocked":  (*scale).fillBlocked,
	"fill-elsewhere": func(s *scale) (Result, error) {
		return Result{}, cmp.Or(s.boss.CreateQueue(s.ctx, "other", nil), s.fill("other", queue.JobInsert{}))
	},
	"fetch": (*scale).fetch,

	"behind-key":   func(s *scale) (Result, error) { return s.behind(queue.PolicySingleton) },
	"behind-fifo":  func(s *scale) (Result, error) { return s.behind(queue.PolicyKeyStrictFIFO) },
	"behind-group": func(s *scale) (Result, error) { return s.behind(queue.PolicyStandard) },

	"chain":         (*scale).chain,
	"await-cancels": (*scale).awaitCancels,
	"cancel":        (*scale).cancel,
	"hang":          (*scale).hang,
	"survive":       (*scale).survive,
	"occurrences":   (*scale).occurrences,
	"overrun":       (*scale).overrun,

	"idle":   (*scale).idle,
	"memory": (*scale).memory,
}

func (s *scale) fill(name string, job queue.JobInsert) error {
	job.Data = payload()
	batch := slices.Repeat([]queue.JobInsert{job}, batchSize)
	for range s.Jobs / batchSize {
		if _, err := s.boss.Boss.Insert(s.ctx, name, batch, nil); err != nil {
			return err
		}
	}
	return nil
}

func (s *scale) fillFinished() (Result, error) {
	if err := s.fill("q", queue.JobInsert{}); err != nil {
		return nil, err
	}
	return Result{}, s.boss.Work(s.ctx, s.Jobs, true, func(contender.Payload) {}, func() {})
}

func (s *scale) fillBlocked() (Result, error) {
	flow := []queue.FlowJob{{Ref: "parent", Name: "q", Options: &queue.SendOptions{StartAfter: queue.In(time.Hour)}}}
	for i := range batchSize {
		flow = append(flow, queue.FlowJob{Ref: strconv.Itoa(i), Name: "q", Data: payload(), DependsOn: []string{"parent"}})
	}
	for range s.Jobs / batchSize {
		if _, err := s.boss.Flow(s.ctx, flow); err != nil {
			return nil, err
		}
	}
	return Result{}, nil
}

// timedFetch returns how many milliseconds a fetch takes, which must find a job.
func (s *scale) timedFetch(name string, options *queue.FetchOptions) (*queue.Job[contender.Payload], float64, error) {
	began := time.Now()
	jobs, err := queue.Of[contender.Payload](s.boss.Boss, name).Fetch(s.ctx, options)
	if len(jobs) != 1 {
		return nil, 0, errors.Join(err, fmt.Errorf("fetched %d jobs", len(jobs)))
	}
	return jobs[0], milliseconds(began), nil
}

// fetch sends jobs after whatever a fill left, and times fetches of one.
func (s *scale) fetch() (Result, error) {
	times := make([]float64, 300)
	err := s.boss.Insert(s.ctx, make([]contender.Payload, len(times)))
	for i := 0; i < len(times) && err == nil; i++ {
		_, times[i], err = s.timedFetch("q", nil)
	}
	return Result{"ms": Median(times)}, err
}

// behind times fetches of free jobs that come after Jobs of one busy key or full group, and a sender meanwhile.
func (s *scale) behind(policy queue.Policy) (Result, error) {
	const free = 15
	var options queue.FetchOptions
	jobOf := func(key string) queue.JobInsert { return queue.JobInsert{SingletonKey: key} }
	if policy == queue.PolicyStandard {
		options.GroupConcurrency.Default = 1
		jobOf = func(id string) queue.JobInsert { return queue.JobInsert{Group: queue.Group{ID: id}} }
	}
	err := cmp.Or(s.boss.CreateQueue(s.ctx, "crowded", &queue.QueueOptions{Policy: policy}), s.fill("crowded", jobOf("busy")))
	for i := 0; i < 2*free && err == nil; i++ {
		_, err = s.boss.Boss.Insert(s.ctx, "crowded", []queue.JobInsert{jobOf(strconv.Itoa(i))}, nil)
	}
	if err != nil {
		return nil, err
	}
	head, _, err := s.timedFetch("crowded", &options)
	if err == nil && policy == queue.PolicyKeyStrictFIFO {
		err = s.failForGood(head)
	}
	times := make([]float64, 2*free)
	fetchAll := func(into []float64) (err error) {
		for i := 0; i < len(into) && err == nil; i++ {
			_, into[i], err = s.timedFetch("crowded", &options)
		}
		return err
	}
	if err = cmp.Or(err, fetchAll(times[:free])); err != nil {
		return nil, err
	}
	worstSend, err := s.worstSendDuring(func() error { return fetchAll(times[free:]) })
	return Result{"ms": Median(times[:free]), "first": times[0], "send": worstSend}, err
}

func (s *scale) failForGood(job *queue.Job[contender.Payload]) error {
	_, retryErr := s.boss.Fail(s.ctx, job.Name, job.ID, nil)
	_, limitErr := s.boss.Update(s.ctx, job.Name, nil, &queue.UpdateOptions{ID: job.ID, RetryLimit: new(0)})
	_, failErr := s.boss.Fail(s.ctx, job.Name, job.ID, nil)
	return cmp.Or(retryErr, limitErr, failErr)
}

func (s *scale) worstSendDuring(work func() error) (worst float64, _ error) {
	done := make(chan struct{})
	var working errgroup.Group
	working.Go(func() error { defer close(done); return work() })
	for {
		began := time.Now()
		if err := s.boss.Send(s.ctx, payload()); err != nil {
			return 0, errors.Join(err, working.Wait())
		}
		worst = max(worst, milliseconds(began))
		select {
		case <-done:
			return worst, working.Wait()
		case <-time.After(time.Millisecond):
		}
	}
}
