package web_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/web"
)

// brokenClient runs a function in place of the first write, and takes nothing.
type brokenClient struct {
	*httptest.ResponseRecorder
	meanwhile func()
}

func (c brokenClient) Write([]byte) (int, error) {
	c.meanwhile()
	return 0, errors.New("broken pipe")
}

func (s *site) fetchForNobody(method, name string, meanwhile func()) {
	body := strings.NewReader(`{"name":"` + name + `","options":{"batchSize":10}}`)
	s.handler.ServeHTTP(brokenClient{httptest.NewRecorder(), meanwhile}, httptest.NewRequest(http.MethodPost, "/api/"+method, body))
}

func (s *site) wantJob(name string, id queue.ID, state queue.State, retryCount int) {
	s.t.Helper()
	if job := must(s.GetJobByID(s.ctx, name, id))(s.t); job.State != state || job.RetryCount != retryCount {
		s.t.Fatalf("the job is %s at retry %d, want %s at %d", job.State, job.RetryCount, state, retryCount)
	}
}

func TestAReplyThatCannotBeWrittenSpendsNoAttempt(t *testing.T) {
	each(t, web.Options{}, func(t *testing.T, s *site) {
		check(t, s.UpdateQueue(s.ctx, "q", &queue.UpdateQueueOptions{Namespace: new("n"), MaxSize: new(1)}))
		id := must(s.Send(s.ctx, "q", nil, nil))(t)
		for attempt, state := range []queue.State{queue.StateCreated, queue.StateRetry, queue.StateRetry} {
			for method, name := range map[string]string{"fetch": "q", "fetchNamespace": "n"} {
				s.fetchForNobody(method, name, func() { s.wantJob("q", id, queue.StateActive, attempt) })
				s.wantJob("q", id, state, max(attempt-1, 0))
			}
			if _, err := s.Send(s.ctx, "q", nil, nil); !errors.Is(err, queue.ErrQueueFull) {
				t.Fatalf("a send behind the job gave %v", err)
			}
			s.do("POST /api/fetch", `{"name":"q"}`).want(200, fmt.Sprintf(`"retryCount":%d`, attempt))
			s.wantJob("q", id, queue.StateActive, attempt)
			must(s.Fail(s.ctx, "q", id, nil))(t)
		}
	})
}

func TestAJobGoesBackThoughANewerHasItsPlace(t *testing.T) {
	each(t, web.Options{}, func(t *testing.T, s *site) {
		for _, policy := range []queue.Policy{queue.PolicyShort, queue.PolicyStately} {
			name := string(policy)
			check(t, s.CreateQueue(s.ctx, name, &queue.QueueOptions{Policy: policy}))
			send := func(key string) queue.ID {
				return must(s.Send(s.ctx, name, nil, &queue.SendOptions{SingletonKey: key}))(t)
			}
			crowded, free, cancelled := send("a"), send("b"), send("c")
			s.fetchForNobody("fetch", name, func() {
				send("a")
				must(s.Cancel(s.ctx, name, cancelled))(t)
			})
			s.wantJob(name, crowded, queue.StateRetry, 0)
			s.wantJob(name, free, queue.StateCreated, 0)
			s.wantJob(name, cancelled, queue.StateCancelled, 0)
			s.do("POST /api/fetch", `{"name":"`+name+`"}`).want(200, string(crowded), `"retryCount":0`)
		}
	})
}

func TestJobsThatGoBackWakeAWorker(t *testing.T) {
	each(t, web.Options{}, func(t *testing.T, s *site) {
		id := must(s.Send(s.ctx, "q", nil, nil))(t)
		s.fetchForNobody("fetch", "q", func() {
			handler := queue.HandleOutput(func(context.Context, *queue.Job[json.RawMessage]) (int, error) { return 1, nil })
			must(s.Work(s.ctx, "q", handler, &queue.WorkOptions{Continuous: true, PollingInterval: time.Hour}))(t)
			for s.GetWIPData()[0].LastFetchedOn.IsZero() {
				time.Sleep(time.Millisecond)
			}
		})
		s.do("GET /api/await?name=q&timeoutSeconds=30&id="+string(id), "").want(200, `"retryCount":0`, `"state":"completed"`)
	})
}

func large(size int) json.RawMessage {
	return json.RawMessage(`{"k":1,"a":"` + strings.Repeat("x", size) + `"}`)
}

func TestAClientThatHangsUpLeavesItsJobs(t *testing.T) {
	each(t, web.Options{}, func(t *testing.T, s *site) {
		must(s.Insert(s.ctx, "q", slices.Repeat([]queue.JobInsert{{Data: large(1e6)}}, 24), nil))(t)
		conn := must(net.Dial("tcp", s.server.Listener.Addr().String()))(t)
		const body = `{"name":"q","options":{"batchSize":24,"waitSeconds":30}}`
		fmt.Fprintf(conn, "POST %s/api/fetch HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", prefix, len(body), body)
		must(io.CopyN(io.Discard, conn, 6e6))(t)
		conn.Close()
		s.server.Close() // which waits for the handler
		jobs := must(s.Fetch(s.ctx, "q", &queue.FetchOptions{BatchSize: 30}))(t)
		if len(jobs) != 24 || slices.ContainsFunc(jobs, func(job *queue.Job[json.RawMessage]) bool { return job.RetryCount > 0 }) {
			t.Errorf("%d jobs are back, or one has lost an attempt", len(jobs))
		}
	})
}

type listed struct {
	ID           queue.ID
	Priority     int
	SingletonKey string
}

func (s *site) list(line, body string) []listed {
	var reply struct{ Result []listed }
	check(s.t, json.Unmarshal([]byte(s.do(line, body).want(200).body), &reply))
	return reply.Result
}

func TestAFetchInPartsKeepsOrderAndLimits(t *testing.T) {
	each(t, web.Options{}, func(t *testing.T, s *site) {
		check(t, s.CreateQueue(s.ctx, "keyed", &queue.QueueOptions{Policy: queue.PolicySingleton}))
		jobs := make([]queue.JobInsert, 30)
		for i := range jobs {
			jobs[i] = queue.JobInsert{Priority: -i, SingletonKey: fmt.Sprint(i / 10), Group: queue.Group{ID: fmt.Sprint(i / 10)}}
		}
		jobs[0].Data, jobs[12].Data = large(2e6), large(2e6)
		for _, test := range []struct{ name, options, want string }{
			{"q", `"groupConcurrency":2,"batchSize":30`, "[0 1 10 11 20 21]"},
			{"q", `"batchSize":12`, "[2 3 4 5 6 7 8 9 12 13 14 15]"},
			{"keyed", `"batchSize":30`, "[0 10 20]"},
		} {
			if must(s.Sample(s.ctx, test.name))(t).Depth == 0 {
				must(s.Insert(s.ctx, test.name, jobs, nil))(t)
			}
			var places []int
			for _, job := range s.list("POST /api/fetch", `{"name":"`+test.name+`","options":{"includeMetadata":true,`+test.options+`}}`) {
				places = append(places, -job.Priority)
			}
			if got := fmt.Sprint(places); got != test.want {
				t.Errorf("a fetch from %s with %s gave %s, want %s", test.name, test.options, got, test.want)
			}
		}
	})
}

func TestASearchInPartsFindsWhatOneWould(t *testing.T) {
	each(t, web.Options{}, func(t *testing.T, s *site) {
		jobs := make([]queue.JobInsert, 700)
		for i := range jobs {
			jobs[i] = queue.JobInsert{Data: map[string]int{"k": i % 3}, SingletonKey: fmt.Sprint(i % 2), Labels: queue.Labels{"a": fmt.Sprint(i % 5)}}
		}
		jobs[100].Data = large(6e6)
		ids := must(s.Insert(s.ctx, "q", jobs, &queue.InsertOptions{ReturnID: true}))(t)
		must(s.Fetch(s.ctx, "q", &queue.FetchOptions{BatchSize: 20}))(t)
		filter := map[string]int{"k": 1}
		for query, options := range map[string]*queue.FindJobsOptions{
			"limit=650":                      {Limit: 650},
			"states=active&states=failed":    {States: []queue.State{queue.StateActive, queue.StateFailed}},
			"queued=true":                    {Queued: true},
			`data={"k":1}&limit=200`:         {Data: filter, Limit: 200},
			`data={"k":1}&key=0`:             {Data: filter, Key: "0"},
			`labels={"a":"0"}`:               {Labels: queue.Labels{"a": "0"}},
			"key=1&after=" + string(ids[9]):  {Key: "1", After: ids[9]},
			"limit=1&id=" + string(ids[600]): {ID: ids[600]},
		} {
			got, want := s.list("GET /api/findJobs?name=q&"+query, ""), must(s.FindJobs(s.ctx, "q", options))(t)
			if len(want) == 0 || slices.CompareFunc(got, want, func(a listed, b *queue.Job[json.RawMessage]) int { return cmp.Compare(a.ID, b.ID) }) != 0 {
				t.Errorf("%s found %d jobs that are not the %d", query, len(got), len(want))
			}
		}
	})
}
