package dashboard

import (
	"context"
	"math"
	"net/http"
	"slices"
	"sync"

	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/queue"
)

// tally is a count that a page has begun.
type tally struct {
	mu sync.Mutex
	*inspect.Tally
}

// counted is a tally as its page shows it.
type counted struct {
	Groups       []inspect.Group
	Jobs, Others int
	// Progress is set while the count is incomplete. Stop is then the URL that stops it or, once stopped, GoOn the one
	// that resumes it.
	Progress, Stop, GoOn string
}

// count goes on with the tally of a page, for as long as a page may take. A page that needs more than that is sent to an address
// with a token, by which it finds the tally again.
func (d *Dashboard) count(r *http.Request, page string, limit int, begin func() (*inspect.Tally, error)) (c counted, redirect string, err error) {
	query := r.URL.Query()
	stopped, hadToken := query.Has("stop"), query.Has("once")
	query.Del("stop")
	withOnce(query)
	key := page + keyOf(query)
	t := remember(d.tallies, key, &tally{})
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.Tally == nil {
		t.Tally, err = begin()
	}
	if err == nil && !stopped {
		// A click on Stop ends the request, and should not lose what has been counted.
		err = t.Count(context.WithoutCancel(r.Context()), inspect.For(patience))
	}
	if err != nil || t.Done() {
		d.tallies.Remove(key) // so that a reload counts afresh
	}
	switch {
	case err != nil:
		return c, "", err
	case t.Done():
	case !hadToken:
		return c, address(page, query), nil
	case stopped:
		c.Progress, c.GoOn = t.Progress(), address(page, query)
	default:
		c.Progress, c.Stop = t.Progress(), address(page, query, "stop", "yes")
	}
	c.Groups, c.Others = t.Commonest(limit)
	c.Jobs = t.Jobs
	return c, "", nil
}

func (d *Dashboard) failuresPage(r *http.Request) (view, error) {
	f := filterOf(r.URL.Query())
	if !f.Has("state") && !f.Has("waiting") && !f.Has("source") {
		f.Set("state", string(queue.StateFailed))
	}
	form, err := d.filterForm(r, "failures", f)
	if err != nil {
		return view{}, err
	}
	c, redirect, err := d.count(r, "failures", 2*rowsPerPage, func() (*inspect.Tally, error) {
		search, err := inspect.NewSearch(r.Context(), d.boss, f.selection(), "")
		if err != nil {
			return nil, err
		}
		return inspect.ByError(search), nil
	})
	status, err := d.refuse(r, &form, err)
	return view{template: "failures", Title: "Failures", Section: "failures", redirect: redirect, status: status, Busy: c.Stop != "", Data: struct {
		Form  filterForm
		Count counted
	}{form, c}}, err
}

// letterQueue is a dead letter queue, with its waiting jobs by their sources.
type letterQueue struct {
	Name string
	// Senders are the queues that name it.
	Senders []string
	Sources []letterSource
	// Movable counts the letters whose source exists.
	Jobs, Movable int
}

type letterSource struct {
	inspect.Group
	Exists bool
}

// deadLettersPage shows the queues that others name as theirs or, since a job can name any, the one that is asked for.
func (d *Dashboard) deadLettersPage(r *http.Request) (view, error) {
	asked := r.URL.Query().Get("queue")
	queues, err := inspect.Queues(r.Context(), d.boss, nil)
	if err != nil {
		return view{}, err
	}
	exists, senders, names := map[string]bool{}, map[string][]string{}, []string{}
	for _, q := range queues {
		exists[q.Name], senders[q.DeadLetter] = true, append(senders[q.DeadLetter], q.Name)
	}
	for _, q := range queues {
		if q.Name == asked || asked == "" && senders[q.Name] != nil {
			names = append(names, q.Name)
		}
	}
	c, redirect, err := d.count(r, "dead-letters", math.MaxInt, func() (*inspect.Tally, error) {
		search, err := inspect.NewSearch(r.Context(), d.boss, inspect.Filter{Queue: asked, Waiting: inspect.Queued}, "", names...)
		if err != nil {
			return nil, err
		}
		return inspect.BySource(search), nil
	})
	rows := make([]letterQueue, len(names))
	for i, name := range names {
		rows[i] = letterQueue{Name: name, Senders: senders[name]}
	}
	for _, group := range c.Groups {
		if i := slices.Index(names, group.Queue); i >= 0 {
			rows[i].Sources, rows[i].Jobs = append(rows[i].Sources, letterSource{group, exists[group.Key]}), rows[i].Jobs+group.Jobs
			if exists[group.Key] {
				rows[i].Movable += group.Jobs
			}
		}
	}
	slices.SortStableFunc(rows, func(a, b letterQueue) int { return b.Jobs - a.Jobs })
	return view{template: "dead-letters", Title: "Dead letters", Section: "dead-letters", redirect: redirect, Busy: c.Stop != "", Data: struct {
		Queues []letterQueue
		Count  counted
	}{rows, c}}, err
}
