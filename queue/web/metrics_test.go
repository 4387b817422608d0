package web_test

import (
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/web"
)

// scraper fails its test if a counter or a histogram ever falls.
type scraper struct {
	*site
	clock *clock.Manual
	last  map[string]float64

	staleUntil time.Time
}

func newScraper(s *site) *scraper {
	manual := clock.NewManual(time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC), 0)
	s.Boss = s.process(queue.Config{Clock: clock.Wrap(manual), NoSupervise: true, NoSchedule: true, NoRegisterInstance: true})
	s.handler = must(web.New(s.Boss, nil))(s.t)
	return &scraper{site: s, clock: manual, last: map[string]float64{}}
}

func (s *scraper) move(by time.Duration) { s.clock.SetTime(s.clock.Now().Add(by)) }

// scrape repeats until a total of queue q has a value. It first waits out a sample that was slow to take, which stays current for a while.
func (s *scraper) scrape(total string, want float64) {
	s.t.Helper()
	total = "liteboss_" + total + `{queue="q"}`
	defer s.move(time.Second)
	time.Sleep(time.Until(s.staleUntil))
	for deadline := time.Now().Add(10 * time.Second); time.Now().Before(deadline); {
		reply, began := httptest.NewRecorder(), time.Now()
		s.handler.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "/metrics", nil))
		if took := time.Since(began); took > 25*time.Millisecond {
			s.staleUntil = time.Now().Add(9 * took)
		}
		for line := range strings.Lines(reply.Body.String()) {
			if name, text, _ := strings.Cut(strings.TrimSpace(line), " "); strings.HasPrefix(name, "liteboss_job") {
				value, _ := strconv.ParseFloat(text, 64)
				if value < s.last[name] {
					s.t.Fatalf("%s fell from %v to %v", name, s.last[name], value)
				}
				s.last[name] = value
			}
		}
		if value, has := s.last[total]; has && value == want {
			return
		}
	}
	s.t.Fatalf("%s is %v, want %v", total, s.last[total], want)
}

func (s *scraper) finish(jobs int, fail bool) (ids queue.IDs) {
	must(s.Insert(s.ctx, "q", make([]queue.JobInsert, jobs), nil))(s.t)
	for _, job := range must(s.Fetch(s.ctx, "q", &queue.FetchOptions{BatchSize: jobs}))(s.t) {
		ids = append(ids, job.ID)
	}
	if fail {
		must(s.Fail(s.ctx, "q", ids, nil))(s.t)
	} else {
		must(s.Complete(s.ctx, "q", ids, nil, nil))(s.t)
	}
	return ids
}

func TestNoCounterFalls(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(t *testing.T, site *site) {
		s, options := newScraper(site), &queue.QueueOptions{RetryLimit: new(0), Retention: time.Hour, DeleteAfter: new(time.Hour)}
		remake := func() {
			check(t, s.DeleteQueue(s.ctx, "q"))
			check(t, s.CreateQueue(s.ctx, "q", options))
		}
		remake()
		s.scrape("jobs_failed_total", 0)
		failed, completed := s.finish(10, true), s.finish(5, false)
		s.scrape("jobs_failed_total", 10)
		must(s.Retry(s.ctx, "q", failed[0]))(t)
		must(s.Cancel(s.ctx, "q", failed[0]))(t)
		s.scrape("jobs_failed_total", 10)
		must(s.Resume(s.ctx, "q", failed[0]))(t)
		must(s.DeleteJob(s.ctx, "q", append(completed[:2:2], failed[:2]...)))(t)
		must(s.Redrive(s.ctx, "q", nil))(t)
		s.scrape("jobs_arrived_total", 15)

		// New failures are counted though as many old ones are retried between the same two scrapes.
		s.finish(3, true)
		must(s.Retry(s.ctx, "q", failed[2:5]))(t)
		s.scrape("jobs_failed_total", 13)

		must(s.Send(s.ctx, "q", nil, nil))(t)
		s.scrape("jobs_arrived_total", 19)
		s.move(3 * time.Hour)
		check(t, s.Supervise(s.ctx, "q"))
		s.scrape("jobs_deleted_unrun_total", 1)

		s.move(-24 * time.Hour)
		s.scrape("jobs_failed_total", 13)
		timed := s.last[`liteboss_job_run_seconds_count{queue="q"}`]
		s.finish(2, true)
		s.scrape("jobs_failed_total", 15)
		s.scrape("job_run_seconds_count", timed+2)

		remake()
		s.finish(1, true)
		s.scrape("jobs_failed_total", 16)
		check(t, s.DeleteQueue(s.ctx, "q"))
		s.scrape("jobs_failed_total", 16)
		check(t, s.CreateQueue(s.ctx, "q", options))
		s.finish(1, false)
		s.scrape("jobs_completed_total", 6)
	})
}
