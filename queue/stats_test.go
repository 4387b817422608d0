package queue_test

import (
	"math"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

var withHistory = queue.Config{PersistQueueStats: true, NoSupervise: true, NoSchedule: true, NoRegisterInstance: true}

func (r *rig) stats(options *queue.QueueStatsOptions) []queue.QueueStats {
	r.t.Helper()
	return must(r.GetQueueStats(r.ctx, "q", options))(r.t)
}

// superviseAt runs a pass at a distance from the epoch.
func (r *rig) superviseAt(since time.Duration) {
	r.t.Helper()
	r.clock.SetTime(epoch.Add(since))
	check(r.t, r.Supervise(r.ctx, ""))
}

func sum(bins []int) (total int) {
	for _, n := range bins {
		total += n
	}
	return total
}

func TestCurrentStatsSeeTheirTransaction(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		tx := must(r.BeginTx(r.ctx))(t)
		must(r.WithTx(tx).Send(r.ctx, "q", nil, nil))(t)
		equal(t, "in the transaction", must(r.WithTx(tx).GetQueueStats(r.ctx, "q", nil))(t), []queue.QueueStats{
			{Name: "q", CapturedOn: epoch, QueuedCount: 1, ReadyCount: 1, TotalCount: 1},
		})
		check(t, tx.Rollback())
		equal(t, "after the rollback", r.stats(nil), []queue.QueueStats{{Name: "q", CapturedOn: epoch}})
	})
}

func TestHistogramsHoldEveryJobOfABusyWindow(t *testing.T) {
	t.Parallel()
	const jobs = 2500 // more than a page, all finished at one instant
	eachWith(t, withHistory, func(t *testing.T, r *rig) {
		r.superviseAt(0)
		must(r.Insert(r.ctx, "q", make([]queue.JobInsert, jobs), nil))(t)
		r.clock.SetTime(epoch.Add(time.Second))
		var ids queue.IDs
		for _, job := range must(r.Fetch(r.ctx, "q", &queue.FetchOptions{BatchSize: jobs}))(t) {
			ids = append(ids, job.ID)
		}
		r.clock.SetTime(epoch.Add(31 * time.Second))
		must(r.Complete(r.ctx, "q", ids, nil, nil))(t)
		r.superviseAt(time.Minute)

		got := r.stats(&queue.QueueStatsOptions{Limit: 1, Percentiles: []float64{50}})[0]
		equal(t, "jobs", []int{got.CreatedDelta, got.CompletedDelta, sum(got.WaitBins), sum(got.RunBins)}, []int{jobs, jobs, jobs, jobs})
		for exact, estimate := range map[float64]time.Duration{1: got.Percentiles[0].Wait, 30: got.Percentiles[0].Run} {
			if ratio := estimate.Seconds() / exact; ratio < 1/math.Sqrt2 || ratio > math.Sqrt2 {
				t.Errorf("the median of %vs is estimated as %v", exact, estimate)
			}
		}
	})
}

func TestALateJobJoinsItsWindow(t *testing.T) {
	t.Parallel()
	eachWith(t, withHistory, func(t *testing.T, r *rig) {
		r.superviseAt(0)
		r.superviseAt(time.Minute)
		r.clock.SetTime(epoch.Add(30 * time.Second))
		r.send(nil, nil)
		r.superviseAt(2 * time.Minute)
		history := r.stats(nil)
		equal(t, "created", []int{history[0].CreatedDelta, history[1].CreatedDelta, history[2].CreatedDelta}, []int{0, 1, 0})
	})
}

func TestAWindowIsRecordedOnce(t *testing.T) {
	t.Parallel()
	eachWith(t, withHistory, func(t *testing.T, r *rig) {
		r.superviseAt(0)
		// A slow pass that also read the queue before its first window.
		check(t, core.Of(r.Boss).DB.RecordThroughput(r.ctx, "q", time.Time{}, &store.Throughput{DeltaOn: epoch}))
		equal(t, "snapshots", len(r.stats(nil)), 1)
		equal(t, "the window's end", must(r.GetQueue(r.ctx, "q"))(t).DeltaOn, epoch.Add(-store.CountLag))
	})
}

func TestALongHistory(t *testing.T) {
	t.Parallel()
	const snapshots = 1100 // more than a page of buckets, and than a batch of deletes
	eachWith(t, withHistory, func(t *testing.T, r *rig) {
		// The snapshots share a few times, so that pages end among equals.
		var last time.Time
		tx := must(r.BeginTx(r.ctx))(t)
		for i := range snapshots {
			counted := &store.Throughput{Deltas: store.Deltas{Created: 1}, DeltaOn: epoch.Add(time.Duration(i/300) * time.Second)}
			check(t, core.Of(r.Boss).DB.WithTx(tx).RecordThroughput(r.ctx, "q", last, counted))
			last = counted.DeltaOn
		}
		check(t, tx.Commit())
		r.send(nil, nil)
		r.clock.SetTime(epoch.Add(-time.Second))
		check(t, r.Supervise(r.ctx, ""))

		equal(t, "the default limit", len(r.stats(nil)), 1000)
		buckets := r.stats(&queue.QueueStatsOptions{Bucket: 24 * time.Hour})
		equal(t, "the day", []int{len(buckets), buckets[0].CreatedDelta, buckets[0].TotalCount}, []int{1, snapshots, 1})

		r.superviseAt(8 * 24 * time.Hour)
		equal(t, "snapshots after retention", len(r.stats(nil)), 1)
	})
}

func TestStatsOptionsAtTheirEdges(t *testing.T) {
	t.Parallel()
	eachWith(t, withHistory, func(t *testing.T, r *rig) {
		r.superviseAt(0)
		for _, options := range []queue.QueueStatsOptions{
			{Bucket: 60},
			{Bucket: -time.Second},
			{Limit: -1},
			{MaxDataPoints: -1},
			{Percentiles: []float64{math.NaN()}},
			{MaxDataPoints: 1, Aggregate: "sum"},
		} {
			_, err := r.GetQueueStats(r.ctx, "q", &options)
			wantError(t, err, queue.ErrInvalid)
		}
		far := &queue.QueueStatsOptions{From: time.Unix(-1<<55, 0), To: time.Unix(1<<55, 0), MaxDataPoints: 2}
		equal(t, "snapshots in all of time", len(r.stats(far)), 1)
	})
}

func TestAddBins(t *testing.T) {
	t.Parallel()
	a, b := []int{1, 2, 3}, []int{10, 20}
	equal(t, "the sum", queue.AddBins(a, b), []int{11, 22, 3})
	equal(t, "the sum, as long as the first", queue.AddBins(b, a), []int{11, 22})
	equal(t, "with none", queue.AddBins(nil, nil), nil)
	queue.AddBins(a, nil)[0]++
	queue.AddBins(nil, b)[0]++
	equal(t, "the arguments", [][]int{a, b}, [][]int{{1, 2, 3}, {10, 20}})
}

func TestPercentile(t *testing.T) {
	equal(t, "no histogram", must(queue.Percentile(nil, 50))(t), 0)
	equal(t, "no jobs", must(queue.Percentile([]int{0, 0}, 50))(t), 0)
	equal(t, "the first bin", must(queue.Percentile([]int{5, 0, 5, 0}, 50))(t), 10*time.Millisecond)
	equal(t, "the top of a bin", must(queue.Percentile([]int{5, 0, 5, 0}, 100))(t), 20*time.Millisecond)
	equal(t, "the last bin", must(queue.Percentile([]int{0, 0, 0, 1}, 1))(t), 20*time.Millisecond)
	for _, p := range []float64{0.95, 100.1, math.NaN()} {
		_, err := queue.Percentile([]int{1}, p)
		wantError(t, err, queue.ErrInvalid)
	}
}
