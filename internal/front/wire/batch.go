package wire

// addition (file): MemoryBound

import (
	"context"
	"errors"
	"slices"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/feature/namespace"
	"github.com/liteboss/liteboss/internal/memory"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

// lookAhead is the most jobs that are weighed beyond a part's own: for fetches that race with it, or that it may pass over.
const lookAhead = 256

// batch is a fetch. It claims its jobs in one part if they fit in memory together, and otherwise in several.
type batch struct {
	*arguments
	boss            *queue.Boss
	source          string
	namespace       bool
	options         queue.FetchOptions
	includeMetadata bool

	guess memory.Guess
	// polling is set once an empty result only means a further try.
	polling bool
}

// part is the plan for one claim.
type part struct {
	rows, cost int
	// partial is set if the claim may come back short, though a larger one would have found more.
	partial bool
	// blind is set if no job was ready to be weighed.
	blind bool
}

// queues lists those that the source stands for.
func (b *batch) queues(ctx context.Context) ([]string, error) {
	if !b.namespace {
		return []string{b.source}, nil
	}
	members, err := namespace.List(ctx, core.StoreOf(b.boss), b.source)
	return namespace.Names(members), err
}

func (b *batch) worthWeighing(ctx context.Context) []string {
	if !b.namespace {
		return []string{b.source}
	}
	if attorney.Namespace(b.source) != nil {
		return nil
	}
	queues, _ := new(namespace.RoundRobin).Order(ctx, core.StoreOf(b.boss), b.source, b.options.IgnoreStartAfter) // The claim reports what is wrong.
	return queues
}

func (b *batch) fetch(ctx context.Context, part *queue.FetchOptions) ([]*RawJob, error) {
	if b.namespace {
		return b.boss.FetchNamespace(ctx, b.source, part)
	}
	return b.boss.Fetch(ctx, b.source, part)
}

// claim adds the jobs to the result. If a later part fails, the batch ends with those that it has.
func (b *batch) claim(ctx context.Context) (found bool, _ error) {
	for wanted := max(b.options.BatchSize, 1); wanted > 0; found = true {
		claimed, more, err := b.claimPart(ctx, wanted)
		if err != nil && claimed == 0 && found {
			core.Of(b.boss).Report(ctx, err)
			break
		}
		if wanted -= claimed; err != nil || !more {
			return found || claimed > 0, err
		}
	}
	return true, nil
}

func (b *batch) claimPart(ctx context.Context, wanted int) (claimed int, more bool, _ error) {
	room, most := memory.RowsOf(ctx), int64(min(wanted, lookAhead))
	others := room.Claiming.Add(most) - most
	defer room.Claiming.Add(-most)
	p := b.plan(ctx, wanted, int(min(others, lookAhead)))
	endBlind := func() {}
	if p.blind {
		switch end, other := room.BeginBlind(b.source); {
		case other == nil:
			endBlind = end
		case b.polling:
			return 0, false, nil
		default:
			// Once the other claim has waited out any insert, there may be something to weigh.
			select {
			case <-other:
			case <-ctx.Done():
			}
			p = b.plan(ctx, wanted, int(min(others, lookAhead)))
		}
	}
	defer endBlind()
	// The least reservation limits the claims in flight, each of which may get a job that was sent since the plan.
	held, err := room.Reserve(ctx, max(p.cost, memory.SmallRead))
	if err != nil {
		return 0, false, err
	}
	defer held.Release()
	options := b.options
	options.BatchSize = p.rows
	jobs, err := b.fetch(ctx, &options)
	if endBlind(); err != nil || len(jobs) == 0 {
		return 0, false, err
	}
	cost := 0
	for _, job := range jobs {
		b.guess.Saw(sizeOf(job))
		b.stream.owe(job)
		cost += memory.Cost(sizeOf(job))
	}
	held.Keep(cost)
	return len(jobs), len(jobs) == p.rows || p.partial, b.deliver(jobs)
}

func (b *batch) deliver(jobs []*RawJob) (err error) {
	for _, job := range jobs {
		if b.includeMetadata {
			err = b.add(jobWithMetadataOf(job))
		} else {
			err = b.add(jobOf(job))
		}
		if errors.Is(err, errUnencodable) {
			b.stream.forgive(job) // Given back, it would fail every fetch for good.
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// plan sizes the next part by the jobs at the front of the queues. others is how many of those other fetches may take first.
func (b *batch) plan(ctx context.Context, wanted, others int) part {
	queues := b.worthWeighing(ctx)
	selective := b.selective(queues)
	if selective && wanted > memory.FirstGuess {
		others = lookAhead
	}
	rows := min(wanted, memory.PartRows)
	next, deeper := b.weigh(ctx, queues, rows+others)
	// One large job far back must not shrink every part before it.
	for fit := memory.Fit(next.Largest); fit < min(rows, next.Jobs); fit = memory.Fit(next.Largest) {
		if rows = max(fit, rows/8); rows > fit {
			next, deeper = b.weigh(ctx, queues, rows+others)
		}
	}
	// One more than there are tells the end from a full part.
	rows = min(rows, next.Jobs+1)
	p := part{blind: next.Jobs == 0, rows: rows, cost: rows * memory.Cost(next.Largest)}
	if selective && deeper {
		// The claim may pass over every job that was weighed.
		guessed, cost := b.guess.Next(rows)
		if p.rows, p.cost = guessed, guessed*memory.Cost(next.Largest); wanted > memory.FirstGuess {
			p.cost = max(p.cost, cost)
		}
	}
	p.partial = selective && p.rows < wanted && p.rows <= next.Jobs
	return p
}

// weigh looks at the first jobs of each queue, and reports whether one may have more.
func (b *batch) weigh(ctx context.Context, queues []string, first int) (all store.Upcoming, deeper bool) {
	for _, name := range queues {
		next, _ := core.StoreOf(b.boss).WeighNextJobs(ctx, name, first, b.options.IgnoreStartAfter) // As for the queues.
		all.Jobs, all.Largest, deeper = all.Jobs+next.Jobs, max(all.Largest, next.Largest), deeper || next.Jobs >= first
	}
	return all, deeper
}

// selective reports whether the fetch may take other jobs than the first that are ready.
func (b *batch) selective(queues []string) bool {
	o := &b.options
	return o.GroupConcurrency.Default > 0 || len(o.IgnoreGroups) > 0 || len(o.Labels) > 0 || o.MinPriority != nil || o.MaxPriority != nil ||
		o.IgnoreStartAfter || slices.ContainsFunc(queues, func(name string) bool {
		q := core.Of(b.boss).Queues.Cached(name)
		return q == nil || q.Policy.LimitsKeys()
	})
}

// owe notes a claimed job, which Close gives back unless the reply is sent. With no stream, the caller has it at once.
func (s *Stream) owe(job *RawJob) {
	if s == nil {
		return
	}
	if s.undelivered == nil {
		s.undelivered = map[string][]store.Target{}
	}
	s.undelivered[job.Name] = append(s.undelivered[job.Name], store.Target{ID: string(job.ID), Attempt: new(int64(job.RetryCount)), ClaimedOn: job.StartedOn})
}

func (s *Stream) forgive(job *RawJob) {
	s.undelivered[job.Name] = slices.DeleteFunc(s.undelivered[job.Name], func(claim store.Target) bool { return claim.ID == string(job.ID) })
}
