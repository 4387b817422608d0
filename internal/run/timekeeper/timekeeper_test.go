package timekeeper_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// These tests need what the public API cannot arrange: a server with its own clock, a database that fails, two holders
// of the claim, and rows from other writers.

var epoch = time.Date(2026, 1, 14, 10, 17, 23, 0, time.UTC)

// unruly is a database that misbehaves as it is told to.
type unruly struct {
	store.Database
	ahead     time.Duration
	busy      atomic.Bool
	alwaysWon bool
}

func (u *unruly) Now(ctx context.Context) (time.Time, error) {
	now, err := u.Database.Now(ctx)
	return now.Add(u.ahead), err
}

func (u *unruly) ClaimCron(ctx context.Context, interval time.Duration) (store.CronClaim, error) {
	if u.alwaysWon {
		interval = 0
	}
	return u.Database.ClaimCron(ctx, interval)
}

func (u *unruly) Atomic(ctx context.Context, fn func(context.Context, store.Store) error) error {
	if u.busy.Load() {
		return errs.SQLState(errs.CodeLockNotAvailable, "locked")
	}
	return u.Database.Atomic(ctx, fn)
}

// process is a started Boss with a queue "q".
type process struct {
	*queue.Boss
	warnings chan queue.Warning
	errors   chan error
}

func start(t *testing.T, engine queue.Engine, clock *queuetest.Clock, db *unruly) *process {
	p := &process{warnings: make(chan queue.Warning, 100), errors: make(chan error, 100)}
	var err error
	p.Boss, err = queue.New(engine, &queue.Config{Clock: clock, NoSupervise: true, Events: queue.Events{
		Warning: func(w queue.Warning) { p.warnings <- w },
		Error:   func(err error) { p.errors <- err },
	}})
	check(t, err)
	c := core.Of(p.Boss)
	db.Database, c.DB = c.DB, db
	check(t, p.Start(t.Context(), nil))
	t.Cleanup(func() {
		check(t, p.Stop(context.Background(), nil))
		for len(p.errors) > 0 {
			t.Errorf("background error: %v", <-p.errors)
		}
	})
	check(t, p.CreateQueue(t.Context(), "q", nil))
	clock.Tick(0) // the first pass runs in the background, and must not see half of a test's rows
	return p
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (p *process) wantJobs(t *testing.T, want int) []*queue.Job[json.RawMessage] {
	t.Helper()
	jobs, err := p.FindJobs(t.Context(), "q", nil)
	if err != nil || len(jobs) != want {
		t.Fatalf("got %d jobs and error %v, want %d", len(jobs), err, want)
	}
	return jobs
}

func TestSkewWarnsAndMovesPreviewsAndDebounces(t *testing.T) {
	for ahead, direction := range map[time.Duration]string{90 * time.Second: "slower", -90 * time.Second: "faster"} {
		p := start(t, sqlite.Memory(nil), queuetest.NewClock(epoch), &unruly{ahead: ahead})
		warning := <-p.warnings
		if want := `{"direction":"` + direction + `","seconds":90}`; warning.Type != queue.WarningClockSkew || string(warning.Data) != want {
			t.Errorf("warning %s %s, want %s", warning.Type, warning.Data, want)
		}
		times, err := p.PreviewSchedule("* * * * * *", nil)
		if want := epoch.Add(ahead + time.Second); err != nil || !times[0].Equal(want) {
			t.Errorf("preview %v, %v, want it to start at %v", times, err, want)
		}
		for range 2 {
			_, err = p.SendDebounced(t.Context(), "q", nil, time.Minute, "", nil)
			check(t, err)
		}
		// The server is at 53 seconds past, either way.
		if delay := p.wantJobs(t, 2)[1].StartAfter.Sub(epoch); delay != 8*time.Second {
			t.Errorf("the debounced job waits %v", delay)
		}
	}
}

func TestAGapOutlivesAPassThatFails(t *testing.T) {
	clock, db := queuetest.NewClock(epoch), &unruly{}
	p := start(t, sqlite.Memory(nil), clock, db)
	check(t, p.Schedule(t.Context(), "q", "0 * * * *", nil, &queue.ScheduleOptions{Missed: queue.MissedOnce}))
	clock.SetTime(epoch.Add(3 * time.Hour))
	db.busy.Store(true)
	clock.Tick(0)
	if err := <-p.errors; !errors.Is(err, queue.ErrBusy) || len(p.warnings) > 0 {
		t.Errorf("error %v and %d warnings, want only ErrBusy", err, len(p.warnings))
	}
	p.wantJobs(t, 0)
	db.busy.Store(false)
	clock.Tick(2 * time.Minute)
	p.wantJobs(t, 1)
}

func TestTheCursorAloneKeepsRacingPassesApart(t *testing.T) {
	engine := sqlite.Memory(nil)
	var p *process
	var clocks []*queuetest.Clock
	for range 4 {
		clocks = append(clocks, queuetest.NewClock(epoch))
		p = start(t, engine, clocks[len(clocks)-1], &unruly{alwaysWon: true})
	}
	check(t, p.Schedule(t.Context(), "q", "* * * * * *", nil, &queue.ScheduleOptions{Precision: queue.PrecisionSecond}))
	check(t, p.Schedule(t.Context(), "q", "* * * * *", nil, &queue.ScheduleOptions{Key: "minute"}))
	for range 6 {
		var racing sync.WaitGroup
		for _, clock := range clocks {
			racing.Go(func() { clock.Tick(30 * time.Second) })
		}
		racing.Wait()
	}
	p.wantJobs(t, 180+3)
}

func TestRowsFromOtherWriters(t *testing.T) {
	clock, db := queuetest.NewClock(epoch), &unruly{}
	p := start(t, sqlite.Memory(nil), clock, db)
	for key, row := range map[string]store.Schedule{
		"bad-cron":    {Cron: "61 * * * *", Timezone: "UTC"},
		"bad-options": {Cron: "* * * * *", Timezone: "UTC", Options: []byte(`{"group":7}`)},
		"bad-zone":    {Cron: "* * * * *", Timezone: "Mars/Olympus"},
		"mislabelled": {Cron: "FREQ=MINUTELY", Timezone: "UTC", Data: []byte("null"), Options: []byte(`{"missed":"all","db":{}}`)},
	} {
		row.Name, row.Key, row.Kind = "q", key, "cron"
		check(t, db.PutSchedule(t.Context(), &row))
	}
	clock.Tick(2 * time.Minute)
	p.wantJobs(t, 2)
	if len(p.warnings) != 3 {
		t.Fatalf("%d warnings, want one for each bad row", len(p.warnings))
	}
	for _, key := range []string{"bad-options", "bad-cron", "bad-zone"} {
		if got, want := (<-p.warnings).Message, fmt.Sprintf("(key %q) could not be evaluated", key); !strings.Contains(got, want) {
			t.Errorf("warning %q, want %q in it", got, want)
		}
	}
	schedules, err := p.GetSchedules(t.Context(), "q", nil)
	if check(t, err); schedules[3].Kind != queue.ScheduleRRule {
		t.Errorf("the rule is still labelled %s", schedules[3].Kind)
	}
}

func TestMoreSchedulesThanOneTransactionTakes(t *testing.T) {
	const count = 510
	clock := queuetest.NewClock(epoch)
	p := start(t, sqlite.Memory(nil), clock, &unruly{})
	for i := range count {
		check(t, p.Schedule(t.Context(), "q", "18 * * * *", nil, &queue.ScheduleOptions{Key: fmt.Sprint(i)}))
	}
	clock.Tick(time.Minute)
	p.wantJobs(t, count)
}
