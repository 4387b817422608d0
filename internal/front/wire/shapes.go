package wire

import (
	"reflect"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

// What a description needs to know of the wire's types, beyond their fields.

// shapeNames are for the types whose Go names do not suit a client. Any other is named as in Go.
var shapeNames = map[reflect.Type]string{
	reflect.TypeFor[jobWithMetadata](): "Job", reflect.TypeFor[insertedJob](): "JobInsert", reflect.TypeFor[queueResult](): "Queue",
	reflect.TypeFor[commandResult](): "CommandResponse", reflect.TypeFor[updateResult](): "UpdateResponse",
	reflect.TypeFor[storedSchedule](): "Schedule", reflect.TypeFor[storedWarning](): "Warning", reflect.TypeFor[statsResult](): "QueueStats",
	reflect.TypeFor[queue.State](): "JobState", reflect.TypeFor[queue.Policy](): "QueuePolicy", reflect.TypeFor[store.Policy](): "QueuePolicy",
}

// NameOf returns the name of a struct or of an enumeration, or "" if it has none.
func NameOf(t reflect.Type) string {
	if name := shapeNames[t]; name != "" || t.Name() == "" {
		return name
	}
	name := strings.NewReplacer("[string]", "", "[bool]", "OfNullability").Replace(strings.TrimSuffix(t.Name(), "Result"))
	return strings.ToUpper(name[:1]) + name[1:]
}

func words[Word ~string](values ...Word) []string {
	return column.Mapped(values, func(value Word) string { return string(value) })
}

// Enums are the values of the types that have only a few.
var Enums = map[reflect.Type][]string{
	reflect.TypeFor[queue.State](): words(store.States...), reflect.TypeFor[queue.Policy](): words(Policies...), reflect.TypeFor[store.Policy](): words(Policies...),
	reflect.TypeFor[missed](): {attorney.MissedSkip, attorney.MissedOnce}, reflect.TypeFor[precision](): {attorney.PrecisionMinute, attorney.PrecisionSecond},
	reflect.TypeFor[queue.ScheduleKind](): {"cron", "rrule"},
	reflect.TypeFor[queue.StepKind]():     {"run", "sleep", "wait", "gather"},
	reflect.TypeFor[queue.Outcome](): words(queue.OutcomeCompleted, queue.OutcomeRetry, queue.OutcomeFailed, queue.OutcomeSnoozed,
		queue.OutcomeSuspended, queue.OutcomeReleased, queue.OutcomeCancelled),
	reflect.TypeFor[queue.Verdict](): words(queue.VerdictPaused, queue.VerdictUnclaimed, queue.VerdictAbandoned, queue.VerdictKeyHeld,
		queue.VerdictStranded, queue.VerdictFailing, queue.VerdictLimited, queue.VerdictHealthy, queue.VerdictStarved, queue.VerdictWorkersWait,
		queue.VerdictDraining, queue.VerdictFallingBehind),
}

// MayBeEmpty reports whether a request may give "" for an enumeration, as for none.
func MayBeEmpty(t reflect.Type) bool { return t == reflect.TypeFor[store.Policy]() }

// Needed returns the members that a struct must have in a request.
func Needed(t reflect.Type) []string {
	return map[reflect.Type][]string{
		reflect.TypeFor[flowJob](): {"ref", "name"}, reflect.TypeFor[scheduleSpec](): {"name", "cron"}, reflect.TypeFor[sampleResult](): {"at"},
		reflect.TypeFor[attorney.RateLimit](): {"count", "perSeconds"},
	}[t]
}

// Promised returns the members that a struct always has in a result.
func Promised(t reflect.Type) (members []string) {
	if t == reflect.TypeFor[fetchedJob]() {
		t = reflect.TypeFor[job]()
	}
	for name, index := range fieldsOf(t) {
		if !strings.Contains(t.FieldByIndex(index).Tag.Get("json"), ",omit") {
			members = append(members, name)
		}
	}
	slices.Sort(members)
	return members
}
