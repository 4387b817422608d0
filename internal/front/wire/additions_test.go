package wire_test

import (
	"encoding/json"
	"strings"
	"testing"
)

// play makes each call in turn. Its reply must contain the third string, or lack it if that begins with "!".
func play(t *testing.T, steps [][3]string) {
	t.Helper()
	session := newSession(t)
	for _, step := range steps {
		line := string(do(t, session, step[0], step[1]).Line())
		if want, lacks := strings.CutPrefix(step[2], "!"); strings.Contains(line, want) == lacks {
			t.Fatalf("%s(%s) gave %s, want %s", step[0], step[1], line, step[2])
		}
	}
}

const ok = `"ok":true`

func TestQueueControlsCrossTheWire(t *testing.T) {
	const all = `"maxSize":1,"delaySeconds":1.5,"windowSeconds":2,"maxWaitSeconds":3,"rateLimit":{"count":4,"perSeconds":0.5},"namespace":"a/b","priority":6`
	play(t, [][3]string{
		{"createQueue", `"c", {` + all + `}`, ok},
		{"getQueue", `"c"`, all},
		{"send", `"c"`, ok},
		{"send", `"c"`, `"code":"LITEBOSS_QUEUE_FULL"`},
		{"fetchNamespace", `"a"`, `"result":[]`},
		{"clock.tick", `2000`, ok},
		{"fetchNamespace", `"a"`, `"name":"c"`},
		{"updateQueue", `"c", {"maxSize":null,"delaySeconds":0,"windowSeconds":null,"maxWaitSeconds":null,"rateLimit":null,"namespace":null}`, ok},
		{"getQueue", `"c"`, `!"maxSize"`},
		{"getQueue", `"c"`, `Z","priority":6}`},
		{"updateQueue", `"c", {"encrypt":true}`, `"ok":false`},
		{"createQueue", `"d", {"maxSize":0}`, "maxSize must be"},
		{"createQueue", `"d", {"rateLimit":{"count":1,"per":1}}`, `unknown name \"per\"`},
		{"createQueue", `"secret", {"encrypt":true}`, ok},
		{"send", `"secret", {}`, `"code":"LITEBOSS_KEY_MISSING"`},
	})
}

func TestLabelsCrossTheWire(t *testing.T) {
	play(t, [][3]string{
		{"send", `"q", "plain"`, ok},
		{"findJobs", `"q"`, `!labels`},
		{"send", `"q", "sent", {"labels":{"a":"1"}}`, ok},
		{"insert", `"q", [{"data":"inserted","labels":{"a":"2"}}]`, ok},
		{"findJobs", `"q", {"labels":{"a":"1"}}`, `"labels":{"a":"1"}`},
		{"fetch", `"q", {"labels":{"a":"2"}}`, `"data":"inserted"`},
		{"send", `"q", {}, {"labels":{"a":1}}`, "labels must be an object of strings"},
		{"send", `"q", {}, {"labels":{"a":null}}`, "labels must be an object of strings"},
	})
}

func TestAWaitOverTheWireGivesTheJobOrTimesOut(t *testing.T) {
	play(t, [][3]string{
		{"request", `"q", {}, {"id":"` + id + `","retryLimit":0,"timeoutSeconds":0.2}`, `"code":"LITEBOSS_TIMEOUT"`},
		{"await", `"q", "` + id + `", {"timeoutSeconds":0}`, "timeoutSeconds must be"},
		{"fail", `"q", "` + id + `", {"why":"no"}`, ok},
		{"await", `"q", "` + id + `"`, `"state":"failed"`},
		{"deleteJob", `"q", "` + id + `"`, ok},
		{"await", `"q", "` + id + `"`, `"code":"LITEBOSS_JOB_NOT_FOUND"`},
	})
}

func TestSamplesGoBackOverTheWireForADiagnosis(t *testing.T) {
	session := newSession(t)
	var samples []string
	for range 3 {
		do(t, session, "insert", `"q", [{}, {}, {}, {}, {}, {}]`)
		sample, _ := json.Marshal(do(t, session, "sample", `"q"`).Result)
		samples = append(samples, string(sample))
		do(t, session, "clock.tick", `3000`)
	}
	const want = `{"verdict":"nobody is claiming","arrivalRate":2,"serviceRate":0,"slope":2,"drainSeconds":null,`
	if line := do(t, session, "diagnose", "["+strings.Join(samples, ",")+"]").Line(); !strings.Contains(string(line), want) {
		t.Errorf("got %s, want %s", line, want)
	}
}

func TestAHandlersSayCrossesTheWire(t *testing.T) {
	const job = `"q", "` + id + `"`
	play(t, [][3]string{
		{"updateQueue", `"q", {"history":5,"maxActive":2,"groupRateLimit":{"count":4,"perSeconds":0.5}}`, ok},
		{"getQueue", `"q"`, `"groupRateLimit":{"count":4,"perSeconds":0.5}`},
		{"send", `"q", {}, {"id":"` + id + `"}`, ok},
		{"fetch", `"q"`, id},
		{"snooze", job + `, -1`, "seconds must be"},
		{"snooze", job + `, 0.5`, `"affected":1`},
		{"clock.tick", `500`, ok},
		{"fetch", `"q"`, `"retryCount":0`},
		{"fail", job + `, {}, {"permanent":true,"retryAfterSeconds":1}`, "not both"},
		{"fail", job + `, {}, {"retryAfterSeconds":60}`, ok},
		{"fetch", `"q"`, `"result":[]`},
		{"fail", job + `, {}, {"permanent":true}`, ok},
		{"getJobById", job, `"state":"failed"`},
		{"getHistory", job, `"outcome":"snoozed"`},
	})
}

func TestSignalsAndProgressCrossTheWire(t *testing.T) {
	const job = `"q", "` + id + `"`
	play(t, [][3]string{
		{"flow", `[{"ref":"a","name":"q","options":{"id":"` + id + `"}},{"ref":"b","name":"q","data":"child","dependsOn":["a"],"runAfterFailure":true}]`, ok},
		{"fetch", `"q"`, `!progress`},
		{"setProgress", job + `, [1]`, `"affected":1`},
		{"getJobById", job, `"progress":[1]`},
		{"signal", job + `, "paid", 12`, ok},
		{"signal", job + `, ""`, "name of a signal"},
		{"getSteps", job, `"result":[]`},
		{"getSteps", job + `, {"after":"none"}`, "no step"},
		{"fail", job + `, {}, {"permanent":true}`, ok},
		{"signal", job + `, "late"`, `"code":"LITEBOSS_JOB_FINISHED"`},
		{"fetch", `"q"`, `"data":"child"`},
	})
}
