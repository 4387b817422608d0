package transfer_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/liteboss/liteboss/internal/engine/transfer"
	"github.com/liteboss/liteboss/queue"
)

func TestEveryTableIsPagedInSmallBatches(t *testing.T) {
	transfer.ShrinkBatches(t)
	eachPair(t, func(t *testing.T, from, to queue.Engine) {
		using(t, from, func(ctx context.Context, boss *queue.Boss) {
			fill(ctx, boss)
			sendMany(ctx, boss, 9)
			// Dependencies that differ in each column of their key.
			var flow []queue.FlowJob
			for i, name := range []string{"mail", "mail", "values", "values"} {
				flow = append(flow, queue.FlowJob{Ref: fmt.Sprint(i), Name: name},
					queue.FlowJob{Ref: fmt.Sprint("child", i), Name: name, DependsOn: []string{"0", "1", "2", "3"}})
			}
			must(boss.Flow(ctx, flow))
		})
		check(copyAll(t, from, to, transfer.Options{}))
		wantView(t, viewOf(t, from), to)
	})
}

func TestHistoriesAndGroupStartsArriveFromEveryPage(t *testing.T) {
	transfer.ShrinkBatches(t)
	eachPair(t, func(t *testing.T, from, to queue.Engine) {
		const runs = 2
		grouped, sent := queue.JobInsert{Group: queue.Group{ID: "g"}}, map[string][]queue.ID{}
		using(t, from, func(ctx context.Context, boss *queue.Boss) {
			for _, name := range []string{"a", "b"} {
				// The limit leaves room for one more start.
				check(boss.CreateQueue(ctx, name, &queue.QueueOptions{History: runs, GroupRateLimit: queue.RateLimit{Count: 2*runs + 1, Per: time.Hour}}))
				sent[name] = must(boss.Insert(ctx, name, []queue.JobInsert{grouped, grouped}, &queue.InsertOptions{ReturnID: true}))
				for range runs {
					must(boss.Fetch(ctx, name, &queue.FetchOptions{BatchSize: 2}))
					must(boss.Fail(ctx, name, queue.IDs(sent[name]), nil))
				}
			}
		})
		check(copyAll(t, from, to, transfer.Options{}))
		using(t, to, func(ctx context.Context, boss *queue.Boss) {
			for name, ids := range sent {
				for _, id := range ids {
					if history := must(boss.GetHistory(ctx, name, id)); len(history) != runs {
						t.Errorf("a job of %s has %d runs, want %d", name, len(history), runs)
					}
				}
				if jobs := must(boss.Fetch(ctx, name, &queue.FetchOptions{BatchSize: 2})); len(jobs) != 1 {
					t.Errorf("%s gave %d jobs, want 1", name, len(jobs))
				}
			}
		})
	})
}

// fillInPairs leaves the additions' rows for two queues, for two jobs of each, and twice for each job.
func fillInPairs(ctx context.Context, boss *queue.Boss) {
	limit := queue.RateLimit{Count: 100, Per: time.Hour}
	job := queue.JobInsert{Group: queue.Group{ID: "g"}, Labels: queue.Labels{"os": "linux", "gpu": ""}}
	for _, name := range []string{"a", "b"} {
		check(boss.CreateQueue(ctx, name, &queue.QueueOptions{History: 3, RateLimit: limit, GroupRateLimit: limit}))
		check(boss.CreateQueue(ctx, name+"-held", &queue.QueueOptions{Window: time.Hour, DeadLetter: name}))
		must(boss.Insert(ctx, name+"-held", []queue.JobInsert{{SingletonKey: "k"}, {SingletonKey: "k"}, {SingletonKey: "l"}}, nil))
		must(boss.Fail(ctx, name, must(boss.Send(ctx, name, "liteboss:aes256gcm:looks:encrypted:"+name, nil)), queue.Permanent(nil)))
		must(boss.DeleteStoredJobs(ctx, name))

		must(boss.Insert(ctx, name, []queue.JobInsert{job, job}, nil))
		must(boss.Fail(ctx, name, queue.AttemptsOf(must(boss.Fetch(ctx, name, &queue.FetchOptions{BatchSize: 2}))), nil))
		must(boss.Work(ctx, name, queue.Handle(func(ctx context.Context, _ *queue.Job[any]) error {
			_, err := queue.Gather(ctx, "all", name+"-held", make([]queue.JobInsert, 2))
			return errors.Join(err, queue.Sleep(ctx, "nap", time.Hour))
		}), nil))
		must(boss.Drain(ctx, name, nil))
		check(boss.OffWork(ctx, name, nil))
	}
}

// The copy's own verification cannot see a page that is skipped, since it pages the source in the same way.
func TestPagesOfOneRowMissNoRowOfAnyTable(t *testing.T) {
	for _, kind := range kinds() {
		t.Run(kind.Name, func(t *testing.T) {
			from := kind.New(t).Engine()
			using(t, from, fill)
			using(t, from, fillInPairs)
			rowsCopied := func() map[string]int {
				_, to := onFile(t)
				rows := map[string]int{}
				check(copyAll(t, from, to, transfer.Options{OnProgress: func(p transfer.Progress) {
					if p.Stage == transfer.Copied {
						rows[p.Table.String()] = p.Rows
					}
				}}))
				return rows
			}
			inOnePage := rowsCopied()
			for table, rows := range inOnePage {
				if rows < 2 && table != "last schedule pass" {
					t.Errorf("the source has %d %s, which is too few to page", rows, table)
				}
			}
			transfer.ShrinkBatches(t)
			if diff := cmp.Diff(inOnePage, rowsCopied()); diff != "" {
				t.Errorf("-in one page +in many:\n%s", diff)
			}
		})
	}
}
