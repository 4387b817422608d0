package transfer_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/liteboss/liteboss/internal/engine/transfer"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
)

func TestEverythingArrivesAndASecondCopyChangesNothing(t *testing.T) {
	eachPair(t, func(t *testing.T, from, to queue.Engine) {
		using(t, from, fill)
		want := viewOf(t, from)
		states := map[queue.State]bool{}
		for _, job := range want.Jobs {
			states[job.State] = true
		}
		if len(states) != 6 {
			t.Fatalf("the source has only %v", states)
		}
		for range 2 {
			check(copyAll(t, from, to, transfer.Options{}))
			wantView(t, want, to)
		}
		wantView(t, want, from)
	})
}

func TestTheAdditionsHoldAfterACopy(t *testing.T) {
	eachPair(t, func(t *testing.T, from, to queue.Engine) {
		using(t, from, func(ctx context.Context, boss *queue.Boss) {
			fillAdditions(ctx, boss)
			check(boss.CreateQueue(ctx, "emptied", nil))
			must(boss.Fail(ctx, "emptied", must(boss.Send(ctx, "emptied", nil, nil)), queue.Permanent(nil)))
			must(boss.DeleteAllJobs(ctx, "emptied"))
		})
		check(copyAll(t, from, to, transfer.Options{}))
		using(t, to, func(ctx context.Context, boss *queue.Boss) {
			if failures := must(boss.Sample(ctx, "emptied")).Failures; failures != 1 {
				t.Errorf("a queue whose one failed job was deleted counts %d failures", failures)
			}
			check(boss.UpdateQueue(ctx, "added", &queue.UpdateQueueOptions{Window: new(time.Duration)}))
			linux := queue.Labels{"os": "linux"}
			must(boss.Send(ctx, "added", "fourth", &queue.SendOptions{StartAfter: queue.In(0), Labels: linux}))
			_, err := boss.Send(ctx, "added", "fifth", nil)
			wantError(t, err, queue.ErrQueueFull, "at most 4")
			jobs := must(boss.FetchNamespace(ctx, "shop", &queue.FetchOptions{BatchSize: 9, Labels: linux}))
			if len(jobs) != 2 || string(jobs[0].Data) != `"secret"` {
				t.Errorf("the rate limit has room for two of three jobs, and a fetch gave %v", jobs)
			}
		})
	})
}

// leftBehind has the tables and columns that a copy does not take. All others must survive one.
var leftBehind = regexp.MustCompile(`^liteboss_(instance|queue_stats|warning|claim|eager)\.|\.seq$|^liteboss_upkeep\.flow_on$|` +
	`^liteboss_queue\.(.*_count|.*_delta|.*_bins|delta_.*|ready_.*|monitor_.*|maintain_on|retained_on|singletons_active)$`)

// columnsOf returns the sorted values in each column of a file, with JSON respelled.
func columnsOf(t *testing.T, path string) map[string][]string {
	t.Helper()
	pool := enginetest.Open(t, path)
	query := func(text string) (values []string) {
		rows := must(pool.Query(text))
		defer rows.Close()
		for rows.Next() {
			var value string
			var parsed any
			if check(rows.Scan(&value)); strings.HasPrefix(value, "{") && json.Unmarshal([]byte(value), &parsed) == nil {
				value = fmt.Sprint(parsed)
			}
			values = append(values, value)
		}
		check(rows.Err())
		return slices.Sorted(slices.Values(values))
	}
	columns := map[string][]string{}
	for _, column := range query("SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c " +
		"WHERE t.type = 'table' AND t.name LIKE 'liteboss%'") {
		if table, _, _ := strings.Cut(column, "."); !leftBehind.MatchString(column) {
			columns[column] = query(fmt.Sprintf("SELECT %s FROM %s WHERE %[1]s IS NOT NULL", column, table))
		}
	}
	return columns
}

func TestEveryColumnSurvivesARoundTrip(t *testing.T) {
	for _, kind := range kinds() {
		t.Run(kind.Name, func(t *testing.T) {
			firstPath, first := onFile(t)
			lastPath, last := onFile(t)
			using(t, first, fill)
			// What only a tracer or a timekeeper would write.
			must(enginetest.Open(t, firstPath).Exec(`UPDATE liteboss_job SET trace_context = '{"traceparent":"00"}', data = COALESCE(data, 'null') WHERE state = 3;
				UPDATE liteboss_job SET output = 'null' WHERE state = 4;
				UPDATE liteboss_schedule SET sent_on = 1, last_job_id = (SELECT min(id) FROM liteboss_job);
				UPDATE liteboss_upkeep SET cron_on = 2`))
			between := kind.New(t).Engine()
			check(copyAll(t, first, between, transfer.Options{}))
			check(copyAll(t, between, last, transfer.Options{}))

			want := columnsOf(t, firstPath)
			for column, values := range want {
				if len(values) == 0 {
					t.Errorf("%s has no value: add it to the copy and to fill, or else to leftBehind", column)
				}
			}
			if diff := cmp.Diff(want, columnsOf(t, lastPath)); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}

// sendMany inserts jobs that tie on every column that a fetch orders by, and whose ids are in no order.
func sendMany(ctx context.Context, boss *queue.Boss, count int) []queue.ID {
	check(boss.CreateQueue(ctx, "many", nil))
	jobs, ids := make([]queue.JobInsert, count), make([]queue.ID, count)
	for i := range jobs {
		ids[i] = queue.ID(fmt.Sprintf("%08x-0000-4000-8000-000000000000", uint32(i+1)*2654435761))
		jobs[i].ID = ids[i]
	}
	must(boss.Insert(ctx, "many", jobs, nil))
	return ids
}

func TestWorkGoesOnWhereItStopped(t *testing.T) {
	eachPair(t, func(t *testing.T, from, to queue.Engine) {
		var sent []queue.ID
		var flow map[string]queue.ID
		using(t, from, func(ctx context.Context, boss *queue.Boss) {
			sent = sendMany(ctx, boss, 20)
			check(boss.CreateQueue(ctx, "steps", &queue.QueueOptions{Partition: true}))
			flow = must(boss.Flow(ctx, []queue.FlowJob{{Ref: "a", Name: "steps"}, {Ref: "b", Name: "steps", DependsOn: []string{"a"}}}))
			must(boss.SendAfter(ctx, "steps", nil, queue.In(time.Hour), nil))
		})
		check(copyAll(t, from, to, transfer.Options{}))
		using(t, to, func(ctx context.Context, boss *queue.Boss) {
			wantNext := func(name string, size int, id queue.ID) {
				if jobs := must(boss.Fetch(ctx, name, &queue.FetchOptions{BatchSize: size})); len(jobs) != 1 || jobs[0].ID != id {
					t.Fatalf("%s gave %v, want only %s", name, jobs, id)
				}
				must(boss.Complete(ctx, name, id, nil, nil))
			}
			for _, id := range sent {
				wantNext("many", 1, id)
			}
			wantNext("steps", 3, flow["a"])
			check(boss.ResolveFlow(ctx))
			wantNext("steps", 3, flow["b"])
		})
	})
}

func TestLargePayloadsGoAFewAtATime(t *testing.T) {
	for _, kind := range kinds() {
		t.Run(kind.Name, func(t *testing.T) {
			from := kind.New(t).Engine()
			using(t, from, func(ctx context.Context, boss *queue.Boss) {
				check(boss.CreateQueue(ctx, "q", nil))
				for _, size := range []int{1 << 20, 1 << 20, 5 << 20, 1} {
					must(boss.Send(ctx, "q", map[string]string{"x": strings.Repeat("x", size)}, nil))
				}
			})
			var steps []int
			check(copyAll(t, from, kind.New(t).Engine(), transfer.Options{OnProgress: func(p transfer.Progress) {
				if p.Table == transfer.Jobs && p.Stage == transfer.Copied && !p.Done {
					steps = append(steps, p.Rows)
				}
			}}))
			if !slices.Equal(steps, []int{2, 3, 4}) {
				t.Errorf("the batches ended after %v jobs", steps)
			}
		})
	}
}

func TestATargetWithOtherRowsIsRefusedUnlessMerged(t *testing.T) {
	eachPair(t, func(t *testing.T, from, to queue.Engine) {
		using(t, from, fill)
		using(t, to, func(ctx context.Context, boss *queue.Boss) {
			check(boss.CreateQueue(ctx, "values", nil)) // as the source has it, but later
			sendMany(ctx, boss, 2)
		})
		before := viewOf(t, to)
		wantError(t, copyAll(t, from, to, transfer.Options{}), queue.ErrConflict, `queues: the target has ("many")`)
		wantView(t, before, to)

		check(copyAll(t, from, to, transfer.Options{Merge: true}))
		if got, want := len(viewOf(t, to).Jobs), len(viewOf(t, from).Jobs)+2; got != want {
			t.Errorf("the target has %d jobs, want %d", got, want)
		}
	})
}

func TestACopyKeepsTheLaterOfTwoLastPasses(t *testing.T) {
	for _, passes := range [][2]int{{1, 2}, {2, 1}} {
		fromPath, from := onFile(t)
		toPath, to := onFile(t)
		using(t, from, fill)
		using(t, to, func(context.Context, *queue.Boss) {})
		for i, path := range []string{fromPath, toPath} {
			must(enginetest.Open(t, path).Exec("UPDATE liteboss_upkeep SET cron_on = ?", passes[i]))
		}
		check(copyAll(t, from, to, transfer.Options{}))
		if got := columnsOf(t, toPath)["liteboss_upkeep.cron_on"]; !slices.Equal(got, []string{"2"}) {
			t.Errorf("of the passes %v, the target has %v", passes, got)
		}
	}
}

func TestAConflictIsNamedBeforeAnythingIsWritten(t *testing.T) {
	eachPair(t, func(t *testing.T, from, to queue.Engine) {
		var id queue.ID
		using(t, from, func(ctx context.Context, boss *queue.Boss) { id = sendMany(ctx, boss, 1)[0] })
		check(copyAll(t, from, to, transfer.Options{}))
		using(t, to, func(ctx context.Context, boss *queue.Boss) { must(boss.Cancel(ctx, "many", id)) })
		using(t, from, fill)
		before := viewOf(t, to)
		wantError(t, copyAll(t, from, to, transfer.Options{Merge: true}), queue.ErrConflict,
			fmt.Sprintf(`jobs: both sides have ("many", %q), and differ in CompletedOn, State`, id))
		wantView(t, before, to)
	})
}

func TestAJobThatAPolicyKeepsOutIsReported(t *testing.T) {
	eachPair(t, func(t *testing.T, from, to queue.Engine) {
		for _, engine := range []queue.Engine{from, to} {
			using(t, engine, func(ctx context.Context, boss *queue.Boss) {
				check(boss.CreateQueue(ctx, "q", &queue.QueueOptions{Policy: queue.PolicyShort}))
				must(boss.Send(ctx, "q", nil, nil))
			})
		}
		wantError(t, copyAll(t, from, to, transfer.Options{Merge: true}), queue.ErrConflict, "holds its singleton key")
	})
}

func TestAWriteDuringTheCopyFailsIt(t *testing.T) {
	changes := map[string]struct {
		apply    func(context.Context, *queue.Boss, queue.ID)
		onTarget string
	}{
		"send": {apply: func(ctx context.Context, boss *queue.Boss, _ queue.ID) { must(boss.Send(ctx, "many", nil, nil)) }},
		"delete": {
			func(ctx context.Context, boss *queue.Boss, id queue.ID) { must(boss.DeleteJob(ctx, "many", id)) }, "is missing from the target",
		},
		"update": {
			func(ctx context.Context, boss *queue.Boss, id queue.ID) {
				must(boss.Update(ctx, "many", map[string]int{"n": 1}, &queue.UpdateOptions{ID: id}))
			}, "with another Data",
		},
	}
	copyWhile := func(t *testing.T, from, to, changed queue.Engine, apply func(context.Context, *queue.Boss, queue.ID)) error {
		var id queue.ID
		using(t, from, func(ctx context.Context, boss *queue.Boss) { id = sendMany(ctx, boss, 3)[1] })
		return copyAll(t, from, to, transfer.Options{OnProgress: func(p transfer.Progress) {
			if p.Stage == transfer.Copied && p.Table == transfer.Jobs && p.Done {
				using(t, changed, func(ctx context.Context, boss *queue.Boss) { apply(ctx, boss, id) })
			}
		}})
	}
	for name, change := range changes {
		t.Run(name+" on the source", func(t *testing.T) {
			eachPair(t, func(t *testing.T, from, to queue.Engine) {
				wantError(t, copyWhile(t, from, to, from, change.apply), queue.ErrBusy, "jobs: the source changed during the copy")
			})
		})
		if change.onTarget != "" {
			t.Run(name+" on the target", func(t *testing.T) {
				eachPair(t, func(t *testing.T, from, to queue.Engine) {
					wantError(t, copyWhile(t, from, to, to, change.apply), queue.ErrConflict, change.onTarget)
				})
			})
		}
	}
}

func TestARunningProcessIsNamed(t *testing.T) {
	eachPair(t, func(t *testing.T, from, to queue.Engine) {
		using(t, from, fill)
		for role, engine := range map[string]queue.Engine{"source": from, "target": to} {
			boss := must(queue.New(engine, &queue.Config{NoSupervise: true, NoSchedule: true}))
			check(boss.Start(t.Context(), nil))
			refusal, forced := copyAll(t, from, to, transfer.Options{}), copyAll(t, from, to, transfer.Options{IgnoreInstances: true})
			check(errors.Join(forced, boss.Stop(t.Context(), nil)))
			wantError(t, refusal, queue.ErrBusy, fmt.Sprintf("the %s is in use by process %d", role, os.Getpid()))
		}
		check(copyAll(t, from, to, transfer.Options{}))
	})
}
