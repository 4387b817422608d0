package web_test

import (
	"cmp"
	"context"
	"fmt"
	"html"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/web"
)

// pageTimer times the pages of a database.
type pageTimer struct {
	*queue.Boss
	handler *web.Handler
}

func newPageTimer(b *testing.B) pageTimer {
	boss := must(queue.New(enginetest.Factories()[0].New(b).Engine(), &queue.Config{NoSupervise: true}))(b)
	check(b, boss.Start(b.Context(), nil))
	b.Cleanup(func() { check(b, boss.Stop(context.Background(), nil)) })
	return pageTimer{boss, must(web.New(boss, nil))(b)}
}

var searchOn = regexp.MustCompile(`<a href="\.([^"]+)">Search on`)

// run times each page to the end of its search or count, and reports its slowest request too.
func (p pageTimer) run(b *testing.B, paths ...string) {
	for _, path := range paths {
		b.Run(path, func(b *testing.B) {
			var slowest time.Duration
			for b.Loop() {
				for next := path; next != ""; {
					reply, began := httptest.NewRecorder(), time.Now()
					p.handler.ServeHTTP(reply, httptest.NewRequest("GET", next, nil))
					slowest = max(slowest, time.Since(began))
					switch more := searchOn.FindStringSubmatch(reply.Body.String()); {
					case reply.Code == 303:
						next = reply.Header().Get("Location")[1:]
					case reply.Code != 200:
						b.Fatal(reply.Body)
					case more != nil:
						next = html.UnescapeString(more[1])
					case !strings.Contains(reply.Body.String(), "data-busy"):
						next = ""
					}
				}
			}
			b.ReportMetric(float64(slowest.Milliseconds()), "slowest-ms")
		})
	}
}

// BenchmarkPages has a million jobs: 700,000 ready, and 100,000 each that have completed, have failed and are dead letters.
func BenchmarkPages(b *testing.B) {
	p, ctx := newPageTimer(b), b.Context()
	check(b, p.CreateQueue(ctx, "dead", nil))
	check(b, p.CreateQueue(ctx, "q", &queue.QueueOptions{DeadLetter: "dead", RetryLimit: new(0)}))
	jobs, first := make([]queue.JobInsert, 1000), queue.ID("")
	for batch := range 900 {
		for i := range jobs {
			jobs[i].Data = map[string]any{"orderNumber": fmt.Sprint("ORD-", 1000*batch+i), "note": strings.Repeat("x", 60)}
		}
		if batch == 0 {
			jobs[0].Labels = queue.Labels{"region": "eu"}
		}
		ids := queue.IDs(must(p.Insert(ctx, "q", jobs, &queue.InsertOptions{ReturnID: true}))(b))
		if jobs[0].Labels = nil; batch < 100 {
			first = cmp.Or(first, ids[0])
			must(p.Fail(ctx, "q", ids, fmt.Errorf("order %d is gone", batch)))(b)
		} else if batch < 200 {
			must(p.Complete(ctx, "q", ids, nil, &queue.CompleteOptions{IncludeQueued: true}))(b)
		}
	}
	b.Run("a sample", func(b *testing.B) {
		for b.Loop() {
			must(p.Sample(ctx, "q"))(b)
		}
	})
	p.run(b, "/", "/queue?name=q", "/metrics", "/jobs?queue=q", "/jobs?id="+string(first), "/jobs?queue=q&state=failed", "/jobs?queue=q&state=retry",
		"/jobs?queue=q&key=none", "/jobs?q=ORD-123456", "/jobs?q=%D0%B6", "/jobs?label=region", "/jobs?waiting=blocked", "/failures", "/dead-letters",
		"/mend?action=cancel&queue=q")
}

// BenchmarkPagesOfManyQueues has 2,000 queues of ten jobs. Its first page takes the first samples.
func BenchmarkPagesOfManyQueues(b *testing.B) {
	p, ctx := newPageTimer(b), b.Context()
	for n := range 2000 {
		check(b, p.CreateQueue(ctx, fmt.Sprint("q", n), nil))
		must(p.Insert(ctx, fmt.Sprint("q", n), make([]queue.JobInsert, 10), nil))(b)
	}
	p.run(b, "/", "/?page=2", "/?search=q19", "/?sort=failed", "/jobs?q=none", "/failures")
}
