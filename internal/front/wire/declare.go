package wire

// addition (file): Declare

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/run/declare"
	"github.com/liteboss/liteboss/internal/run/timekeeper"
	"github.com/liteboss/liteboss/queue"
)

type scheduleSpec struct {
	Name    string          `json:"name"`
	Cron    string          `json:"cron"`
	Data    json.RawMessage `json:"data"`
	Options json.RawMessage `json:"options"`
}

func declareAll(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	var given struct {
		Owner     string                     `json:"owner"`
		Queues    map[string]json.RawMessage `json:"queues"`
		Schedules []json.RawMessage          `json:"schedules"`
	}
	// No declaration is not an empty one, which would remove schedules.
	a.assert(!isNull(a.raw["options"]), "declare requires an object with owner, queues or schedules")
	a.options(&given)
	declaration := declare.Declaration{Owner: given.Owner, Queues: map[string]attorney.QueueOptions{}}
	for _, name := range slices.Sorted(maps.Keys(given.Queues)) {
		var options attorney.QueueOptions
		a.check(decodeObject(fmt.Sprintf("queues[%q]", name), given.Queues[name], &options))
		options.Partition = attorney.BoolAt(a.flag("partition", options.Partition.UnlessNull()))
		declaration.Queues[name] = options
	}
	for i, text := range given.Schedules {
		var spec scheduleSpec
		var options scheduleOptions
		label := fmt.Sprintf("schedules[%d]", i)
		a.check(decodeObject(label, text, &spec))
		a.check(decodeObject(label+".options", spec.Options, &options))
		declaration.Schedules = append(declaration.Schedules,
			timekeeper.Definition{Name: spec.Name, Cron: spec.Cron, Data: payload(spec.Data), Options: a.scheduleOptions(&options)})
	}
	if a.err != nil {
		return nil, a.err
	}
	return nil, declaration.Apply(ctx, core.Of(boss), core.StoreOf(boss))
}
