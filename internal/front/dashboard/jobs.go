package dashboard

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

type jobRow struct {
	inspect.Found
	RetryCount, RetryLimit int
	// Waits says what the job waits for, if not just for a worker.
	Key, Data, Waits string
	Unreadable       bool
}

type jobList struct {
	Form filterForm
	Rows []jobRow
	// Next is the page after this one. While the search is unfinished, More has the rest of this one instead, and Progress says where that begins.
	Next, More, Progress string
	// Named is the page of the job whose id is the text that is searched for.
	Named     string
	Paged     bool
	Encrypted int
}

// Offers reports whether an action may apply to any job that matches.
func (l jobList) Offers(action string) bool {
	state, waiting := store.State(l.Form.Word("state")), l.Form.Word("waiting")
	switch action {
	case "retry":
		return state == store.Failed || state == "" && waiting == ""
	case "resume":
		return state == store.Cancelled || state == "" && waiting == ""
	case "unblock":
		return waiting == inspect.Stranded
	case "redrive":
		return !state.Final() && (l.Form.Has("source") || slices.ContainsFunc(l.Rows, func(row jobRow) bool { return row.SourceName != "" }))
	}
	return !state.Final()
}

func (d *Dashboard) jobsPage(r *http.Request) (view, error) {
	query := r.URL.Query()
	f := filterOf(query)
	// The box at the top of each page sends only its text.
	named := d.jobWithID(r, f)
	if named != "" && (len(query) == 1 || f.Has("id") && len(f.Values) == 1 || f.Has("id") && f.Has("queue") && len(f.Values) == 2) {
		return view{redirect: named}, nil
	}
	form, err := d.filterForm(r, "jobs", f)
	if err != nil {
		return view{}, err
	}
	list := jobList{Form: form, Named: named, Paged: query.Has("page")}
	// A search that goes on has listed some jobs already.
	listed, _ := strconv.Atoi(query.Get("listed"))
	status, err := d.refuse(r, &list.Form, d.search(r, &list, min(max(listed, 0), rowsPerPage-1)))
	return view{template: "jobs", Title: "Jobs", Section: "jobs", Data: list, status: status}, err
}

// jobWithID returns the page for the id that a filter has, as such or as its text, or "".
func (d *Dashboard) jobWithID(r *http.Request, f filter) string {
	id, err := attorney.UUID(cmp.Or(f.Get("id"), f.Get("q")))
	if err != nil {
		return ""
	}
	names, _ := inspect.Locate(r.Context(), d.boss, id) // The search meets any error again.
	if names = slices.DeleteFunc(names, func(name string) bool { return f.Has("queue") && name != f.Get("queue") }); len(names) == 1 {
		return link("job", "queue", names[0], "id", id)
	} else if len(names) > 1 && !f.Has("id") {
		return link("jobs", "id", id)
	}
	return ""
}

func (d *Dashboard) search(r *http.Request, list *jobList, listed int) error {
	ctx, f := r.Context(), list.Form.filter
	search, err := inspect.NewSearch(ctx, d.boss, f.selection(), r.URL.Query().Get("page"))
	if err != nil {
		return err
	}
	listing, err := search.List(ctx, rowsPerPage-listed, inspect.For(patience))
	if err != nil {
		return err
	}
	if list.Encrypted = search.Encrypted; listing.Unfinished {
		list.More, list.Progress = f.Link("jobs", "page", listing.Next, "listed", listed+len(listing.Jobs)), search.Progress()
	} else if listing.Next != "" {
		list.Next = f.Link("jobs", "page", listing.Next)
	}
	now := core.Of(d.boss).DatabaseNow()
	for _, found := range listing.Jobs {
		if err := inspect.VisitJob(ctx, d.boss, found.Queue, found.ID, func(job inspect.Job) {
			found.State, found.Error = store.State(job.State), inspect.ErrorOf(store.State(job.State), job.Output, job.SourceOutput)
			list.Rows = append(list.Rows, jobRow{
				found, job.RetryCount, job.RetryLimit, display.Cut(job.SingletonKey, previewBytes),
				search.Excerpt(job.Data, previewBytes), waitOf(job, now), job.Unreadable != nil,
			})
		}); err != nil && !inspect.IsGone(err) {
			return err
		}
	}
	return nil
}

func waitOf(job inspect.Job, now time.Time) string {
	switch {
	case job.State != queue.StateCreated && job.State != queue.StateRetry:
		return ""
	case job.Blocked:
		return inspect.Blocked
	case job.StartAfter.After(now):
		return inspect.Deferred
	}
	return ""
}
