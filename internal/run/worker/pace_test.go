package worker

import (
	"errors"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

func batchesOf(size int) attorney.WorkOptions {
	var options attorney.WorkOptions
	options.BatchSize = attorney.Int(size)
	return options
}

func TestWhenAWorkerFetches(t *testing.T) {
	type options = attorney.WorkOptions
	whenFull := func(o options) options {
		o.BurstWhenBatchFull = attorney.Bool(true)
		return o
	}
	for name, c := range map[string]struct {
		options options
		work    time.Duration
		fetches string
	}{
		"once an interval, its work included": {options{}, time.Second, "a@0s b@2s c@4s"},
		"after the shortest rest":             {options{}, 1899 * time.Millisecond, "a@0s b@2s c@4s"},
		"with no rest for less":               {options{}, 1900 * time.Millisecond, "a@0s b@1.9s c@3.8s"},
		"while batches are full":              {whenFull(batchesOf(2)), 0, "a+b@0s c@0s @2s @4s"},
		"but not batches of one":              {whenFull(options{}), 0, "a@0s b@2s c@4s"},
		"while many are ready":                {options{BurstWhenReadyExceeds: attorney.Int(9)}, 0, "a@0s b@0s c@0s @0s @2s @4s"},
		"but not just so many":                {options{BurstWhenReadyExceeds: attorney.Int(10)}, 0, "a@0s b@2s c@4s"},
		"continuously":                        {options{Continuous: true}, time.Second, "a@0s b@1s c@2s @3s"},
	} {
		t.Run(name, func(t *testing.T) {
			withRig(t, func(_ *testing.T, r *rig) {
				r.send(store.Job{}, "a", "b", "c")
				r.work(c.options, taking(c.work))
				r.until(4 * time.Second)
				r.want("fetch", c.fetches)
			})
		})
	}
}

func TestAChangeWakesOneContinuousWorkerAndNoPacedOne(t *testing.T) {
	withRig(t, func(_ *testing.T, r *rig) {
		r.work(attorney.WorkOptions{}, taking(0))
		r.work(attorney.WorkOptions{Continuous: true, LocalConcurrency: attorney.Int(2)}, taking(0))
		r.until(time.Second)
		r.manager.OnChange(store.Change{Queue: "q"})
		r.want("fetch", "@0s @0s @0s @1s")
	})
}

func TestAWorkerThatFindsJobsWakesAnother(t *testing.T) {
	withRig(t, func(_ *testing.T, r *rig) {
		r.work(attorney.WorkOptions{Continuous: true, LocalConcurrency: attorney.Int(4)}, taking(time.Hour))
		r.until(time.Second)
		r.send(store.Job{}, "a", "b")
		r.manager.OnChange(store.Change{Queue: "q"})
		r.want("fetch", "@0s @0s @0s @0s a@1s b@1s @1s")
	})
}

func TestAWorkerDoesNotParkAfterAChangeThatItsFetchMayHaveMissed(t *testing.T) {
	p := &pool{}
	before := p.rings.Load()
	p.ring()
	equal(t, "parked", []bool{p.park(&worker{}, before), p.park(&worker{}, p.rings.Load())}, []bool{false, true})
}

func TestAContinuousWorkerWakesForTheEarliestDeferredJob(t *testing.T) {
	withRig(t, func(_ *testing.T, r *rig) {
		r.nextDue = r.began.Add(1500 * time.Millisecond)
		r.work(attorney.WorkOptions{Continuous: true}, taking(0))
		p := r.manager.all()[0].pool
		p.ringAt(r.began.Add(time.Second))
		p.ringAt(r.began.Add(1200 * time.Millisecond))
		r.until(4 * time.Second)
		r.want("fetch", "@0s @1s @1.5s @3.5s")
	})
}

func TestOnlyAFailureOfStorageKeepsAChangeFromWakingAWorker(t *testing.T) {
	for failure, fetches := range map[error]string{
		errors.New("failed"):                       "@0s @1s",
		errs.New(nil, errs.CodeDiskFull, "failed"): "@0s @2s",
	} {
		withRig(t, func(_ *testing.T, r *rig) {
			r.refusals["fetch"] = []error{failure}
			r.work(attorney.WorkOptions{Continuous: true}, taking(0))
			r.until(time.Second)
			r.manager.OnChange(store.Change{Queue: "q"})
			r.until(2 * time.Second)
			r.want("fetch", fetches)
			r.want("error", "failed@0s")
		})
	}
}
