package web_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
	"github.com/liteboss/liteboss/queue/web"
)

func TestASendTakesOptionsActsOnceAndKeepsADraftThatIsWrong(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(t *testing.T, s *site) {
		draft := s.press(s.get("queue?name=q"), "Send", "data", "{\n\"a\" 1}", "option.priority", "7").want(400, "not JSON, on line 2", "&#34;a&#34; 1}", `value="7"`)
		s.press(draft, "Send", "data", "", "option.expire-in", "soon").want(400, "Expire in cannot be")
		filled := []string{"data", `{"a":1}`, "option.label", "a=b\r\nc=d", "option.start-after", "17:30", "option.retry-delay", "5 min"}
		s.press(draft, "Send", filled...)
		sent := s.press(draft, "Send", filled...).want(200, "Sent the job. It starts at", "hours and minutes from now", "It waits until")
		s.reload(sent).want(200, "!Sent the job.")
		jobs := must(s.FindJobs(s.ctx, "q", nil))(t)
		if len(jobs) != 1 || fmt.Sprint(jobs[0].Priority, jobs[0].Labels, jobs[0].RetryDelay) != "7 map[a:b c:d] 5m0s" {
			t.Errorf("the jobs are %+v", jobs)
		}
		s.press(s.get("queue?name=q"), "Send", "option.id", string(jobs[0].ID)).want(409, "dropped the job")
	})
}

func TestAQueueIsCreatedEditedAndPaused(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(t *testing.T, s *site) {
		form := s.press(s.get(""), "New queue")
		s.press(form, "Create", "queue", "q").want(409, "exists already")
		s.press(form, "Create", "queue", "a b", "option.max-size", "5").want(400, "alphanumeric", `value="5"`)
		page := s.press(form, "Create", "queue", "mail", "option.policy", "short", "option.rate-limit", "100/min", "option.retry-backoff", "true").want(200, "Created the queue.")

		form = s.press(page, "Edit").want(200, `value="100/1m"`, `value="14d"`)
		s.press(form, "Save").want(200, "Nothing was changed.")
		s.press(form, "Save", "option.retry-limit", "").want(400, "cannot be blank")
		check(t, s.UpdateQueue(s.ctx, "mail", &queue.UpdateQueueOptions{RetryLimit: new(9)})) // while the form is open
		page = s.press(form, "Save", "option.rate-limit", "", "option.retry-delay-max", "1h", "option.dead-letter", "q").want(200, "Saved")
		if q := must(s.GetQueue(s.ctx, "mail"))(t); fmt.Sprint(q.Policy, q.RetryLimit, q.RateLimit.Count, *q.RetryDelayMax, q.DeadLetter) != "short9 0 1h0m0sq" {
			t.Errorf("the queue is %+v", q)
		}

		page = s.press(page, "Pause").want(200, "Paused the queue.", ">paused<")
		check(t, s.ResumeQueue(s.ctx, "mail"))
		page = s.reload(page).want(200, "!Paused the queue.")
		s.press(s.press(page, "Pause"), "Resume").want(200, "Resumed the queue.", "healthy")
		check(t, s.DeleteQueue(s.ctx, "mail"))
		s.press(page, "Pause", "once", "again").want(404, "does not exist")
	})
}

func TestAScheduleIsPreviewedCreatedRunPausedAndDeleted(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(t *testing.T, s *site) {
		form := s.press(s.get("schedules"), "New schedule")
		s.press(form, "Create", "cron", "0 9 * * SAT-SUN").want(400, "Write: 0 9 * * SAT,SUN", ">0 9 * * SAT-SUN</textarea>")
		s.press(form, "Preview", "cron", "0 12 * * ? *").want(200, "Its next times", "For what it means on AWS")
		filled := []string{"cron", "DTSTART;TZID=Asia/Tokyo:20270105T090000\r\nRRULE:FREQ=YEARLY", "data", "7", "option.priority", "3", "option.missed", "once"}
		page := s.press(form, "Create", filled...).want(200, "Created the schedule.", "in Asia/Tokyo", "09:00:00 JST", "-01-05 00:00:00Z")
		s.press(s.get("new-schedule"), "Create", filled...).want(409, "has a schedule with that key")

		s.press(page, "Run now").want(200, "Sent the job.")
		if jobs := must(s.FindJobs(s.ctx, "q", nil))(t); len(jobs) != 1 || jobs[0].Priority != 3 || string(jobs[0].Data) != "7" {
			t.Errorf("the jobs are %+v", jobs)
		}
		if page = s.press(page, "Pause").want(200, ">paused<"); !must(s.GetSchedule(s.ctx, "q", ""))(t).Paused {
			t.Error("it is not paused")
		}
		page = s.press(page, "Resume").want(200, "JST")
		s.press(s.press(page, "Delete…"), "Yes, delete").want(200, "Deleted the schedule.", "There are no schedules.")
		s.press(page, "Pause").want(404)
	})
}

func TestAJobsPageHasItsHistoryProgressStepsAndWaitsAndSignalsIt(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(t *testing.T, s *site) {
		check(t, s.CreateQueue(s.ctx, "orders", &queue.QueueOptions{History: 5}))
		id := must(s.Send(s.ctx, "orders", nil, nil))(t)
		must(s.Work(s.ctx, "orders", queue.HandleOutput(func(ctx context.Context, job *queue.Job[int]) (string, error) {
			if job.RetryCount == 0 {
				return "", errors.New("the first try")
			}
			for n := range 60 {
				if _, err := queue.Step(ctx, fmt.Sprint("step ", n), func(context.Context) (string, error) { return fmt.Sprint("result ", n), nil }); err != nil {
					return "", err
				}
			}
			if err := queue.SetProgress(ctx, "half way"); err != nil {
				return "", err
			}
			return queue.WaitFor[string](ctx, "paid", 0)
		}), &queue.WorkOptions{Continuous: true}))(t)
		must(s.Drain(s.ctx, "orders", nil))(t)
		page := s.get("jobs?q="+string(id)).want(200, "the signal <code>paid</code>", "half way", "the last 50 of 61", "result 59", "the first try", ">suspended<")
		s.press(page, "Signal", "data", "{").want(400, "not JSON")
		s.press(page, "Signal", "data", `"by card"`).want(200, "Gave the job the signal.")
		if job := must(s.Await(s.ctx, "orders", id))(t); !strings.Contains(string(job.Output), "by card") {
			t.Errorf("the output is %s", job.Output)
		}
	})
}

func TestChartsReachBackAsFarAsAnyProcessHasStoredStatistics(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(t *testing.T, s *site) {
		check(t, s.CreateQueue(s.ctx, "old", nil))
		s.get("queue?name=old").want(200, "PersistQueueStats", "!>Week<")
		clock := queuetest.NewClock(time.Now().Add(-3*24*time.Hour - 30*time.Minute))
		past := s.process(queue.Config{Clock: clock, PersistQueueStats: true, NoSupervise: true, NoSchedule: true, NoRegisterInstance: true})
		for range 3 {
			must(past.Insert(s.ctx, "old", make([]queue.JobInsert, 600), nil))(t)
			clock.Tick(5 * time.Minute)
			check(t, past.Supervise(s.ctx, "old"))
		}
		page := s.get("queue?name=old")
		s.press(page, "All").want(200, "3d 0h ago", "ready <b>1,800</b>", "arriving <b>2.0</b>")
		s.press(page, "Hour").want(200, "No statistics were stored")
	})
}

func TestTheOverviewIsSearchedSortedAndPaged(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(t *testing.T, s *site) {
		queues := map[string]queue.QueueOptions{}
		for n := range 60 {
			queues[fmt.Sprintf("tenant%02d", n)] = queue.QueueOptions{RetryLimit: new(0)}
		}
		check(t, s.Declare(s.ctx, queue.Declaration{Owner: "test", Queues: queues}))
		s.failed("tenant59", 2, "no route")
		must(s.Cancel(s.ctx, "tenant58", must(s.Send(s.ctx, "tenant58", nil, nil))(t)))(t)
		first := s.get("").want(200, "1–50 of 61", "<b>1</b> of 61", ">tenant59<", "failing", "no route", ">100%<", "!>tenant58<")
		s.press(first, "Next →").want(200, "51–61 of 61", ">tenant58<", "!>tenant59<")
		s.press(first, "Cancelled").want(200, ">tenant58<", "!>tenant59<")
		s.get("?search=FAIL&page=9").want(200, "1–1 of 1", ">tenant59<")
		s.get("?search=nothing").want(200, "No queue matches.")
	})
}

func TestAWrongPasswordGetsAPageAndAReadOnlyServerNoForms(t *testing.T) {
	t.Parallel()
	each(t, web.Options{Username: "ada", Password: "secret"}, func(_ *testing.T, s *site) {
		s.do("GET /", "").want(401, "<h1>Sign in</h1>")
		s.do("GET /metrics", "").want(401, `"ok":false`)
	})
	each(t, web.Options{ReadOnly: true}, func(t *testing.T, s *site) {
		must(s.Fail(s.ctx, "q", must(s.Send(s.ctx, "q", nil, &queue.SendOptions{RetryLimit: new(0)}))(t), "no"))(t)
		check(t, s.Schedule(s.ctx, "q", "0 0 1 1 *", nil, nil))
		for path, page := range s.crawl() {
			if strings.Contains(page, `name="once"`) {
				t.Errorf("%s has a form", path)
			}
		}
		s.do("GET /mend?action=delete", "").want(403, "read-only")
	})
}
