package contender

import (
	"errors"
	"strconv"
	"time"

	"github.com/liteboss/liteboss/queue"
)

// feature is how a queue, its jobs and its workers differ from plain ones.
type feature struct {
	queue queue.QueueOptions
	work  queue.WorkOptions
	// job returns the options of the job with a number.
	job func(number int) queue.JobInsert
}

// Failing is the feature in which every first attempt fails. It is the only one that River's open edition has.
const Failing = "failing"

// Eager is the feature that is Config.Eager.
const Eager = "eager"

var errFirstAttempt = errors.New("the first attempt fails")

const never = 1 << 30

var (
	label     = queue.Labels{"region": "eu"}
	twoAtOnce = queue.WorkOptions{GroupConcurrency: queue.GroupConcurrency{Default: 2}}
	highRate  = queue.RateLimit{Count: never, Per: time.Second}
)

func keyInTurn(number int) queue.JobInsert {
	return queue.JobInsert{SingletonKey: strconv.Itoa(number % 1000)}
}

func inGroup(group int) queue.JobInsert {
	return queue.JobInsert{Group: queue.Group{ID: strconv.Itoa(group)}}
}

// groupRate has groups take turns, under a limit of some starts an hour.
func groupRate(groups, starts int) feature {
	return feature{
		queue: queue.QueueOptions{GroupRateLimit: queue.RateLimit{Count: starts, Per: time.Hour}},
		job:   func(number int) queue.JobInsert { return inGroup(number % groups) },
	}
}

func labelled(int) queue.JobInsert { return queue.JobInsert{Labels: label} }

var features = map[string]feature{
	"fifo":               {queue: queue.QueueOptions{Policy: queue.PolicyKeyStrictFIFO}, job: keyInTurn},
	"singleton":          {queue: queue.QueueOptions{Policy: queue.PolicySingleton}, job: keyInTurn},
	"groups":             {work: twoAtOnce, job: func(number int) queue.JobInsert { return inGroup(number % 200) }},
	"group-runs":         {work: twoAtOnce, job: func(number int) queue.JobInsert { return inGroup(number / 100) }},
	"rate":               {queue: queue.QueueOptions{RateLimit: highRate}},
	"max-size":           {queue: queue.QueueOptions{MaxSize: never}},
	"label":              {work: queue.WorkOptions{Labels: label}, job: labelled},
	"encrypt":            {queue: queue.QueueOptions{Encrypt: true}},
	"history":            {queue: queue.QueueOptions{History: 10}},
	"max-active":         {queue: queue.QueueOptions{MaxActive: 1000}},
	"group-rate-10":      groupRate(10, never),
	"group-rate-10000":   groupRate(10_000, never),
	"group-rate-reached": groupRate(10_000, 2),
	"all": {
		queue: queue.QueueOptions{RateLimit: highRate, MaxSize: never, MaxWait: time.Hour, Namespace: "bench", Encrypt: true},
		work:  queue.WorkOptions{Labels: label}, job: labelled,
	},
}
