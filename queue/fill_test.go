package queue_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
)

// backlog is how a queue's jobs are laid out, and how they are fetched.
type backlog struct {
	policy queue.Policy
	inRuns bool
	fetch  queue.FetchOptions
}

func (b backlog) String() string {
	return fmt.Sprintf("%s, in runs: %t, groups %v, labels %v", b.policy, b.inRuns, b.fetch.GroupConcurrency, b.fetch.Labels)
}

// mixesLimits reports whether jobs that compete have different limits. pg-boss's statement, which Postgres runs, may then
// give a place to a later job than a fetch of one would.
func (b backlog) mixesLimits() bool {
	limits := b.fetch.GroupConcurrency
	return limits.Tiers != nil || limits.Default > 0 && (b.policy == queue.PolicySingleton || b.policy == queue.PolicyStately)
}

func backlogs() (all []backlog) {
	groups := []queue.GroupConcurrency{{}, {Default: 2}, {Default: 2, Tiers: map[string]int{"gold": 4, "tin": 1}}}
	for p, policy := range []queue.Policy{
		queue.PolicyStandard, queue.PolicyShort, queue.PolicyExclusive, queue.PolicySingleton, queue.PolicyStately, queue.PolicyKeyStrictFIFO,
	} {
		for g, limits := range groups {
			for r, inRuns := range []bool{false, true} {
				if oneOfEachKey := policy == queue.PolicyShort || policy == queue.PolicyExclusive; oneOfEachKey && (inRuns || limits.Tiers == nil) {
					continue
				}
				b := backlog{policy, inRuns, queue.FetchOptions{GroupConcurrency: limits}}
				if (p+g+r)%2 == 1 {
					b.fetch.Labels = queue.Labels{"colour": "red"}
				}
				all = append(all, b)
			}
		}
	}
	return all
}

// jobs have their place in the queue as their payload. No two tie, by priority or by id.
func (b backlog) jobs(random *rand.Rand) []queue.JobInsert {
	const count = 72
	among := func(place, kinds int) string {
		if b.inRuns {
			return fmt.Sprint(place * kinds / count)
		}
		return fmt.Sprint(place % kinds)
	}
	jobs, keys, groups := make([]queue.JobInsert, count), 6+random.IntN(18), 2+random.IntN(6)
	for i := range jobs {
		jobs[i] = queue.JobInsert{
			Data: i, ID: queue.ID(fmt.Sprintf("00000000-0000-4000-8000-%012d", i)), Priority: count - i, SingletonKey: among(i, keys),
		}
		if random.IntN(10) > 0 {
			jobs[i].Group = queue.Group{ID: among(i, groups), Tier: []string{"", "gold", "tin"}[random.IntN(3)]}
		}
		if b.fetch.Labels != nil {
			jobs[i].Labels = queue.Labels{"colour": []string{"red", "red", "red", "blue"}[random.IntN(4)]}
		}
	}
	return jobs
}

// Two queues have the same jobs, and the same ones are settled. Only one has its fetches made at once.
func TestFetchesAtOnceTakeWhatFetchesInARowDo(t *testing.T) {
	t.Parallel()
	each(t, func(t *testing.T, r *rig) {
		if !r.db.OneWriter && enginetest.Strategy() == store.Solo {
			t.Skip("fetches that are not merged race on Postgres, as pg-boss's do")
		}
		claimed, unlike := 0, []string{}
		for seed, b := range backlogs() {
			random := rand.New(rand.NewPCG(uint64(seed), 16))
			jobs, atOnce, inARow := b.jobs(random), fmt.Sprint("at-once-", seed), fmt.Sprint("in-a-row-", seed)
			for _, name := range []string{atOnce, inARow} {
				check(t, r.CreateQueue(r.ctx, name, &queue.QueueOptions{Policy: b.policy}))
				must(r.Insert(r.ctx, name, jobs, nil))(t)
			}
			for round := range 2 {
				callers := 4 + random.IntN(12)
				var want []queue.ID
				for range callers {
					want = append(want, idsOf(must(r.Fetch(r.ctx, inARow, &b.fetch))(t))...)
				}
				got := idsOf(slices.Concat(together(t, callers, func(int) ([]*rawJob, error) { return r.Fetch(r.ctx, atOnce, &b.fetch) })...))
				slices.Sort(want)
				if slices.Sort(got); !slices.Equal(got, want) {
					if r.db.OneWriter || !b.mixesLimits() {
						unlike = append(unlike, fmt.Sprintf("%v, round %d: %d fetches at once took\n%v, and in a row\n%v", b, round, callers, got, want))
					}
					break
				}
				claimed += len(got)
				settleSome(r, random, got, atOnce, inARow)
			}
		}
		// On Postgres a slow statement lets the next one start, and the two then race as pg-boss's fetches do.
		if len(unlike) > 0 && r.db.OneWriter || len(unlike) > 3 || claimed < 200 {
			t.Errorf("%d jobs were claimed alike, but:\n%s", claimed, strings.Join(unlike, "\n"))
		}
	})
}

// settleSome completes about half of some jobs, and fails the first of the others, in each of some queues.
func settleSome(r *rig, random *rand.Rand, ids []queue.ID, names ...string) {
	random.Shuffle(len(ids), func(a, b int) { ids[a], ids[b] = ids[b], ids[a] })
	for _, name := range names {
		if half := len(ids) / 2; half > 0 {
			must(r.Complete(r.ctx, name, queue.IDs(ids[:half]), nil, nil))(r.t)
			must(r.Fail(r.ctx, name, ids[half], nil))(r.t)
		}
	}
}
