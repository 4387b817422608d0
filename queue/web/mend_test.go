package web_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/web"
)

func (s *site) create(name string, options queue.QueueOptions) {
	s.t.Helper()
	options.RetryLimit = new(0)
	check(s.t, s.CreateQueue(s.ctx, name, &options))
}

// failed sends jobs that have failed with a message.
func (s *site) failed(name string, jobs int, message string) []queue.ID {
	s.t.Helper()
	ids := must(s.Insert(s.ctx, name, make([]queue.JobInsert, jobs), &queue.InsertOptions{ReturnID: true}))(s.t)
	must(s.Fail(s.ctx, name, queue.IDs(ids), errors.New(message)))(s.t)
	return ids
}

func (s *site) wantJobs(name string, state queue.State, want int) {
	s.t.Helper()
	if got := must(s.FindJobs(s.ctx, name, &queue.FindJobsOptions{States: []queue.State{state}, Limit: 10_000}))(s.t); len(got) != want {
		s.t.Fatalf("%s has %d jobs that are %s, want %d", name, len(got), state, want)
	}
}

func (s *site) jobPage(name string, id queue.ID) response {
	s.t.Helper()
	return s.get("job?queue=" + name + "&id=" + string(id))
}

func TestOneJobIsMendedFromItsPageAndWhatDestroysAsksFirst(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(t *testing.T, s *site) {
		s.create("work", queue.QueueOptions{})
		id := must(s.Send(s.ctx, "work", nil, nil))(t)
		stale := s.jobPage("work", id)
		question := s.press(stale, "Cancel…").want(200, "Cancel 1 job?")
		s.wantJobs("work", queue.StateCreated, 1)
		page := s.settled(s.press(question, "Yes, cancel"))
		s.wantJobs("work", queue.StateCancelled, 1)
		s.reload(question).want(200, "1 cancelled", "!Yes, cancel")
		s.reload(page).want(200, "!Cancelled the job.")

		s.settled(s.press(s.jobPage("work", id), "Resume"))
		must(s.Fail(s.ctx, "work", id, map[string]string{"message": "it broke", "stack": "Error: it broke\n\tat C:\\new"}))(t)
		failed := s.jobPage("work", id).want(200, "it broke\n        at C:\\\\new")
		s.settled(s.press(failed, "Retry"))
		s.wantJobs("work", queue.StateRetry, 1)
		s.press(failed, "Retry", "once", "another tab").want(200, "There is no job to retry")

		s.settled(s.press(s.press(s.jobPage("work", id), "Delete…").want(200, "cannot be undone"), "Yes, delete"))
		s.wantJobs("work", queue.StateRetry, 0)
		s.do("POST /act", "action=explode").want(400)
	})
}

func TestOneSourcesDeadLettersAreRedrivenOnce(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(_ *testing.T, s *site) {
		for name, jobs := range map[string]int{"email": 1200, "sms": 3} {
			s.create(name, queue.QueueOptions{DeadLetter: "q"})
			s.failed(name, jobs, "no")
		}
		question := s.settled(s.press(s.settled(s.get("dead-letters")).want(200, ">1,200<", "1,203 jobs in all"), "Redrive…")).want(200, "Redrive 1,200 jobs?")
		s.failed("email", 1, "later") // which was not counted, and so stays
		s.press(question, "Yes, redrive")
		s.settled(s.press(question, "Yes, redrive")).want(200, ">1,200 moved</h2>")
		s.wantJobs("email", queue.StateCreated, 1200)
		s.wantJobs("q", queue.StateCreated, 4)
	})
}

func TestWhatAPolicyRefusesIsCountedAndExplained(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(t *testing.T, s *site) {
		s.create("short", queue.QueueOptions{DeadLetter: "q", Policy: queue.PolicyShort})
		s.create("exclusive", queue.QueueOptions{Policy: queue.PolicyExclusive})
		var failed []queue.ID
		for range 5 {
			s.failed("short", 1, "no")
			failed = append(failed, s.failed("exclusive", 1, "no")...)
		}
		must(s.Send(s.ctx, "short", nil, nil))(t)
		outcome := s.settled(s.press(s.press(s.get("dead-letters"), "Redrive…"), "Yes, redrive")).want(200, "0 moved, 5 refused")
		s.press(outcome, "the refused jobs").want(200, "Not redriven")

		question := s.press(s.get("jobs?queue=exclusive"), "Retry…", "scope", "all").want(200, "Retry 5 jobs?")
		s.settled(s.press(question, "Yes, retry")).want(200, "1 retried, 4 refused", "The exclusive policy", "Job "+string(failed[0])+"</a> (retry) is in the way", "!duplicate key")
	})
}

func TestASelectionAndAGroupOfFailuresAreMendedAsCounted(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(t *testing.T, s *site) {
		s.create("work", queue.QueueOptions{})
		var gone []queue.ID
		for order := range 3 {
			gone = append(gone, s.failed("work", 1, fmt.Sprint("order ", order, " is gone"))...)
		}
		others, waiting := s.failed("work", 2, "no route"), must(s.Send(s.ctx, "q", nil, nil))(t)

		list := s.get("jobs")
		s.press(list, "Retry…").want(400, "No job is ticked")
		question := s.press(list, "Retry…", "job", fmt.Sprintf("work:%s|work:%[1]s|q:%s", others[0], waiting)).want(200, "Retry 1 job?", "1 job that this does not apply to")
		s.settled(s.press(question, "Yes, retry")).want(200, "1 retried")

		question = s.press(s.get("failures").want(200, "order # is gone", "no route"), "Delete…").want(200, "Delete 3 jobs?")
		must(s.Retry(s.ctx, "work", gone[1]))(t)
		s.settled(s.press(question, "Yes, delete")).want(200, "2 deleted, 1 had changed")
		s.wantJobs("work", queue.StateRetry, 2)
		s.wantJobs("work", queue.StateFailed, 1)
	})
}

func TestThePageSaysFirstThatWorkWouldBeDoubledOrStranded(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(t *testing.T, s *site) {
		s.create("work", queue.QueueOptions{DeadLetter: "q"})
		s.create("children", queue.QueueOptions{})
		flow := must(s.Flow(s.ctx, []queue.FlowJob{
			{Ref: "parent", Name: "work"}, {Ref: "a", Name: "children", DependsOn: []string{"parent"}}, {Ref: "b", Name: "children", DependsOn: []string{"parent"}},
		}))(t)
		must(s.Fail(s.ctx, "work", flow["parent"], nil))(t)
		s.jobPage("children", flow["a"]).want(200, "It is stranded", "<svg", string(flow["b"]))
		s.press(s.get("dead-letters"), "Redrive…").want(200, "2 jobs of a flow stranded")

		question := s.press(s.get("queue?name=children").want(200, "a flow is stranded", string(flow["parent"])), "Retry the parent").want(200, "may be done twice")
		s.wantJobs("work", queue.StateFailed, 1)
		s.press(question, "That dead letter").want(200, "Dead letter")
		s.settled(s.press(question, "Yes, retry"))
		s.press(s.get("dead-letters"), "Redrive…").want(200, "has been retried since")

		s.settled(s.press(s.press(s.jobPage("work", flow["parent"]), "Delete…").want(200, "2 jobs will never start"), "Yes, delete"))
		must(s.Cancel(s.ctx, "children", flow["b"]))(t)
		s.settled(s.press(s.press(s.jobPage("children", flow["a"]), "Run anyway…"), "Yes, unblock"))
		if jobs := must(s.Fetch(s.ctx, "children", nil))(t); !slices.ContainsFunc(jobs, func(job *queue.Job[json.RawMessage]) bool { return job.ID == flow["a"] }) {
			t.Error("the child did not run")
		}
	})
}

func TestAHeldKeyIsNamedAndFreedFromTheQueuesPage(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(t *testing.T, s *site) {
		s.create("fifo", queue.QueueOptions{Policy: queue.PolicyKeyStrictFIFO})
		key := &queue.SendOptions{SingletonKey: "customer-7"}
		holder, next := must(s.Send(s.ctx, "fifo", nil, key))(t), must(s.Send(s.ctx, "fifo", nil, key))(t)
		must(s.Fail(s.ctx, "fifo", holder, nil))(t)
		s.get("").want(200, "a key is held", "customer-7")
		s.jobPage("fifo", next).want(200, "waits for its FIFO key", string(holder))
		s.jobPage("fifo", holder).want(200, "holds its FIFO key")
		s.settled(s.press(s.get("queue?name=fifo"), "Retry it"))
		s.wantJobs("fifo", queue.StateRetry, 1)
	})
}

func TestAnAnswerHoldsOnlyForTheJobsThatWereCounted(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(t *testing.T, s *site) {
		counted := must(s.Send(s.ctx, "q", nil, nil))(t)
		deletion, cancellation := s.get("mend?action=delete&state=created"), s.get("mend?action=cancel&state=created")
		must(s.Fetch(s.ctx, "q", nil))(t)
		must(s.Send(s.ctx, "q", nil, nil))(t)
		s.settled(s.press(cancellation, "Yes, cancel")).want(200, "0 cancelled, 1 had changed")
		s.press(deletion, "Yes, delete", "once", "one that the server has forgotten").want(200, "Nothing was done", "Delete 1 job?")
		s.wantJobs("q", queue.StateCreated, 1)
		s.jobPage("q", counted).want(200, "has been running")
	})
}

func TestAWholeChainCountsAsStrandedAndCanGoWithItsParent(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(t *testing.T, s *site) {
		flow := must(s.Flow(s.ctx, []queue.FlowJob{
			{Ref: "a", Name: "q"},
			{Ref: "b", Name: "q", DependsOn: []string{"a"}},
			{Ref: "c", Name: "q", DependsOn: []string{"b"}},
			{Ref: "d", Name: "q", DependsOn: []string{"b", "c"}},
		}))(t)
		s.get("mend?action=delete&queue=q").want(200, "Delete 4 jobs?", "!never start")
		question := s.press(s.jobPage("q", flow["a"]), "Cancel…").want(200, "3 jobs will never start")
		s.settled(s.press(s.press(question, "Cancel those too…").want(200, "Cancel 4 jobs?"), "Yes, cancel")).want(200, "4 cancelled")
	})
}

func TestTwoLettersOfOneJobAreWarnedOf(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(t *testing.T, s *site) {
		s.create("work", queue.QueueOptions{DeadLetter: "q"})
		id := must(s.Send(s.ctx, "work", nil, nil))(t)
		must(s.Fail(s.ctx, "work", must(s.Fetch(s.ctx, "work", nil))(t)[0], nil))(t)
		must(s.Retry(s.ctx, "work", id))(t)
		must(s.Fail(s.ctx, "work", must(s.Fetch(s.ctx, "work", nil))(t)[0], nil))(t)
		s.press(s.get("dead-letters"), "Redrive…").want(200, "Redrive 2 jobs?", "may be done twice")
	})
}

func TestAnActionIsStoppedAndSaysWhatItDidNotReach(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(t *testing.T, s *site) {
		must(s.Insert(s.ctx, "q", make([]queue.JobInsert, 1200), nil))(t)
		question := s.settled(s.get("mend?action=cancel&queue=q"))
		// The first transaction waits for this one, on either engine.
		tx := must(s.BeginTx(s.ctx))(t)
		oldest := must(s.FindJobs(s.ctx, "q", &queue.FindJobsOptions{Limit: 1}))(t)[0].ID
		must(s.WithTx(tx).Cancel(s.ctx, "q", oldest))(t)
		running := s.press(s.press(question, "Yes, cancel").want(200, "0 of 1,200 jobs"), "Stop")
		check(t, tx.Rollback())
		s.settled(running).want(200, "200 cancelled, 1,000 not reached", "It was stopped.")
	})
}
