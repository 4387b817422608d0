package dashboard

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/internal/front/sampler"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

type queueRow struct {
	sampler.Status
	Counts store.StateCounts
}

// overviewColumn is a column of figures, which sorts the largest first.
type overviewColumn struct {
	Key, Label string
	value      func(queueRow) float64
	// counted is set if it takes a count of the stored jobs.
	counted bool
}

var overviewColumns = []overviewColumn{
	{"ready", "Ready", func(r queueRow) float64 { return float64(r.Now.Depth) }, false},
	{"oldest", "Oldest", func(r queueRow) float64 { return r.Now.OldestAge.Seconds() }, false},
	{"later", "Later", func(r queueRow) float64 { return float64(r.Now.Deferred) }, false},
	{"blocked", "Blocked", func(r queueRow) float64 { return float64(r.Now.Blocked) }, false},
	{"active", "Active", func(r queueRow) float64 { return float64(r.Now.Active) }, false},
	{"retry", "Retry", func(r queueRow) float64 { return float64(r.Counts.Retry) }, true},
	{"completed", "Completed", func(r queueRow) float64 { return float64(r.Counts.Completed) }, true},
	{"cancelled", "Cancelled", func(r queueRow) float64 { return float64(r.Counts.Cancelled) }, true},
	{"failed", "Failed", func(r queueRow) float64 { return float64(r.Counts.Failed) }, true},
	{"failing", "Failure rate", func(r queueRow) float64 { return r.Diagnosis.FailureShare }, false},
	{"in", "In/s", func(r queueRow) float64 { return r.Diagnosis.ArrivalRate }, false},
	{"out", "Out/s", func(r queueRow) float64 { return r.Diagnosis.ServiceRate }, false},
}

// sortBy returns the column of a key. Any other key sorts the worst verdicts first.
func sortBy(key string) overviewColumn {
	if i := slices.IndexFunc(overviewColumns, func(c overviewColumn) bool { return c.Key == key }); i >= 0 {
		return overviewColumns[i]
	}
	if key == "name" {
		return overviewColumn{Key: key, value: func(queueRow) float64 { return 0 }}
	}
	return overviewColumn{Key: "verdict", value: func(r queueRow) float64 { return map[string]float64{"bad": 2, "warn": 1}[tone(r.Diagnosis.Verdict)] }}
}

func (c overviewColumn) sort(rows []queueRow) {
	slices.SortFunc(rows, func(a, b queueRow) int {
		return cmp.Or(cmp.Compare(c.value(b), c.value(a)), cmp.Compare(a.Name, b.Name))
	})
}

type overview struct {
	Rows           []queueRow
	Columns        []overviewColumn
	Search, Sort   string
	Previous, Next string
	// Queues counts them all, Troubled those that are not healthy, and Matching those that the search leaves.
	Queues, Troubled, Matching int
	First, Last                int
}

// offPageAge is how old the figures may be by which the queues of other pages are sorted.
const offPageAge = time.Minute

func (d *Dashboard) overviewPage(r *http.Request) (view, error) {
	if to := withSlash(r); to != "" {
		return view{redirect: to}, nil
	}
	query := r.URL.Query()
	by := sortBy(query.Get("sort"))
	page := overview{Columns: overviewColumns, Search: strings.TrimSpace(query.Get("search")), Sort: by.Key}
	queues, err := inspect.Queues(r.Context(), d.boss, nil)
	if err != nil {
		return view{}, err
	}
	maxAge := offPageAge
	if len(queues) <= rowsPerPage {
		maxAge = 0
	}
	rows, err := d.queueRows(r, queues, maxAge, by.counted || maxAge == 0)
	if err != nil {
		return view{}, err
	}
	page.choose(rows, by, query)
	if maxAge > 0 {
		page.Rows, err = d.queueRows(r, column.Mapped(page.Rows, func(row queueRow) *queue.Queue { return row.Queue }), 0, true)
		by.sort(page.Rows)
	}
	return view{template: "overview", Title: "Queues", Section: "queues", Data: page}, err
}

// choose searches, sorts and pages the rows.
func (o *overview) choose(rows []queueRow, by overviewColumn, query url.Values) {
	for _, row := range rows {
		if o.Queues++; sortBy("").value(row) > 0 {
			o.Troubled++
		}
	}
	rows = slices.DeleteFunc(rows, func(row queueRow) bool {
		return !strings.Contains(strings.ToLower(row.Name+"\n"+row.Namespace+"\n"+string(row.Diagnosis.Verdict)), strings.ToLower(o.Search))
	})
	by.sort(rows)
	pages := max((len(rows)+rowsPerPage-1)/rowsPerPage, 1)
	number, _ := strconv.Atoi(query.Get("page"))
	number = min(max(number, 1), pages)
	o.Matching, o.First, o.Last = len(rows), (number-1)*rowsPerPage+1, min(number*rowsPerPage, len(rows))
	o.Rows = rows[o.First-1 : o.Last]
	if number > 1 {
		o.Previous = link("", "search", o.Search, "sort", o.Sort, "page", number-1)
	}
	if number < pages {
		o.Next = link("", "search", o.Search, "sort", o.Sort, "page", number+1)
	}
}

func (d *Dashboard) queueRows(r *http.Request, queues []*queue.Queue, maxAge time.Duration, counted bool) ([]queueRow, error) {
	statuses, err := d.monitor.StatusesOf(r.Context(), queues, maxAge)
	rows := column.Mapped(statuses, func(s sampler.Status) queueRow { return queueRow{Status: s} })
	if err != nil || !counted {
		return rows, err
	}
	counts, err := d.monitor.Counts(r.Context(), column.Mapped(statuses, func(s sampler.Status) *queue.Queue { return s.Queue }), maxAge)
	for i := range rows {
		rows[i].Counts = counts[i]
	}
	return rows, err
}
