package inspect_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

var epoch = time.Date(2027, time.January, 5, 9, 0, 0, 0, time.UTC)

type rig struct {
	*queue.Boss
	t     *testing.T
	ctx   context.Context
	clock *queuetest.Clock
}

func each(t *testing.T, test func(*testing.T, *rig)) {
	t.Parallel()
	enginetest.Among(t, enginetest.Factories()[:1], func(t *testing.T, db enginetest.Database) {
		r := &rig{t: t, ctx: t.Context(), clock: queuetest.NewClock(epoch)}
		r.Boss = must(queue.New(db.Engine(), &queue.Config{Clock: r.clock, NoSupervise: true, NoSchedule: true, Keys: []queue.Key{{ID: "k", Secret: make([]byte, 32)}}}))(t)
		must(0, r.Start(r.ctx, nil))(t)
		t.Cleanup(func() { must(0, r.Stop(context.Background(), nil))(t) })
		must(0, r.Declare(r.ctx, queue.Declaration{Owner: "test", Queues: map[string]queue.QueueOptions{
			"q": {RetryLimit: new(0), DeadLetter: "dead"}, "dead": {}, "secret": {Encrypt: true},
		}}))(t)
		test(t, r)
	})
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func (r *rig) send(name, data string, options queue.SendOptions) queue.ID {
	r.clock.Tick(time.Second)
	return must(r.Send(r.ctx, name, json.RawMessage(data), &options))(r.t)
}

// find pages through a search as separate requests would, each with time for one step alone.
func (r *rig) find(filter inspect.Filter, limit int) (ids []queue.ID) {
	r.t.Helper()
	for page, more := "", true; more; more = page != "" {
		listing := must(must(inspect.NewSearch(r.ctx, r.Boss, filter, page))(r.t).List(r.ctx, limit, func() bool { return false }))(r.t)
		for _, job := range listing.Jobs {
			ids = append(ids, queue.ID(job.ID))
		}
		page = listing.Next
	}
	return ids
}

func (r *rig) want(filter inspect.Filter, ids ...queue.ID) {
	r.t.Helper()
	if found := r.find(filter, 2); !slices.Equal(found, ids) {
		r.t.Errorf("%+v finds %v, want %v", filter, found, ids)
	}
}

func TestTextIsFoundHoweverItIsSpelled(t *testing.T) {
	each(t, func(_ *testing.T, r *rig) {
		for _, name := range []string{"q", "secret"} {
			long := strings.Repeat("x", 40_000)
			text := r.send(name, `{"a":"`+long+`","orderNumber":"ORD-100840"}`, queue.SendOptions{})
			number := r.send(name, `{"orderNumber" : 100840, "z": {"b": [1, 2]}}`, queue.SendOptions{})
			longer := r.send(name, `{"orderNumber":1008401}`, queue.SendOptions{})
			escaped := r.send(name, `{"who":"M\u00fcller \u0026 S\u00f6hne \ud83d\ude00","url":"a\/b","said":"\"100%_\"\nC:\\new"}`, queue.SendOptions{})
			mixed := r.send(name, `{"city":"İstanbul","n":"ΟΔΟΣ","tags":["a1", "b2"],"price":12.50,"body":"{\"inner\": 7, \"x\": 1}"}`, queue.SendOptions{})
			for search, want := range map[string][]queue.ID{
				`"orderNumber":"ORD-100840"`: {text}, `"orderNumber": "ORD-1008`: {text}, "ord-100840": {text}, "100840": {longer, number, text},
				`"orderNumber":100840`: {number}, `"ordernumber": "100840",`: {number}, `{"z":{"b":[1,2]},"orderNumber":100840}`: {number},
				"MÜLLER & söhne": {escaped}, "😀": {escaped}, "a/b": {escaped}, `"100%_"`: {escaped}, `C:\new`: {escaped}, `M\u00fcller`: {escaped},
				"İstanbul": {mixed}, "οδος": {mixed}, `"a1", "b2"`: {mixed}, `"price": 12.5`: {mixed}, `"inner": 7.0`: {mixed}, `"price":12`: nil,
				`"orderNumber":10084`: nil, "%%": nil, "' OR 1=1 --": nil,
			} {
				r.want(inspect.Filter{Queue: name, Text: search}, want...)
			}
		}
	})
}

func TestEachFilterFindsItsJobsInEveryQueue(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		failed := r.send("q", "1", queue.SendOptions{SingletonKey: "k", Labels: queue.Labels{"region": "eu", "gpu": "yes"}})
		must(r.Fail(r.ctx, "q", failed, errors.New("HTTP 502 for order 17")))(t)
		letter := must(r.FindJobs(r.ctx, "dead", nil))(t)[0].ID
		suspended := r.send("secret", "1", queue.SendOptions{})
		must(r.Work(r.ctx, "secret", queue.Handle(func(ctx context.Context, _ *queue.Job[int]) error { return queue.Sleep(ctx, "nap", time.Hour) }), nil))(t)
		must(r.Drain(r.ctx, "secret", nil))(t)
		snoozed := r.send("q", "1", queue.SendOptions{Group: queue.Group{ID: "g"}, Labels: queue.Labels{"region": "us"}})
		must(r.Snooze(r.ctx, "q", must(r.Fetch(r.ctx, "q", nil))(t)[0], time.Hour))(t)
		r.clock.Tick(time.Minute)
		flow := must(r.Flow(r.ctx, []queue.FlowJob{
			{Ref: "a", Name: "q"}, {Ref: "b", Name: "dead", DependsOn: []string{"a"}}, {Ref: "c", Name: "secret", DependsOn: []string{"b"}},
		}))(t)
		must(r.Cancel(r.ctx, "q", flow["a"]))(t)

		r.want(inspect.Filter{}, flow["b"], letter, flow["a"], snoozed, failed, flow["c"], suspended)
		r.want(inspect.Filter{ID: strings.ToUpper(string(snoozed))}, snoozed)
		r.want(inspect.Filter{Queue: "dead", ID: string(snoozed)})
		r.want(inspect.Filter{State: "FAILED"}, failed)
		r.want(inspect.Filter{State: "Canceled"}, flow["a"])
		r.want(inspect.Filter{State: "retry"}, snoozed, suspended)
		r.want(inspect.Filter{Key: "k"}, letter, failed)
		r.want(inspect.Filter{Group: "g"}, snoozed)
		r.want(inspect.Filter{Source: "q"}, letter)
		r.want(inspect.Filter{Labels: []string{"region"}}, letter, snoozed, failed)
		r.want(inspect.Filter{Queue: "q", Labels: []string{"region=eu", "gpu=yes"}}, failed)
		r.want(inspect.Filter{Text: "order 17"}, letter, failed)
		r.want(inspect.Filter{Error: "HTTP 502 for order #"}, letter, failed)
		r.want(inspect.Filter{Error: "HTTP 404 for order 17"})
		r.want(inspect.Filter{Queue: "q", Since: "30 s"}, flow["a"])
		r.want(inspect.Filter{Queue: "q", Since: "2027-01-05 09:00:03", Until: "2027-01-05 09:01"}, snoozed)
		r.want(inspect.Filter{Queue: "q", Until: "2027-01-05T09:00:03Z"}, failed)
		r.want(inspect.Filter{Waiting: inspect.Queued, Queue: "q"}, snoozed)
		r.want(inspect.Filter{Waiting: inspect.Blocked}, flow["b"], flow["c"])
		r.want(inspect.Filter{Waiting: inspect.Stranded}, flow["b"])
		r.want(inspect.Filter{Waiting: inspect.Deferred}, snoozed, suspended)
		r.want(inspect.Filter{Waiting: inspect.Suspended}, suspended)

		for _, filter := range []inspect.Filter{{State: "lost"}, {Waiting: "long"}, {ID: "7"}, {Since: "2027"}, {Until: "soon"}, {Text: "\x00"}} {
			if _, err := inspect.NewSearch(r.ctx, r.Boss, filter, ""); !errors.Is(err, queue.ErrInvalid) {
				t.Errorf("%+v gives %v", filter, err)
			}
		}
	})
}

// Each engine ends a stretch in its own way, and SQLite reads a state that has few jobs in another way than one that has many.
func TestPagesLoseAndRepeatNoJobOfOneInstantOrOfMany(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		var marked []queue.ID
		for _, size := range []int{1, 700, 3, 4400, 255, 1} {
			jobs := make([]queue.JobInsert, size)
			for i := range jobs {
				jobs[i].Data = fmt.Sprint("plain ", i)
				if i%50 == 0 {
					jobs[i].ID = queue.ID(fmt.Sprintf("00000000-0000-4000-8000-%012d", len(marked)))
					jobs[i].Data, marked = "marked", append(marked, jobs[i].ID)
				}
			}
			r.clock.Tick(time.Second)
			must(r.Insert(r.ctx, "q", jobs, nil))(t)
		}
		slices.Reverse(marked)
		for _, filter := range []inspect.Filter{{Text: "marked"}, {Text: "marked", State: "created"}} {
			filter.Queue = "q"
			if found := r.find(filter, 7); !slices.Equal(found, marked) {
				t.Errorf("%+v finds %d jobs, want %d, or in another order", filter, len(found), len(marked))
			}
		}
		all := r.find(inspect.Filter{Queue: "q"}, 1000)
		if distinct := slices.Compact(slices.Sorted(slices.Values(all))); len(all) != 5360 || len(distinct) != len(all) {
			t.Errorf("the pages have %d jobs, %d of them distinct", len(all), len(distinct))
		}
		// A page of the first release has only a time and an id.
		page := fmt.Sprint(must(r.GetJobByID(r.ctx, "q", marked[2]))(t).CreatedOn.UnixMicro(), "_", marked[2])
		search := must(inspect.NewSearch(r.ctx, r.Boss, inspect.Filter{Queue: "q", Text: "marked"}, page))(t)
		if next := must(search.List(r.ctx, 1, func() bool { return true }))(t).Jobs[0].ID; next != string(marked[3]) {
			t.Errorf("that page begins with %s, want %s", next, marked[3])
		}
	})
}

func TestASearchGoesOnWhileAnotherTransactionHasTheWriteLock(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		id := r.send("q", `"needle"`, queue.SendOptions{Labels: queue.Labels{"a": "b"}})
		tx := must(r.BeginTx(r.ctx))(t)
		defer func() { must(0, tx.Rollback())(t) }()
		must(r.WithTx(tx).Cancel(r.ctx, "q", id))(t)
		r.want(inspect.Filter{Text: "needle", Labels: []string{"a=b"}, Waiting: inspect.Queued}, id)
	})
}

func TestManyOldFailuresAreFoundBelowADeepQueue(t *testing.T) {
	each(t, func(t *testing.T, r *rig) {
		insert := func(jobs int) queue.IDs {
			r.clock.Tick(time.Second)
			return must(r.Insert(r.ctx, "dead", slices.Repeat([]queue.JobInsert{{RetryLimit: new(0)}}, jobs), &queue.InsertOptions{ReturnID: true}))(t)
		}
		must(r.Fail(r.ctx, "dead", insert(5001), nil))(t)
		insert(5000)
		insert(5000)
		tally := inspect.ByError(must(inspect.NewSearch(r.ctx, r.Boss, inspect.Filter{State: "failed"}, ""))(t))
		must(0, tally.Count(r.ctx, func() bool { return true }))(t)
		if groups, others := tally.Commonest(1); groups[0].Jobs != 5001 || groups[0].Key != inspect.NoMessage || others != 0 {
			t.Errorf("the groups are %+v, and %d others", groups, others)
		}
	})
}
