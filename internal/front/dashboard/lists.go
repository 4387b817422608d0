package dashboard

import (
	"net/http"
	"slices"

	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/queue"
)

func (d *Dashboard) warningsPage(r *http.Request) (view, error) {
	var data struct {
		Warnings []queue.Warning
		Next     string
	}
	var err error
	data.Warnings, err = d.boss.GetWarnings(r.Context(), &queue.GetWarningsOptions{Limit: rowsPerPage + 1, After: r.URL.Query().Get("page")})
	if len(data.Warnings) > rowsPerPage {
		data.Warnings, data.Next = data.Warnings[:rowsPerPage], data.Warnings[rowsPerPage-1].ID
	}
	return view{template: "warnings", Title: "Warnings", Section: "warnings", Data: data}, err
}

func (d *Dashboard) instancesPage(r *http.Request) (view, error) {
	instances, err := inspect.Instances(r.Context(), d.boss)
	slices.SortStableFunc(instances, func(a, b queue.Instance) int { return b.HeartbeatOn.Compare(a.HeartbeatOn) })
	return view{template: "instances", Title: "Instances", Section: "instances", Data: instances}, err
}
