package queue

// addition (file): Sample

import (
	"math"
	"slices"
	"time"
)

// Verdict is what a series of samples says about a queue.
type Verdict string

// The verdicts, in the order in which [Diagnose] tries them.
const (
	// VerdictPaused is a queue that hands out no job until it is resumed.
	VerdictPaused Verdict = "paused"
	// VerdictUnclaimed is a queue that nobody takes jobs from: it has no worker, or its only one has died.
	VerdictUnclaimed Verdict = "nobody is claiming"
	// VerdictAbandoned is a queue with an active job whose process has died, while other workers carry on.
	VerdictAbandoned Verdict = "a worker has died"
	// VerdictKeyHeld is a FIFO queue whose jobs wait behind one that has failed, or that waits for its retry.
	VerdictKeyHeld Verdict = "a key is held"
	// VerdictStranded is a queue with a job that waits for a parent which has failed, or been cancelled or deleted.
	VerdictStranded Verdict = "a flow is stranded"
	// VerdictFailing is a queue in which most of the latest jobs have failed.
	VerdictFailing Verdict = "failing"
	// VerdictLimited is a queue that is full, or whose backlog waits for MaxActive, a rate limit or its policy.
	VerdictLimited Verdict = "a limit binds"
	// VerdictHealthy is a queue whose depth is not growing and whose oldest job is not late.
	VerdictHealthy Verdict = "healthy"
	// VerdictStarved is a queue whose oldest job stays put while jobs of a higher priority go past it.
	VerdictStarved Verdict = "the head is starved by priority"
	// VerdictWorkersWait is a backlog whose workers are idle most of the time, because of their polling interval or of
	// a limit of their own on a key or a group.
	VerdictWorkersWait Verdict = "workers wait instead of working"
	// VerdictDraining is a backlog that shrinks, and whose oldest job is late.
	VerdictDraining Verdict = "draining, but the head is still late"
	// VerdictFallingBehind is a backlog that grows, or that is late and does not shrink.
	VerdictFallingBehind Verdict = "falling behind"
)

func (s series) verdict(d Diagnosis, lateAfter time.Duration) Verdict {
	last := s[len(s)-1]
	// Depth wanders by about the root of the arrivals when nothing is wrong.
	change, noise := d.Slope*s.seconds(), max(2, math.Sqrt(d.ArrivalRate*s.seconds()))
	late := last.Depth > 0 && last.OldestAge >= lateAfter
	backlog := late || change > noise && last.Depth > 0
	switch {
	case last.Paused:
		return VerdictPaused
	case s.onlyWorkerDied(), backlog && s.unclaimed(late):
		return VerdictUnclaimed
	case last.Abandoned > 0:
		return VerdictAbandoned
	case last.HolderState == StateFailed, last.Held > 0 && late:
		return VerdictKeyHeld
	case last.Stranded > 0:
		return VerdictStranded
	case d.FailureShare > 0.5:
		return VerdictFailing
	case s.limit() == maxSizeLimit, backlog && s.limit() != "":
		return VerdictLimited
	case !backlog:
		return VerdictHealthy
	case late && d.ServiceRate > 0 && s.starved():
		return VerdictStarved
	case s.workersWait():
		return VerdictWorkersWait
	case change < 0 && -change >= min(noise, d.ServiceRate*s.seconds()/2):
		return VerdictDraining
	}
	return VerdictFallingBehind
}

// tailSpan is how long a queue must stand still for its workers to count as gone, however it did before.
const tailSpan = 15 * time.Second

// tail returns the fewest last samples that cover tailSpan, or all.
func (s series) tail() series {
	within := slices.IndexFunc(s, func(sample Sample) bool { return s[len(s)-1].At.Sub(sample.At) < tailSpan })
	return s[max(within-1, 0):]
}

// served reports whether any attempt has ended during the samples.
func (s series) served() bool {
	last := s[len(s)-1]
	return s.growth(func(s Sample) int64 { return s.Completions + s.Failures }) > 0 || s.handled() > 0 || last.At.Sub(last.FailedOn) < tailSpan
}

func (s series) withActive() int { return s.count(func(s Sample) bool { return s.Active > 0 }) }

func (s series) onlyWorkerDied() bool {
	last := s[len(s)-1]
	return last.Abandoned > 0 && last.Abandoned >= last.Active && last.Workers == 0 && !s.tail().served()
}

// unclaimed reports whether there are jobs that could start, and no worker starts them.
func (s series) unclaimed(late bool) bool {
	last := s[len(s)-1]
	if late && last.Workers == 0 {
		s = s.tail()
	}
	allHeld := last.Held > 0 && s.count(func(s Sample) bool { return s.Depth <= s.Held }) > 0
	return s.withActive() == 0 && !s.served() && !allHeld && (last.Limit == "" || last.Limit == maxSizeLimit)
}

// maxSizeLimit is the one limit that does not keep jobs from starting.
const maxSizeLimit = "maxSize"

// limit returns the last sample's limit, or else one that the queue was at for half of the tail.
func (s series) limit() string {
	tail := s.tail()
	for i, sample := range slices.Backward(tail) {
		if sample.Limit != "" && (i == len(tail)-1 || 2*tail.count(func(s Sample) bool { return s.Limit == sample.Limit }) >= len(tail)) {
			return sample.Limit
		}
	}
	return ""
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
func (s series) workersWait() bool {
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
	return stalled >= fewestGlimpses && stalled > 3*s.withActive()
}
