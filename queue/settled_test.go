package queue_test

import (
	"context"
	"fmt"
	"log/slog"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
)

func TestSettledTellsOfEachAttemptAfterItsCommit(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.recreate(queue.QueueOptions{RetryLimit: new(1), Policy: queue.PolicyStately})
		events := make(chan string, 100)
		listener := r.another(queue.Config{NoSupervise: true, Events: queue.Events{Settled: func(s queue.Settlement) {
			stored, _ := r.GetJobByID(r.ctx, "q", s.Job.ID)
			events <- fmt.Sprint(s.Outcome, " ", s.Job.RetryCount, " ", stored.State, " ", s.Err == errRefused, " ", s.Err) //nolint:errorlint // the very value
		}}})
		results := []error{queue.Snooze(0), errRefused, errRefused, nil}
		listener.work(queue.Handle(func(ctx context.Context, job *queue.Job[string]) (err error) {
			switch job.Data {
			case "cancel":
				_, err = r.Cancel(ctx, "q", job.ID)
			case "later":
				err = queue.RetryAfter(nil, time.Hour)
			default:
				err, results = results[0], results[1:]
			}
			return err
		}), nil)
		for _, payload := range []string{"", "", "cancel", "later", "later"} {
			r.send(payload, nil)
			listener.drain()
		}
		check(t, listener.OffWork(r.ctx, "q", nil))
		r.send(nil, &queue.SendOptions{SingletonKey: "abandoned"})
		r.fetchOne()
		r.at(20 * time.Minute)
		check(t, listener.Supervise(r.ctx, "q"))

		for _, want := range []string{
			"snoozed 0 retry false <nil>", "retry 0 retry true refused", "failed 1 failed true refused", "completed 0 completed false <nil>",
			"cancelled 0 cancelled false " + queue.ErrClaimLost.Error(),
			"retry 0 retry false failed, to be retried after 1h0m0s", "failed 0 failed false failed, to be retried after 1h0m0s",
			"retry 0 retry false job timed out",
		} {
			equal(t, "the event", receive(t, events), want)
		}
		equal(t, "further events", len(events), 0)
	})
}

// logLines takes a logger's output.
type logLines chan string

func (l logLines) Write(line []byte) (int, error) {
	l <- string(line)
	return len(line), nil
}

func TestWithNoListenerPanicsAndLastFailuresAreLoggedAtABoundedRate(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		lines := make(logLines, 200)
		logging := r.another(queue.Config{Logger: slog.New(slog.NewTextHandler(lines, nil))})
		logging.work(queue.Handle(func(_ context.Context, job *queue.Job[bool]) error {
			if job.Data {
				panic("oh")
			}
			return errRefused
		}), &queue.WorkOptions{Continuous: true})
		id := r.send(false, nil)
		logging.drain()
		wantMatch(t, receive(t, lines), `will not be retried" queue=q id=`+string(id)+` error=refused retryCount=2`)
		id = r.send(true, nil)
		logging.drain()
		for range 3 {
			wantMatch(t, receive(t, lines), `panicked" queue=q id=`+string(id)+` error="panic: oh" .*settled_test.go`)
		}
		r.insertRun("", 20, queue.JobInsert{RetryLimit: new(0)})
		logging.drain()
		for range 16 {
			receive(t, lines)
		}
		r.at(2 * time.Second)
		id = r.send(false, nil)
		logging.drain()
		wantMatch(t, receive(t, lines), string(id)+".* notLoggedBefore=4")
	})
}
