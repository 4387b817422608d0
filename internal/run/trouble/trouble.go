// Package trouble finds what is wrong with a queue that its counts do not show: failures, held keys, stranded flows,
// dead workers and limits. It only reads.
package trouble

// addition (package): Sample

import (
	"cmp"
	"context"
	"slices"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/store"
)

// Findings are what is wrong with a queue. queue.Sample documents them.
type Findings struct {
	Failures
	Abandoned int
	// Held counts the jobs behind all the held keys, and Key is the one that matters most.
	Held int
	Key  store.HeldKey
	// Stranded lists jobs, and Parent is what the first of them waits for.
	Stranded []string
	Parent   store.LostParent
	Limit    string
}

// PolicyLimit is the limit of a policy that runs one job of a key at a time.
const PolicyLimit = "policy"

// blockedDepth is how many of a queue's oldest blocked jobs are looked at. Stranded ones end up among them, as the others move on.
const blockedDepth = 10_000

// Find looks for problems, and skips the checks that the sample's counts rule out.
func Find(ctx context.Context, c *core.Core, db store.Store, name string, sample *store.Sample) (f Findings, err error) {
	f.Failures, err = latestFailures(ctx, db, name, sample)
	if err != nil || sample.Ready+sample.Deferred+sample.Blocked+sample.Active == 0 {
		return f, err
	}
	controls, err := store.ControlsOf(ctx, db, name)
	if err == nil {
		f.Limit, err = c.Seams.Binding(ctx, db, name, controls, sample)
	}
	if err == nil && f.Limit == "" && sample.Active > 0 && sample.Ready > 0 {
		var busy bool
		if busy, err = db.KeysAreBusy(ctx, name); busy {
			f.Limit = PolicyLimit
		}
	}
	if err == nil && sample.Active > 0 {
		f.Abandoned, err = countAbandoned(ctx, c, db, name, sample.At)
	}
	if err == nil && sample.Ready > 0 && (sample.Failed > 0 || sample.Deferred > 0) {
		err = f.findHeldKeys(ctx, db, name)
	}
	if err == nil && sample.Blocked > 0 {
		err = f.findStranded(ctx, db, name)
	}
	return f, err
}

// findHeldKeys prefers a key that has failed, which only a person can free, to one that waits for a retry.
func (f *Findings) findHeldKeys(ctx context.Context, db store.Store, name string) error {
	keys, err := db.HeldKeys(ctx, name)
	if len(keys) == 0 {
		return err
	}
	for _, key := range keys {
		f.Held += key.Waiting
	}
	f.Key = slices.MinFunc(keys, func(a, b store.HeldKey) int {
		return cmp.Or(slices.Index(store.States, b.HolderState)-slices.Index(store.States, a.HolderState), b.Waiting-a.Waiting, cmp.Compare(a.Key, b.Key))
	})
	return nil
}

func (f *Findings) findStranded(ctx context.Context, db store.Store, name string) error {
	ids, err := db.StrandedJobs(ctx, name, blockedDepth)
	if len(ids) == 0 {
		return err
	}
	parent, err := db.GetLostParent(ctx, store.JobRef{Name: name, ID: ids[0]})
	if parent != nil {
		f.Stranded, f.Parent = ids, *parent
	}
	return err
}
