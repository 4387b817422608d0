package worker

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

var errFull = errs.New(nil, errs.CodeDiskFull, "full")

func (r *rig) wantOutput(text string) {
	r.t.Helper()
	r.mu.Lock()
	defer r.mu.Unlock()
	if outputs := strings.Join(r.notes["output"], " "); !strings.Contains(outputs, text) {
		r.t.Errorf("no output has %q: %s", text, outputs)
	}
}

func TestEachVerdictIsOneCallAndAJobWithNoneFails(t *testing.T) {
	for output, err := range map[string]error{"boom": errors.New("boom"), "no disposition": nil} {
		withRig(t, func(_ *testing.T, r *rig) {
			r.send(store.Job{}, "a", "b", "c", "d", "e")
			r.work(batchesOf(5), func(_ context.Context, call *Call) error {
				copy(call.Results, []Result{{Verdict: Complete}, {Verdict: Fail}, {Verdict: DeadLetter}, {}, {Verdict: Complete}})
				return err
			})
			r.want("complete", "a+e@0s")
			r.want("fail", "b+d@0s")
			r.want("dead letter", "c@0s")
			r.wantOutput(output)
		})
	}
}

func TestWhatBecomesOfACompletionThatIsRefused(t *testing.T) {
	for name, c := range map[string]struct {
		refusals                  []error
		attempts, fails, reported string
	}{
		"for a lock":      {[]error{errLocked, errLocked}, "a@0s a@0s a@0s", "", ""},
		"for a full disk": {[]error{errFull, errFull, errFull, errFull}, "a@0s a@250ms a@750ms a@1.75s a@2.75s", "", "full@0s"},
		"for good":        {[]error{errors.New("unfit")}, "a@0s", "a@0s", ""},
	} {
		t.Run(name, func(t *testing.T) {
			withRig(t, func(_ *testing.T, r *rig) {
				r.refusals["complete"] = c.refusals
				r.send(store.Job{}, "a")
				r.work(attorney.WorkOptions{}, taking(0))
				r.until(time.Minute)
				r.want("complete", c.attempts)
				r.want("fail", c.fails)
				r.want("error", c.reported)
			})
		})
	}
}

func TestAFullDiskAfterALockIsReported(t *testing.T) {
	withRig(t, func(_ *testing.T, r *rig) {
		r.refusals["complete"] = []error{errLocked, errFull, errFull}
		r.send(store.Job{}, "a")
		r.work(attorney.WorkOptions{}, taking(0))
		r.until(time.Minute)
		r.want("error", "full@0s")
		r.want("complete", "a@0s a@0s a@250ms a@750ms")
	})
}

func TestClaimsStayFreshWhileAResultWaitsToBeStored(t *testing.T) {
	withRig(t, func(_ *testing.T, r *rig) {
		r.refusals["complete"] = slices.Repeat([]error{errFull}, 8)
		r.send(store.Job{StoredSettings: store.StoredSettings{Heartbeat: 10 * time.Second}}, "a")
		r.work(attorney.WorkOptions{}, taking(0))
		r.until(time.Minute)
		r.want("touch", "a@5s")
	})
}

func TestAStopEndsTheRetriesAfterItsGraceAndFailsNoFinishedJob(t *testing.T) {
	withRig(t, func(_ *testing.T, r *rig) {
		r.refusals["complete"] = slices.Repeat([]error{errFull}, 100)
		r.send(store.Job{}, "a")
		r.work(attorney.WorkOptions{}, taking(0))
		r.stop(time.Second)
		r.want("complete", "a@0s a@250ms a@750ms a@1s")
		r.want("fail", "")
	})
}

func TestAStopLetsAHandlerRunForItsGrace(t *testing.T) {
	withRig(t, func(_ *testing.T, r *rig) {
		r.send(store.Job{}, "quick", "slow", "unfetched")
		r.work(attorney.WorkOptions{}, taking(time.Second))
		r.work(attorney.WorkOptions{}, taking(time.Hour))
		r.stop(30 * time.Second)
		r.want("fetch", "quick@0s slow@0s")
		r.want("complete", "quick@1s")
		r.want("fail", "slow@30s")
		r.wantOutput("shut down while active")
	})
}
