package web_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/web"
)

const id = "00000000-0000-4000-8000-000000000001"

func TestAJobsLifeOverHTTP(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(_ *testing.T, s *site) {
		s.do("POST /api/createQueue", `{"name":"a/b","options":{"retryLimit":7}}`).want(200, `{"ok":true,"result":null}`)
		s.do("GET /api/getQueue?name=a%2Fb", "").want(200, `"retryLimit":7`)
		s.do("GET /api/getQueue?name=nowhere", "").want(200, `"result":null`)
		s.do("GET /api/getQueues?names=q&names=nowhere", "").want(200, `"name":"q"`, "!a/b")
		s.do("GET /api/getQueues?after=a%2Fb&limit=1", "").want(200, `"name":"q"`, "!a/b")
		s.do("POST /api/send", `{"name":"q","data":{"n":12345678901234567890,"to":"7"},"options":{"id":"`+id+`","singletonKey":"1"}}`).want(200, id)
		for query, found := range map[string]string{
			"dataKey=to&dataValue=7": id, "dataKey=to&dataValue=8": "[]", "key=1&queued=true": id, "id=" + id: id, `data={"to":"7"}`: id,
			`labels={"a":"b"}`: "[]",
		} {
			s.do("GET /api/findJobs?name=q&"+query, "").want(200, found)
		}
		s.do("POST /api/update", `{"name":"q","options":{"id":"`+id+`","priority":1}}`).want(200, `"updated":1`)
		s.do("POST /api/fetch", `{"name":"q"}`).want(200, `12345678901234567890`)
		s.do("POST /api/complete", `{"name":"q","id":["`+id+`"],"data":{"sent":true}}`).want(200, `"affected":1`)
		s.do("GET /api/await?name=q&id="+id, "").want(200, `"output":{"sent":true}`)
		s.do("GET /api/getQueueStats?name=q&force=true", "").want(200, `"capturedOn"`)
		s.do("GET /api/previewSchedule?cron=0+9+*+*+*&from=2026-01-01T00:00:00Z&count=1", "").want(200, `["2026-01-01T09:00:00.000Z"]`)
		s.do("GET /api/getBamStatus", "").want(200, `"result":[]`)
		s.do("POST /api/supervise", "").want(200)
	})
}

func TestWhatIsWrongWithACallIsNamed(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(t *testing.T, s *site) {
		must(s.Send(s.ctx, "q", nil, nil))(t)
		for _, test := range []struct {
			line, body string
			status     int
			text       string
		}{
			{"POST /api/send", `{`, 400, "not JSON"},
			{"POST /api/send", `[]`, 400, "must be a JSON object"},
			{"POST /api/deleteAllJobs", `null`, 400, "must be a JSON object"},
			{"POST /api/send", "{\"name\":\"\xff\"}", 400, "not UTF-8"},
			{"POST /api/send", `{}`, 400, `"code":"ERR_ASSERTION"`},
			{"POST /api/send", `{"name":"q","payload":1}`, 400, `no argument \"payload\"`},
			{"POST /api/send", `{"name":"q","options":{"retrylimit":1}}`, 400, `unknown name \"retrylimit\"`},
			{"POST /api/send", `{"name":"q","data":` + strings.Repeat("[", 20_000), 400, "not JSON"},
			{"POST /api/send", `{"name":"nowhere"}`, 500, `{"message":"Queue nowhere does not exist","code":"PGBOSS_QUEUE_NOT_FOUND"}`},
			{"POST /api/deleteAllJobs?name=other", ``, 400, "none in its query"},
			{"POST /api/deleteAllJobs", `{"name":""}`, 400, "name is empty"},
			{"GET /nowhere", ``, 404, "Back to the queues"},
			{"POST /api/fetch", `{"name":"q","options":{"waitSeconds":301}}`, 400, "waitSeconds must be"},
			{"POST /api/fetch", `{"name":"q","options":{"waitSeconds":"1"}}`, 400, "waitSeconds must be"},
			{"GET /api/findJobs?name=q&limit=many", ``, 400, "limit"},
			{"GET /api/findJobs?name=q&name=r", ``, 400, "more than once"},
			{"GET /api/findJobs?name=q&dataValue=a", ``, 400, "needs a dataKey"},
			{"GET /api/findJobs?name=q&state=failed", ``, 400, `no parameter \"state\"`},
			{"GET /api/findJobs?name=%zz", ``, 400, "malformed"},
			{"GET /api/deleteAllJobs", ``, 405, `"ok":false`},
			{"HEAD /api/fetch", ``, 405, ""},
			{"POST /api/stop", ``, 404, `"ok":false`},
		} {
			s.do(test.line, test.body).want(test.status, test.text)
		}
		s.do("GET /api/sample?name=q", "").want(200, `"depth":1`)
	})
}

func TestAQueryIsReadAsTheProxyReadsIt(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(t *testing.T, s *site) {
		null := string(must(s.Send(s.ctx, "q", map[string]any{"k": nil}, nil))(t))
		empty := string(must(s.Send(s.ctx, "q", map[string]any{"k": "", "": "v"}, nil))(t))
		s.do("GET /api/findJobs?name=q&dataKey=k", "").want(200, null, "!"+empty)
		s.do("GET /api/findJobs?name=q&dataKey=k&dataValue=", "").want(200, empty, "!"+null)
		s.do("GET /api/findJobs?name=q&id=&key=&limit=&after=&dataKey=&dataValue=", "").want(200, null, empty)
		s.do("GET /api/findJobs?name=q&dataKey=&dataValue=v", "").want(200, empty, "!"+null)
		check(t, s.Schedule(s.ctx, "q", "@daily", nil, &queue.ScheduleOptions{Key: "night"}))
		s.do("GET /api/getSchedules?name=q&key=", "").want(200, "night")
		s.do("GET /api/getQueue?name=", "").want(400, "Name is required")
		s.do("GET /api/findJobs?name=q&state=", "").want(400, `no parameter \"state\"`)
	})
}

func TestWhatOnlyTheProxyRefusesIsAnsweredAsByPgBoss(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(_ *testing.T, s *site) {
		s.do("POST /api/sendAfter", `{"name":"q","data":[1],"options":{"id":"`+id+`"}}`).want(200, id)
		s.do("POST /api/fetch", `{"name":"q"}`).want(200, id, `"data":[1]`)
		// With no history, pg-boss does not look at the limit.
		s.do("GET /api/getQueueStats?name=q&limit=-5", "").want(200, `"activeCount":1`)
	})
}

// later makes a request in the background, and gives it a moment to begin.
func (s *site) later(line, body string) <-chan response {
	answered := make(chan response, 1)
	go func() { answered <- s.do(line, body) }()
	time.Sleep(100 * time.Millisecond)
	return answered
}

func TestALongPollEndsWithAJobOrItsTime(t *testing.T) {
	each(t, web.Options{ClientTimeout: 80 * time.Millisecond}, func(t *testing.T, s *site) {
		other := s.process(queue.Config{})
		check(t, s.UpdateQueue(s.ctx, "q", &queue.UpdateQueueOptions{Namespace: new("n")}))
		s.do("POST /api/fetch", `{"name":"q","options":{"waitSeconds":0.3}}`).want(200, `"result":[]`)
		for call, name := range map[string]string{"fetch": "q", "fetchNamespace": "n"} {
			for _, start := range []queue.StartAfter{{}, queue.In(300 * time.Millisecond)} {
				answered := s.later("POST /api/"+call, fmt.Sprintf(`{"name":%q,"options":{"waitSeconds":60}}`, name))
				sent := must(other.Send(s.ctx, "q", nil, &queue.SendOptions{StartAfter: start}))(t)
				(<-answered).want(200, string(sent))
			}
		}
	})
}

func TestTheEndOfRunEndsEveryWait(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(t *testing.T, s *site) {
		must(s.Send(s.ctx, "q", nil, &queue.SendOptions{ID: id, StartAfter: queue.In(time.Hour)}))(t)
		polled, awaited := s.later("POST /api/fetch", `{"name":"q","options":{"waitSeconds":300}}`), s.later("GET /api/await?name=q&id="+id, "")
		ctx, cancel := context.WithCancel(s.ctx)
		cancel()
		s.handler.Run(ctx)
		(<-polled).want(200, `"result":[]`)
		(<-awaited).want(503, "shutting down")
		s.do("GET /health", "").want(503)
		s.do("POST /api/send", `{"name":"q"}`).want(200)
	})
}

func TestMetricsCoverEveryProcess(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(t *testing.T, s *site) {
		s.do("GET /metrics", "").want(200, `liteboss_queue_depth{queue="q"} 0`, `liteboss_job_run_seconds_count{queue="q"} 0`)
		other := s.process(queue.Config{})
		must(other.Insert(s.ctx, "q", make([]queue.JobInsert, 5), nil))(t)
		for _, job := range must(other.Fetch(s.ctx, "q", &queue.FetchOptions{BatchSize: 2}))(t) {
			must(other.Complete(s.ctx, "q", job, nil, nil))(t)
		}
		s.await("/metrics", `liteboss_jobs_completed_total{queue="q"} 2`)
		s.do("GET /metrics", "").want(200,
			`liteboss_queue_depth{queue="q"} 3`, `liteboss_jobs_arrived_total{queue="q"} 5`, `!liteboss_queue_oldest_age_seconds{queue="q"} 0`+"\n",
			`!liteboss_queue_arrival_rate{queue="q"} 0`+"\n", `liteboss_job_wait_seconds_count{queue="q"} 2`, `liteboss_job_run_seconds_count{queue="q"} 2`)
		check(t, other.DeleteQueue(s.ctx, "q"))
		s.do("GET /metrics", "").want(200, `!queue="q"`)
	})
}

// await gets a page until it has a text, since a sample that was slow to take stays current for a while.
func (s *site) await(path, text string) {
	s.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline) && !strings.Contains(s.do("GET "+path, "").body, text); {
		time.Sleep(50 * time.Millisecond)
	}
	s.do("GET "+path, "").want(200, text)
}
