package recipes_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// with runs use on a Boss that it starts and stops, and panics on any error.
func with(engine queue.Engine, config *queue.Config, use func(context.Context, *queue.Boss) error) {
	ctx := context.Background()
	boss, err := queue.New(engine, config)
	if err != nil {
		log.Panic(err)
	}
	if err := boss.Start(ctx, nil); err != nil {
		log.Panic(err)
	}
	if err := errors.Join(use(ctx, boss), boss.Stop(ctx, nil)); err != nil {
		log.Panic(err)
	}
}

// drain runs handler on a queue until no job is ready.
func drain(ctx context.Context, boss *queue.Boss, name string, handler queue.Handler) error {
	if _, err := boss.Work(ctx, name, handler, nil); err != nil {
		return err
	}
	_, err := boss.Drain(ctx, name, nil)
	return err
}

func placeOrder(ctx context.Context, boss *queue.Boss, id int) error {
	tx, err := boss.BeginTx(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := boss.WithTx(tx).Send(ctx, "receipt", id, nil); err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, "INSERT INTO orders (id) VALUES ($1)", id); err != nil {
		return err // the job is rolled back too
	}
	return tx.Commit()
}

func createOrders(ctx context.Context, boss *queue.Boss) error {
	tx, err := boss.BeginTx(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.ExecContext(ctx, "CREATE TABLE orders (id INTEGER PRIMARY KEY)"); err != nil {
		return err
	}
	return tx.Commit()
}

func Example_transaction() {
	with(sqlite.Memory(nil), nil, func(ctx context.Context, boss *queue.Boss) error {
		if err := errors.Join(createOrders(ctx, boss), boss.CreateQueue(ctx, "receipt", nil)); err != nil {
			return err
		}
		for range 2 {
			fmt.Println("placed:", placeOrder(ctx, boss, 7) == nil)
		}
		jobs, err := boss.FindJobs(ctx, "receipt", nil)
		fmt.Println("receipts:", len(jobs))
		return err
	})
	// Output:
	// placed: true
	// placed: false
	// receipts: 1
}

var webhooks = queue.Declaration{
	Owner: "webhooks",
	Queues: map[string]queue.QueueOptions{
		"webhook": {
			RetryLimit: new(10), RetryDelay: 5 * time.Second, RetryBackoff: true, RetryDelayMax: new(time.Hour),
			RateLimit:  queue.RateLimit{Count: 100, Per: time.Minute},
			DeadLetter: "undelivered",
		},
		"undelivered": {},
	},
}

// errorFor turns a server's answer into what the handler returns.
func errorFor(status int) error {
	switch {
	case status == http.StatusTooManyRequests:
		return queue.Snooze(time.Minute) // spends no attempt
	case status >= 500:
		return fmt.Errorf("status %d", status) // retried, with backoff
	case status >= 400:
		return queue.Permanent(fmt.Errorf("status %d", status)) // a dead letter at once
	}
	return nil
}

func Example_retries() {
	clock := queuetest.NewClock(time.Now())
	ended := make(chan queue.Outcome, 1)
	config := &queue.Config{Clock: clock, Events: queue.Events{Settled: func(s queue.Settlement) { ended <- s.Outcome }}}
	with(sqlite.Memory(nil), config, func(ctx context.Context, boss *queue.Boss) error {
		if err := boss.Declare(ctx, webhooks); err != nil {
			return err
		}
		if _, err := boss.Send(ctx, "webhook", nil, nil); err != nil {
			return err
		}
		for _, status := range []int{429, 503, 404} {
			answer := queue.Handle(func(context.Context, *queue.Job[any]) error { return errorFor(status) })
			if err := errors.Join(drain(ctx, boss, "webhook", answer), boss.OffWork(ctx, "webhook", nil)); err != nil {
				return err
			}
			fmt.Println(status, <-ended)
			clock.SetTime(clock.Now().Add(time.Hour))
		}
		letters, err := boss.FindJobs(ctx, "undelivered", nil)
		fmt.Println("dead letters:", len(letters))
		return err
	})
	// Output:
	// 429 snoozed
	// 503 retry
	// 404 failed
	// dead letters: 1
}

// shutDown gives running handlers 20 seconds, or until hurry ends, and then puts their jobs back.
func shutDown(hurry context.Context, boss *queue.Boss) error {
	return boss.Stop(hurry, &queue.StopOptions{Timeout: 20 * time.Second, Release: true})
}

func Example_deploy() {
	engine := sqlite.Memory(nil)
	with(engine, nil, func(ctx context.Context, old *queue.Boss) error {
		if err := old.CreateQueue(ctx, "export", &queue.QueueOptions{RetryLimit: new(0)}); err != nil {
			return err
		}
		if _, err := old.Send(ctx, "export", nil, nil); err != nil {
			return err
		}
		hurry, cancel := context.WithCancel(ctx)
		defer cancel()
		endless := queue.Handle(func(ctx context.Context, _ *queue.Job[any]) error {
			cancel()
			<-ctx.Done()
			return ctx.Err()
		})
		if _, err := old.Work(ctx, "export", endless, nil); err != nil {
			return err
		}
		<-hurry.Done()
		return shutDown(hurry, old)
	})
	with(engine, nil, func(ctx context.Context, next *queue.Boss) error {
		return drain(ctx, next, "export", queue.Handle(func(_ context.Context, job *queue.Job[any]) error {
			fmt.Println("attempts spent:", job.RetryCount)
			return nil
		}))
	})
	// Output: attempts spent: 0
}

func Example_unique() {
	with(sqlite.Memory(nil), nil, func(ctx context.Context, boss *queue.Boss) error {
		if err := boss.CreateQueue(ctx, "sync", &queue.QueueOptions{Policy: queue.PolicyExclusive}); err != nil {
			return err
		}
		for _, user := range []string{"ada", "bob", "ada"} {
			id, err := boss.Send(ctx, "sync", user, &queue.SendOptions{SingletonKey: user})
			if err != nil {
				return err
			}
			if id == "" {
				fmt.Println(user, "already has a job")
			}
		}
		return nil
	})
	// Output: ada already has a job
}

func Example_fanOut() {
	with(sqlite.Memory(nil), &queue.Config{Eager: true}, func(ctx context.Context, boss *queue.Boss) error {
		if err := errors.Join(boss.CreateQueue(ctx, "album", nil), boss.CreateQueue(ctx, "resize", nil)); err != nil {
			return err
		}
		album := queue.Handle(func(ctx context.Context, job *queue.Job[[]string]) error {
			var photos []queue.JobInsert
			for _, name := range job.Data {
				photos = append(photos, queue.JobInsert{Data: name})
			}
			resized, err := queue.Gather(ctx, "resize all", "resize", photos)
			if err != nil {
				return err // ErrSuspended until all have finished; the handler then runs again
			}
			fmt.Println(resized.Completed, "of", len(photos), "resized")
			return nil
		})
		if _, err := boss.Work(ctx, "album", album, nil); err != nil {
			return err
		}
		resize := queue.Handle(func(context.Context, *queue.Job[string]) error { return nil })
		if _, err := boss.Work(ctx, "resize", resize, nil); err != nil {
			return err
		}
		_, err := boss.Request(ctx, "album", []string{"a.png", "b.png", "c.png"}, nil)
		return err
	})
	// Output: 3 of 3 resized
}

func TestAWebhookIsTriedElevenTimes(t *testing.T) {
	clock := queuetest.NewClock(time.Now())
	boss := queuetest.New(t, &queue.Config{Clock: clock})
	if err := boss.Declare(t.Context(), webhooks); err != nil {
		t.Fatal(err)
	}
	if _, err := boss.Send(t.Context(), "webhook", "order 7", nil); err != nil {
		t.Fatal(err)
	}
	down := queue.Handle(func(context.Context, *queue.Job[string]) error { return errorFor(503) })
	for range 11 {
		queuetest.RequireNotSent(t, boss, "undelivered", nil)
		queuetest.RunOnce(t, boss, "webhook", down, nil)
		clock.SetTime(clock.Now().Add(2 * time.Hour)) // past the longest backoff
	}
	queuetest.RequireSent(t, boss, "undelivered", nil)
}

// While a deploy rolls out, processes of two neighbouring stages run together, so each must read what the other writes.
func Example_keyRotation() {
	old := queue.Key{ID: "2026", Secret: bytes.Repeat([]byte{1}, 32)}
	next := queue.Key{ID: "2027", Secret: bytes.Repeat([]byte{2}, 32)}
	deploys := []queue.Config{
		{Keys: []queue.Key{old}},       // today
		{Keys: []queue.Key{old, next}}, // 1. every process learns to read the new key
		{Keys: []queue.Key{next, old}}, // 2. every process writes with it
		{Keys: []queue.Key{next}},      // 3. once nothing is left under the old one
	}
	for i := 1; i < len(deploys); i++ {
		before, after := &deploys[i-1], &deploys[i]
		fmt.Println(i, reads(after, before), reads(before, after))
	}
	fmt.Println("skipping 1:", reads(&deploys[0], &deploys[2]))
	// Output:
	// 1 true true
	// 2 true true
	// 3 true true
	// skipping 1: false
}

// reads reports whether one configuration can fetch an encrypted job that another has sent.
func reads(reader, writer *queue.Config) (ok bool) {
	engine := sqlite.Memory(nil)
	with(engine, writer, func(ctx context.Context, boss *queue.Boss) error {
		if err := boss.CreateQueue(ctx, "payroll", &queue.QueueOptions{Encrypt: true}); err != nil {
			return err
		}
		_, err := boss.Send(ctx, "payroll", "a salary", nil)
		return err
	})
	with(engine, reader, func(ctx context.Context, boss *queue.Boss) error {
		jobs, err := queue.Of[string](boss, "payroll").Fetch(ctx, nil)
		if errors.Is(err, queue.ErrEncryption) {
			return nil
		}
		ok = len(jobs) == 1 && jobs[0].Data == "a salary"
		return err
	})
	return ok
}

type Email struct {
	To string `json:"to"`
}

func Example_fromPgBoss() {
	clock := queuetest.NewClock(time.Now())
	with(sqlite.Memory(nil), &queue.Config{Clock: clock}, func(ctx context.Context, boss *queue.Boss) error {
		if err := boss.CreateQueue(ctx, "email", nil); err != nil {
			return err
		}
		// await boss.send('email', { to: 'ada@example.com' }, { startAfter: 60, retryLimit: 0, expireInSeconds: 300 })
		id, err := boss.Send(ctx, "email", Email{To: "ada@example.com"}, &queue.SendOptions{
			StartAfter: queue.In(time.Minute), RetryLimit: new(0), ExpireIn: 5 * time.Minute,
		})
		if err != nil {
			return err
		}
		job, err := boss.GetJobByID(ctx, "email", id)
		if err != nil {
			return err
		}
		fmt.Println(job.StartAfter.Sub(job.CreatedOn), job.RetryLimit, job.ExpireIn)
		return nil
	})
	// Output: 1m0s 0 5m0s
}

func deliver(_ context.Context, job *queue.Job[Email]) error {
	_, err := fmt.Println("mail to", job.Data.To)
	return err
}

func Example_fromRiver() {
	with(sqlite.Memory(nil), &queue.Config{Eager: true}, func(ctx context.Context, boss *queue.Boss) error {
		if err := boss.CreateQueue(ctx, "email", nil); err != nil {
			return err
		}
		emails := queue.Of[Email](boss, "email")
		if _, err := emails.Work(ctx, deliver, &queue.WorkOptions{LocalConcurrency: 10}); err != nil {
			return err
		}
		if _, err := emails.Send(ctx, Email{To: "ada@example.com"}, nil); err != nil {
			return err
		}
		_, err := boss.Drain(ctx, "email", nil)
		return err
	})
	// Output: mail to ada@example.com
}
