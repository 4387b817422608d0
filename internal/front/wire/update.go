package wire

import (
	"context"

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
	o := a.job(&given)
	return name, &queue.UpdateOptions{
		ID: o.ID, SingletonKey: o.SingletonKey, Match: queue.Match(given.Match),
		Priority: a.integer(given.Priority), StartAfter: o.StartAfter, Group: o.Group, Labels: o.Labels,
		RetryLimit: o.RetryLimit, RetryDelay: o.RetryDelay, RetryBackoff: o.RetryBackoff, RetryDelayMax: o.RetryDelayMax,
		ExpireIn: o.ExpireIn, Retention: o.Retention, DeleteAfter: o.DeleteAfter, Heartbeat: o.Heartbeat, DeadLetter: o.DeadLetter,
		ClearData:          string(a.raw["data"]) == "null",
		ClearRetryDelayMax: given.RetryDelayMax.Null, ClearHeartbeat: given.Heartbeat.Null, ClearDeadLetter: given.ClearDeadLetter,
	}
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
