package queue_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
)

func labelled(labels queue.Labels) *queue.SendOptions { return &queue.SendOptions{Labels: labels} }

func (r *rig) fetchLabelled(labels queue.Labels, batchSize int) []queue.ID {
	r.t.Helper()
	return idsOf(must(r.Fetch(r.ctx, "q", &queue.FetchOptions{Labels: labels, BatchSize: batchSize}))(r.t))
}

func (r *rig) findLabelled(labels queue.Labels) []queue.ID {
	r.t.Helper()
	return idsOf(must(r.FindJobs(r.ctx, "q", &queue.FindJobsOptions{Labels: labels}))(r.t))
}

var (
	inEurope    = queue.Labels{"region": "eu"}
	gpuInEurope = queue.Labels{"region": "eu", "gpu": "yes"}
)

func TestLabelsSelectTheJobsThatHaveThemAll(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		other := r.another(queue.Config{})
		plain := r.send(nil, nil)
		equal(t, "before any label", append(other.findLabelled(inEurope), other.fetchLabelled(inEurope, 9)...), nil)

		europe, both := r.send(nil, labelled(inEurope)), r.send(nil, labelled(gpuInEurope))
		america := r.send(nil, labelled(queue.Labels{"region": "us", "gpu": "yes"}))
		urgent := r.send(nil, &queue.SendOptions{Labels: inEurope, Priority: 1})
		deferred := r.send(nil, &queue.SendOptions{Labels: inEurope, StartAfter: queue.In(time.Minute)})
		equal(t, "found by one", other.findLabelled(inEurope), []queue.ID{europe, both, urgent, deferred})
		equal(t, "found by two", other.findLabelled(gpuInEurope), []queue.ID{both})
		page := must(r.FindJobs(r.ctx, "q", &queue.FindJobsOptions{Labels: inEurope, After: europe, Limit: 2}))(t)
		equal(t, "a page", idsOf(page), []queue.ID{both, urgent})
		equal(t, "a job's labels", r.job(both).Labels, gpuInEurope)

		equal(t, "fetched by two", other.fetchLabelled(gpuInEurope, 9), []queue.ID{both})
		equal(t, "the highest priority", other.fetchLabelled(inEurope, 1), []queue.ID{urgent})
		equal(t, "the rest that is due", other.fetchLabelled(inEurope, 9), []queue.ID{europe})
		r.at(time.Minute)
		equal(t, "when it is due", other.fetchLabelled(inEurope, 9), []queue.ID{deferred})
		other.wantFetched("with no labels", plain, america)
	})
}

func TestAWorkerTakesOnlyItsLabels(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		gpu, cpu := neverPolls(2), neverPolls(2)
		gpu.Labels, cpu.Labels = queue.Labels{"gpu": "yes"}, queue.Labels{"gpu": "no"}
		byGPU, byCPU := r.collect(gpu), r.collect(cpu)
		unwanted := r.send(nil, labelled(inEurope))
		for _, sender := range []*rig{r, r.another(queue.Config{}), r} {
			heavy := sender.send(nil, labelled(gpuInEurope))
			equal(t, "the GPU's job", receive(t, byGPU).ID, heavy)
			sender.send(nil, labelled(cpu.Labels))
			equal(t, "the CPU's labels", receive(t, byCPU).Labels, cpu.Labels)
		}
		r.drain()
		equal(t, "nobody's job", r.job(unwanted).State, queue.StateCreated)
	})
}

func TestLabelsFollowAJobThroughRetriesDeadLettersAndRedrives(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.create("dead", queue.QueueOptions{})
		r.recreate(queue.QueueOptions{RetryLimit: new(2), DeadLetter: "dead", ExpireIn: time.Minute})
		id := r.send(nil, labelled(inEurope))
		expire := func() {
			r.clock.SetTime(r.clock.Now().Add(2 * time.Minute))
			check(t, r.Supervise(r.ctx, ""))
		}
		for _, setback := range []func(){
			func() { must(r.Cancel(r.ctx, "q", id))(t); must(r.Resume(r.ctx, "q", id))(t) },
			func() { must(r.Fail(r.ctx, "q", id, nil))(t) },
			expire,
		} {
			equal(t, "an attempt", r.fetchLabelled(inEurope, 9), []queue.ID{id})
			setback()
		}
		equal(t, "the dead letter's", r.jobs("dead")[0].Labels, inEurope)
		must(r.Redrive(r.ctx, "dead", nil))(t)
		equal(t, "redriven jobs", len(r.fetchLabelled(inEurope, 9)), 1)
	})
}

func TestEveryWayOfSendingCarriesLabels(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		check(t, r.Subscribe(r.ctx, "event", "q"))
		check(t, r.Publish(r.ctx, "event", nil, labelled(inEurope)))
		must(r.Insert(r.ctx, "q", []queue.JobInsert{{}, {Labels: inEurope}}, nil))(t)
		must(r.Upsert(r.ctx, "q", nil, &queue.UpdateOptions{SingletonKey: "k", Labels: inEurope}))(t)
		flow := must(r.Flow(r.ctx, []queue.FlowJob{
			{Ref: "root", Name: "q"}, {Ref: "child", Name: "q", DependsOn: []string{"root"}, Options: labelled(inEurope)},
		}))(t)
		check(t, r.Schedule(r.ctx, "q", "20 10 * * *", nil, &queue.ScheduleOptions{Labels: inEurope}))
		r.clock.Tick(4 * time.Minute)
		equal(t, "ready", len(r.fetchLabelled(inEurope, 9)), 4)

		must(r.Complete(r.ctx, "q", flow["root"], nil, &queue.CompleteOptions{IncludeQueued: true}))(t)
		check(t, r.ResolveFlow(r.ctx))
		equal(t, "unblocked", r.fetchLabelled(inEurope, 9), []queue.ID{flow["child"]})
	})
}

func TestUpdateReplacesLabelsAndADeletedJobTakesThemAlong(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		first, second := r.send(nil, labelled(gpuInEurope)), r.send(nil, labelled(inEurope))
		must(r.Update(r.ctx, "q", nil, &queue.UpdateOptions{ID: first, Labels: inEurope}))(t)
		must(r.Update(r.ctx, "q", nil, &queue.UpdateOptions{ID: second, Priority: new(1)}))(t)
		equal(t, "by the old labels", r.findLabelled(gpuInEurope), nil)
		equal(t, "by the new priority", r.fetchLabelled(inEurope, 1), []queue.ID{second})

		must(r.DeleteJob(r.ctx, "q", first))(t)
		r.send(nil, &queue.SendOptions{ID: first})
		equal(t, "a new job of that id", r.job(first).Labels, nil)

		must(r.DeleteAllJobs(r.ctx, "q"))(t)
		r.at(48 * time.Hour)
		check(t, r.Supervise(r.ctx, ""))
		r.send(nil, &queue.SendOptions{ID: second})
		equal(t, "after all were deleted", r.findLabelled(inEurope), nil)
	})
}

func TestAFetchByLabelKeepsPoliciesAndGroups(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		for _, policy := range []queue.Policy{queue.PolicySingleton, queue.PolicyStately, queue.PolicyKeyStrictFIFO} {
			r.recreate(queue.QueueOptions{Policy: policy})
			active := r.send(nil, withKey("busy"))
			r.wantFetched("the first", active)
			r.send(nil, &queue.SendOptions{SingletonKey: "busy", Labels: inEurope})
			free := r.send(nil, &queue.SendOptions{SingletonKey: "free", Labels: inEurope})
			equal(t, string(policy), r.fetchLabelled(inEurope, 9), []queue.ID{free})
		}
		r.send(nil, withKey("ordered"))
		r.send(nil, &queue.SendOptions{SingletonKey: "ordered", Labels: inEurope})
		equal(t, "behind an unlabelled job of its FIFO key", r.fetchLabelled(inEurope, 9), nil)

		r.recreate(queue.QueueOptions{})
		must(r.Insert(r.ctx, "q", slices.Repeat([]queue.JobInsert{{Group: queue.Group{ID: "g"}, Labels: inEurope}}, 5), nil))(t)
		options := &queue.FetchOptions{BatchSize: 9, Labels: inEurope, GroupConcurrency: queue.GroupConcurrency{Default: 2}}
		equal(t, "of a group", []int{len(must(r.Fetch(r.ctx, "q", options))(t)), len(must(r.Fetch(r.ctx, "q", options))(t))}, []int{2, 0})
	})
}

func TestLabelsAreTextWithinLimits(t *testing.T) {
	t.Parallel()
	many := func(n int) queue.Labels {
		labels := queue.Labels{}
		for i := range n {
			labels[fmt.Sprint(i)] = ""
		}
		return labels
	}
	each(t, func(t *testing.T, r *rig) {
		for _, labels := range []queue.Labels{
			many(32), {strings.Repeat("k", 128): strings.Repeat("v", 512)}, {`'";--$.a[0]`: `%\_"`, "日本": "😀"}, {"n": "1"}, {"n": "1.0"},
		} {
			id := r.send(nil, labelled(labels))
			equal(t, "stored", r.job(id).Labels, labels)
			equal(t, "found", r.findLabelled(labels), []queue.ID{id})
			equal(t, "fetched", r.fetchLabelled(labels, 9), []queue.ID{id})
		}
		for _, labels := range []queue.Labels{
			many(33), {strings.Repeat("k", 129): ""}, {"k": strings.Repeat("v", 513)}, {"": "v"}, {"k": "\x00"}, {"k": "\xff"},
		} {
			_, err := r.Send(r.ctx, "q", nil, labelled(labels))
			wantError(t, err, queue.ErrInvalid)
			_, err = r.Fetch(r.ctx, "q", &queue.FetchOptions{Labels: labels})
			wantError(t, err, queue.ErrInvalid)
		}
	})
}
