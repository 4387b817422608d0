// Package grouprate is QueueOptions.GroupRateLimit: the most jobs of each group that may start in any span of time.
//
// Each fetch adds one entry to a log, however many groups it took jobs of. Each process keeps the log's sums by group
// in memory, and while it holds the queue's fetch lock reads the entries that it has not seen. So a job costs the same
// with any number of groups.
package grouprate

// addition (package): GroupRateLimit

import (
	"cmp"
	"context"
	"encoding/json"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/liteboss/liteboss/internal/store"
)

// Tables are the feature's queries.
type Tables interface {
	// GetGroupStarts returns the log in order, from a number on.
	GetGroupStarts(ctx context.Context, name string, from int64) ([]Entry, error)
	// AddGroupStarts gives an entry the next number, and forgets the starts up to since.
	AddGroupStarts(ctx context.Context, name string, entry Entry, since time.Time) error
	// RewindGroupStarts moves the starts that lie in the future to now.
	RewindGroupStarts(ctx context.Context, name string, now time.Time) error
}

// Entry records the jobs that one fetch started.
type Entry struct {
	Number, Token int64
	StartedOn     time.Time
	// ByGroup is a JSON object of counts. Negative ones take back starts that an earlier entry has at the same time.
	ByGroup string
}

type feature struct {
	// These are of a queue's name to its *tally. Samples have their own, since they read with no turn.
	tallies, sampled sync.Map
}

// Feature returns the feature.
func Feature() store.Feature {
	f := &feature{}
	return store.Feature{
		Applies:      func(c store.Controls) bool { return c.GroupRateLimit.Count > 0 },
		ReadsClaimed: true,
		AdmitClaim:   f.admit,
		Causes:       store.Claimed | store.GiveBack,
		Follow:       follow,
		Binding:      f.binding,
		// The tallies of queues that are gone, or have lost their limit, go with the rest.
		Maintain: func(context.Context, store.Store) error { f.tallies.Clear(); f.sampled.Clear(); return nil },
	}
}

func tallyOf(tallies *sync.Map, name string) *tally {
	known, found := tallies.Load(name)
	if !found {
		known, _ = tallies.LoadOrStore(name, &tally{})
	}
	return known.(*tally)
}

// binding names the limit if the group of the longest-waiting job has used nine tenths of it.
func (f *feature) binding(ctx context.Context, db store.Store, name string, c store.Controls, s *store.Sample) (string, error) {
	if s.Head == nil || s.Head.ID == "" {
		return "", nil
	}
	heads, err := db.PeekAtJobs(ctx, name, []string{s.Head.ID}, 0)
	if len(heads) == 0 {
		return "", err
	}
	limit, t := c.GroupRateLimit, tallyOf(&f.sampled, name)
	t.mu.Lock()
	defer t.mu.Unlock()
	err = t.read(ctx, store.TablesOf[Tables](db), name, limit.Per)
	if t.forget(s.At.Add(-limit.Per)); err != nil || t.byGroup[heads[0].GroupID] < limit.Count-limit.Count/10 {
		return "", err
	}
	return "groupRateLimit", nil
}

// admit gives a claim the groups' quotas, unless it is too small to use any up.
func (f *feature) admit(ctx context.Context, step *store.Step, claim *store.Claim) error {
	if err := step.TakeTurn(ctx, store.FetchTurn); err != nil {
		return err
	}
	now, err := step.Now(ctx)
	if err != nil {
		return err
	}
	limit, t := step.GroupRateLimit, tallyOf(&f.tallies, step.Name)
	most, oldest, err := t.catchUp(ctx, store.TablesOf[Tables](step.Tx), step.Name, now, limit.Per)
	if claim.At = now; most+claim.Limit > limit.Count {
		claim.Quota = func(group string) int { return max(limit.Count-t.startsOf(group), 0) }
	}
	if most >= limit.Count {
		claim.WakeAt(oldest.Add(limit.Per))
	}
	return err
}

// follow logs the starts of a claim, and takes back those of jobs that went back without having run.
func follow(ctx context.Context, step *store.Step, transitions []store.Transition) error {
	givenBack := transitions[0].Cause == store.GiveBack
	byGroup := map[string]int{}
	var startedOn time.Time
	for _, t := range transitions {
		switch job := t.Claimed; {
		case job == nil || job.GroupID == "":
		case !givenBack:
			byGroup[job.GroupID]++
		case startedOn.IsZero() || startedOn.Equal(job.StartedOn):
			startedOn = job.StartedOn
			byGroup[job.GroupID]--
		}
	}
	if len(byGroup) == 0 {
		return nil
	}
	if givenBack {
		if err := step.TakeTurn(ctx, store.FetchTurn); err != nil {
			return err
		}
	}
	now, err := step.Now(ctx)
	if err != nil {
		return err
	}
	text, _ := json.Marshal(byGroup) // strings and numbers always encode
	entry := Entry{Token: rand.Int64(), StartedOn: cmp.Or(startedOn, now), ByGroup: string(text)}
	return store.TablesOf[Tables](step.Tx).AddGroupStarts(ctx, step.Name, entry, now.Add(-step.GroupRateLimit.Per))
}
