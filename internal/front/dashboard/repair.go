package dashboard

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/internal/front/mend"
	"github.com/liteboss/liteboss/internal/memory"
	"github.com/liteboss/liteboss/internal/store"
)

// A repair is an action on some jobs, from their count to its outcome. It has one page throughout, whose address says all that
// it was asked. So a server that does not know it, as after a restart, only counts again.
type repair struct {
	// request has the action, a filter or the jobs that were ticked, and a token.
	request url.Values

	mu        sync.Mutex
	plan      *mend.Plan
	countedOn time.Time
	// stop is set once it has begun to run, and ended is closed when that is over.
	stop    context.CancelFunc
	ended   chan struct{}
	outcome mend.Outcome
	err     error
}

func (d *Dashboard) repairOf(values url.Values) *repair {
	request := filterOf(values).Values
	for _, name := range []string{"action", "once", "scope", "children"} {
		request.Set(name, values.Get(name))
	}
	if values.Get("scope") == "ticked" {
		request["job"] = values["job"]
	}
	return remember(d.repairs, keyOf(request), &repair{request: request, ended: make(chan struct{})})
}

func (p *repair) address() string { return address("mend", p.request) }

// filters select the repair's jobs.
func (p *repair) filters() (filters []inspect.Filter, _ error) {
	if p.request.Get("scope") != "ticked" {
		return []inspect.Filter{filterOf(p.request).selection()}, nil
	}
	for i, job := range p.request["job"] {
		if name, id, _ := strings.Cut(job, ":"); id != "" && slices.Index(p.request["job"], job) == i {
			filters = append(filters, inspect.Filter{Queue: name, ID: id})
		}
	}
	if filters == nil {
		return nil, errs.New(errs.ErrInvalid, "", "No job is ticked: go back and tick some, or choose all that match")
	}
	return filters, nil
}

// back is the page that the repair was asked for on.
func (p *repair) back() string {
	switch f := filterOf(p.request); {
	case f.Has("id") && f.Has("queue"):
		return link("job", "queue", f.Get("queue"), "id", f.Get("id"))
	case p.request.Get("action") == string(mend.Redrive) && p.request.Get("scope") == "":
		return link("dead-letters", "queue", f.Get("queue"))
	default:
		return f.Link("jobs")
	}
}

// count goes on with the count, for as long as a page may take. The caller has the lock.
func (p *repair) count(ctx context.Context, d *Dashboard) error {
	if p.plan == nil {
		filters, err := p.filters()
		if err == nil {
			p.plan, err = mend.NewPlan(ctx, d.boss, mend.Action(p.request.Get("action")), filters)
		}
		if err != nil {
			return err
		}
		p.plan.WithChildren = p.request.Get("children") != ""
	}
	if p.plan.Counted() {
		return nil
	}
	err := p.plan.List(ctx, inspect.For(patience))
	if p.countedOn = time.Now(); err != nil {
		p.plan = nil
	}
	return err
}

// needsAnswer reports whether the counted plan destroys something, or may do more than it seems to.
func (p *repair) needsAnswer() bool {
	return p.plan.Action != mend.Retry && p.plan.Action != mend.Resume || p.request.Get("id") == "" || p.plan.Jobs != 1 || p.plan.Doubled > 0
}

// mend handles every action on jobs. The action runs once the form confirms the same jobs that the page showed.
func (d *Dashboard) mend(ctx context.Context, form url.Values) (outcome, error) {
	p := d.repairOf(form)
	if err := p.answer(ctx, d, form); err != nil {
		return outcome{}, err
	}
	p.mu.Lock()
	running := p.stop != nil
	p.mu.Unlock()
	if running {
		select {
		case <-p.ended:
			return p.summary(), nil
		case <-time.After(patience):
		}
	} else if form.Has("confirmed") {
		return said(p.address(), "", "Nothing was done: the jobs have been counted again since that page was shown."), nil
	}
	return outcome{to: p.address()}, nil
}

func (p *repair) answer(ctx context.Context, d *Dashboard, form url.Values) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stop != nil && form.Has("stop") {
		p.stop()
	}
	if p.stop != nil || form.Has("stop") {
		return nil
	}
	if err := p.count(ctx, d); err != nil || !p.plan.Counted() {
		return err
	}
	if p.plan.Jobs > 0 && (form.Get("confirmed") == p.plan.Fingerprint() || !p.needsAnswer()) {
		p.start(d, memory.RowsOf(ctx))
	}
	return nil
}

func (p *repair) start(d *Dashboard, rows *memory.Rows) {
	ctx, stop := context.WithCancel(memory.WithRows(d.options.Closing, rows))
	p.stop = stop
	d.running.RLock()
	go func() {
		defer d.running.RUnlock()
		defer close(p.ended)
		defer stop()
		queues := p.plan.Queues()
		err := p.plan.Run(ctx, func(outcome mend.Outcome) {
			p.mu.Lock()
			defer p.mu.Unlock()
			p.outcome = outcome
		})
		d.monitor.Expire(ctx, queues...)
		p.mu.Lock()
		defer p.mu.Unlock()
		p.err = err
	}()
}

// wording is what a page calls an action, and what it has done.
type wording struct{ Verb, Done, Effect string }

var wordings = map[mend.Action]wording{
	mend.Retry:   {"Retry", "Retried", "Each gets one more attempt."},
	mend.Resume:  {"Resume", "Resumed", "Each is queued again."},
	mend.Cancel:  {"Cancel", "Cancelled", "A cancelled job can be resumed."},
	mend.Delete:  {"Delete", "Deleted", "That cannot be undone."},
	mend.Redrive: {"Redrive", "Moved", "Each leaves its dead letter queue, and runs as a new job in the queue that it came from. One that a policy there has no room for stays, and is marked failed."},
	mend.Unblock: {"Unblock", "Unblocked", "Each runs without waiting for any of its parents."},
}

// summary returns where to go once the repair has ended. That is its own page, unless it succeeded on a single job.
func (p *repair) summary() outcome {
	if p.err != nil || p.outcome.Done != 1 || p.plan.Jobs != 1 || !p.request.Has("id") {
		return outcome{to: p.address()}
	}
	to, job := p.back(), p.plan.First
	switch p.plan.Action {
	case mend.Delete:
		to = link("jobs", "queue", job.Queue)
	case mend.Redrive:
		to = link("jobs", "queue", job.SourceName)
	}
	return said(to, wordings[p.plan.Action].Done+" the job.")
}

// repairView is a repair as its page shows it.
type repairView struct {
	wording
	mend.Count
	Outcome mend.Outcome
	Filter  filter
	Request url.Values
	// WithChildren is the page of the same repair with the jobs that it would strand.
	Back, WithChildren, Fingerprint string
	// Progress is set while it counts.
	Progress        string
	Running, Ended  bool
	Ticked, Stopped bool
	Problem         *problem
	// Letter is the dead letter of the only job, if that is to be retried.
	Letter  *store.BrowsedJob
	Refused string
}

// Is reports whether the repair has an action.
func (v repairView) Is(action string) bool { return v.Request.Get("action") == action }

// Left counts the jobs that have not had their turn.
func (v repairView) Left() int { return v.Jobs - v.Outcome.Handled() }

// freshCount is how long a page that is loaded again shows the same count.
const freshCount = 5 * time.Second

func (d *Dashboard) repairPage(r *http.Request) (view, error) {
	query := r.URL.Query()
	if !query.Has("once") {
		withOnce(query)
		return view{redirect: address("mend", query)}, nil
	}
	p := d.repairOf(query)
	p.mu.Lock()
	defer p.mu.Unlock()
	v := repairView{Filter: filterOf(query), Request: p.request, Back: p.back(), Ticked: query.Get("scope") == "ticked", Outcome: p.outcome}
	if p.stop == nil {
		if time.Since(p.countedOn) > freshCount {
			p.plan = nil
		}
		if err := p.count(r.Context(), d); err != nil {
			return view{}, err
		}
	}
	v.wording, v.Count, v.Fingerprint = wordings[p.plan.Action], p.plan.Count, p.plan.Fingerprint()
	v.WithChildren = address("mend", p.request, "children", "too")
	v.Refused = link("jobs", "queue", p.outcome.RefusedIn, "state", store.Failed, "q", mend.RefusedLetters)
	var err error
	select {
	case <-p.ended:
		if v.Ended, v.Stopped = true, errors.Is(p.err, context.Canceled); p.err != nil && !v.Stopped {
			v.Problem = d.problemOf(r, p.err)
		}
	default:
		if v.Running = p.stop != nil; !p.plan.Counted() {
			v.Progress = p.plan.Progress()
		} else if !v.Running && v.Jobs == 1 && v.Doubled == 1 && p.plan.Action == mend.Retry {
			v.Letter, err = d.letterOf(r.Context(), v.First)
		}
	}
	return view{template: "mend", Title: v.Verb + " jobs", Section: "jobs", Busy: v.Running || v.Progress != "", Data: v}, err
}

func (d *Dashboard) letterOf(ctx context.Context, found inspect.Found) (letter *store.BrowsedJob, err error) {
	visitErr := inspect.VisitJob(ctx, d.boss, found.Queue, found.ID, func(job inspect.Job) { letter, err = mend.LetterOf(ctx, d.boss, job) })
	return letter, cmp.Or(visitErr, err)
}
