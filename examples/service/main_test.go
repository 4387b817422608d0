package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
	"github.com/liteboss/liteboss/queue/sqlite"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// rig is the service on a test clock, with two customers who give the answers that they are told to, and then 200.
type rig struct {
	*service
	t     *testing.T
	clock *queuetest.Clock

	mu       sync.Mutex
	answers  []int
	received []string
	logged   strings.Builder
}

func (r *rig) Write(line []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.logged.Write(line)
}

func (r *rig) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.received = append(r.received, request.URL.Path[1:]); len(r.answers) > 0 {
		w.Header().Set("Retry-After", "90")
		w.WriteHeader(r.answers[0])
		r.answers = r.answers[1:]
	}
}

func newRig(t *testing.T, answers ...int) *rig {
	r := &rig{t: t, clock: queuetest.NewClock(time.Date(2026, time.March, 2, 9, 0, 0, 0, time.UTC)), answers: answers}
	customers := httptest.NewServer(r)
	t.Cleanup(customers.Close)
	r.service = &service{urls: map[string]string{"ada": customers.URL + "/ada", "bob": customers.URL + "/bob"}, log: slog.New(slog.NewTextHandler(r, nil))}
	config := r.config()
	config.Clock = r.clock
	r.boss = queuetest.New(t, config)
	must(t, r.start(t.Context()))
	return r
}

func (r *rig) sendTo(customer string) queue.ID {
	id, err := r.send(r.t.Context(), Webhook{customer, json.RawMessage(`{}`)})
	must(r.t, err)
	return id
}

// wantAfter moves the clock, works every job that is ready, and checks who has had a request since the last check.
func (r *rig) wantAfter(d time.Duration, customers ...string) {
	r.t.Helper()
	r.clock.SetTime(r.clock.Now().Add(d))
	_, err := r.boss.Drain(r.t.Context(), "", nil)
	must(r.t, err)
	r.mu.Lock()
	defer r.mu.Unlock()
	if slices.Sort(r.received); !slices.Equal(r.received, customers) {
		r.t.Fatalf("at %s the requests went to %q, want %q", r.clock.Now().Format(time.TimeOnly), r.received, customers)
	}
	r.received = nil
}

func wantHistory(t *testing.T, boss *queue.Boss, id queue.ID, want string) {
	t.Helper()
	runs, err := boss.GetHistory(t.Context(), webhooks, id)
	must(t, err)
	var got []string
	for _, run := range runs {
		got = append(got, fmt.Sprint(run.RetryCount, " ", run.Outcome))
	}
	if strings.Join(got, ", ") != want {
		t.Fatalf("the history is %q, want %s", got, want)
	}
}

func TestRetryAfterIsWaitedOutAndOnlyAFailureSpendsAnAttempt(t *testing.T) {
	r := newRig(t, http.StatusTooManyRequests, http.StatusServiceUnavailable)
	id := r.sendTo("ada")
	r.wantAfter(0, "ada")
	for range 2 {
		r.wantAfter(89 * time.Second)
		r.wantAfter(time.Second, "ada")
	}
	wantHistory(t, r.boss, id, "0 snoozed, 0 retry, 1 completed")
	if strings.Count(r.logged.String(), "customer=ada") != 3 || !strings.Contains(r.logged.String(), "answered 503") {
		t.Errorf("the log is:\n%s", &r.logged)
	}
}

func TestA4xxIsNotRetried(t *testing.T) {
	r := newRig(t, http.StatusGone)
	id := r.sendTo("ada")
	r.wantAfter(0, "ada")
	r.wantAfter(time.Hour)
	letters, err := r.boss.FindJobs(t.Context(), undelivered, nil)
	if must(t, err); len(letters) != 1 || letters[0].SourceID != id {
		t.Fatalf("the dead letters are %v", letters)
	}
}

func TestEachCustomerGetsTwoASecond(t *testing.T) {
	r := newRig(t)
	for _, customer := range []string{"ada", "ada", "ada", "ada", "ada", "bob"} {
		r.sendTo(customer)
	}
	r.wantAfter(0, "ada", "ada", "bob")
	r.wantAfter(999 * time.Millisecond)
	r.wantAfter(time.Millisecond, "ada", "ada")
	r.wantAfter(time.Second, "ada")
}

func TestTheServiceAnswersAndADeploySpendsNoAttempt(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	delivering := make(chan queue.ID, 1)
	slow := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		delivering <- queue.ID(r.Header.Get("Idempotency-Key"))
		<-r.Context().Done()
	}))
	defer slow.Close()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	s := &service{urls: map[string]string{"ada": slow.URL}, log: slog.New(slog.DiscardHandler)}
	database, done := filepath.Join(t.TempDir(), "service.db"), make(chan error, 1)
	go func() { done <- s.run(ctx, database, listener, time.Second) }()

	for _, c := range []struct {
		method, path, body string
		status             int
		reply              string
	}{
		{"POST", "/events", `{"customer":"eve","event":1}`, http.StatusBadRequest, "registered"},
		{"GET", "/admin/jobs/", "", http.StatusOK, webhooks},
		{"GET", "/admin/jobs/style.css", "", http.StatusOK, ""},
		{"POST", "/admin/jobs/api/deleteQueue", `{"name":"webhooks"}`, http.StatusForbidden, ""},
		{"POST", "/events", `{"customer":"ada","event":1}`, http.StatusAccepted, ""},
	} {
		request, err := http.NewRequestWithContext(ctx, c.method, "http://"+listener.Addr().String()+c.path, strings.NewReader(c.body))
		must(t, err)
		request.Close = true
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		reply, err := io.ReadAll(response.Body)
		must(t, errors.Join(err, response.Body.Close()))
		if response.StatusCode != c.status || !strings.Contains(string(reply), c.reply) {
			t.Errorf("%s %s: %s %s", c.method, c.path, response.Status, reply)
		}
	}
	var id queue.ID
	select {
	case id = <-delivering:
	case <-ctx.Done():
		t.Fatal("the event was not delivered")
	}
	cancel()
	must(t, <-done)

	next, err := queue.New(sqlite.File(database, nil), nil)
	must(t, err)
	must(t, next.Start(t.Context(), nil))
	defer func() { must(t, next.Stop(t.Context(), nil)) }()
	wantHistory(t, next, id, "0 released")
}
