package postgres_test

import (
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
)

var sendsInTurn = map[string]*queue.QueueOptions{"MaxSize": {MaxSize: 100_000}, "Window": {Window: time.Hour}}

func TestFlowsOverQueuesInEitherOrderDoNotDeadlock(t *testing.T) {
	for name, options := range sendsInTurn {
		t.Run(name, func(t *testing.T) {
			s, ctx := newSite(t), within(t, patience)
			boss, names := s.start(quiet), []string{"a", "b"}
			check(t, errors.Join(boss.CreateQueue(ctx, "a", options), boss.CreateQueue(ctx, "b", options)))
			var callers sync.WaitGroup
			failures := make([]error, 8)
			for i := range failures {
				flow := []queue.FlowJob{{Ref: "1", Name: names[i%2]}, {Ref: "2", Name: names[1-i%2]}, {Ref: "3", Name: "q", DependsOn: []string{"1"}}}
				callers.Go(func() {
					// In the caller's transaction a deadlock is an error, where liteboss's own would be run again.
					for n := 0; n < 15 && failures[i] == nil; n++ {
						tx, err := boss.BeginTx(ctx)
						if err == nil {
							_, err = boss.WithTx(tx).Flow(ctx, flow)
							err = errors.Join(err, tx.Commit())
						}
						_, alone := boss.Flow(ctx, flow)
						failures[i] = errors.Join(err, alone)
					}
				})
			}
			callers.Wait()
			check(t, errors.Join(failures...))
			equal(t, "jobs", s.value("SELECT count(*) FROM pgboss.job"), "720")
		})
	}
}

func TestSendsThatWaitForAnOpenTransactionHoldUpNoOtherQueue(t *testing.T) {
	for name, options := range sendsInTurn {
		t.Run(name, func(t *testing.T) {
			s, ctx := newSite(t), within(t, patience)
			boss := s.start(quiet)
			check(t, boss.CreateQueue(ctx, "held", options))
			tx := s.begin("SELECT 1")
			must(boss.WithTx(tx).Send(ctx, "held", nil, nil))(t)

			const waiting = 40
			sent := make(chan error, waiting)
			for i := range waiting {
				go func() {
					_, err := boss.Insert(ctx, "held", make([]queue.JobInsert, 1+i%2), nil)
					sent <- err
				}()
			}
			for range 20 {
				time.Sleep(25 * time.Millisecond)
				must(boss.Send(ctx, "q", nil, nil))(t)
			}
			equal(t, "sends that did not wait", len(sent), 0)
			check(t, tx.Commit())
			for range waiting {
				check(t, <-sent)
			}
		})
	}
}

func TestMaxSizeIsExactAfterClaimsThatItDidNotSee(t *testing.T) {
	s, ctx := newSite(t), within(t, patience)
	boss := s.start(quiet)
	check(t, boss.CreateQueue(ctx, "capped", &queue.QueueOptions{MaxSize: 5000}))
	must(boss.Insert(ctx, "capped", make([]queue.JobInsert, 4990), nil))(t)

	// Node's pg-boss claims like this, so only a fresh count finds the room.
	s.exec("UPDATE pgboss.job SET state = 'active' WHERE id IN (SELECT id FROM pgboss.job LIMIT 20)")
	for range 30 {
		must(boss.Send(ctx, "capped", nil, nil))(t)
	}
	_, err := boss.Send(ctx, "capped", nil, nil)
	wantError(t, err, queue.ErrQueueFull, "5000")
	check(t, boss.Supervise(ctx, ""))
	must(boss.Fetch(ctx, "capped", nil))(t)
	must(boss.Send(ctx, "capped", nil, nil))(t)
}
