package wire

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/queue"
)

// Types that a description has to know, since they marshal themselves or are read by hand.
var (
	InstantType = reflect.TypeFor[instant]()
	// TargetType is an id, a job, or a list of either.
	TargetType = reflect.TypeFor[queue.Target]()
	// NamesType is a list of names, or one.
	NamesType = reflect.TypeFor[names]()
	// AggregateType may be anything where there is no history to merge.
	AggregateType = reflect.TypeFor[attorney.Aggregate]()
)

type (
	names []string
	// fetchedJob has its metadata only if that was asked for.
	fetchedJob jobWithMetadata
	missed     string
	precision  string
)

var (
	anyType    = reflect.TypeFor[json.RawMessage]()
	stringType = reflect.TypeFor[string]()
)

// readByHand has the types of the options that a method takes as JSON text, to word their errors itself.
var readByHand = map[string]reflect.Type{
	"id": stringType, "key": stringType, "type": stringType, "aggregate": AggregateType,
	"missed": reflect.TypeFor[missed](), "precision": reflect.TypeFor[precision](),
	"destination": stringType, "sourceName": stringType, "from": InstantType, "to": InstantType, "createdBefore": InstantType,
	"groupId": stringType, "groupTier": stringType, "name": stringType,
	"ids": reflect.TypeFor[[]string](), "percentiles": reflect.TypeFor[[]float64](),
}

// ParamType returns the type of an argument other than the options.
func (m Method) ParamType(param string) reflect.Type {
	switch {
	case param == "id" && !m.Reads && m.Name != "signal":
		return TargetType
	case param == "jobs" && m.Name == "flow":
		return reflect.TypeFor[[]flowJob]()
	case param == "jobs":
		return reflect.TypeFor[[]insertedJob]()
	case param == "samples":
		return reflect.TypeFor[[]sampleResult]()
	case param == "names":
		return NamesType
	case param == "seconds":
		return reflect.TypeFor[attorney.Number]()
	case param == "after":
		return reflect.TypeFor[attorney.StartAfter]()
	case param == "data":
		return anyType
	}
	return stringType
}

// OptionTypes returns the type of each of a method's options. It learns them by a dry run: a call that is marked as
// failed from the start, so that it reads its options and does nothing else.
func (m Method) OptionTypes() map[string]reflect.Type {
	if !slices.Contains(m.Params, "options") {
		return nil
	}
	failed := &arguments{method: m.Name, err: errors.ErrUnsupported}
	_, _ = m.run(context.Background(), nil, failed)
	return FieldTypes(failed.optionsType)
}

// Requires reports whether a call is always refused if it lacks the argument param.
func (m Method) Requires(param string) bool {
	// createQueue also takes the name among its options. The others then act on all queues or events, or find nothing.
	optional := []string{"createQueue", "deleteAllJobs", "supervise", "getSchedules", "getSubscriptions", "unschedule"}
	return slices.Contains([]string{"name", "event", "id", "jobs", "cron", "seconds", "samples", "signal"}, param) && !slices.Contains(optional, m.Name)
}

// FieldTypes returns the type of each JSON member of a struct.
func FieldTypes(of reflect.Type) map[string]reflect.Type {
	types := map[string]reflect.Type{}
	for name, index := range fieldsOf(of) {
		if types[name] = of.FieldByIndex(index).Type; types[name] == anyType && readByHand[name] != nil {
			types[name] = readByHand[name]
		}
	}
	return types
}

// ResultType returns the type of a method's result, or nil if that is always null.
func (m Method) ResultType() reflect.Type { return reflect.TypeOf(results[m.Name]) }

var results = map[string]any{
	"getQueue": &queueResult{}, "getQueues": []queueResult{},
	"send": new(""), "sendAfter": new(""), "sendThrottled": new(""), "sendDebounced": new(""), "insert": &[]string{},
	"update": updateResult{}, "upsert": updateResult{},
	"fetch": []fetchedJob{}, "fetchNamespace": []fetchedJob{}, "findJobs": []jobWithMetadata{},
	"getJobById": &jobWithMetadata{}, "await": jobWithMetadata{}, "request": jobWithMetadata{}, "getBlockedKeys": []string{},
	"complete": commandResult{}, "fail": commandResult{}, "cancel": commandResult{}, "resume": commandResult{},
	"retry": commandResult{}, "touch": commandResult{}, "deleteJob": commandResult{},
	"deleteQueuedJobs": 0, "deleteStoredJobs": 0, "deleteAllJobs": new(0), "redrive": 0, "previewRedrive": RedrivePreview{},
	"flow": map[string]string{}, "getDependencies": []dependencyRef{}, "getDependents": []dependencyRef{},
	"getSubscriptions": []subscription{},
	"getSchedule":      &storedSchedule{}, "getSchedules": []storedSchedule{}, "previewSchedule": []instant{},
	"getWarnings": []storedWarning{}, "getQueueStats": []statsResult{}, "getInstances": []instanceResult{},
	"isInstalled": false, "schemaVersion": new(0), "detectSchemaDrift": queue.SchemaDriftReport{}, "getBamStatus": []bamStatusResult{},
	"sample": sampleResult{}, "diagnose": Diagnosis{}, "snooze": commandResult{}, "getHistory": []historyEntry{},
	"getSteps": []stepInfo{}, "setProgress": commandResult{},
}
