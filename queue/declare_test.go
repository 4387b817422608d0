package queue_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/queue"
)

type queues = map[string]queue.QueueOptions

func (r *rig) declare(d queue.Declaration) {
	r.t.Helper()
	check(r.t, r.Declare(r.ctx, d))
}

// settingsOf returns a queue without what tells it from another of the same settings.
func (r *rig) settingsOf(name string) queue.Queue {
	r.t.Helper()
	q := *must(r.GetQueue(r.ctx, name))(r.t)
	q.Name, q.CreatedOn, q.UpdatedOn = "", time.Time{}, time.Time{}
	return q
}

func (r *rig) scheduleNames() []string {
	r.t.Helper()
	return column.Mapped(must(r.GetSchedules(r.ctx, "", nil))(r.t), func(s *queue.Schedule) string { return s.Name + "/" + s.Key })
}

func daily(name, key string) queue.ScheduleSpec {
	return queue.ScheduleSpec{Name: name, Cron: "0 9 * * *", Options: queue.ScheduleOptions{Key: key}}
}

// changeable has every setting that a queue can change, each away from its default.
var changeable = map[string]queue.QueueOptions{
	"RetryLimit": {RetryLimit: new(0)}, "RetryDelay": {RetryDelay: time.Minute}, "RetryBackoff": {RetryBackoff: true},
	"RetryDelayMax": {RetryBackoff: true, RetryDelayMax: new(time.Hour)}, "DeadLetter": {DeadLetter: "q"},
	"ExpireIn": {ExpireIn: time.Hour}, "Heartbeat": {Heartbeat: time.Minute}, "Retention": {Retention: time.Hour},
	"DeleteAfter": {DeleteAfter: new(time.Duration)}, "WarningQueueSize": {WarningQueueSize: 7}, "Notify": {Notify: true},
	"MaxSize": {MaxSize: 5}, "Delay": {Delay: time.Second}, "Window": {Window: time.Second}, "MaxWait": {MaxWait: time.Hour},
	"RateLimit": {RateLimit: queue.RateLimit{Count: 1, Per: time.Second}}, "GroupRateLimit": {GroupRateLimit: queue.RateLimit{Count: 1, Per: time.Second}},
	"MaxActive": {MaxActive: 2}, "History": {History: 3}, "Namespace": {Namespace: "shop"}, "Priority": {Priority: 4},
}

func TestADeclaredQueueIsAsIfItHadBeenCreatedSo(t *testing.T) {
	t.Parallel()
	equal(t, "settings beside Policy, Partition and Encrypt", len(changeable), reflect.TypeFor[queue.QueueOptions]().NumField()-3)
	each(t, func(t *testing.T, r *rig) {
		check(t, r.CreateQueue(r.ctx, "plain", nil))
		r.declare(queue.Declaration{Queues: queues{"changing": {}}})
		for setting, options := range changeable {
			check(t, r.CreateQueue(r.ctx, setting, &options))
			r.declare(queue.Declaration{Queues: queues{"changing": options, "new" + setting: options}})
			equal(t, "changed to "+setting, r.settingsOf("changing"), r.settingsOf(setting))
			equal(t, "created with "+setting, r.settingsOf("new"+setting), r.settingsOf(setting))
			r.declare(queue.Declaration{Queues: queues{"changing": {}}})
			equal(t, "without "+setting, r.settingsOf("changing"), r.settingsOf("plain"))
		}
	})
}

func TestDeclaredQueuesMayNameEachOtherAsDeadLetters(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		r.declare(queue.Declaration{Queues: queues{"a": {DeadLetter: "z", RetryLimit: new(0)}, "z": {DeadLetter: "a"}}})
		id := must(r.Send(r.ctx, "a", nil, nil))(t)
		must(r.Fail(r.ctx, "a", id, nil))(t)
		equal(t, "dead letters", len(r.jobs("z")), 1)
	})
}

func TestDeclareRemovesOnlyItsOwnersSchedules(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		declare := func(owner string, keys ...string) {
			r.declare(queue.Declaration{Owner: owner, Schedules: column.Mapped(keys, func(key string) queue.ScheduleSpec { return daily("q", key) })})
		}
		set := func(key string) { check(t, r.Schedule(r.ctx, "q", "0 9 * * *", nil, &queue.ScheduleOptions{Key: key})) }
		set("manual")
		set("adopted")
		check(t, r.PauseSchedule(r.ctx, "q", "manual"))
		declare("", "nameless")
		declare("shop", "kept", "dropped", "moved", "adopted", "remade")
		declare("mail", "moved")
		check(t, r.Unschedule(r.ctx, "q", "remade"))
		set("remade")
		declare("shop", "kept")
		equal(t, "schedules", r.scheduleNames(), []string{"q/kept", "q/manual", "q/moved", "q/nameless", "q/remade"})
		declare("")
		declare("mail")
		equal(t, "schedules", r.scheduleNames(), []string{"q/kept", "q/manual", "q/remade"})
	})
}

func TestDeclareLeavesPausesAndOtherQueues(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		d := queue.Declaration{Queues: queues{"q": {}, "old": {}}, Schedules: []queue.ScheduleSpec{daily("q", "")}}
		r.declare(d)
		check(t, r.PauseQueue(r.ctx, "q"))
		check(t, r.PauseSchedule(r.ctx, "q", ""))
		d.Queues, d.Schedules[0].Cron = queues{"q": {MaxSize: 3}}, "0 10 * * *"
		r.declare(d)
		q, s := r.settingsOf("q"), must(r.GetSchedule(r.ctx, "q", ""))(t)
		equal(t, "outcome", []any{q.Paused, q.MaxSize, s.Paused, s.Cron, r.settingsOf("old").Policy}, []any{true, 3, true, "0 10 * * *", queue.PolicyStandard})
	})
}

func TestDeclareDoesAllOrNothing(t *testing.T) {
	t.Parallel()
	type schedules = []queue.ScheduleSpec
	cases := []struct {
		queues    queues
		schedules schedules
		kind      error
		text      string
	}{
		{queues{"q": {Policy: queue.PolicyShort}}, nil, queue.ErrConflict, "q exists with policy standard, which cannot be changed to short"},
		{queues{"q": {Partition: true}}, nil, queue.ErrConflict, "partition false"},
		{queues{"q": {Encrypt: true}}, nil, queue.ErrConflict, "encrypt false"},
		{queues{"z": {RetryDelay: time.Millisecond}}, nil, queue.ErrInvalid, `^queue "z": retryDelay must`},
		{queues{"z z": {}}, nil, queue.ErrInvalid, `^queue "z z": Name can only`},
		{queues{"z": {DeadLetter: "missing"}}, nil, queue.ErrQueueNotFound, `^queue "z": its dead letter queue: Queue missing`},
		{nil, schedules{daily("missing", "k")}, queue.ErrQueueNotFound, `queue "missing" with key "k"`},
		{nil, schedules{daily("q", "k"), daily("q", "k")}, queue.ErrInvalid, "declared twice"},
		{nil, schedules{{Name: "q", Cron: "61 * * * *"}}, queue.ErrInvalid, "got value 61"},
		{nil, schedules{{Name: "q", Cron: "* * * * *", Data: func() {}}}, queue.ErrInvalid, "func"},
		{nil, schedules{{Name: "q", Cron: "DTSTART:20200101T090000Z\nRRULE:FREQ=DAILY;COUNT=2"}}, queue.ErrInvalid, "no occurrence left"},
	}
	each(t, func(t *testing.T, r *rig) {
		r.declare(queue.Declaration{Schedules: schedules{daily("q", "before")}})
		for _, c := range cases {
			d := queue.Declaration{Queues: queues{"first": {MaxSize: 1}}, Schedules: append(c.schedules, daily("first", ""))}
			maps.Copy(d.Queues, c.queues)
			err := r.Declare(r.ctx, d)
			wantError(t, err, c.kind)
			wantMatch(t, err.Error(), c.text)
			wantError(t, errorOf(r.Send(r.ctx, "first", nil, nil)), queue.ErrQueueNotFound)
			equal(t, "schedules", r.scheduleNames(), []string{"q/before"})
		}
		tx := must(r.BeginTx(r.ctx))(t)
		check(t, r.WithTx(tx).Declare(r.ctx, queue.Declaration{Queues: queues{"first": {}}}))
		must(r.WithTx(tx).Send(r.ctx, "first", nil, nil))(t)
		check(t, tx.Rollback())
		wantError(t, errorOf(r.Send(r.ctx, "first", nil, nil)), queue.ErrQueueNotFound)
	})
}

func large() queue.Declaration {
	d := queue.Declaration{Owner: "shop", Queues: queues{"own": {Partition: true, DeadLetter: "History"}, "secret": {Encrypt: true}}}
	maps.Copy(d.Queues, changeable)
	for name := range d.Queues {
		d.Schedules = append(d.Schedules, queue.ScheduleSpec{
			Name: name, Cron: "DTSTART:20260115T090000Z\nRRULE:FREQ=DAILY;COUNT=1",
			Data:    json.RawMessage(`{"zz": 1.50, "a": ["<é>\u2028", 1e2, null], "a b": {}}`),
			Options: queue.ScheduleOptions{TZ: "Asia/Tokyo", RetryLimit: new(1), Labels: queue.Labels{"long": "1", "z": "2"}},
		})
	}
	return d
}

func TestAnUnchangedDeclarationOnlyReads(t *testing.T) {
	t.Parallel()
	eachWith(t, withKeys(oldKey), func(t *testing.T, r *rig) {
		few := large()
		few.Owner, few.Schedules = "few", []queue.ScheduleSpec{daily("q", ""), daily("secret", "empty")}
		r.declare(large())
		r.declare(few)
		before := []any{must(r.GetQueues(r.ctx, nil, nil))(t), must(r.GetSchedules(r.ctx, "", nil))(t)[0].UpdatedOn}
		r.clock.SetTime(epoch.AddDate(1, 0, 0)) // the rules have run out
		r.declare(large())
		r.declare(few)
		equal(t, "stored", []any{must(r.GetQueues(r.ctx, nil, nil))(t), must(r.GetSchedules(r.ctx, "", nil))(t)[0].UpdatedOn}, before)
		equal(t, "one of a few", must(r.GetSchedule(r.ctx, "q", ""))(t).UpdatedOn, epoch)
	})
}

func TestDeclareEncryptsAScheduleWithTheNewKey(t *testing.T) {
	t.Parallel()
	eachWith(t, withKeys(oldKey), func(t *testing.T, r *rig) {
		r.declare(large())
		r.another(withKeys(newKey, oldKey)).declare(large())
		must(r.another(withKeys(newKey)).GetSchedule(r.ctx, "secret", ""))(t)
	})
}

func TestProcessesMayDeclareAtOnce(t *testing.T) {
	t.Parallel()
	eachWith(t, withKeys(oldKey), func(t *testing.T, r *rig) {
		var starting sync.WaitGroup
		var processes []*rig
		for range 4 {
			processes = append(processes, r.another(withKeys(oldKey)))
		}
		for i, process := range processes {
			d := large()
			d.Queues["q"] = queue.QueueOptions{MaxSize: i + 1}
			d.Schedules = append(d.Schedules, daily("q", fmt.Sprint(i+1)))
			starting.Go(func() {
				if err := process.Declare(r.ctx, d); err != nil {
					t.Error(err)
				}
			})
		}
		starting.Wait()
		own := must(r.GetSchedules(r.ctx, "q", nil))(t)
		equal(t, "the last one's schedules", column.Mapped(own, func(s *queue.Schedule) string { return s.Key }), []string{fmt.Sprint(r.settingsOf("q").MaxSize)})
		equal(t, "schedules", len(r.scheduleNames()), len(large().Schedules)+1)
	})
}

func TestAWorkerOfANamespaceFindsADeclaredQueue(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		ran := make(chan string, 1)
		must(r.WorkNamespace(r.ctx, "shop", queue.Handle(func(_ context.Context, job *rawJob) error {
			ran <- job.Name
			return nil
		}), neverPolls(1)))(t)
		r.send(nil, nil)
		r.declare(queue.Declaration{Queues: queues{"q": {Namespace: "shop"}}})
		equal(t, "queue", receive(t, ran), "q")
	})
}
