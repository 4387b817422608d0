package random

import (
	"regexp"
	"slices"
)

// A listing marks the corners at which liteboss departs from pg-boss on purpose.
type listing struct {
	// row is how its row in docs/differences.md begins.
	row   string
	calls *regexp.Regexp
}

// listed takes patterns for the beginning of a corner's place, and for the whole of its value.
func listed(row, place, value string) listing {
	return listing{row, regexp.MustCompile(`^(?:` + place + `).*\n(?:` + value + `)$`)}
}

const (
	storing = `(?:send |insert|upsert|flow|publish e)`
	anyText = `.*`
)

var listings = []listing{
	listed("An empty `singletonKey`", `(?:send |insert|upsert.*N|flow|publish e).*singletonKey: \?|sendThrottled.*60, \?`, `""`),
	listed("`groupConcurrency` in `fetch`", `fetch.*groupConcurrency: \?`, `0|-.*|1.5|1e-7`),
	listed("A count too large", `fetch.*(?:groupConcurrency|gold): \?`, `2147483648|9007199254740993|1e21`),
	listed("A count too large", `fetch.*batchSize|redrive.*limit`, `1e21`),
	listed("`groupConcurrency` in `fetch`", `fetch.*gold: \?`, `0|null|-1|1.5|1e-7|-2147483649`),
	listed("A null in `ignoreGroups`", `fetch.*ignoreGroups`, `\[null]`),
	listed("A name or key too long", storing+`.*singletonKey: \?|sendThrottled.*60, \?|createQueue \?|subscribe|schedule \?|schedule.*key: \?`, `\$text3000`),
	listed("`retry` and `resume`", `retry.*retryCount`, anyText),
	listed("A schedule's data", `schedule Q, ".*", \?`, `word|["'[].*`),
	listed("A delay under", `(?:send |insert|up|flow|publish e).*startAfter: \?|sendAfter`, `1e-7`),
	listed("A delay under", `(?:insert|up).*startAfter: \?`, `-1e-7`),
	listed("The refusal of a bad expression", `schedule Q, \?`, `"null"|"it's.*|"é.*|"a\\0"|\$.*`),
	listed("`insert` with", `insert.*(?:expireIn|retention|heartbeat)Seconds: \?`, `0`),
	listed("A flat `groupTier`", `insert Q, \[\{id: N, singletonKey: k, groupTier: \?`, `"[^"].*|\$.*`),
	listed("A null `key`", `schedule.*key: \?|unschedule Q|getSchedules? Q`, `null`),
	listed("`sendThrottled`", `send(?:Throttled|Debounced).*\?, k`, `null`),
	listed("A null id", `getJobById|getDependents`, `null`),
	listed("A null id", `resume|retry`, `\[null]`),
	listed("An empty or null option", `(?:send |insert|up(?:date|sert) |flow|publish e|createQueue).*deadLetter: \?`, `""`),
	listed("An empty or null option", `upsert.*k, id: \?|insert.*(?:k, groupId|[kf], groupTier): \?`, `""`),
	listed("An empty or null option", `update.*match: \?`, `""|null`),
	listed("An empty or null option", `(?:send |insert|up|flow|publish e|schedule).*tier: \?`, `null`),
	listed("An empty or null option", `publish e.*(?:retryLimit|retryDelay|expireInSeconds|retentionSeconds|priority): \?`, `null`),
	listed("Which refusal", `(?:send |insert|flow).*(?:Limit|Delay|Max|Seconds|priority): \?|send(?:Throttled|Debounced)`, `1e-7|1e21`),
	listed("Which refusal", `upsert.*(?:Limit|Delay|Max|Seconds|priority): \?`, `1e-7|1e21`),
	listed("Which refusal", `(?:send |insert|up|flow).*startAfter: \?|sendAfter|work.*localGroup|fetch.*Priority`, `1e21`),
	listed("Which refusal", `(?:send |insert|upsert|flow).*deadLetter: \?`, `"é.*`),
	listed("Which refusal", `insert Q, \?`, `\[.+]`),
	listed("Which refusal", `(?:send|schedule) \?`, `null`),
}

// Listed returns the beginning of the row of docs/differences.md that covers the corner, or "" if it is as in pg-boss.
func (c Corner) Listed() string {
	i := slices.IndexFunc(listings, func(l listing) bool { return l.calls.MatchString(c.Place + "\n" + c.Value) })
	if i < 0 {
		return ""
	}
	return listings[i].row
}
