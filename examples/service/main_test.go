package main

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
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

var tea = Order{Email: "ada@example.com", Item: "tea"}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fake records the calls that succeed. If charge is set, it decides each charge's outcome.
type fake struct {
	charge func(context.Context) error
	mu     sync.Mutex
	calls  []string
}

func (f *fake) Charge(ctx context.Context, _ queue.ID, order Order) error {
	if f.charge != nil {
		if err := f.charge(ctx); err != nil {
			return err
		}
	}
	return f.record("charge " + order.Email)
}

func (f *fake) Pack(_ context.Context, _ queue.ID, order Order) error {
	return f.record("pack " + order.Item)
}

func (f *fake) Mail(_ context.Context, _ queue.ID, mail Mail) error {
	return f.record(mail.To + " " + mail.Subject)
}

func (f *fake) record(call string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.calls = append(f.calls, call)
	return nil
}

// shop is the service's jobs on a clock that stands at 08:58.
type shop struct {
	boss    *queue.Boss
	clock   *queuetest.Clock
	outside *fake
}

func newShop(t *testing.T, outside *fake) shop {
	t.Helper()
	clock := queuetest.NewClock(time.Date(2026, time.March, 2, 8, 58, 0, 0, time.UTC))
	boss := queuetest.New(t, &queue.Config{Clock: clock})
	must(t, startJobs(t.Context(), boss, outside))
	return shop{boss, clock, outside}
}

// want works every job that is ready, and checks the calls since the last check.
func (s shop) want(t *testing.T, calls ...string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	_, err := s.boss.Drain(ctx, "", nil)
	must(t, err)
	s.outside.mu.Lock()
	defer s.outside.mu.Unlock()
	if !slices.Equal(s.outside.calls, calls) {
		t.Fatalf("at %s the calls are %q, want %q", s.clock.Now().Format(time.TimeOnly), s.outside.calls, calls)
	}
	s.outside.calls = nil
}

func TestAnOrderWaitsForItsCharge(t *testing.T) {
	declined := true
	s := newShop(t, &fake{charge: func(context.Context) error {
		if declined {
			declined = false
			return errors.New("declined")
		}
		return nil
	}})
	must(t, placeOrder(t.Context(), s.boss, tea))
	s.want(t)
	s.clock.Tick(30 * time.Second)
	s.want(t, "charge ada@example.com", "pack tea", "ada@example.com Shipped: tea")
}

func TestMailGoesTwoASecond(t *testing.T) {
	s := newShop(t, &fake{})
	for _, subject := range []string{"1", "2", "3", "4", "5"} {
		_, err := s.boss.Send(t.Context(), "mail", Mail{To: "ada", Subject: subject}, nil)
		must(t, err)
	}
	s.want(t, "ada 1", "ada 2")
	s.clock.Tick(999 * time.Millisecond)
	s.want(t)
	s.clock.Tick(time.Millisecond)
	s.want(t, "ada 3", "ada 4")
	s.clock.Tick(time.Second)
	s.want(t, "ada 5")
}

func TestTheReportGoesAtNineAndOnceAfterAnOutage(t *testing.T) {
	s := newShop(t, &fake{charge: func(context.Context) error { return errors.New("declined") }})
	must(t, placeOrder(t.Context(), s.boss, tea))
	s.clock.Tick(119 * time.Second)
	s.want(t)
	s.clock.Tick(time.Minute)
	s.want(t, "owner@example.com Open orders: 1")

	s.clock.SetTime(s.clock.Now().Add(75 * time.Hour))
	s.clock.Tick(time.Minute)
	s.want(t, "owner@example.com Open orders: 1")
}

func TestARepeatedReportMailsOnce(t *testing.T) {
	s := newShop(t, &fake{})
	for range 2 {
		must(t, report(t.Context(), s.boss, "0199c82c-c000-7000-8000-000000000001", "owner"))
	}
	s.want(t, "owner Open orders: 0")
}

// watchedListener reports the start of the server's shutdown.
type watchedListener struct {
	net.Listener
	closed func()
}

func (l watchedListener) Close() error {
	l.closed()
	return l.Listener.Close()
}

func TestTheServiceAnswersAndFinishesItsJobAtShutdown(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	charging, closed := make(chan struct{}), make(chan struct{})
	outside := &fake{charge: func(ctx context.Context) error {
		close(charging)
		<-closed
		// Stop gives no sign that it has begun. This is its chance to cut the job short, which it must not take.
		select {
		case <-ctx.Done():
		case <-time.After(200 * time.Millisecond):
		}
		return ctx.Err()
	}}
	database := filepath.Join(t.TempDir(), "service.db")
	done := make(chan error, 1)
	go func() {
		done <- run(ctx, database, watchedListener{listener, sync.OnceFunc(func() { close(closed) })}, outside)
	}()

	for _, c := range []struct {
		method, path, body string
		status             int
		reply              string
	}{
		{"POST", "/orders", `{"item":"tea"}`, http.StatusBadRequest, "email"},
		{"POST", "/orders", `{"email":"ada@example.com","item":"tea"}`, http.StatusAccepted, ""},
		{"GET", "/admin/jobs/", "", http.StatusOK, "charge"},
		{"GET", "/admin/jobs/style.css", "", http.StatusOK, ""},
		{"POST", "/admin/jobs/api/deleteQueue", `{"name":"mail"}`, http.StatusForbidden, ""},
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
	select {
	case <-charging:
	case <-ctx.Done():
		t.Fatal("the order was not charged")
	}
	cancel()
	must(t, <-done)

	boss, err := queue.New(sqlite.File(database, nil), nil)
	must(t, err)
	must(t, boss.Start(t.Context(), nil))
	jobs, err := boss.FindJobs(t.Context(), "charge", nil)
	must(t, errors.Join(err, boss.Stop(t.Context(), nil)))
	if len(jobs) != 1 {
		t.Fatalf("%d charges, want 1", len(jobs))
	}
	if jobs[0].State != queue.StateCompleted {
		t.Fatalf("the charge's state is %s, with %s", jobs[0].State, jobs[0].Output)
	}
}
