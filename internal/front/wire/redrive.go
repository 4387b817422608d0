package wire

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/queue"
)

type redriveOptions struct {
	Destination   json.RawMessage `json:"destination"`
	SourceName    json.RawMessage `json:"sourceName"`
	Data          json.RawMessage `json:"data"`
	CreatedBefore json.RawMessage `json:"createdBefore"`
	IDs           json.RawMessage `json:"ids"`
	Limit         attorney.Number `json:"limit"`
}

// pg-boss: manager.js #redriveFilterValues
func (a *arguments) redriveFilter(o *redriveOptions) *queue.RedriveOptions {
	options := &queue.RedriveOptions{
		Destination:   a.otherQueue("destination", o.Destination),
		SourceName:    a.otherQueue("sourceName", o.SourceName),
		Data:          payload(o.Data),
		CreatedBefore: a.date("createdBefore", o.CreatedBefore),
	}
	ids, _ := itemsOf(o.IDs) // Anything else has none.
	a.assert(o.IDs == nil || len(ids) > 0 && !slices.ContainsFunc(ids, isNull) && json.Unmarshal(o.IDs, &options.IDs) == nil,
		"ids must be a non-empty array of strings")
	return options
}

// otherQueue reads an option that, if it is given at all, must name a queue.
func (a *arguments) otherQueue(option string, text json.RawMessage) string {
	name := orZero(a.filter(option, text))
	if text != nil {
		a.check(attorney.QueueName(name))
	}
	return name
}

func redrive(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	var given redriveOptions
	name := a.queueName()
	a.options(&given)
	options := a.redriveFilter(&given)
	limit, err := attorney.RedriveLimit(given.Limit)
	if a.check(err); a.err != nil {
		return nil, a.err
	}
	options.Limit = limit
	return boss.Redrive(ctx, name, options)
}

func previewRedrive(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	var given redriveOptions
	name := a.queueName()
	a.options(&given)
	limit := a.limit(given.Limit)
	options := a.redriveFilter(&given)
	if a.err != nil {
		return nil, a.err
	}
	options.Limit = limit
	preview, err := boss.PreviewRedrive(ctx, name, options)
	destinations := list(preview.Destinations, func(d queue.RedriveDestination) redriveDestination { return redriveDestination(d) })
	return RedrivePreview{preview.Total, destinations, preview.Unroutable}, err
}

// RedrivePreview is the result of previewRedrive.
type RedrivePreview struct {
	Total        int                  `json:"total"`
	Destinations []redriveDestination `json:"destinations"`
	Unroutable   int                  `json:"unroutable"`
}

type redriveDestination struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}
