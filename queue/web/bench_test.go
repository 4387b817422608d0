package web_test

import (
	"context"
	"net/http/httptest"
	"testing"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/web"
)

// BenchmarkPages times the dashboard on a queue of a million ready jobs.
func BenchmarkPages(b *testing.B) {
	ctx := b.Context()
	boss := must(queue.New(enginetest.Factories()[0].New(b).Engine(), &queue.Config{NoSupervise: true}))(b)
	check(b, boss.Start(ctx, nil))
	b.Cleanup(func() { check(b, boss.Stop(context.Background(), nil)) })
	check(b, boss.CreateQueue(ctx, "q", nil))
	for range 1000 {
		must(queue.Of[int](boss, "q").Insert(ctx, make([]int, 1000), nil))(b)
	}
	handler := must(web.New(boss, nil))(b)
	get := func(path string) {
		reply := httptest.NewRecorder()
		if handler.ServeHTTP(reply, httptest.NewRequest("GET", path, nil)); reply.Code != 200 {
			b.Fatal(reply.Body)
		}
	}
	b.Run("a sample", func(b *testing.B) {
		for b.Loop() {
			must(boss.Sample(ctx, "q"))(b)
		}
	})
	get("/")
	for _, path := range []string{"/", "/queue?name=q", "/metrics", "/jobs", "/jobs?state=failed", "/jobs?state=retry", "/jobs?key=none"} {
		b.Run(path, func(b *testing.B) {
			for b.Loop() {
				get(path)
			}
		})
	}
}
