package faults

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

var (
	days    = flag.Int("days", scaled(24), "the days of load that the test of levelling off runs")
	oldJobs = flag.Int("old-jobs", scaled(20_000), "the jobs that the test of deleting deletes")
)

// footprint is what a queue takes up.
type footprint struct {
	Heap, Resident, File, Log int64
	Goroutines                int
}

// residentBytes counts SQLite's memory too, which is outside Go's heap.
func residentBytes(t *testing.T) int64 {
	t.Helper()
	if !countsMemory() {
		return 0
	}
	debug.FreeOSMemory()
	var size, resident, ofFiles int64
	must(fmt.Sscan(string(must(os.ReadFile("/proc/self/statm"))(t)), &size, &resident, &ofFiles))(t)
	return (resident - ofFiles) * int64(os.Getpagesize())
}

// day sends, works and retires one day's jobs, with every path in use that keeps something for a job or a worker.
func (r *rig) day() {
	const jobs = 400
	r.fill(jobs, 100)
	r.fill(jobs/20, 5000)
	for range jobs / 20 {
		r.send(nil, &queue.SendOptions{Group: queue.Group{ID: store.NewID()}, SingletonKey: store.NewID(), StartAfter: queue.In(time.Hour)})
	}
	check(r.t, sendInTx(r.ctx, r.Boss, nil))
	must(r.Flow(r.ctx, []queue.FlowJob{{Ref: "a", Name: "q"}, {Ref: "b", Name: "q", DependsOn: []string{"a"}}}))(r.t)
	var handled atomic.Int64
	r.work(func(context.Context, *rawJob) error {
		if handled.Add(1)%10 == 0 {
			return errors.New("one in ten fails")
		}
		return nil
	}, queue.WorkOptions{LocalConcurrency: 8, LocalGroupConcurrency: queue.GroupConcurrency{Default: 1}})
	must(r.Drain(r.ctx, "q", nil))(r.t)
	check(r.t, r.ResolveFlow(r.ctx))
	check(r.t, r.OffWork(r.ctx, "q", nil))
	r.superviseAfter(24 * time.Hour)
}

// It is not parallel, so that the process's heap and goroutines are this test's alone.
func TestASteadyLoadLevelsOff(t *testing.T) {
	path := enginetest.TempFile(t)
	config := quiet()
	config.PersistQueueStats, config.QueueStatRetentionDays = true, 1
	config.PersistWarnings, config.WarningRetentionDays = true, 1
	r := start(t, file(path), config)
	check(t, r.CreateQueue(r.ctx, "q", &queue.QueueOptions{DeleteAfter: new(48 * time.Hour), Heartbeat: time.Minute, WarningQueueSize: 1}))
	pool := enginetest.Open(t, path, "busy_timeout(60000)")
	after := func(days int) (f footprint) {
		for range days {
			r.day()
			f.Log = max(f.Log, sizeOf(t, path+"-wal"))
		}
		check(t, pool.QueryRow("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").Scan(&f.File))
		var memory runtime.MemStats
		runtime.GC()
		runtime.GC() // the second empties the sync.Pools
		runtime.ReadMemStats(&memory)
		f.Heap, f.Resident, f.Goroutines = int64(memory.HeapAlloc), residentBytes(t), runtime.NumGoroutine()
		return f
	}
	days := *days
	if testing.Short() {
		days = min(days, 8)
	}
	warmUp := max(days/4, 5) // the file grows until retention has begun
	early := after(warmUp)
	late := after(days - warmUp)
	t.Logf("after %d days: %+v; after %d: %+v", warmUp, early, days, late)
	// A leak of 20 bytes a job would show in the default run.
	equal(t, "the heap is level", late.Heap <= early.Heap+150_000, true)
	equal(t, "resident memory is level", late.Resident <= early.Resident+16<<20, true)
	equal(t, "the file is level", late.File <= early.File*5/4, true)
	equal(t, "the log is within its limit", late.Log <= logLimit, true)
	until(t, "no more goroutines are left", func() bool { return runtime.NumGoroutine() <= early.Goroutines })
}

func TestDeletingOldJobsLetsSendersIn(t *testing.T) {
	t.Parallel()
	for name, deleteOld := range map[string]func(*rig) error{
		"retention": func(r *rig) error {
			r.clock.jump(30 * 24 * time.Hour)
			return r.Supervise(r.ctx, "q")
		},
		"a partitioned queue": func(r *rig) error { return r.DeleteQueue(r.ctx, "q") },
	} {
		t.Run(name, func(t *testing.T) {
			path := enginetest.TempFile(t)
			r := start(t, sqlite.File(path, &sqlite.Options{BusyTimeout: patience}), quiet())
			check(t, r.CreateQueue(r.ctx, "q", &queue.QueueOptions{Partition: true}))
			check(t, r.CreateQueue(r.ctx, "new", nil))
			for left := *oldJobs; left > 0; left -= 5000 {
				r.fill(min(left, 5000), 100)
				must(r.Complete(r.ctx, "q", queue.AttemptsOf(r.fetch(5000)), nil, nil))(t)
			}
			// The two senders share the deleter's writer, and compete with it as another process does.
			senders := []*rig{r, start(t, sqlite.File(path, &sqlite.Options{BusyTimeout: patience}), quiet())}
			deleted, began := make(chan error, 1), time.Now()
			go func() { deleted <- deleteOld(r) }()

			pool := enginetest.Open(t, path, "busy_timeout(60000)")
			var took [2][]time.Duration
			sawItPartlyDone := false
			for turn := 0; len(deleted) == 0 || turn < len(senders); turn++ {
				sending := time.Now()
				must(senders[turn%2].Send(r.ctx, "new", nil, nil))(t)
				took[turn%2] = append(took[turn%2], time.Since(sending))
				if !sawItPartlyDone {
					check(t, pool.QueryRow(`SELECT min(seq) > 1 AND min(seq) <= ? FROM liteboss_job`, *oldJobs).Scan(&sawItPartlyDone))
				}
			}
			check(t, <-deleted)
			t.Logf("%d jobs went in %v; the slowest of %d sends each took %v here and %v from elsewhere",
				*oldJobs, time.Since(began), len(took[1]), slices.Max(took[0]), slices.Max(took[1]))
			equal(t, "a send got in when only some of the jobs had gone", sawItPartlyDone, true)
			var left int
			check(t, pool.QueryRow("SELECT count(*) FROM liteboss_job WHERE name = 'q'").Scan(&left))
			equal(t, "old jobs left", left, 0)
		})
	}
}
