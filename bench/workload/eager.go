package workload

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/liteboss/liteboss/queue"
)

type emptyJob = queue.Job[struct{}]

func (s *scale) work(handle func(context.Context, *emptyJob)) error {
	_, err := s.boss.Boss.Work(s.ctx, "q", queue.Handle(func(ctx context.Context, job *emptyJob) error { handle(ctx, job); return nil }), nil)
	return err
}

// collect gives the median and the worst of Jobs times.
func (s *scale) collect(times <-chan float64) (Result, error) {
	all := make([]float64, s.Jobs)
	for i := range all {
		select {
		case all[i] = <-times:
		case <-s.ctx.Done():
			return nil, s.ctx.Err()
		}
	}
	return Result{"ms": Median(all), "worst": slices.Max(all)}, nil
}

// chain times a flow in which each job waits for the one before, and as many Requests in a row.
func (s *scale) chain() (Result, error) {
	if err := s.work(func(context.Context, *emptyJob) {}); err != nil {
		return nil, err
	}
	steps := make([]queue.FlowJob, s.Jobs)
	for i := range steps {
		if steps[i] = (queue.FlowJob{Ref: strconv.Itoa(i), Name: "q"}); i > 0 {
			steps[i].DependsOn = []string{steps[i-1].Ref}
		}
	}
	result := Result{}
	for range 2 { // the first time warms up
		began := time.Now()
		for range s.Jobs {
			if _, err := s.boss.Request(s.ctx, "q", nil, nil); err != nil {
				return nil, err
			}
		}
		result["requests"], began = milliseconds(began), time.Now()
		ids, err := s.boss.Flow(s.ctx, steps)
		if err == nil {
			_, err = s.boss.Await(s.ctx, "q", ids[steps[s.Jobs-1].Ref])
		}
		if result["chain"] = milliseconds(began); err != nil {
			return nil, err
		}
	}
	result["ratio"] = result["chain"] / result["requests"]
	return result, nil
}

// awaitCancels gives the time from the start of a cancel's transaction until its handler's context ends.
func (s *scale) awaitCancels() (Result, error) {
	times := make(chan float64, s.Jobs)
	if err := s.work(func(ctx context.Context, job *emptyJob) {
		<-ctx.Done()
		heard := time.Now()
		if cancelled, err := s.boss.GetJobByID(s.ctx, "q", job.ID); err == nil {
			times <- heard.Sub(cancelled.CompletedOn).Seconds() * 1000
		}
	}); err != nil {
		return nil, err
	}
	s.ready()
	return s.collect(times)
}

func (s *scale) cancel() (Result, error) {
	s.ready()
	for range s.Jobs {
		id, err := s.boss.Boss.Send(s.ctx, "q", nil, nil)
		if err == nil {
			err = s.untilState(id, queue.StateActive)
		}
		if time.Sleep(rand.N(200 * time.Millisecond)); err == nil {
			_, err = s.boss.Cancel(s.ctx, "q", id)
		}
		if err != nil {
			return nil, err
		}
	}
	return Result{}, nil
}

func (s *scale) untilState(id queue.ID, state queue.State) error {
	for ; ; time.Sleep(2 * time.Millisecond) {
		if job, err := s.boss.GetJobByID(s.ctx, "q", id); err != nil || job.State == state {
			return err
		}
	}
}

// hang is ready once it is in the middle of a job.
func (s *scale) hang() (Result, error) {
	id, err := s.boss.Boss.Send(s.ctx, "q", nil, nil)
	if err := errors.Join(err, s.work(func(ctx context.Context, _ *emptyJob) { <-ctx.Done() }), s.untilState(id, queue.StateActive)); err != nil {
		return nil, err
	}
	s.ready()
	return nil, errors.New("the process was not killed")
}

// survive is let go as hang is killed, which is just after its own first look.
func (s *scale) survive() (Result, error) {
	jobs, err := s.boss.FindJobs(s.ctx, "q", nil)
	if len(jobs) != 1 {
		return nil, errors.Join(err, fmt.Errorf("there are %d jobs", len(jobs)))
	}
	time.Sleep(50 * time.Millisecond)
	s.ready()
	began := time.Now()
	err = s.untilState(jobs[0].ID, queue.StateRetry)
	return Result{"ms": milliseconds(began)}, err
}

// occurrences gives how long after its second a scheduled job is stored.
func (s *scale) occurrences() (Result, error) {
	times := make(chan float64, s.Jobs)
	first := time.Now().Truncate(time.Second).Add(2 * time.Second)
	err := s.work(func(_ context.Context, job *emptyJob) {
		times <- job.CreatedOn.Sub(first).Seconds() * 1000
		first = first.Add(time.Second)
	})
	seconds := make([]string, s.Jobs)
	for i := range seconds {
		seconds[i] = strconv.Itoa((first.Second() + i) % 60)
	}
	cron := strings.Join(seconds, ",") + " * * * * *"
	if err = errors.Join(err, s.boss.Schedule(s.ctx, "q", cron, nil, &queue.ScheduleOptions{Precision: queue.PrecisionSecond})); err != nil {
		return nil, err
	}
	return s.collect(times)
}

// overrun gives the time from the end of a handler's context, which it ignores, until its worker starts the retry.
func (s *scale) overrun() (Result, error) {
	expired, times, done := make(chan time.Time, 1), make(chan float64, 1), make(chan struct{})
	defer close(done)
	_, err := s.boss.Boss.Send(s.ctx, "q", nil, &queue.SendOptions{ExpireIn: time.Second})
	if err = errors.Join(err, s.work(func(ctx context.Context, job *emptyJob) {
		if job.RetryCount > 0 {
			times <- milliseconds(<-expired)
			return
		}
		<-ctx.Done()
		expired <- time.Now()
		<-done
	})); err != nil {
		return nil, err
	}
	s.Jobs = 1
	return s.collect(times)
}
