package dashboard

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/internal/front/option"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

// filterParams are the parameters of a filter, with their names for people.
var filterParams = []display.Field{
	{Name: "queue", Value: "queue"},
	{Name: "id", Value: "id"},
	{Name: "state", Value: "state"},
	{Name: "waiting", Value: "waiting"},
	{Name: "q", Value: "text"},
	{Name: "error", Value: "error like"},
	{Name: "key", Value: "singleton key"},
	{Name: "label", Value: "label"},
	{Name: "group", Value: "group"},
	{Name: "source", Value: "source"},
	{Name: "since", Value: "created since"},
	{Name: "until", Value: "created before"},
}

// filter is the part of a query that selects jobs.
type filter struct{ url.Values }

func filterOf(query url.Values) filter {
	f := filter{url.Values{}}
	for _, param := range filterParams {
		for _, value := range query[param.Name] {
			// A key may have spaces at its ends.
			if param.Name != "key" {
				value = strings.TrimSpace(value)
			}
			if value != "" {
				f.Add(param.Name, value)
			}
		}
	}
	return f
}

func (f filter) selection() inspect.Filter {
	return inspect.Filter{
		Queue: f.Get("queue"), ID: f.Get("id"), State: f.Get("state"), Waiting: f.Get("waiting"), Text: f.Get("q"), Error: f.Get("error"),
		Key: f.Get("key"), Labels: f.Values["label"], Group: f.Get("group"), Source: f.Get("source"), Since: f.Get("since"), Until: f.Get("until"),
	}
}

// Link returns a page's address with the filter, and with pairs that replace or remove some of it.
func (f filter) Link(page string, pairs ...any) string { return address(page, f.Values, pairs...) }

// Terms list the filter for people.
func (f filter) Terms() (terms []display.Field) {
	for _, param := range filterParams {
		for _, value := range f.Values[param.Name] {
			terms = append(terms, display.Field{Name: param.Value, Value: value})
		}
	}
	return terms
}

// filterForm is the form that edits a filter.
type filterForm struct {
	filter
	// Page is where the form is submitted.
	Page    string
	Queues  []*queue.Queue
	States  []store.State
	Waits   []string
	Problem *problem
}

func (d *Dashboard) filterForm(r *http.Request, page string, f filter) (filterForm, error) {
	queues, err := inspect.Queues(r.Context(), d.boss, nil)
	return filterForm{filter: f, Page: page, Queues: queues, States: store.States, Waits: inspect.Waits}, err
}

// Open reports whether any of the filters that are folded away is in use.
func (f filterForm) Open() bool {
	return slices.ContainsFunc([]string{"id", "error", "key", "label", "group", "source", "since", "until"}, f.Has)
}

// Word returns a parameter such as a state, in pg-boss's spelling.
func (f filter) Word(name string) string { return option.Word(f.Get(name)) }

// Labels are those of the filter, or else one that is blank.
func (f filterForm) Labels() []string {
	if !f.Has("label") {
		return []string{""}
	}
	return f.Values["label"]
}

// refuse shows an error of the filter's own above its form, and returns any other.
func (d *Dashboard) refuse(r *http.Request, form *filterForm, err error) (status int, _ error) {
	if err == nil {
		return 0, nil
	}
	if !errors.Is(err, queue.ErrInvalid) && !inspect.IsGone(err) {
		return 0, err
	}
	form.Problem = d.problemOf(r, err)
	form.Problem.Hint = ""
	return form.Problem.status, nil
}
