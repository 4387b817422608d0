package web

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/internal/front/sampler"
	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

// rowsPerPage is the length of a list that has pages.
const rowsPerPage = 50

func (h *Handler) routeDashboard() {
	for name, page := range map[string]func(*http.Request) (view, error){
		"queue": h.queuePage, "jobs": h.jobsPage, "job": h.jobPage, "schedules": h.schedulesPage,
		"dead-letters": h.deadLettersPage, "warnings": h.warningsPage, "instances": h.instancesPage,
	} {
		h.route(http.MethodGet, name, h.inTurn(h.room.pages, h.show(page)))
	}
	h.route(http.MethodGet, "", h.inTurn(h.room.pages, h.serveRoot))
	h.route(http.MethodPost, "act", h.serveAction)
	for name := range staticFiles {
		h.route(http.MethodGet, name, serveStatic(name))
	}
}

// serveRoot adds the slash that relative links need to a prefix that lacks it.
func (h *Handler) serveRoot(w http.ResponseWriter, r *http.Request) {
	if asked, err := url.ParseRequestURI(r.RequestURI); err == nil && asked.Path != "" && !strings.HasSuffix(asked.Path, "/") {
		redirect(w, "./"+path.Base(asked.EscapedPath())+"/")
		return
	}
	statuses, err := h.monitor.Statuses(r.Context())
	h.render(w, r, view{template: "overview", Title: "Queues", Section: "queues", Data: statuses}, err)
}

// redirect keeps an address relative, where http.Redirect would resolve it without the prefix.
func redirect(w http.ResponseWriter, to string) {
	w.Header().Set("Location", to)
	w.WriteHeader(http.StatusSeeOther)
}

func (h *Handler) queuePage(r *http.Request) (view, error) {
	name := r.URL.Query().Get("name")
	statuses, err := h.monitor.Statuses(r.Context(), name)
	if len(statuses) == 0 {
		return view{}, cmp.Or(err, error(errs.QueueNotFound(name)))
	}
	status := statuses[0]
	fields, err := display.Fields(wire.Queue(status.Queue))
	return view{template: "queue", Title: name, Section: "queues", Data: struct {
		sampler.Status
		Charts   []chart
		Settings []display.Field
	}{status, chartsOf(status.Samples), display.Settings(fields)}}, err
}

type jobRow struct {
	queue.Job[string]
	Unreadable bool
}

func (h *Handler) jobsPage(r *http.Request) (view, error) {
	query := r.URL.Query()
	if query.Get("id") != "" {
		return h.jobPage(r)
	}
	data := struct {
		inspect.Filter
		Queue, Next string
		Queues      []*queue.Queue
		States      []queue.State
		Jobs        []jobRow
	}{Queue: query.Get("queue"), States: inspect.States}
	data.Filter = inspect.Filter{State: queue.State(query.Get("state")), Key: query.Get("key"), Page: query.Get("page"), Limit: rowsPerPage}
	var err error
	if data.Queues, err = inspect.Queues(r.Context(), h.boss, nil); err == nil && (data.Queue != "" || len(data.Queues) > 0) {
		if data.Queue == "" {
			data.Queue = data.Queues[0].Name
		}
		data.Next, err = inspect.Jobs(r.Context(), h.boss, data.Queue, data.Filter, func(j inspect.Job) {
			data.Jobs = append(data.Jobs, jobRow{queue.Job[string]{
				ID: j.ID, State: j.State, Data: preview(j.Data), SingletonKey: display.Cut(j.SingletonKey, previewBytes),
				CreatedOn: j.CreatedOn, RetryCount: j.RetryCount, RetryLimit: j.RetryLimit,
			}, j.Unreadable != nil})
		})
	}
	return view{template: "jobs", Title: "Jobs", Section: "jobs", Data: data}, err
}

// relative is a job's parent or child in a flow. Its state is empty if it has been deleted.
type relative struct {
	queue.DependencyRef
	State queue.State
}

func (h *Handler) jobPage(r *http.Request) (view, error) {
	ctx, name := r.Context(), r.URL.Query().Get("queue")
	var job inspect.Job
	err := inspect.VisitJob(ctx, h.boss, name, strings.TrimSpace(r.URL.Query().Get("id")), func(whole inspect.Job) {
		job = whole
		job.Data, job.Output, job.SourceOutput = startOf(job.Data), startOf(job.Output), startOf(job.SourceOutput)
	})
	if err != nil {
		return view{}, err
	}
	relatives := func(refs []queue.DependencyRef, listErr error) (found []relative) {
		err = cmp.Or(err, listErr)
		for _, ref := range refs {
			other := relative{DependencyRef: ref}
			getErr := inspect.VisitJob(ctx, h.boss, ref.Name, string(ref.ID), func(j inspect.Job) { other.State = j.State })
			if found = append(found, other); !errors.Is(getErr, queue.ErrNotFound) && !errors.Is(getErr, queue.ErrQueueNotFound) {
				err = cmp.Or(err, getErr)
			}
		}
		return found
	}
	page, bare := &queue.DependencyListOptions{Limit: rowsPerPage}, *job.RawJob
	parents, children := relatives(h.boss.GetDependencies(ctx, name, job.ID, page)), relatives(h.boss.GetDependents(ctx, name, job.ID, page))
	bare.Data, bare.Output, bare.SourceOutput = nil, nil, nil
	fields, fieldsErr := display.Fields(wire.Job(&bare))
	return view{template: "job", Title: "Job " + string(job.ID), Section: "jobs", Data: struct {
		inspect.Job
		Parents, Children []relative
		More              bool
		Fields            []display.Field
	}{job, parents, children, max(len(parents), len(children)) == rowsPerPage, fields}}, cmp.Or(err, fieldsErr)
}

func (h *Handler) schedulesPage(r *http.Request) (view, error) {
	type row struct {
		*store.Schedule
		Next    []time.Time
		Problem error
	}
	schedules, err := inspect.Schedules(r.Context(), h.boss, "")
	rows := make([]row, len(schedules))
	for i, schedule := range schedules {
		rows[i].Schedule = schedule
		rows[i].Next, rows[i].Problem = inspect.NextTimes(h.boss, schedule, 3)
	}
	return view{template: "schedules", Title: "Schedules", Section: "schedules", Data: rows}, err
}

// deadLettersPage shows the queues that others name as theirs or, since a job can name any, the one that is asked for.
func (h *Handler) deadLettersPage(r *http.Request) (view, error) {
	type row struct {
		Name    string
		Sources []string
		queue.RedrivePreview
	}
	queues, err := inspect.Queues(r.Context(), h.boss, nil)
	asked, sources := r.URL.Query().Get("queue"), map[string][]string{}
	for _, q := range queues {
		sources[q.DeadLetter] = append(sources[q.DeadLetter], q.Name)
	}
	if asked != "" && err == nil {
		_, err = inspect.Queue(r.Context(), h.boss, asked)
	}
	var rows []row
	for _, q := range queues {
		if q.Name != asked && (asked != "" || sources[q.Name] == nil) {
			continue
		}
		preview, previewErr := h.boss.PreviewRedrive(r.Context(), q.Name, nil)
		if !errors.Is(previewErr, queue.ErrQueueNotFound) {
			rows, err = append(rows, row{q.Name, sources[q.Name], preview}), cmp.Or(err, previewErr)
		}
	}
	return view{template: "dead-letters", Title: "Dead letters", Section: "dead-letters", Data: rows}, err
}

func (h *Handler) warningsPage(r *http.Request) (view, error) {
	var data struct {
		Warnings []queue.Warning
		Next     string
	}
	var err error
	data.Warnings, err = h.boss.GetWarnings(r.Context(), &queue.GetWarningsOptions{Limit: rowsPerPage + 1, After: r.URL.Query().Get("page")})
	if len(data.Warnings) > rowsPerPage {
		data.Warnings, data.Next = data.Warnings[:rowsPerPage], data.Warnings[rowsPerPage-1].ID
	}
	return view{template: "warnings", Title: "Warnings", Section: "warnings", Data: data}, err
}

func (h *Handler) instancesPage(r *http.Request) (view, error) {
	instances, err := inspect.Instances(r.Context(), h.boss)
	slices.SortStableFunc(instances, func(a, b queue.Instance) int { return b.HeartbeatOn.Compare(a.HeartbeatOn) })
	return view{template: "instances", Title: "Instances", Section: "instances", Data: instances}, err
}
