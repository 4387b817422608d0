package web_test

import (
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/web"
)

var address = regexp.MustCompile(`(?:href|src)="([^"#]+)"`)

// crawl gets every page that links lead to, and returns them by address.
func (s *site) crawl() map[string]string {
	s.t.Helper()
	pages := map[string]string{}
	for left := []string{""}; len(left) > 0; left = left[1:] {
		if _, seen := pages[left[0]]; seen {
			continue
		}
		page := s.do("GET "+left[0], "").want(200)
		pages[left[0]] = page.body
		for _, match := range address.FindAllStringSubmatch(page.body, -1) {
			to := must(page.request.URL.Parse(html.UnescapeString(match[1])))(s.t).String()
			inside, isInside := strings.CutPrefix(to, s.server.URL+prefix)
			if !isInside {
				s.t.Fatalf("%s leads to %s", page.request.URL, to)
			}
			left = append(left, inside)
		}
	}
	return pages
}

func TestEveryPageWorksOnAnEmptyQueueAndAnEmptyDatabase(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(t *testing.T, s *site) {
		if page := s.crawl()["/queue?name=q"]; !strings.Contains(page, "healthy") || strings.Contains(page, "NaN") {
			t.Errorf("the queue's page is %s", page)
		}
		check(t, s.DeleteQueue(s.ctx, "q"))
		if pages := s.crawl(); len(pages) < 10 || !strings.Contains(pages["/"], "no queues yet") {
			t.Errorf("there are %d pages, and the first is %s", len(pages), pages["/"])
		}
	})
}

func TestUsersTextStaysTextOnEveryPage(t *testing.T) {
	t.Parallel()
	const markup = `"'><img src=x onerror=alert(1)></pre></title>` + "\u202e"
	each(t, web.Options{}, func(t *testing.T, s *site) {
		s.process(queue.Config{InstanceName: markup})
		check(t, s.CreateQueue(s.ctx, "a/b", &queue.QueueOptions{DeadLetter: "q", RetryLimit: new(0), WarningQueueSize: 1}))
		options := &queue.SendOptions{SingletonKey: markup, Group: queue.Group{ID: markup}, Labels: queue.Labels{markup: markup}}
		must(s.Fail(s.ctx, "a/b", must(s.Send(s.ctx, "a/b", markup, options))(t), markup))(t)
		flow := must(s.Flow(s.ctx, []queue.FlowJob{{Ref: "a", Name: "a/b"}, {Ref: "b", Name: "a/b", DependsOn: []string{"a"}}}))(t)
		must(s.Insert(s.ctx, "a/b", make([]queue.JobInsert, 2), nil))(t)
		check(t, s.Schedule(s.ctx, "q", "0 0 1 1 *", markup, nil))
		check(t, s.Supervise(s.ctx, ""))

		pages, shown := s.crawl(), 0
		pages["error"] = s.do("GET /queue?name="+url.QueryEscape(markup), "").body
		for _, page := range []string{"jobs?key=", "jobs?q=", "failures?error=", "mend?action=delete&group=", "?search=", "schedules?queue="} {
			pages[page] = strings.ReplaceAll(s.do("GET /"+page+url.QueryEscape(markup), "").body, "\u202e", "")
		}
		for path, page := range pages {
			if strings.Contains(page, "<img") || strings.Contains(page, "\u202e") {
				t.Errorf("%s has markup: %s", path, page)
			}
			shown += min(strings.Count(page, "onerror=alert(1)"), 1)
		}
		if shown < 8 {
			t.Errorf("only %d pages show the text", shown)
		}
		s.do("GET /job?queue=a%2Fb&id="+string(flow["b"]), "").want(200, "waits for its parents: 1 to go", string(flow["a"]))
		s.do("GET /warnings", "").want(200, "queue_backlog")
		s.do("GET /schedules", "").want(200, "-01-01 00:00:00 UTC")
	})
}

func TestJobsAreFilteredAndPagedNewestFirst(t *testing.T) {
	t.Parallel()
	jobLink, nextLink := regexp.MustCompile(`<code>([0-9a-f-]{36})</code>`), regexp.MustCompile(`rel="next" href="\.([^"]+)"`)
	each(t, web.Options{}, func(t *testing.T, s *site) {
		listed := func(query string, pages int) (ids []queue.ID) {
			for path := "/jobs?queue=q&" + query; path != "" && pages > 0; pages-- {
				page := s.do("GET "+path, "").want(200).body
				for _, match := range jobLink.FindAllStringSubmatch(page, -1) {
					ids = append(ids, queue.ID(match[1]))
				}
				path = html.UnescapeString(append(nextLink.FindStringSubmatch(page), "", "")[1])
			}
			slices.Reverse(ids)
			return ids
		}
		insert := func(jobs int, job queue.JobInsert) []queue.ID {
			return must(s.Insert(s.ctx, "q", slices.Repeat([]queue.JobInsert{job}, jobs), &queue.InsertOptions{ReturnID: true}))(t)
		}
		// SQLite lists a state that has many jobs in another way than one that has few.
		keyed, cancelled, many := insert(3, queue.JobInsert{SingletonKey: "k"}), insert(100, queue.JobInsert{}), insert(5010, queue.JobInsert{})
		must(s.Cancel(s.ctx, "q", queue.IDs(cancelled)))(t)
		active := insert(1, queue.JobInsert{Priority: 1})
		must(s.Fetch(s.ctx, "q", nil))(t)
		for query, want := range map[string][]queue.ID{
			"": slices.Concat(many[5010-149:], active), "state=created": many[5010-150:], "state=cancelled": cancelled, "state=active": active,
			"state=failed": nil, "state=retry": nil, "key=k": keyed, "key=k&state=created": keyed, "key=k&state=cancelled": nil,
		} {
			if got := listed(query, 3); !slices.Equal(got, want) {
				t.Errorf("%q lists %d jobs, want %d, or in another order", query, len(got), len(want))
			}
		}
		s.do("GET /jobs?queue=q&id="+string(active[0]), "").want(200, "Payload")
		for query, status := range map[string]int{"queue=q&state=lost": 400, "queue=q&page=7": 400, "queue=nowhere": 404} {
			s.do("GET /jobs?"+query, "").want(status, `role="alert"`)
		}
	})
}

func TestTheOverviewGivesAVerdict(t *testing.T) {
	each(t, web.Options{}, func(t *testing.T, s *site) {
		must(s.Send(s.ctx, "q", nil, &queue.SendOptions{StartAfter: queue.At(time.Now().Add(-time.Hour))}))(t)
		s.do("GET /", "").want(200, "nobody is claiming", "1h 0m")
	})
}

func TestPagesWorkWithoutAKeyAndShowNoCiphertext(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(t *testing.T, s *site) {
		holder := s.process(queue.Config{Keys: []queue.Key{{ID: "k", Secret: make([]byte, 32)}}, NoSchedule: true})
		check(t, holder.CreateQueue(s.ctx, "secret", &queue.QueueOptions{Encrypt: true}))
		must(holder.Send(s.ctx, "secret", "at dawn", &queue.SendOptions{ID: id}))(t)
		s.do("GET /queue?name=secret", "").want(200, "has no key", "!<textarea")
		s.do("POST /act", "action=send&queue=secret").want(409, "has no key")
		s.do("GET /jobs?q=dawn", "").want(200, "lacks the key of 1 job")
		check(t, holder.Schedule(s.ctx, "secret", "0 0 1 1 *", "at dawn", nil))
		for _, path := range []string{"/jobs?queue=secret", "/job?queue=secret&id=" + id, "/schedules"} {
			s.do("GET "+path, "").want(200, "encrypted", "!at dawn", "!aes256gcm")
		}
	})
}
