package wire

import (
	"context"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/queue"
)

type updateResult struct {
	Jobs     []queue.ID `json:"jobs"`
	Updated  int        `json:"updated"`
	Inserted *int       `json:"inserted,omitempty"`
}

func (a *arguments) updateArguments() (string, *queue.UpdateOptions) {
	var given jobOptions
	name := a.name()
	a.options(&given)
	a.check(given.CheckUpdate(a.method, name))
	given.SingletonSlot = attorney.Number{} // pg-boss never looks at it here
	options := copyNamesakes(&queue.UpdateOptions{}, a.job(&given))
	options.Match, options.Priority = queue.Match(given.Match), a.integer(given.Priority)
	options.ClearData = string(a.raw["data"]) == "null"
	return name, copyNamesakes(options, new(given.Cleared()))
}

func update(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	name, options := a.updateArguments()
	if a.err != nil {
		return nil, a.err
	}
	response, err := boss.Update(ctx, name, payload(a.raw["data"]), options)
	return updateResult{Jobs: list(response.Jobs, same), Updated: response.Updated}, err
}

func upsert(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	name, options := a.updateArguments()
	if a.err != nil {
		return nil, a.err
	}
	response, err := boss.Upsert(ctx, name, payload(a.raw["data"]), options)
	return updateResult{Jobs: list(response.Jobs, same), Updated: response.Updated, Inserted: &response.Inserted}, err
}
