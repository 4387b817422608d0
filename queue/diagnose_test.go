package queue_test

import (
	"context"
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

// load is what a queue with one worker meets for ten seconds of the test clock.
type load struct {
	backlog int
	// arrivals are jobs a second, of a priority.
	arrivals float64
	priority int
	// jobTime is how long the handler takes. With none there is no worker.
	jobTime time.Duration
	paced   bool
}

// taking returns a handler that takes d of the test clock, which then stands until the worker has ended the job.
func (r *rig) taking(d time.Duration) queue.Handler {
	// On a busy machine, a tick would otherwise go past a handler that has yet to set its timer.
	clock.Unwrap(r.clock).(*clock.Manual).SetPatience(time.Minute)
	return queue.Handle(func(ctx context.Context, job *rawJob) error {
		elapsed := make(chan struct{})
		timer := clock.Unwrap(r.clock).AfterFunc(job.StartedOn.Add(d).Sub(r.clock.Now()), func() {
			now := r.clock.Now()
			for close(elapsed); r.GetWIPData()[0].LastJobEndedOn.Before(now); {
				runtime.Gosched()
			}
		})
		clock.HandlerHoldOf(ctx).Yield()
		select {
		case <-elapsed:
		case <-ctx.Done():
			timer.Stop()
		}
		return nil
	})
}

// run returns a sample for each second, from the worker's process and from another.
func (l load) run(t *testing.T) (own, foreign []queue.Sample) {
	t.Helper()
	r := startRig(t, enginetest.Factories()[0].New(t), queuetest.NewClock(epoch), queue.Config{})
	observer := r.another(queue.Config{})
	must(r.Insert(r.ctx, "q", make([]queue.JobInsert, l.backlog), nil))(t)
	if l.jobTime > 0 {
		r.work(r.taking(l.jobTime), &queue.WorkOptions{Continuous: !l.paced})
	}
	tickTo := func(seconds float64) {
		r.clock.Tick(epoch.Add(time.Duration(seconds * float64(time.Second))).Round(time.Millisecond).Sub(r.clock.Now()))
	}
	sent := 0.0
	for second := range 11 {
		for ; sent < l.arrivals*float64(second); sent++ {
			tickTo(sent / l.arrivals)
			r.send(nil, &queue.SendOptions{Priority: l.priority})
		}
		tickTo(float64(second))
		own, foreign = append(own, r.sample()), append(foreign, observer.sample())
	}
	return own, foreign
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if math.Abs(got-want) > tolerance {
		t.Errorf("%s is %.3f, want %.3f within %.3f", what, got, want, tolerance)
	}
}

func TestEachVerdictIsReachedByRealWorkers(t *testing.T) {
	const jobTime = 300 * time.Millisecond
	for verdict, load := range map[queue.Verdict]load{
		queue.VerdictHealthy:       {arrivals: 2, jobTime: jobTime},
		queue.VerdictUnclaimed:     {arrivals: 2},
		queue.VerdictFallingBehind: {arrivals: 6, jobTime: jobTime},
		queue.VerdictDraining:      {backlog: 60, arrivals: 1, jobTime: jobTime},
		queue.VerdictStarved:       {backlog: 3, arrivals: 4, priority: 1, jobTime: jobTime},
		queue.VerdictWorkersWait:   {arrivals: 2, jobTime: jobTime / 10, paced: true},
	} {
		t.Run(string(verdict), func(t *testing.T) {
			t.Parallel()
			own, foreign := load.run(t)
			diagnosis := must(queue.Diagnose(own, nil))(t)
			equal(t, "in the worker's process", diagnosis.Verdict, verdict)
			if verdict == queue.VerdictDraining {
				near(t, "seconds to drain", diagnosis.TimeToDrain.Seconds(), 36/(1/jobTime.Seconds()-1), 1)
			}
			equal(t, "in another", must(queue.Diagnose(foreign, nil))(t).Verdict, verdict)
		})
	}
}

func TestDiagnoseSaysHowManyWorkersItTakes(t *testing.T) {
	t.Parallel()
	own, foreign := load{arrivals: 10.73, jobTime: 154700 * time.Microsecond}.run(t)
	d := must(queue.Diagnose(own, nil))(t)
	near(t, "slope", d.Slope, 4.27, 0.1)
	near(t, "arrival rate", d.ArrivalRate, 10.73, 0.1)
	near(t, "service rate", d.ServiceRate, 6.46, 0.1)
	near(t, "capacity", d.Capacity, 6.46, 0.1)
	near(t, "utilization", d.Utilization, 1, 0.01)
	equal(t, "verdict, workers needed and time to drain", []any{d.Verdict, d.WorkersNeeded, d.TimeToDrain == nil},
		[]any{queue.VerdictFallingBehind, 2, true})

	far := must(queue.Diagnose(foreign, nil))(t)
	equal(t, "slope and capacity in another process", []float64{far.Slope, far.Capacity}, []float64{d.Slope, 0})
}

func TestDiagnoseRefusesWhatIsNoSeries(t *testing.T) {
	first, second := queue.Sample{Name: "q", At: epoch}, queue.Sample{Name: "q", At: epoch.Add(time.Second)}
	for _, samples := range [][]queue.Sample{nil, {first}, {first, first}, {second, first}, {first, {Name: "other", At: second.At}}} {
		wantError(t, errorOf(queue.Diagnose(samples, nil)), queue.ErrInvalid)
	}
}
