package queue_test

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/feature/step"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

// gathering is a job of "q" that has sent children to "kids", and waits for them.
type gathering struct {
	*rig
	id       queue.ID
	jobs     []queue.JobInsert
	children []*rawJob
	result   queue.Gathered
}

func (r *rig) gather(jobs []queue.JobInsert) *gathering {
	r.t.Helper()
	r.create("kids", queue.QueueOptions{RetryLimit: new(0)})
	g := &gathering{rig: r, id: r.send(nil, nil), jobs: jobs}
	g.resume()
	g.children = r.jobs("kids")
	return g
}

func (g *gathering) resume() {
	g.t.Helper()
	g.runOnce(func(ctx context.Context) (err error) {
		g.result, err = queue.Gather(ctx, "all", "kids", g.jobs)
		return err
	})
}

// wantEnd requires the job to wake and complete, with counts in the order of Gathered.
func (g *gathering) wantEnd(what string, counts ...int) {
	g.t.Helper()
	g.resume()
	equal(g.t, what+": the state", g.job(g.id).State, queue.StateCompleted)
	equal(g.t, what, []int{g.result.Completed, g.result.Failed, g.result.Cancelled, g.result.Dropped}, counts)
}

func TestAGatherCountsEachChildOnce(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.create("kids", queue.QueueOptions{Policy: queue.PolicyExclusive, RetryLimit: new(0)})
		var jobs []queue.JobInsert
		for i, key := range []string{"f", "e", "d", "c", "b", "b"} {
			jobs = append(jobs, queue.JobInsert{Data: i, SingletonKey: key})
		}
		jobs[0].RetryLimit = new(1)
		g := r.gather(jobs)
		ids := make([]queue.ID, len(jobs))
		for _, job := range must(r.Fetch(r.ctx, "kids", &queue.FetchOptions{BatchSize: 9}))(t) {
			ids[job.Data[0]-'0'] = job.ID
		}
		must(r.Fail(r.ctx, "kids", queue.IDs{ids[0], ids[1]}, nil))(t)
		must(r.Retry(r.ctx, "kids", ids[1]))(t)
		must(r.Cancel(r.ctx, "kids", queue.IDs{ids[1], ids[2]}))(t)
		must(r.DeleteJob(r.ctx, "kids", queue.IDs{ids[2], ids[3]}))(t)
		must(r.Complete(r.ctx, "kids", ids[4], nil, nil))(t)
		equal(t, "meanwhile", r.steps(g.id), `all:gather?{"total":6,"completed":1,"failed":1,"cancelled":1,"dropped":2}`)
		r.wantFetched("with a child left")
		must(r.Complete(r.ctx, "kids", ids[0], nil, &queue.CompleteOptions{IncludeQueued: true}))(t)
		g.wantEnd("at the end", 2, 1, 1, 2)
		equal(t, "the ids", g.result.IDs, ids)
	})
}

func TestNoEndOfAChildLeavesAJobWaiting(t *testing.T) {
	t.Parallel()
	failed, cancelled, dropped := []int{0, 2, 0, 0}, []int{0, 0, 2, 0}, []int{0, 0, 0, 2}
	for name, c := range map[string]struct {
		end  func(g *gathering) error
		want []int
	}{
		"expiry": {func(g *gathering) error {
			_, err := g.Fetch(g.ctx, "kids", &queue.FetchOptions{BatchSize: 2})
			g.superviseAt(time.Hour)
			return err
		}, failed},
		"retention":     {func(g *gathering) error { g.superviseAt(30 * day); return nil }, dropped},
		"a bulk delete": {func(g *gathering) error { return errorOf(g.DeleteAllJobs(g.ctx, "kids")) }, dropped},
		"its queue":     {func(g *gathering) error { return g.DeleteQueue(g.ctx, "kids") }, dropped},
		"a redrive": {func(g *gathering) error {
			g.create("elsewhere", queue.QueueOptions{})
			return errorOf(g.Redrive(g.ctx, "kids", &queue.RedriveOptions{Destination: "elsewhere"}))
		}, dropped},
		"its parent's cancel": {func(g *gathering) error {
			return errors.Join(errorOf(g.Cancel(g.ctx, "q", g.id)), errorOf(g.Resume(g.ctx, "q", g.id)))
		}, cancelled},
		"its parent's resume, past the seams": {func(g *gathering) error {
			return errors.Join(errorOf(g.Cancel(g.ctx, "q", g.id)), errorOf(g.atRest().ResumeJobs(g.ctx, "q", []store.Target{{ID: string(g.id)}})))
		}, cancelled},
		"past the seams": {func(g *gathering) error {
			bare, target := g.atRest(), func(i int) []store.Target { return []store.Target{{ID: string(g.children[i].ID)}} }
			err := errors.Join(errorOf(bare.CompleteJobs(g.ctx, "kids", target(0), true)), errorOf(bare.DeleteJobs(g.ctx, "kids", target(1))))
			g.at(time.Second)
			must(g.Send(g.ctx, "kids", nil, &queue.SendOptions{ID: g.children[1].ID}))(g.t)
			g.superviseAt(time.Hour)
			return err
		}, []int{1, 0, 0, 1}},
		"its parent's cancel, past the seams": {func(g *gathering) error {
			_, err := g.atRest().CancelJobs(g.ctx, "q", []store.Target{{ID: string(g.id)}})
			g.superviseAt(time.Hour)
			return errors.Join(err, errorOf(g.Resume(g.ctx, "q", g.id)))
		}, cancelled},
	} {
		t.Run(name, func(t *testing.T) {
			each(t, func(t *testing.T, r *rig) {
				g := r.gather(make([]queue.JobInsert, 2))
				check(t, c.end(g))
				g.wantEnd(name, c.want...)
			})
		})
	}
}

func TestAGatherSendsAllOrNone(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.create("kids", queue.QueueOptions{MaxSize: 2})
		id := r.send(nil, nil)
		r.runOnce(func(ctx context.Context) error {
			wantError(t, errorOf(queue.Gather(ctx, "too many", "kids", make([]queue.JobInsert, 3))), queue.ErrQueueFull)
			wantError(t, errorOf(queue.Gather(ctx, "nowhere", "none", make([]queue.JobInsert, 1))), queue.ErrQueueNotFound)
			return errorOf(queue.Gather(ctx, "empty", "kids", nil))
		})
		equal(t, "what is stored", []any{r.job(id).State, len(r.jobs("kids"))}, []any{queue.StateCompleted, 0})
		wantMatch(t, r.steps(id), `^empty:gather\{"total":0`)
	})
}

func TestACancelReachesWhatIsGatheredAtAnyDepthAndADeleteDoesNot(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		handler := queue.Handle(func(ctx context.Context, job *queue.Job[int]) error {
			if job.Data == 0 {
				return errorOf(queue.WaitFor[any](ctx, "never", 0))
			}
			return errorOf(queue.Gather(ctx, "below", "q", slices.Repeat([]queue.JobInsert{{Data: job.Data - 1}}, 2)))
		})
		cancelled, deleted := r.send(2, nil), r.send(1, nil)
		r.workOff(handler)
		must(r.Cancel(r.ctx, "q", cancelled))(t)
		must(r.DeleteJob(r.ctx, "q", deleted))(t)
		states := map[queue.State]int{}
		for _, job := range r.jobs("q") {
			states[job.State]++
		}
		equal(t, "the states", states, map[queue.State]int{queue.StateCancelled: 7, queue.StateRetry: 2})
		equal(t, "what is kept", must(store.TablesOf[step.Tables](r.atRest()).UsesOfSteps(r.ctx, "q"))(t), step.Uses{Records: true})
	})
}

// The transaction has the child when the cancel begins, and then needs the parent.
func TestACancelOrADeleteWaitsForTheEndOfAChild(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		for _, end := range []func(context.Context, string, queue.Target) (queue.CommandResponse, error){r.Cancel, r.DeleteJob} {
			g := r.gather(make([]queue.JobInsert, 1))
			child, ended := must(r.Fetch(r.ctx, "kids", nil))(t)[0], make(chan error, 1)
			r.inTx(func(tx *sql.Tx) {
				must(r.WithTx(tx).Touch(r.ctx, "kids", child))(t)
				go func() { ended <- errorOf(end(r.ctx, "q", g.id)) }()
				// Postgres looks for a deadlock once, a second into a wait. After that, this transaction would be the one to find it.
				time.Sleep(map[bool]time.Duration{false: 1100 * time.Millisecond}[r.db.OneWriter])
				must(r.WithTx(tx).Complete(r.ctx, "kids", child, nil, nil))(t)
			})
			check(t, receive(t, ended))
			equal(t, "the child", must(r.GetJobByID(r.ctx, "kids", child.ID))(t).State, queue.StateCompleted)
		}
	})
}

// lenientFlow has a job of "q" with RunAfterFailure, and one without, that both wait for parents in "parents".
func (r *rig) lenientFlow(parents ...string) map[string]queue.ID {
	r.create("parents", queue.QueueOptions{RetryLimit: new(0)})
	flow := []queue.FlowJob{{Ref: "lenient", Name: "q", DependsOn: parents, RunAfterFailure: true}, {Ref: "strict", Name: "q", DependsOn: parents}}
	for _, ref := range parents {
		flow = append(flow, queue.FlowJob{Ref: ref, Name: "parents"})
	}
	ids := must(r.Flow(r.ctx, flow))(r.t)
	must(r.Fetch(r.ctx, "parents", &queue.FetchOptions{BatchSize: 9}))(r.t)
	return ids
}

func TestAJobRunsAfterItsParentsHaveFinishedInAnyWay(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		ids := r.lenientFlow("mended", "failed", "cancelled", "deleted", "last")
		wantPending := func(want int) {
			t.Helper()
			check(t, r.ResolveFlow(r.ctx))
			equal(t, "the pending dependencies", r.job(ids["lenient"]).PendingDependencies, want)
		}
		must(r.Fail(r.ctx, "parents", queue.IDs{ids["mended"], ids["failed"]}, nil))(t)
		wantPending(3)
		must(r.Retry(r.ctx, "parents", queue.IDs{ids["mended"], ids["failed"]}))(t)
		must(r.Complete(r.ctx, "parents", ids["mended"], 4, &queue.CompleteOptions{IncludeQueued: true}))(t)
		must(r.Fail(r.ctx, "parents", ids["failed"], queue.Permanent(nil)))(t)
		wantPending(3)
		must(r.Cancel(r.ctx, "parents", ids["cancelled"]))(t)
		must(r.DeleteJob(r.ctx, "parents", queue.IDs{ids["cancelled"], ids["deleted"]}))(t)
		wantPending(1)
		must(r.Complete(r.ctx, "parents", ids["last"], 5, nil))(t)

		var seen []string
		r.runOnce(func(ctx context.Context) error {
			parents, err := queue.Parents(ctx)
			for _, parent := range parents {
				output, _ := queue.OutputOf[int](parent)
				seen = append(seen, fmt.Sprint(parent.State, output))
			}
			return err
		})
		equal(t, "the parents", slices.Sorted(slices.Values(seen)), []string{"completed4", "completed5", "failed0"})
		equal(t, "the job without it", r.job(ids["strict"]).PendingDependencies, 3)
		r.superviseAt(time.Hour)
		r.superviseAt(2 * time.Hour)
		equal(t, "the queues' marks", []store.Marks{r.marks("q"), r.marks("parents")}, make([]store.Marks, 2))
	})
}

func TestUpkeepCountsTheParentsThatEndedPastTheSeams(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		ids, bare := r.lenientFlow("completed", "failed", "last"), r.atRest()
		target := func(ref string) []store.Target { return []store.Target{{ID: string(ids[ref])}} }
		must(bare.CompleteJobs(r.ctx, "parents", target("completed"), false))(t)
		must(bare.FailJobs(r.ctx, "parents", target("failed"), true))(t)
		check(t, r.ResolveFlow(r.ctx))
		r.superviseAt(2 * time.Minute)
		r.superviseAt(4 * time.Minute)
		r.wantFetched("with a parent left")
		must(bare.DeleteJobs(r.ctx, "parents", target("last")))(t)
		r.superviseAt(6 * time.Minute)
		r.wantFetched("with none", ids["lenient"])
	})
}
