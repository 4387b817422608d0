package random

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// The values at the edges of each type: zero, null, empty, huge, and odd text.
var (
	oddNumbers = []string{"0", "null", "-1", "1.5", "1e-7", "2147483647", "2147483648", "-2147483649", "9007199254740993", "1e21"}
	oddFlags   = []string{"null", "false"}
	oddTexts   = []string{`""`, "null", `" "`, `"0"`, `"null"`, `"it's \\ \"%_\""`, `"é😀\n"`, `"a\0"`, "$ud83d", "$text300", "$text3000"}
	oddLists   = []string{"null", "[]", "[null]", `[""]`, `["a\0"]`, "[$ud83d]", `["it's \\ \"{,}\""]`}
	oddIDs     = []string{`""`, "null", `" "`, `"a\0"`, "$ud83d", "00000000-0000-0000-0000-000000000000", `"{FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF}"`}
	oddData    = []string{
		"null", "{}", "[]", "0", "false", `""`, "word", `"7"`, `"null"`, `'{"a":1}'`, "[1, a]", `{"": null}`, `{a: "\0"}`, "{a: $ud83d}",
		`{"é😀": "it's \\"}`, "{a: 1e21}",
	}
	oddDates = []string{
		"null", `""`, `"0001-01-01T00:00:00.000Z"`, `"0001-01-01T00:00:00.001Z"`, `"1970-01-01T00:00:00.000Z"`, `"9999-01-01T00:00:00.000Z"`,
	}
	oddStarts = slices.Concat(oddNumbers, oddDates[1:], []string{
		"0.0029997", "0.0000025", "-0.0029997", "999999999.9999996", "-1e-7", "1e12",
		`" "`, `"0"`, `"1e3"`, `"0001-01-01"`, `"0000-01-01"`, `"a\0"`, "$ud83d",
	})
)

// holes are texts that have a ?, each with the values that go there.
type holes []struct {
	text   string
	values []string
}

// named makes a hole of each option.
func named(options string, values []string) (h holes) {
	for option := range strings.FieldsSeq(options) {
		h = append(h, holes{{option + ": ?", values}}...)
	}
	return h
}

// in puts each hole in each of the calls, at its @.
func (h holes) in(calls ...string) (filled holes) {
	for _, call := range calls {
		for _, hole := range h {
			hole.text = strings.Replace(call, "@", hole.text, 1)
			filled = append(filled, hole)
		}
	}
	return filled
}

// each makes a hole of the @ in each call.
func each(values []string, calls ...string) holes { return holes{{"?", values}}.in(calls...) }

var (
	oddSettings = slices.Concat(
		named("retryLimit retryDelay retryDelayMax expireInSeconds retentionSeconds deleteAfterSeconds heartbeatSeconds", oddNumbers),
		named("retryBackoff", oddFlags), named("deadLetter", oddTexts),
	)
	oddJobOptions = slices.Concat(
		oddSettings, named("priority singletonSeconds", oddNumbers), named("startAfter", oddStarts), named("id", oddIDs),
		named("singletonKey", oddTexts), named("singletonNextSlot", oddFlags), named("group", []string{"null", "{}"}),
		each(oddTexts, "group: {id: @}", "group: {id: g, tier: @}"),
	)
	oddQueueOptions = slices.Concat(
		oddSettings, named("warningQueueSize", oddNumbers), named("notify partition", oddFlags), named("policy name", oddTexts[:3]),
	)
	oddPages = slices.Concat(named("limit", oddNumbers), named("after", oddTexts))
)

// oddCalls holds every argument and option that the sequences use. Q stands for a queue, J for one of its jobs, and N for a new id.
var oddCalls = slices.Concat(
	oddJobOptions.in(
		"send Q, {}, {id: N, singletonKey: k, @}", "insert Q, [{id: N, singletonKey: k, @}]",
		"update Q, {}, {id: J, @}", "upsert Q, {}, {id: N, @}", "upsert Q, {}, {singletonKey: k, @}",
		"publish e, {}, {singletonKey: k, @}", "publish unheard, {}, {@}",
		"flow [{ref: x, name: Q, options: {id: N, priority: 9, singletonKey: x}}, {ref: y, name: Q, dependsOn: [x], options: {id: N, singletonKey: y, @}}]",
		`schedule Q, "0 0 1 1 *", {}, {@}`,
	),
	named("groupId groupTier name", oddTexts).in(
		"insert Q, [{id: N, singletonKey: k, @}]", "insert Q, [{id: N, singletonKey: k, groupId: f, group: {id: g}, @}]"),
	named("groupTier", oddTexts).in("insert Q, [{id: N, singletonKey: k, groupId: f, @}]"),
	oddQueueOptions.in("createQueue c, {@}", "updateQueue Q, {@}"),
	slices.Concat(
		named("batchSize minPriority maxPriority groupConcurrency", oddNumbers), named("includeMetadata ignoreStartAfter", oddFlags),
		named("ignoreGroups", oddLists), each(oddNumbers, "groupConcurrency: {default: 1, tiers: {gold: @}}"),
	).in("fetch Q, {@}"),
	slices.Concat(oddPages, named("id", oddIDs), named("key", oddTexts), named("data", oddData), named("queued", oddFlags)).in("findJobs Q, {@}"),
	slices.Concat(
		named("limit", oddNumbers), named("destination sourceName", oddTexts), named("data", oddData), named("ids", oddLists),
		named("createdBefore", oddDates),
	).in("redrive Q, {@}", "previewRedrive Q, {@}"),
	oddPages.in("getQueues null, {@}", "getBlockedKeys Q, {@}", "getSubscriptions e, {@}", "getDependents Q, J, {@}"),
	slices.Concat(oddPages, named("type", oddTexts)).in("getWarnings {@}"),
	slices.Concat(named("limit bucketSeconds", oddNumbers), named("force", oddFlags), named("percentiles", oddLists)).in("getQueueStats Q, {@}"),
	named("match", oddTexts[:3]).in("update Q, {}, {singletonKey: none, @}", "update Q, {}, {id: J, @}"),
	slices.Concat(named("from", oddDates), named("count", oddNumbers), named("tz", oddTexts)).in(`previewSchedule "0 0 * * 1-5", {@}`),
	named("key tz missed precision", oddTexts).in(`schedule Q, "0 0 1 1 *", {}, {@}`),
	// The instance never starts, and the last of the checks refuses the worker.
	named("superviseIntervalSeconds monitorIntervalSeconds maintenanceIntervalSeconds queueCacheIntervalSeconds flowIntervalSeconds "+
		"cronMonitorIntervalSeconds clockMonitorIntervalSeconds instanceHeartbeatSeconds warningQueueSize warningSlowQuerySeconds "+
		"warningRetentionDays queueStatRetentionDays", oddNumbers).in("idle: new {@}"),
	named("batchSize pollingIntervalSeconds notifyPollingIntervalSeconds burstWhenReadyExceeds heartbeatRefreshSeconds minPriority "+
		"groupConcurrency localGroupConcurrency transactionTimeoutSeconds", oddNumbers).in("work Q, {transactional: true, perJobResults: true, @}"),
	each(oddData,
		"send Q, @, {id: N, singletonKey: k}", "insert Q, [{id: N, singletonKey: k, data: @}]", "update Q, @, {id: J}",
		"upsert Q, @, {id: N}", "publish e, @, {singletonKey: k}", "publish unheard, @", `schedule Q, "0 0 1 1 *", @`,
		"complete Q, J, @, {includeQueued: true}", "fail Q, J, @"),
	each(oddStarts, "sendAfter Q, {}, {id: N, singletonKey: k}, @"),
	each(oddNumbers,
		"sendThrottled Q, {}, {id: N}, @, k", "sendDebounced Q, {}, {id: N}, @, k",
		"cancel Q, {id: J, retryCount: @}", "touch Q, {id: J, retryCount: @}", "retry Q, {id: J, retryCount: @}"),
	each(slices.Concat(oddIDs, oddLists), "cancel Q, @", "resume Q, @", "retry Q, @", "deleteJob Q, @"),
	each(oddIDs, "getJobById Q, @", "getDependents Q, @"),
	each(oddLists, "getQueues @", "insert Q, @"),
	each(oddTexts,
		"createQueue @", "getQueue @", "getQueues @", "deleteQueue @", "pauseQueue @", "send @", "insert @, [{}]", "fetch @", "supervise @",
		"subscribe @, Q", "subscribe e, @", "unsubscribe @, Q", "getSubscriptions @", "publish @, {}, {singletonKey: k}",
		"sendThrottled Q, {}, {id: N}, 60, @", "getSchedule Q, @", "getSchedules Q, @", "getSchedules @", "unschedule Q, @",
		`schedule @, "0 0 1 1 *"`, "schedule Q, @"),
)

// Corner is a call with one odd value.
type Corner struct {
	// Place is the call, with a ? for its Value.
	Place, Value string
}

// Corners lists each odd value in each place.
func Corners() (all []Corner) {
	for _, hole := range oddCalls {
		for _, value := range hole.values {
			all = append(all, Corner{hole.text, value})
		}
	}
	return all
}

// Step returns the call on a queue and one of its jobs, with ids for the jobs that it stores.
func (c Corner) Step(queue, job string, newID func() string) string {
	return placeholder.ReplaceAllStringFunc(c.Place, func(name string) string {
		if name == "N" {
			return newID()
		}
		return map[string]string{"Q": queue, "J": job, "?": c.Value}[name]
	})
}

func (c Corner) String() string { return strings.Replace(c.Place, "?", c.Value, 1) }

// unlisted returns the corners at which liteboss must do as pg-boss does.
var unlisted = sync.OnceValue(func() []Corner {
	return slices.DeleteFunc(Corners(), func(c Corner) bool { return c.Listed() != "" })
})

// corner makes an odd call. What it stores stays, so later steps meet it.
func (g *generator) corner() string {
	job, ok := g.job()
	c := unlisted()[g.IntN(len(unlisted()))]
	if !ok || g.leavesToChance(c, job) {
		return ""
	}
	if strings.HasPrefix(c.Place, "createQueue c") {
		g.planned = []string{"deleteQueue c"}
	}
	return c.Step(job.Queue, job.Ref, g.newID)
}

var placeholder = regexp.MustCompile(`\b[QJN]\b|\?`)
