package window

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/store"
)

// When windows close on more jobs than one transaction should release, the first in the order of a fetch are released ahead
// of the rest. A claim need not wait for the rest if it is sure to be filled from those.
const (
	// leadSize is how many are released ahead. On Postgres, finding them takes a pass over all the blocked jobs.
	leadSize = 4000
	// leadLife bounds how long a held job whose priority has been raised can go unnoticed.
	leadLife = 5 * time.Second
)

// Place is where a job stands in the order of a fetch.
type Place struct {
	ID        string
	Priority  int64
	CreatedOn time.Time
}

func (p Place) after(other Place) bool {
	return cmp.Or(cmp.Compare(other.Priority, p.Priority), p.CreatedOn.Compare(other.CreatedOn)) > 0
}

func idsOf(places []Place) []string {
	return column.Mapped(places, func(p Place) string { return p.ID })
}

// lead says that no job before edge is still held by a window that had closed by asOf.
type lead struct {
	asOf time.Time
	edge Place
	// witness is a job that was released with the lead. While it is held, that transaction has not committed.
	witness string
	// used is set once a claim has gone ahead on it.
	used bool
}

// leads has a lead for each queue that is releasing a backlog.
type leads struct{ byQueue sync.Map }

// current returns a queue's lead, or the zero one.
func (l *leads) current(ctx context.Context, tables Tables, name string, now time.Time) (lead, error) {
	found, _ := l.byQueue.Load(name)
	known, ok := found.(lead)
	if !ok || now.Before(known.asOf) || now.Sub(known.asOf) > leadLife {
		l.byQueue.Delete(name)
		return lead{}, nil
	}
	if known.witness == "" {
		return known, nil
	}
	if held, err := tables.IsHeld(ctx, name, known.witness); err != nil || held {
		return lead{}, err
	}
	return known, nil
}

// release frees jobs of the windows that have closed, and reports whether the request must wait for more to be freed.
func (l *leads) release(ctx context.Context, tables Tables, request *store.FetchRequest, now time.Time) (wait bool, _ error) {
	name := request.Name
	if !canGoAhead(request) {
		return tables.ReleaseJobs(ctx, name, time.Time{}, now, batchSize)
	}
	known, err := l.current(ctx, tables, name, now)
	if err != nil {
		return false, err
	}
	more, err := tables.ReleaseJobs(ctx, name, known.asOf, now, batchSize)
	if err != nil || !more && known.asOf.IsZero() {
		return false, err
	}
	if !more {
		if served, err := l.serve(ctx, tables, known, request, now); err != nil || served {
			return false, err
		}
	}
	// A lead that has served nobody is not worth extending.
	if more || known.used {
		if known, err = releaseAhead(ctx, tables, name, now); err != nil {
			return false, err
		}
		l.byQueue.Store(name, known)
		if served, err := l.serve(ctx, tables, known, request, now); err != nil || served {
			return false, err
		}
	}
	return tables.ReleaseJobs(ctx, name, time.Time{}, now, batchSize)
}

// releaseAhead frees the first blocked jobs, as far as their windows have closed.
func releaseAhead(ctx context.Context, tables Tables, name string, now time.Time) (lead, error) {
	first, err := tables.FirstBlocked(ctx, name, now.Add(leadLife), leadSize)
	if err != nil || len(first) == 0 {
		return lead{asOf: now}, err
	}
	released, err := tables.ReleaseListed(ctx, name, idsOf(first), now)
	if len(released) == 0 {
		return lead{asOf: now}, err
	}
	return lead{asOf: now, edge: first[len(first)-1], witness: released[0]}, err
}

// serve reports whether a request is sure to be filled by jobs that are no further back than the lead's edge.
func (l *leads) serve(ctx context.Context, tables Tables, known lead, request *store.FetchRequest, now time.Time) (bool, error) {
	if known.witness == "" {
		return false, nil
	}
	for _, depth := range []int{2*request.Limit + 16, leadSize} {
		ready, err := tables.FirstReady(ctx, request, now, depth)
		if err != nil {
			return false, err
		}
		if fills(request, ready, known.edge) {
			known.used = true
			l.byQueue.Store(request.Name, known)
			return true, nil
		}
		if len(ready) < depth || ready[depth-1].after(known.edge) {
			break
		}
	}
	return false, nil
}
