package web_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
	"github.com/liteboss/liteboss/queue/web"
)

func ExampleNew() {
	ctx, mux := context.Background(), http.NewServeMux()
	boss, err := queue.New(sqlite.Memory(nil), nil)
	if err == nil {
		err = boss.Start(ctx, nil)
	}
	if err != nil {
		log.Panic(err)
	}
	defer boss.Stop(ctx, nil)

	jobs, err := web.New(boss, &web.Options{ReadOnly: true})
	if err != nil {
		log.Panic(err)
	}
	mux.Handle("/admin/jobs/", http.StripPrefix("/admin/jobs", jobs))

	reply := httptest.NewRecorder()
	mux.ServeHTTP(reply, httptest.NewRequest("GET", "/admin/jobs/api/isInstalled", nil))
	fmt.Print(reply.Body)
	// Output: {"ok":true,"result":true}
}
