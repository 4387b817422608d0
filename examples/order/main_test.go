package main

import (
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

const day = 24 * time.Hour

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestRunFulfilsAnOrder(t *testing.T) {
	var out strings.Builder
	must(t, run(t.Context(), &out, time.Millisecond))
	if want := "mail: Ada, how was your order?\n2 of 2 parcels shipped, receipt R-17\n"; !strings.HasSuffix(out.String(), want) {
		t.Fatalf("it printed:\n%s", &out)
	}
}

// trial is an order in a shop on a test clock.
type trial struct {
	*queue.Boss
	t     *testing.T
	clock *queuetest.Clock
	id    queue.ID
	out   strings.Builder
}

func order(t *testing.T, items ...string) *trial {
	o := &trial{t: t, clock: queuetest.NewClock(time.Date(2026, 1, 14, 9, 0, 0, 0, time.UTC))}
	o.Boss = queuetest.New(t, &queue.Config{Clock: o.clock})
	must(t, (&shop{o.Boss, &o.out, 60 * day}).open(t.Context()))
	var err error
	o.id, err = o.Send(t.Context(), orders, Order{"Ada", items}, nil)
	must(t, err)
	return o
}

// after jumps ahead, lets the workers do all that is due, and checks what they printed.
func (o *trial) after(d time.Duration, want string) {
	o.t.Helper()
	o.clock.SetTime(o.clock.Now().Add(d))
	_, err := o.Drain(o.t.Context(), "", nil)
	must(o.t, err)
	if got := o.out.String(); !strings.HasPrefix(got, want) || strings.Count(got, "\n") != min(len(want), 1) {
		o.t.Fatalf("the shop printed %q, want %q", got, want)
	}
	o.out.Reset()
}

func (o *trial) wantOutput(want string) {
	o.t.Helper()
	job, err := o.GetJobByID(o.t.Context(), orders, o.id)
	must(o.t, err)
	if got, err := queue.OutputOf[string](job); got != want || job.RetryCount != 0 {
		o.t.Fatalf("the output is %q after %d retries: %v", got, job.RetryCount, err)
	}
}

func TestAPaidOrderShipsWhatItCanAndRemindsAfterSixtyDays(t *testing.T) {
	o := order(t, "book", "unicorn")
	o.after(0, "charging Ada")
	o.after(2*day, "")
	must(t, o.Signal(t.Context(), orders, o.id, "paid", Payment{"R-1"}))
	o.after(0, "shipping book")
	o.after(59*day, "")
	o.after(day, "mail: Ada, how was your order?")
	o.wantOutput("1 of 2 parcels shipped, receipt R-1")
}

func TestAnUnpaidOrderLapses(t *testing.T) {
	o := order(t, "book")
	o.after(0, "charging Ada")
	o.after(3*day, "mail: Ada, charge")
	o.wantOutput("unpaid")
}
