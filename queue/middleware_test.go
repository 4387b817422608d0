package queue_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/liteboss/liteboss/queue"
)

type nextFunc = func(context.Context) error

type trail struct{}

func marking(mark string) queue.Middleware {
	return func(ctx context.Context, _ []*rawJob, next nextFunc) error {
		before, _ := ctx.Value(trail{}).(string)
		return next(context.WithValue(ctx, trail{}, before+mark))
	}
}

func TestMiddlewareRunsOutermostFirst(t *testing.T) {
	t.Parallel()
	eachWith(t, queue.Config{Eager: true, Middleware: []queue.Middleware{marking("a"), marking("b")}}, func(t *testing.T, r *rig) {
		must(r.Insert(r.ctx, "q", make([]queue.JobInsert, 2), nil))(t)
		seen := make(chan string, 1)
		r.work(queue.HandleBatch(func(ctx context.Context, jobs []*rawJob) (any, error) {
			seen <- fmt.Sprint(ctx.Value(trail{}), " ", jobs[1].Context().Value(trail{}))
			return nil, nil
		}), &queue.WorkOptions{BatchSize: 2, Middleware: []queue.Middleware{marking("c")}})
		equal(t, "the contexts", receive(t, seen), "abc abc")

		_, err := r.Work(r.ctx, "q", untilInterrupted(nil), &queue.WorkOptions{Middleware: []queue.Middleware{nil}})
		wantMatch(t, fmt.Sprint(err), `WorkOptions.Middleware\[0\] is nil`)
		_, err = queue.New(r.db.Engine(), &queue.Config{Middleware: []queue.Middleware{marking("a"), nil}})
		wantMatch(t, fmt.Sprint(err), `Config.Middleware\[1\] is nil`)
	})
}

func TestMiddlewareHasTheLastWord(t *testing.T) {
	t.Parallel()
	mapping := func(to func(error) error) func(context.Context, nextFunc) error {
		return func(ctx context.Context, next nextFunc) error { return to(next(ctx)) }
	}
	passing := mapping(func(err error) error { return fmt.Errorf("seen: %w", err) })
	eachWith(t, queue.Config{Events: queue.Events{Settled: func(queue.Settlement) {}}}, func(t *testing.T, r *rig) {
		r.update(queue.UpdateQueueOptions{RetryDelay: new(time.Hour)})
		for name, c := range map[string]struct {
			payloads []any
			around   func(context.Context, nextFunc) error
			want     []string
		}{
			"a panic":             {[]any{"panic"}, passing, []string{`^retry seen: panic: oh goroutine`}},
			"its own panic":       {[]any{"ok"}, func(context.Context, nextFunc) error { panic("no") }, []string{`^retry panic: no goroutine`}},
			"one does not decode": {[]any{7, "ok"}, passing, []string{`^retry seen: cannot decode`, `^completed`}},
			"an error is dropped": {[]any{"fail"}, mapping(func(error) error { return nil }), []string{`^completed`}},
			"an error is added":   {[]any{"ok", "ok"}, mapping(func(error) error { return errRefused }), []string{`^retry refused`, `^retry refused`}},
			"an error is matched": {[]any{"fail"}, mapping(func(err error) error {
				if errors.Is(err, errRefused) {
					return queue.Permanent(err)
				}
				return nil
			}), []string{`^failed refused`}},
			"next is skipped": {[]any{"panic"}, func(context.Context, nextFunc) error { return nil }, []string{`^completed`}},
			"next is repeated": {[]any{"once"}, func(ctx context.Context, next nextFunc) error {
				_ = next(ctx)
				return next(ctx)
			}, []string{`^completed`}},
		} {
			t.Log(name)
			var ids []queue.ID
			for _, payload := range c.payloads {
				ids = append(ids, r.send(payload, nil))
			}
			calls := 0
			r.work(queue.HandleBatch(func(_ context.Context, jobs []*queue.Job[string]) (any, error) {
				if calls++; jobs[0].Data == "panic" {
					panic("oh")
				} else if jobs[0].Data == "fail" || jobs[0].Data == "once" && calls == 1 {
					return nil, errRefused
				}
				return nil, nil
			}), &queue.WorkOptions{BatchSize: 2, Middleware: []queue.Middleware{
				func(ctx context.Context, _ []*rawJob, next nextFunc) error { return c.around(ctx, next) },
			}})
			r.drain()
			check(t, r.OffWork(r.ctx, "q", nil))
			for i, id := range ids {
				var f failure
				if r.job(id).Output != nil {
					f = r.failure(id)
				}
				wantMatch(t, fmt.Sprint(r.job(id).State, " ", f.Message, " ", f.Stack), c.want[i])
			}
		}
	})
}
