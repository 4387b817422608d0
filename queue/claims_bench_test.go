package queue_test

import (
	"strconv"
	"sync"
	"testing"

	"github.com/liteboss/liteboss/internal/testkit/growth"
	"github.com/liteboss/liteboss/queue"
)

func (w *workshop) fetchExactly(count int, options *queue.FetchOptions) {
	if jobs := must(w.Fetch(w.ctx, "q", options))(w.b); len(jobs) != count {
		w.b.Fatalf("fetched %d jobs, want %d", len(jobs), count)
	}
}

// A batch under a group limit, with as many jobs active.
func BenchmarkGrowthGroupBatch(b *testing.B) {
	for name, groupOf := range map[string]func(job int) int{"OneGroup": func(int) int { return 0 }, "ManyGroups": func(job int) int { return job }} {
		b.Run(name, func(b *testing.B) {
			growth.Tenfold(b, 300, func(size int) growth.Cost {
				return inWorkshop(b, queue.QueueOptions{}, func(w *workshop) growth.Cost {
					jobs := keyed(2*size, 0)
					for i := range jobs {
						jobs[i].Group.ID = strconv.Itoa(groupOf(i % size))
					}
					w.insert(jobs)
					w.fetchExactly(size, &queue.FetchOptions{BatchSize: size})
					return growth.Of(func() {
						w.fetchExactly(size, &queue.FetchOptions{BatchSize: size, GroupConcurrency: queue.GroupConcurrency{Default: 2 * size}})
					})
				})
			})
		})
	}
}

// Fetches from a FIFO queue whose crowd has been deleted, beside those from one that never had any.
func BenchmarkGrowthAfterACrowd(b *testing.B) {
	after := func(crowd int) func() growth.Cost {
		return func() growth.Cost {
			return inWorkshop(b, queue.QueueOptions{Policy: queue.PolicyKeyStrictFIFO}, func(w *workshop) growth.Cost {
				w.insert(keyed(crowd, 1))
				w.fetchExactly(1, nil)
				w.fetchExactly(0, nil)
				must(w.DeleteAllJobs(w.ctx, "q"))(b)
				w.insert(keyed(300, 300))
				return growth.Of(func() {
					for range 100 {
						w.fetchExactly(1, nil)
					}
				})
			})
		}
	}
	growth.Compare(b, after(1), after(20_000))
}

// Sixteen callers fetch and complete one job at a time, of a queue that has two for each key, group or label.
func BenchmarkGrowthDrain(b *testing.B) {
	byKey := func(job *queue.JobInsert, _ *queue.FetchOptions, key string) { job.SingletonKey = key }
	for _, c := range []struct {
		name   string
		policy queue.Policy
		assign func(*queue.JobInsert, *queue.FetchOptions, string)
	}{
		{"SingletonKeys", queue.PolicySingleton, byKey},
		{"FIFOKeys", queue.PolicyKeyStrictFIFO, byKey},
		{"Groups", queue.PolicyStandard, func(job *queue.JobInsert, fetch *queue.FetchOptions, id string) {
			job.Group.ID, fetch.GroupConcurrency.Default = id, 1
		}},
		{"Labels", queue.PolicyStandard, func(job *queue.JobInsert, fetch *queue.FetchOptions, value string) {
			job.Labels = queue.Labels{"tenant": value}
			fetch.Labels = job.Labels
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			growth.Tenfold(b, 100, func(size int) growth.Cost {
				return inWorkshop(b, queue.QueueOptions{Policy: c.policy}, func(w *workshop) growth.Cost {
					jobs, fetches := keyed(2*size, 0), make(chan *queue.FetchOptions, 2*size)
					for i := range jobs {
						fetch := new(queue.FetchOptions)
						c.assign(&jobs[i], fetch, strconv.Itoa(i%size))
						fetches <- fetch
					}
					close(fetches)
					w.insert(jobs)
					return growth.Of(func() { w.serve(16, fetches) })
				})
			})
		})
	}
}

// serve has some callers complete one job for each of fetches.
func (w *workshop) serve(callers int, fetches <-chan *queue.FetchOptions) {
	var serving sync.WaitGroup
	for range callers {
		serving.Go(func() {
			for options := range fetches {
				var jobs []*rawJob
				var err error
				for len(jobs) == 0 && err == nil {
					jobs, err = w.Fetch(w.ctx, "q", options)
				}
				if err == nil {
					_, err = w.Complete(w.ctx, "q", jobs[0], nil, nil)
				}
				if err != nil {
					w.b.Error(err)
				}
			}
		})
	}
	serving.Wait()
}
