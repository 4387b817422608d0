package queue

// addition (file): Sample

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
)

// DiagnoseOptions are the options of [Diagnose].
type DiagnoseOptions struct {
	// LateAfter is the age from which a ready job is late. Default 5 seconds.
	LateAfter time.Duration
}

// Diagnosis is what [Diagnose] finds. Rates are in jobs per second.
type Diagnosis struct {
	Verdict Verdict
	// Cause names what the verdict is about, such as a key, a parent or an error, and Advice says what to do. Both are
	// for people, and empty for a healthy queue.
	Cause, Advice string
	// ArrivalRate is the rate of new jobs, and ServiceRate the rate at which jobs completed or failed.
	ArrivalRate, ServiceRate float64
	// FailureShare is the fraction of the latest jobs that failed, from 0 to 1.
	FailureShare float64
	// Slope is the rate at which [Sample].Depth grows, by a least-squares fit to all the samples.
	Slope float64
	// TimeToDrain estimates how long until no job is ready. It is 0 if no job is ready, and nil if the depth is not falling.
	TimeToDrain *time.Duration

	// The remaining fields are zero unless the process that took the samples has workers on the queue, and they handled
	// a job between the first sample and the last.
	//
	// JobTime is a worker's mean time for one job. Capacity is the rate that the workers would reach if never idle.
	JobTime  time.Duration
	Capacity float64
	// Utilization is the fraction of the time that the workers were busy.
	Utilization float64
	// WorkersNeeded is the fewest workers that would keep up with ArrivalRate.
	WorkersNeeded int
}

// Diagnose turns a queue's samples, oldest first, into rates and a verdict. It needs at least two, taken at different
// times. It does best with ten or more, over a period many times as long as one job takes.
func Diagnose(samples []Sample, options *DiagnoseOptions) (Diagnosis, error) {
	s := series(samples)
	if err := s.check(); err != nil {
		return Diagnosis{}, err
	}
	last := s[len(s)-1]
	d := Diagnosis{
		ArrivalRate: s.growth(func(s Sample) int64 { return s.Arrivals }) / s.seconds(),
		ServiceRate: s.growth(func(s Sample) int64 { return s.Completions + s.Failures }) / s.seconds(),
		Slope:       s.slope(), FailureShare: s.failureShare(),
	}
	if last.Depth == 0 {
		d.TimeToDrain = new(time.Duration)
	} else if seconds := float64(last.Depth) / -d.Slope; d.Slope < 0 && seconds < math.MaxInt32 {
		d.TimeToDrain = new(time.Duration(seconds * float64(time.Second)))
	}
	busy, idle := s.growth(func(s Sample) int64 { return int64(s.Busy) }), s.growth(func(s Sample) int64 { return int64(s.Idle) })
	if handled := s.handled(); handled > 0 && busy > 0 {
		d.JobTime, d.Utilization = time.Duration(math.Ceil(busy/handled)), busy/(busy+idle)
		d.Capacity = float64(last.Workers) / d.JobTime.Seconds()
		d.WorkersNeeded = int(math.Ceil(d.ArrivalRate * d.JobTime.Seconds()))
	}
	d.Verdict = s.verdict(d, cmp.Or(orDefault(options).LateAfter, 5*time.Second))
	d.Cause, d.Advice = s.explain(d)
	return d, nil
}

type series []Sample

func (s series) check() error {
	switch {
	case !slices.IsSortedFunc(s, func(a, b Sample) int { return a.At.Compare(b.At) }):
		return errs.New(ErrInvalid, "", "the samples must be in the order of their times")
	case len(s) < 2 || s.seconds() == 0:
		return errs.New(ErrInvalid, "", "a diagnosis needs two samples that are apart in time")
	case s.count(func(sample Sample) bool { return sample.Name != s[0].Name }) > 0:
		return errs.New(ErrInvalid, "", "the samples must be of one queue")
	}
	return nil
}

func (s series) seconds() float64 { return s[len(s)-1].At.Sub(s[0].At).Seconds() }

func (s series) count(match func(Sample) bool) (n int) {
	for _, sample := range s {
		if match(sample) {
			n++
		}
	}
	return n
}

// growth adds up a total's rises. It ignores a fall, which means that the total has started again, as when a worker ends.
func (s series) growth(total func(Sample) int64) (sum float64) {
	for i := 1; i < len(s); i++ {
		sum += float64(max(total(s[i])-total(s[i-1]), 0))
	}
	return sum
}

func (s series) handled() float64 { return s.growth(func(s Sample) int64 { return s.Handled }) }

// slope fits a line to the depths, by least squares.
func (s series) slope() float64 {
	var meanTime, covariance, variance float64
	for _, sample := range s {
		meanTime += sample.At.Sub(s[0].At).Seconds() / float64(len(s))
	}
	for _, sample := range s {
		offset := sample.At.Sub(s[0].At).Seconds() - meanTime
		covariance += offset * float64(sample.Depth-s[0].Depth)
		variance += offset * offset
	}
	return covariance / variance
}

// failureShare returns the share of attempts that failed: from the totals if they cover more jobs, and otherwise from the last
// sample's recent jobs. Only the latter include jobs that await a retry, so they also decide when most of them have failed.
func (s series) failureShare() float64 {
	last := s[len(s)-1]
	failures, ended := s.growth(func(s Sample) int64 { return s.Failures }), s.growth(func(s Sample) int64 { return s.Completions + s.Failures })
	if ended > float64(last.Recent) && 2*last.RecentFailures <= last.Recent {
		return failures / ended
	}
	return float64(last.RecentFailures) / float64(max(last.Recent, 1))
}
