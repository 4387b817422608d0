package web_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
	"github.com/liteboss/liteboss/queue/web"
)

// scene is a site on a test clock, with no background work. Its jobs have names.
type scene struct {
	*site
	clock *queuetest.Clock
	names map[queue.ID]string
}

// eachScene is each with a clock that stands at 2030-01-01 00:00.
func eachScene(t *testing.T, test func(*testing.T, *scene)) {
	t.Helper()
	clock := queuetest.NewClock(time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC))
	eachWith(t, queue.Config{Clock: clock, NoSupervise: true, NoSchedule: true}, web.Options{}, func(t *testing.T, s *site) {
		test(t, &scene{s, clock, map[queue.ID]string{}})
	})
}

func (s *scene) pass(span time.Duration) { s.clock.SetTime(s.clock.Now().Add(span)) }

// add sends a job a second after the last. Its name is also its payload.
func (s *scene) add(to, name string, options queue.SendOptions) queue.ID {
	s.t.Helper()
	s.pass(time.Second)
	id := must(s.Send(s.ctx, to, name, &options))(s.t)
	s.names[id] = name
	return id
}

// addChild is add for a job that waits for new parents in the queue "parents". It returns those too.
func (s *scene) addChild(to, name string, options queue.SendOptions, parents int) (child queue.ID, ids []queue.ID) {
	s.t.Helper()
	s.pass(time.Second)
	jobs := []queue.FlowJob{{Ref: "child", Name: to, Options: &options}}
	for n := range parents {
		jobs = append(jobs, queue.FlowJob{Ref: fmt.Sprint(n), Name: "parents"})
		jobs[0].DependsOn = append(jobs[0].DependsOn, fmt.Sprint(n))
	}
	flow := must(s.Flow(s.ctx, jobs))(s.t)
	for _, ref := range jobs[0].DependsOn {
		ids = append(ids, flow[ref])
	}
	s.names[flow["child"]] = name
	return flow["child"], ids
}

// move takes a job through some steps. To be fetched, it must be its queue's next.
func (s *scene) move(in string, id queue.ID, steps string) queue.ID {
	s.t.Helper()
	for step := range strings.FieldsSeq(steps) {
		switch step {
		case "fetch":
			if jobs := must(s.Fetch(s.ctx, in, nil))(s.t); len(jobs) != 1 || jobs[0].ID != id {
				s.t.Fatalf("%s is not the next job of %s", s.names[id], in)
			}
		case "complete":
			must(s.Complete(s.ctx, in, id, "delivered", nil))(s.t)
		case "fail":
			must(s.Fail(s.ctx, in, id, errors.New("no route")))(s.t)
		case "retry":
			must(s.Retry(s.ctx, in, id))(s.t)
		case "cancel":
			must(s.Cancel(s.ctx, in, id))(s.t)
		case "resume":
			must(s.Resume(s.ctx, in, id))(s.t)
		case "delete":
			must(s.DeleteJob(s.ctx, in, id))(s.t)
		case "snooze":
			must(s.Snooze(s.ctx, in, id, time.Hour))(s.t)
		case "resolve":
			check(s.t, s.ResolveFlow(s.ctx))
		case "suspend":
			must(s.Work(s.ctx, in, queue.Handle(func(ctx context.Context, _ *queue.Job[string]) error {
				return queue.Sleep(ctx, "a day", 24*time.Hour)
			}), nil))(s.t)
			must(s.Drain(s.ctx, in, nil))(s.t)
			check(s.t, s.OffWork(s.ctx, in, nil))
		default:
			s.t.Fatalf("%q is not a step", step)
		}
	}
	return id
}

var tickBox = regexp.MustCompile(`aria-label="Tick job ([0-9a-f-]{36})"`)

// wantListed checks the names of the jobs that a filter finds, which fit on one page.
func (s *scene) wantListed(filter, want string) {
	s.t.Helper()
	var names []string
	for path, last := "/jobs?"+filter, ""; path != ""; {
		if path == last {
			s.t.Fatalf("the search is stuck at %s", path)
		}
		page := s.do("GET "+path, "").want(200).body
		for _, match := range tickBox.FindAllStringSubmatch(page, -1) {
			names = append(names, s.names[queue.ID(match[1])])
		}
		path, last = html.UnescapeString(append(searchOn.FindStringSubmatch(page), "", "")[1]), path
	}
	if got := strings.Join(names, " "); got != want {
		s.t.Errorf("%s lists %q, want %q", filter, got, want)
	}
}

func TestEveryFilterAndCountHasExactlyItsJobs(t *testing.T) {
	t.Parallel()
	eachScene(t, func(t *testing.T, s *scene) {
		s.create("parents", queue.QueueOptions{})
		s.create("source", queue.QueueOptions{DeadLetter: "q"})
		s.create("stately", queue.QueueOptions{Policy: queue.PolicyStately})
		later, once := queue.At(s.clock.Now().Add(time.Hour)), new(0)
		// The first is created at 00:00:01, and each of the others a second later.
		for _, job := range []struct {
			name, steps string
			options     queue.SendOptions
		}{
			{"suspended", "suspend", queue.SendOptions{}},
			{"dropped", "suspend cancel", queue.SendOptions{}},
			{"snoozed", "fetch snooze", queue.SendOptions{}},
			{"delayed", "fetch fail", queue.SendOptions{RetryDelay: new(time.Hour)}},
			{"active", "fetch", queue.SendOptions{SingletonKey: "a", Labels: queue.Labels{"region": "eu", "tier": "gold"}}},
			{"completed", "fetch complete", queue.SendOptions{SingletonKey: "b", Labels: queue.Labels{"region": "us", "tier": "gold"}}},
			{"failed", "fetch fail", queue.SendOptions{RetryLimit: once, Group: queue.Group{ID: "a"}}},
			{"unstarted", "fail", queue.SendOptions{RetryLimit: once, Group: queue.Group{ID: "b"}}},
			{"retried", "fetch fail retry", queue.SendOptions{RetryLimit: once}},
			{"cancelled", "cancel", queue.SendOptions{StartAfter: later, Labels: queue.Labels{"zone": "eu"}}},
			{"deferred", "", queue.SendOptions{StartAfter: later}},
			{"ready", "", queue.SendOptions{SingletonKey: "a", Labels: queue.Labels{"region": "eu"}}},
		} {
			s.move("q", s.add("q", job.name, job.options), job.steps)
		}
		s.addChild("q", "blocked", queue.SendOptions{StartAfter: later}, 1)
		for _, child := range [][2]string{{"stranded", ""}, {"withdrawn", "cancel"}} {
			id, parents := s.addChild("q", child[0], queue.SendOptions{}, 1)
			s.move("parents", parents[0], "fail")
			s.move("q", id, child[1])
		}
		s.move("source", s.add("source", "original", queue.SendOptions{}), "fail")
		letters := must(s.FindJobs(s.ctx, "q", nil))(t)
		s.names[letters[slices.IndexFunc(letters, func(job *queue.Job[json.RawMessage]) bool { return job.SourceName != "" })].ID] = "letter"
		// The policy has room for one retry, so the second job to be suspended stays active.
		s.move("stately", s.add("stately", "first", queue.SendOptions{}), "suspend")
		s.move("stately", s.add("stately", "parked", queue.SendOptions{Labels: queue.Labels{"region": "eu"}}), "suspend")

		for filter, want := range map[string]string{
			"state=created":   "letter stranded blocked ready deferred",
			"state=retry":     "retried delayed snoozed suspended",
			"state=active":    "active",
			"state=completed": "completed",
			"state=cancelled": "withdrawn cancelled dropped",
			"state=failed":    "unstarted failed",

			"waiting=queued":                    "letter stranded blocked ready deferred retried delayed snoozed suspended",
			"waiting=deferred":                  "deferred delayed snoozed suspended",
			"waiting=blocked":                   "stranded blocked",
			"waiting=stranded":                  "stranded",
			"waiting=suspended":                 "suspended",
			"waiting=queued&state=retry":        "retried delayed snoozed suspended",
			"waiting=queued&state=active":       "",
			"waiting=queued&label=region":       "ready",
			"waiting=deferred&state=created":    "deferred",
			"waiting=deferred&label=zone":       "",
			"waiting=blocked&state=cancelled":   "",
			"waiting=suspended&state=cancelled": "",

			"key=a":              "ready active",
			"key=a&state=active": "active",
			"group=a":            "failed",
			"source=source":      "letter",
			"source=parents":     "",

			"label=region":                    "ready completed active",
			"label=region=eu":                 "ready active",
			"label=region=gold":               "",
			"label=region=eu&label=tier=gold": "active",
			"label=tier&state=completed":      "completed",

			"q=SNOOZED":      "snoozed",
			"q=delivered":    "completed",
			"q=route":        "letter retried unstarted failed delayed",
			"error=no+route": "letter retried unstarted failed delayed",

			"since=2030-01-01T00:00:14Z": "letter withdrawn stranded",
			"since=4s":                   "letter withdrawn stranded",
			"until=2030-01-01T00:00:03Z": "dropped suspended",
			"since=2030-01-01T00:00:05Z&until=2030-01-01T00:00:07Z": "completed active",
			"state=failed&since=2030-01-01T00:00:08Z":               "unstarted",
			"state=failed&until=2030-01-01T00:00:08Z":               "failed",
		} {
			s.wantListed("queue=q&"+filter, want)
		}
		s.wantListed("waiting=suspended", "suspended parked first")
		s.wantListed("label=region=eu", "ready active parked")
		s.wantListed("state=active", "active parked")

		page := s.get("queue?name=q").body
		for figure, want := range map[string]int{"Ready": 3, "Later": 4, "Blocked": 2, "Active": 1, "Retry": 4, "Completed": 1, "Cancelled": 3, "Failed": 2} {
			if got := regexp.MustCompile(`<dt>` + figure + `</dt><dd><a [^>]+>(\d+)<`).FindStringSubmatch(page); got == nil || got[1] != fmt.Sprint(want) {
				t.Errorf("%s is %q, want %d", figure, got, want)
			}
		}
	})
}

func TestAJobIsBrowsedAsDeferredUntilItsStart(t *testing.T) {
	t.Parallel()
	eachScene(t, func(t *testing.T, s *scene) {
		start := s.clock.Now().Add(time.Microsecond)
		must(s.Send(s.ctx, "q", nil, &queue.SendOptions{ID: id, StartAfter: queue.At(start)}))(t)
		s.get("jobs?queue=q&waiting=deferred").want(200, id)
		s.clock.SetTime(start)
		s.get("jobs?queue=q&waiting=deferred").want(200, "!"+id)
	})
}

func TestAResumedJobIsReadyAndNoLongerSuspended(t *testing.T) {
	t.Parallel()
	eachScene(t, func(_ *testing.T, s *scene) {
		id := s.move("q", s.add("q", "sleeper", queue.SendOptions{}), "suspend")
		s.jobPage("q", id).want(200, "It is suspended")
		s.jobPage("q", s.move("q", id, "cancel resume")).want(200, "!It is suspended")
		s.wantListed("waiting=suspended", "")
		s.move("q", id, "fetch")
	})
}

func TestASearchGetsPastManyJobsOfOneInstant(t *testing.T) {
	t.Parallel()
	eachScene(t, func(t *testing.T, s *scene) {
		options := queue.SendOptions{SingletonKey: "k", Group: queue.Group{ID: "g"}, RetryLimit: new(0)}
		s.move("q", s.add("q", "old-needle", options), "fail")
		s.pass(time.Second)
		// They are more than a search ever reads at once.
		must(s.Insert(s.ctx, "q", make([]queue.JobInsert, 16_400), nil))(t)
		s.add("q", "new-needle", options)
		for filter, want := range map[string]string{
			"q=needle":                   "new-needle old-needle",
			"key=k":                      "new-needle old-needle",
			"group=g&state=created":      "new-needle",
			"state=failed":               "old-needle",
			"since=2030-01-01T00:00:03Z": "new-needle",
			"until=2030-01-01T00:00:02Z": "old-needle",
		} {
			s.wantListed("queue=q&"+filter, want)
		}
	})
}

func TestAnIDIsFoundInEachQueueThatHasIt(t *testing.T) {
	t.Parallel()
	eachScene(t, func(t *testing.T, s *scene) {
		for _, name := range []string{"b", "a"} {
			s.create(name, queue.QueueOptions{})
			s.add(name, "twin", queue.SendOptions{ID: id})
		}
		single := s.add("b", "single", queue.SendOptions{})
		s.get("jobs?q="+string(single)).want(200, "<h1>Job <code>"+string(single))
		s.wantListed("id="+id, "twin twin")
		if page := s.get("jobs?q="+id).want(200, "a:"+id, "b:"+id).body; strings.Index(page, "a:"+id) > strings.Index(page, "b:"+id) {
			t.Error("the queues are not in the order of their names")
		}
	})
}
