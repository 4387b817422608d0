package worker

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

var errLocked = errs.New(errs.ErrBusy, errs.CodeLockNotAvailable, "locked")

func TestABatchBeatsAtHalfItsShortestHeartbeatUnlessToldOtherwise(t *testing.T) {
	for refresh, touches := range map[int]string{0: "a+b+c@5s a+b+c@10s", 7: "a+b+c@7s"} {
		withRig(t, func(_ *testing.T, r *rig) {
			r.send(store.Job{StoredSettings: store.StoredSettings{Heartbeat: 30 * time.Second}}, "a")
			r.send(store.Job{StoredSettings: store.StoredSettings{Heartbeat: 10 * time.Second}}, "b")
			r.send(store.Job{}, "c", "d")
			options := batchesOf(3)
			options.HeartbeatRefresh = attorney.Int(refresh)
			r.work(options, taking(12*time.Second))
			r.until(time.Minute)
			r.want("touch", touches)
		})
	}
}

func TestALostClaimEndsItsJobsContextAndTheLastEndsTheHandlers(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		r.send(store.Job{StoredSettings: store.StoredSettings{Heartbeat: 10 * time.Second}}, "c", "b", "a")
		r.work(batchesOf(3), func(ctx context.Context, call *Call) error {
			context.AfterFunc(call.Contexts[0], func() { r.note("ended", "c") })
			context.AfterFunc(call.Contexts[1], func() { r.note("ended", "b") })
			<-ctx.Done()
			r.note("handler", "ended")
			equal(t, "the cause", errors.Is(context.Cause(ctx), ErrClaimLost), true)
			return nil
		})
		r.lose("b")
		r.until(11 * time.Second)
		r.lose("a")
		r.lose("c")
		r.until(time.Minute)
		r.want("touch", "c+b+a@5s c+a@10s c+a@15s")
		r.want("ended", "b@5s c@15s")
		r.want("handler", "ended@15s")
	})
}

func TestABeatThatFailsLosesNoClaim(t *testing.T) {
	withRig(t, func(_ *testing.T, r *rig) {
		r.refusals["touch"] = []error{errLocked, errLocked, errors.New("failed")}
		r.send(store.Job{StoredSettings: store.StoredSettings{Heartbeat: 10 * time.Second}}, "a")
		r.work(attorney.WorkOptions{}, taking(12*time.Second))
		r.until(time.Minute)
		r.want("touch", "a@5s a@5s a@5s a@10s")
		r.want("error", "failed@5s")
		r.want("complete", "a@12s")
	})
}
