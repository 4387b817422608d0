package web_test

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/liteboss/liteboss/internal/testkit/description"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/web"
)

// paths returns the verbs of each route that is described.
func (s *site) paths() map[string]map[string]json.RawMessage {
	var document struct {
		Paths map[string]map[string]json.RawMessage
	}
	check(s.t, json.Unmarshal([]byte(s.do("GET /openapi.json", "").want(200).body), &document))
	return document.Paths
}

func TestTheDescriptionHasExactlyTheRoutes(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(t *testing.T, s *site) {
		var described []string
		for path, verbs := range s.paths() {
			for verb := range verbs {
				described = append(described, strings.ToUpper(verb)+" "+path)
			}
		}
		routes := slices.DeleteFunc(s.handler.Routes(), func(route string) bool {
			return !strings.Contains(route, "/api/") && !slices.Contains([]string{"GET /health", "GET /metrics", "GET /openapi.json"}, route)
		})
		if diff := cmp.Diff(slices.Sorted(slices.Values(routes)), slices.Sorted(slices.Values(described))); diff != "" {
			t.Error(diff)
		}
	})
}

// calls has a call of every method that works, in this order.
var calls = strings.NewReplacer("$job", `"name":"q","id":"`+id+`"`, "$id", `"`+id+`"`, "$q", `"name":"q"`).Replace(`
createQueue {"name":"dead","options":{"policy":"standard","namespace":"n","rateLimit":{"count":9,"perSeconds":1}}}
updateQueue {$q,"options":{"deadLetter":"dead","retryLimit":0,"warningQueueSize":1}}
pauseQueue {$q}
resumeQueue {$q}
send {$q,"data":{},"options":{"id":$id,"priority":9,"group":{"id":"g"},"labels":{"a":"b"}}}
sendAfter {$q,"after":"1 hour"}
sendThrottled {$q,"seconds":5,"key":"a"}
sendDebounced {$q,"seconds":5,"key":"b"}
insert {$q,"jobs":[{"data":1,"startAfter":5}],"options":{"returnId":true}}
update {$q,"data":2,"options":{"id":$id}}
upsert {$q,"options":{"singletonKey":"k"}}
flow {"jobs":[{"ref":"a",$q},{"ref":"b",$q,"dependsOn":["a"]}]}
fetch {$q,"options":{"includeMetadata":true,"groupConcurrency":2,"waitSeconds":0}}
touch {$job}
fail {$job,"data":{"why":1}}
await {$job,"options":{"timeoutSeconds":5}}
previewRedrive {"name":"dead","options":{"sourceName":"q"}}
redrive {"name":"dead","options":{"createdBefore":"2001-01-01T00:00:00Z"}}
fetchNamespace {"name":"n"}
retry {$job}
cancel {$job}
resume {$job}
complete {$job,"options":{"includeQueued":true}}
getJobById {$job}
getDependencies {$job}
getDependents {$job}
findJobs {$q,"options":{"queued":true,"limit":3}}
deleteJob {$job}
resolveFlow {}
subscribe {"event":"e",$q}
getSubscriptions {"event":"e"}
publish {"event":"e","data":{}}
unsubscribe {"event":"e",$q}
schedule {$q,"cron":"0 0 1 1 *","options":{"tz":"UTC","missed":"once"}}
pauseSchedule {$q}
getSchedule {$q}
resumeSchedule {$q,"key":""}
declare {"options":{"owner":"shop","queues":{"declared":{"maxSize":3}},"schedules":[{"name":"declared","cron":"0 0 1 1 *"}]}}
getSchedules {}
previewSchedule {"cron":"* * * * *","options":{"count":1}}
unschedule {$q}
supervise {}
getQueue {"name":"dead"}
getQueues {"names":["q"]}
getWarnings {}
getQueueStats {$q,"options":{"percentiles":[50]}}
getInstances {}
isInstalled {}
schemaVersion {}
detectSchemaDrift {}
getBamStatus {}
createQueue {"name":"kept","options":{"history":2,"maxActive":1,"groupRateLimit":{"count":1,"perSeconds":1}}}
send {"name":"kept","options":{"id":"00000000-0000-4000-8000-0000000000aa"}}
fetch {"name":"kept"}
setProgress {"name":"kept","id":"00000000-0000-4000-8000-0000000000aa","data":3}
signal {"name":"kept","id":"00000000-0000-4000-8000-0000000000aa","signal":"paid","data":12}
getSteps {"name":"kept","id":"00000000-0000-4000-8000-0000000000aa","options":{"limit":5}}
snooze {"name":"kept","id":"00000000-0000-4000-8000-0000000000aa","seconds":0.5}
getHistory {"name":"kept","id":"00000000-0000-4000-8000-0000000000aa"}
sample {$q}
diagnose {"samples":[{$q,"at":"2026-01-01T00:00:00Z"},{$q,"at":"2026-01-01T00:00:09Z","depth":3}]}
deleteQueuedJobs {$q}
deleteStoredJobs {$q}
deleteAllJobs {$q}
createQueue {"name":"fifo","options":{"policy":"key_strict_fifo"}}
getBlockedKeys {"name":"fifo"}
deleteQueue {"name":"fifo"}
request {"name":"echo","data":1}`)

func TestEveryMethodsCallAndResultFitTheDescription(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(t *testing.T, s *site) {
		check(t, s.CreateQueue(s.ctx, "echo", nil))
		must(s.Work(s.ctx, "echo", queue.Handle(func(context.Context, *queue.Job[int]) error { return nil }), &queue.WorkOptions{Continuous: true}))(t)
		paths := s.paths()
		for path, verbs := range paths {
			if _, posts := verbs["post"]; posts && !strings.Contains(calls, "\n"+strings.TrimPrefix(path, "/api/")+" ") {
				t.Errorf("there is no call of %s", path)
			}
		}
		for call := range strings.SplitSeq(calls[1:], "\n") {
			method, body, _ := strings.Cut(call, " ")
			var sent map[string]any
			var got any
			check(t, json.Unmarshal([]byte(body), &sent))
			check(t, json.Unmarshal([]byte(s.do("POST /api/"+method, body).want(200).body), &got))
			if err := description.Misfit(method, sent, got); err != nil {
				t.Errorf("%s: %v", method, err)
			}
			s.wantMisfitsRefused(method, sent)
		}
		for method, body := range map[string]string{
			"send": `{"name":"q","options":{"priority":"high"}}`, "createQueue": `{"name":"x","options":{"policy":"fastest"}}`,
			"flow": `{"jobs":[{"name":"q"}]}`, "fetch": `{}`, "findJobs": `{"name":"q","options":{"states":["lost"]}}`,
		} {
			var sent any
			if check(t, json.Unmarshal([]byte(body), &sent)); description.Misfit(method, sent, nil) == nil {
				t.Errorf("the description takes %s %s", method, body)
			}
		}
	})
}

// wantMisfitsRefused changes each member of a call in turn. Where the description then refuses the call, the server must too.
func (s *site) wantMisfitsRefused(method string, call map[string]any) {
	var vary func(object map[string]any)
	vary = func(object map[string]any) {
		for _, name := range slices.Sorted(maps.Keys(object)) {
			value := object[name]
			for _, other := range []any{"absent", nil, "", "other"} {
				if object[name] = other; other == "absent" {
					delete(object, name)
				}
				body := must(json.Marshal(call))(s.t)
				if err := description.Misfit(method, call, nil); err != nil && s.do("POST /api/"+method, string(body)).status == 200 {
					s.t.Errorf("%s takes %s, but: %v", method, body, err)
				}
			}
			object[name] = value
			items, _ := value.([]any)
			for _, inner := range append(items, value) {
				if inner, ok := inner.(map[string]any); ok {
					vary(inner)
				}
			}
		}
	}
	vary(call)
}
