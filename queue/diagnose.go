package queue

// addition (file): Sample

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
)

// Verdict is what a series of samples says about a queue.
type Verdict string

// The verdicts, in the order in which [Diagnose] tries them.
const (
	// VerdictHealthy is a queue whose depth is not growing and whose oldest job is not late.
	VerdictHealthy Verdict = "healthy"
	// VerdictUnclaimed is a queue that nobody takes jobs from: it has no worker, or is paused.
	VerdictUnclaimed Verdict = "nobody is claiming"
	// VerdictStarved is a queue whose oldest job stays put while jobs of a higher priority go past it.
	VerdictStarved Verdict = "the head is starved by priority"
	// VerdictWorkersWait is a backlog beside workers that are idle most of the time, for their polling interval or
	// for a limit on the queue, a key or a group.
	VerdictWorkersWait Verdict = "workers wait instead of working"
	// VerdictDraining is a backlog that shrinks, and whose oldest job is late.
	VerdictDraining Verdict = "draining, but the head is still late"
	// VerdictFallingBehind is a backlog that grows, or that is late and does not shrink.
	VerdictFallingBehind Verdict = "falling behind"
)

// DiagnoseOptions are the options of [Diagnose].
type DiagnoseOptions struct {
	// LateAfter is the age from which a ready job is late. Default 5 seconds.
	LateAfter time.Duration
}

// Diagnosis is what [Diagnose] finds. Rates are jobs a second.
type Diagnosis struct {
	Verdict Verdict
	// ArrivalRate is of new jobs, and ServiceRate of those that completed or failed.
	ArrivalRate, ServiceRate float64
	// Slope is the growth of the depth, fitted to all the samples.
	Slope float64
	// TimeToDrain is 0 if no job is ready, and nil if the depth is not falling.
	TimeToDrain *time.Duration

	// The rest is zero unless the samples' process has workers on the queue that handled a job.
	//
	// JobTime is a worker's time for one job, and Capacity the rate of all the workers if they never waited.
	JobTime  time.Duration
	Capacity float64
	// Utilization is the share of their time that they were busy.
	Utilization float64
	// WorkersNeeded is the fewest that keep up with the arrivals.
	WorkersNeeded int
}

// Diagnose turns a queue's samples, oldest first, into rates and a verdict. It needs two that are apart in time, and does
// best with ten or more over many jobs' time.
func Diagnose(samples []Sample, options *DiagnoseOptions) (Diagnosis, error) {
	s := series(samples)
	if err := s.check(); err != nil {
		return Diagnosis{}, err
	}
	last := s[len(s)-1]
	d := Diagnosis{
		ArrivalRate: s.growth(func(s Sample) int64 { return s.Arrivals }) / s.seconds(),
		ServiceRate: s.growth(func(s Sample) int64 { return s.Completions + s.Failures }) / s.seconds(),
		Slope:       s.slope(),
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

// growth adds up a total's rises. A fall is a total that has started again, as when a worker ends.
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

func (s series) verdict(d Diagnosis, lateAfter time.Duration) Verdict {
	last := s[len(s)-1]
	// Depth wanders by about the root of the arrivals when nothing is wrong.
	change, noise := d.Slope*s.seconds(), max(2, math.Sqrt(d.ArrivalRate*s.seconds()))
	late := last.Depth > 0 && last.OldestAge >= lateAfter
	withActive := s.count(func(s Sample) bool { return s.Active > 0 })
	switch {
	case !late && (change <= noise || last.Depth == 0):
		return VerdictHealthy
	case withActive == 0 && d.ServiceRate == 0 && s.handled() == 0:
		return VerdictUnclaimed
	case late && d.ServiceRate > 0 && s.starved():
		return VerdictStarved
	case s.workersWait(withActive):
		return VerdictWorkersWait
	case change < 0 && -change >= min(noise, d.ServiceRate*s.seconds()/2):
		return VerdictDraining
	}
	return VerdictFallingBehind
}

// starved reports whether the oldest job has been the same for the later half of the samples, and seen outranked.
func (s series) starved() bool {
	later, last := s[(len(s)-1)/2:], s[len(s)-1]
	return later.count(func(s Sample) bool { return s.Oldest != last.Oldest }) == 0 &&
		later.growth(func(s Sample) int64 { return s.Completions + s.Failures }) > 0 &&
		later.count(func(s Sample) bool { return s.Outranked }) > 0
}

// fewestGlimpses is how many samples it takes to judge workers by how often a job was active.
const fewestGlimpses = 5

// workersWait reports whether workers were idle for most of the time that jobs were ready.
func (s series) workersWait(withActive int) bool {
	var busy, idle time.Duration
	for i := 1; i < len(s); i++ {
		if s[i-1].Depth > 0 && s[i].Depth > 0 {
			busy, idle = busy+max(s[i].Busy-s[i-1].Busy, 0), idle+max(s[i].Idle-s[i-1].Idle, 0)
		}
	}
	if busy+idle > 0 {
		return idle > busy
	}
	stalled := s.count(func(s Sample) bool { return s.Depth > 0 && s.Active == 0 })
	return stalled >= fewestGlimpses && stalled > 3*withActive
}
