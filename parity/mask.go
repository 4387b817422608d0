package parity

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// unordered lists the parts of each method's result that come from a RETURNING clause, whose
// order Postgres does not promise. "" is the result itself.
var unordered = map[string]string{
	"fetch":     "",
	"insert":    "",
	"update":    "jobs",
	"upsert":    "jobs",
	"complete":  "settled",
	"fail":      "settled",
	"cancel":    "settled",
	"touch":     "settled",
	"deleteJob": "settled",
}

// observe masks an outcome. New ids are labelled in an order that both sides share: those that
// the result names, then rows by content, then events by time and content.
func (p *Player) observe(method string, outcome Outcome) Observation {
	dropRuntimeDetail(outcome.Reply)
	dropRuntimeDetail(outcome.Events)
	dropServerVersion(outcome.Reply)
	// pg-boss gathers a queue's active keys in whatever order its scan meets them.
	eachObject(outcome.Reply, func(queue map[string]any) { p.sortList(queue, "singletonsActive") })
	for _, queue := range outcome.Rows["queue"] {
		p.sortList(queue, "singletons_active")
	}

	result, _ := lookup(outcome.Reply, "result")
	if _, isList := result.([]any); !isList {
		p.labels.mask(result)
	}

	var observation Observation
	p.storedJob = false
	for _, table := range slices.Sorted(maps.Keys(outcome.Rows)) {
		changes, added := p.tables.update(table, outcome.Rows[table], p.labels)
		p.storedJob = p.storedJob || added && table == "job"
		if len(changes) > 0 {
			if observation.Rows == nil {
				observation.Rows = map[string]map[string]Row{}
			}
			observation.Rows[table] = changes
		}
	}

	for _, event := range outcome.Events {
		if name, _ := lookup(event, "event"); name == "handled" {
			p.sortList(event, "data")
		}
	}
	// An event's first key is "at", so only events of one instant change places.
	sortBy(outcome.Events, p.labels.content)
	for _, event := range outcome.Events {
		observation.Events = append(observation.Events, p.labels.mask(event))
	}

	if part, ok := unordered[method]; ok && part == "" {
		p.sortList(result)
	} else if ok {
		p.sortList(result, part)
	}
	observation.Reply = p.labels.mask(outcome.Reply)
	return observation
}

// sortList sorts the list at a path, if there is one.
func (p *Player) sortList(value any, path ...string) {
	found, _ := lookup(value, path...)
	list, _ := found.([]any)
	sortBy(list, p.labels.content)
}

// dropRuntimeDetail removes an error's stack trace and what Node adds to an assertion's, blanks a query's duration in
// wall time and what describes an instance's process, and rounds a percentile, whose last bits depend on the runtime's pow.
func dropRuntimeDetail(value any) {
	eachObject(value, func(object map[string]any) {
		if object["name"] != nil && object["message"] != nil {
			delete(object, "stack")
		}
		if object["name"] == "AssertionError" {
			for _, field := range []string{"actual", "expected", "operator", "diff", "generatedMessage"} {
				delete(object, field)
			}
		}
		if _, ok := object["pinSeconds"]; ok {
			object["pinSeconds"] = "elapsed"
		}
		if _, ok := object["nodeVersion"]; ok {
			dropProcessDetail(object)
		}
		for _, field := range []string{"waitSeconds", "runSeconds"} {
			if seconds, ok := object[field].(float64); ok {
				object[field] = strconv.FormatFloat(seconds, 'g', 12, 64)
			}
		}
	})
}

// dropServerVersion words the refusal of ON DELETE RESTRICT as Postgres did before version 18.
func dropServerVersion(reply any) {
	found, _ := lookup(reply, "error")
	if refusal, _ := found.(map[string]any); refusal["code"] == "23001" {
		message, _ := refusal["message"].(string)
		refusal["code"], refusal["message"] = "23503", strings.Replace(message, "RESTRICT setting of ", "", 1)
	}
}

// postgresConfig lists the options in an instance's config that liteboss does not have.
var postgresConfig = []string{
	"adapter", "backend", "createSchema", "bamIntervalSeconds", "cronWorkerIntervalSeconds", "monitorVacuum", "reindex",
	"reindexIntervalSeconds",
}

// dropProcessDetail keeps the names of an instance's metrics, and none of their values.
func dropProcessDetail(instance map[string]any) {
	for _, field := range []string{"host", "pid", "nodeVersion", "applicationName"} {
		instance[field] = "own"
	}
	metrics, _ := instance["metrics"].(map[string]any)
	instance["metrics"] = strings.Join(slices.Sorted(maps.Keys(metrics)), " ")
	config, _ := instance["config"].(map[string]any)
	maps.DeleteFunc(config, func(option string, _ any) bool { return slices.Contains(postgresConfig, option) })
}
