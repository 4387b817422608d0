package memory

import (
	"context"

	"github.com/liteboss/liteboss/internal/store"
)

// ReserveJob reserves the memory to read one job, whose id is canonical.
func ReserveJob(ctx context.Context, s store.Weighing, name, id string) (*Hold, error) {
	rows := RowsOf(ctx)
	if rows.Pool == nil {
		return &Hold{}, nil
	}
	return rows.Reserve(ctx, Cost(store.SizeOf(ctx, s, name, id)))
}

// Search visits the jobs that FindJobs would return, and holds one part of them at a time.
func Search(ctx context.Context, s store.Store, name string, search store.JobSearch, visit func(*store.Job) error) error {
	// FindJobs would read a fixed number of jobs at a time for a filter that runs in Go, so such a one runs here.
	filter, wanted := search.Data, search.Limit
	if filter != nil {
		controls, err := store.ControlsOf(ctx, s, name)
		if err != nil {
			return err
		}
		if s.SearchesData() && !controls.Ciphertext {
			filter = nil
		} else {
			search.Data = nil
		}
	}
	p := &searchParts{from: s, name: name, search: search, filtering: filter != nil, held: &Hold{}}
	defer func() { p.held.Release() }()
	for more := true; more && wanted > 0; {
		rows := wanted
		if filter != nil {
			rows = store.ScanPage
		}
		jobs, err := p.next(ctx, rows)
		if err != nil {
			return err
		}
		more = len(jobs) == p.search.Limit && search.ID == ""
		for i := 0; i < len(jobs) && wanted > 0; i++ {
			job := jobs[i]
			if job.Unreadable != nil {
				return job.Unreadable
			}
			if filter == nil || job.Data != nil && filter.Matches(job.Data) {
				if err := visit(job); err != nil {
					return err
				}
				wanted--
			}
		}
	}
	return nil
}

// searchParts is a search, moved on to the part that was read last.
type searchParts struct {
	from      store.Store
	name      string
	search    store.JobSearch
	filtering bool
	guess     Guess
	held      *Hold
	// sizes are of the jobs ahead that have been weighed, and last is set if there were no more.
	sizes []int
	last  bool
}

// next lets go of the last part, and reads one of at most so many rows.
func (p *searchParts) next(ctx context.Context, rows int) ([]*store.Job, error) {
	p.held.Release()
	cost, err := p.limit(ctx, rows)
	if err == nil {
		p.held, err = RowsOf(ctx).Reserve(ctx, cost)
	}
	if err != nil {
		return nil, err
	}
	jobs, err := p.from.FindJobs(ctx, p.name, &p.search)
	expected := cost
	cost = 0
	for _, job := range jobs {
		p.guess.Saw(job.Size())
		cost += Cost(job.Size())
	}
	if cost > expected {
		p.sizes = nil // The jobs have changed since they were weighed.
	}
	if p.held.Keep(cost); len(jobs) > 0 {
		last := jobs[len(jobs)-1]
		p.search.After = &store.Job{ID: last.ID, CreatedOn: last.CreatedOn}
	}
	return jobs, err
}

// limit sets the size of the next part, and returns the memory that it needs.
func (p *searchParts) limit(ctx context.Context, rows int) (cost int, err error) {
	search := &p.search
	if search.ID == "" && (search.SingletonKey != "" || len(search.Labels) > 0) {
		search.Limit, cost = p.guess.Next(rows)
		return cost, nil
	}
	if len(p.sizes) == 0 {
		search.Limit = rows
		if p.filtering {
			search.Limit = PartRows
		}
		if p.sizes, err = p.from.WeighJobs(ctx, p.name, search); err != nil {
			return 0, err
		}
		p.last = len(p.sizes) < search.Limit
	}
	search.Limit, cost = Prefix(p.sizes[:min(rows, len(p.sizes))])
	if p.sizes = p.sizes[search.Limit:]; len(p.sizes) == 0 && p.last {
		search.Limit++ // One more than there are tells the end from a full part.
	}
	return cost, nil
}
