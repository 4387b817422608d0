package web_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
)

func TestAJobIsStrandedOnlyByAParentThatWillNotComplete(t *testing.T) {
	t.Parallel()
	eachScene(t, func(t *testing.T, s *scene) {
		s.create("parents", queue.QueueOptions{})
		// A completed parent is counted off its children only at the next "resolve". Parents that stay ready come last.
		for _, c := range []struct {
			name string
			// parents has the steps of each, and lost is what the child's page says of the first.
			parents []string
			lost    string
		}{
			{"failed", []string{"fail"}, "which has failed"},
			{"cancelled", []string{"cancel"}, "which has been cancelled"},
			{"deleted", []string{"delete"}, "that has been deleted"},
			{"failed-and-deleted", []string{"fail", "delete"}, "which has failed"},
			{"failed-and-active", []string{"fail", "fetch"}, "which has failed"},
			{"failed-and-counted", []string{"fail", "fetch complete resolve"}, "which has failed"},
			{"active-and-counted", []string{"fetch", "fetch complete resolve"}, ""},
			{"deleted-and-completed", []string{"delete", "fetch complete"}, "that has been deleted"},
			{"completed", []string{"fetch complete"}, ""},
			{"active", []string{"fetch"}, ""},
			{"retry", []string{"fail retry"}, ""},
			{"created", []string{""}, ""},
		} {
			s.create(c.name, queue.QueueOptions{})
			child, parents := s.addChild(c.name, "child", queue.SendOptions{}, len(c.parents))
			for i, steps := range c.parents {
				s.move("parents", parents[i], steps)
			}
			listed, stranded, texts := "", 0, []string{"waits for its parents: 1 to go", "!It is stranded", "!Run anyway"}
			if c.lost != "" {
				listed, stranded, texts = "child", 1, []string{"It is stranded", c.lost}
			}
			// A blocked job that is failed and retried stays blocked, in the state retry.
			for _, steps := range []string{"", "fail retry"} {
				s.jobPage(c.name, s.move(c.name, child, steps)).want(200, texts...)
				s.wantListed("waiting=stranded&queue="+c.name, listed)
				if got := must(s.Sample(s.ctx, c.name))(t).Stranded; got != stranded {
					t.Errorf("%s, after %q: %d jobs are stranded, want %d", c.name, steps, got, stranded)
				}
			}
			s.jobPage(c.name, s.move(c.name, child, "cancel")).want(200, "!It is stranded")
		}
	})
}

func TestAKeyIsHeldOnlyWhileReadyJobsWaitBehindIt(t *testing.T) {
	t.Parallel()
	eachScene(t, func(t *testing.T, s *scene) {
		s.create("parents", queue.QueueOptions{})
		s.create("fifo", queue.QueueOptions{Policy: queue.PolicyKeyStrictFIFO})
		holders := map[string]queue.ID{}
		for _, holder := range []struct {
			key, steps string
			retries    int
		}{{"failed", "fetch fail", 0}, {"alone", "fetch fail", 0}, {"delayed", "fetch fail", 1}, {"active", "fetch", 0}, {"completed", "fetch complete", 0}} {
			options := queue.SendOptions{SingletonKey: holder.key, RetryLimit: &holder.retries, RetryDelay: new(time.Minute)}
			holders[holder.key] = s.move("fifo", s.add("fifo", holder.key, options), holder.steps)
		}
		for key := range holders {
			s.add("fifo", "deferred", queue.SendOptions{SingletonKey: key, StartAfter: queue.At(s.clock.Now().Add(time.Hour))})
			s.addChild("fifo", "blocked", queue.SendOptions{SingletonKey: key}, 1)
			s.move("fifo", s.add("fifo", "cancelled", queue.SendOptions{SingletonKey: key}), "cancel")
		}
		// The last is due at this very instant.
		for _, key := range []string{"active", "completed", "delayed", "failed", "failed"} {
			s.add("fifo", "ready", queue.SendOptions{SingletonKey: key})
		}
		wantHeld := func(jobs int, behind map[string]string) {
			t.Helper()
			for key, holder := range holders {
				text := "!holds its FIFO key"
				if behind[key] != "" {
					text = ">" + behind[key] + "</a> waiting behind it"
				}
				s.jobPage("fifo", holder).want(200, text)
			}
			if got := must(s.Sample(s.ctx, "fifo"))(t); got.Held != jobs || got.Holder != holders["failed"] {
				t.Errorf("%d jobs are held, foremost by %q, want %d by the failed one", got.Held, s.names[got.Holder], jobs)
			}
		}
		wantHeld(3, map[string]string{"failed": "2 jobs", "delayed": "1 job"})
		s.clock.SetTime(must(s.GetJobByID(s.ctx, "fifo", holders["delayed"]))(t).StartAfter)
		wantHeld(2, map[string]string{"failed": "2 jobs"})
	})
}

func TestTheJobInTheWayIsNamedUnderEachPolicy(t *testing.T) {
	t.Parallel()
	eachScene(t, func(t *testing.T, s *scene) {
		for i, c := range []struct {
			policy queue.Policy
			slot   time.Duration
			// action is refused. older and other are the steps of a job that is not in its way, and of one that is, in a state.
			action, older, other, state string
		}{
			{queue.PolicyShort, 0, "Resume", "fetch", "", "created"},
			{queue.PolicyShort, 0, "Resume", "fetch snooze", "", "created"},
			{queue.PolicyStately, 0, "Resume", "fetch snooze", "", "created"},
			{queue.PolicyStately, 0, "Retry", "fetch", "fail retry", "retry"},
			{queue.PolicyExclusive, 0, "Resume", "fetch complete", "", "created"},
			{queue.PolicyExclusive, 0, "Retry", "fetch complete", "fetch", "active"},
			{queue.PolicyExclusive, 0, "Retry", "cancel", "fail retry", "retry"},
			{queue.PolicyStandard, time.Hour, "Resume", "cancel", "fetch complete", "completed"},
			{queue.PolicyStandard, time.Hour, "Resume", "cancel", "fail", "failed"},
		} {
			name := fmt.Sprint(c.policy, i)
			s.create(name, queue.QueueOptions{Policy: c.policy})
			options := queue.SendOptions{SingletonKey: "k", SingletonSlot: c.slot}
			s.add(name, "of another key", queue.SendOptions{SingletonKey: "j", SingletonSlot: c.slot, Priority: -1})
			refused := s.move(name, s.add(name, "refused", options), map[string]string{"Resume": "cancel", "Retry": "fail"}[c.action])
			s.move(name, s.add(name, "older", options), c.older)
			other := s.move(name, s.add(name, "other", options), c.other)
			page := s.settled(s.press(s.jobPage(name, refused), c.action))
			if want := fmt.Sprintf("Job %s</a> (%s) is in the way", other, c.state); !strings.Contains(page.body, want) {
				t.Errorf("%+v: there is no %q in %s", c, want, page.body)
			}
		}
	})
}
